// Playback::to_data() and Playback::from_data().

#include <cmath>

#include "io/optional_keys.hpp"
#include "io/scene/saved_data.hpp"
#include "runtime/anim/playback_state.hpp"
#include "runtime/anim/trigger_census.hpp"

namespace tilereel {
namespace {

constexpr std::string_view playback_format = "tilereel-playback";

/// JSON has no infinity, so a time that never comes, or that is long past, is left out.
void set_time(Value& tree, std::string_view key, double time) {
    if (std::isfinite(time)) {
        tree.set(key, time);
    }
}

Value clock_tree(const Clock& clock) {
    return array_of(clock.pieces(), [](const Clock::Piece& piece) {
        return Value::Array{piece.from, piece.position, piece.travelled, piece.rate,
                            piece.furthest};
    });
}

Clock read_clock(const Node& node) {
    std::vector<Clock::Piece> pieces;
    for (const Node& piece : node.items()) {
        const std::vector<Node> parts = exact_items(piece, 5);
        if (!pieces.empty() && parts[0].number() <= pieces.back().from) {
            parts[0].expected("later than the change before it");
        }
        pieces.push_back({parts[0].number(), parts[1].number(), parts[2].number(),
                          parts[3].number(), parts[4].number()});
    }
    return Clock(std::move(pieces));
}

Value setting_tree(PlaybackState::Setting setting) {
    return object_of({{"speed", setting.speed}, {"paused", setting.paused}});
}

PlaybackState::Setting read_setting(Fields& fields) {
    const PlaybackState::Setting setting{fields.number("speed", 1),
                                         fields.boolean("paused", false)};
    refuse_other_keys(fields);
    return setting;
}

/// Lists the settings of layers or of clips, in the order of their clocks.
Value controlled_tree(const PlaybackState::Controlled& controlled) {
    Value::Array list(controlled.indexes.size());
    for (const auto& [name, index] : controlled.indexes) {
        list[index - 1] = setting_tree(controlled.settings[index]);
        list[index - 1].set("name", name);
    }
    return list;
}

void read_controlled(const std::vector<Node>& list, PlaybackState::Controlled& controlled) {
    for (const Node& node : list) {
        Fields fields(node);
        const Node name = fields.require("name");
        if (name.text().empty() ||
            !controlled.indexes.try_emplace(name.text(), controlled.settings.size()).second) {
            name.expected("a name that is not listed before");
        }
        controlled.settings.push_back(read_setting(fields));
    }
}

Value triggered_tree(const TriggerSet& triggers, const Triggered& triggered) {
    const TriggerRoute& route = triggers.routes()[triggered.route];
    const Rect& cells = triggered.cells;
    Value tree = object_of({{"id", triggered.id},
                            {"serial", triggered.serial},
                            {"layer", route.layer},
                            {"cells", Value::Array{cells.x, cells.y, cells.width, cells.height}},
                            {"clip", route.clip},
                            {"start", triggered.start}});
    set_if_any(tree, "restores", triggered.after == AfterClip::restore);
    set_if_any(tree, "nextClip", route.next_clip);
    set_time(tree, "endedBy", triggered.ended_by);
    if (const auto& past = triggered.past) {
        tree.set("past", Value::Array{clock_tree(past->clock), clock_tree(past->next_clock)});
    }
    return tree;
}

/// Reads one trigger into `triggers`, and returns its serial.
std::uint64_t read_triggered(const Node& node, TriggerSet& triggers) {
    Fields fields(node);
    const std::vector<Node> cells = exact_items(fields.require("cells"), 4);
    const auto side = [&](int index) {
        return cells[index].integer(-4 * limits::coordinate, 4 * limits::coordinate);
    };
    const Node id = fields.require("id");
    Triggered triggered{
        .cells = {side(0), side(1), side(2), side(3)},
        .start = fields.require("start").number(),
        .id = static_cast<TriggerId>(id.integer(1, static_cast<std::int64_t>(triggers.last_id))),
        .after = fields.boolean("restores", false) ? AfterClip::restore : AfterClip::hold,
        .ended_by = fields.number("endedBy", forever),
        .serial = static_cast<std::uint64_t>(
            fields.require("serial").integer(0, trigger_census::last_serial))};
    if (triggers.all().contains(triggered.id)) {
        id.fail("an earlier trigger has this id");
    }
    if (const std::optional<Node> past = fields.find("past")) {
        const std::vector<Node> clocks = exact_items(*past, 2);
        triggered.past = std::make_shared<Triggered::Past>(
            Triggered::Past{read_clock(clocks[0]), read_clock(clocks[1])});
    }
    triggers.restore({.layer = fields.require("layer").text(),
                      .clip = fields.require("clip").text(),
                      .next_clip = fields.text("nextClip")},
                     triggered);
    refuse_other_keys(fields);
    return triggered.serial;
}

}  // namespace

Value Playback::to_data() const {
    const PlaybackState& state = *state_;
    Value tree = data_header(playback_format);
    tree.set("everything", setting_tree(state.everything));
    set_if_any(tree, "layers", controlled_tree(state.layers));
    set_if_any(tree, "clips", controlled_tree(state.clips));
    tree.set("clocks",
             array_of(state.clocks, [](const auto& row) { return array_of(row, clock_tree); }));
    set_time(tree, "lastChange", state.last_change);
    set_time(tree, "lastForgotten", state.last_forgotten);
    set_time(tree, "forgotten", state.forgotten);
    tree.set("lastId", state.triggers.last_id);
    tree.set("triggers", array_of(state.triggers.all(), [&](const auto& entry) {
                 return triggered_tree(state.triggers, entry.second);
             }));
    return tree;
}

Playback Playback::from_data(const Value& data) {
    const std::filesystem::path name = "playback";
    const Source source{&data, &name};
    Fields fields{Node(source)};
    check_data_header(fields, playback_format);
    Playback playback;
    PlaybackState& state = *playback.state_;
    Fields everything(fields.require("everything"));
    state.everything = read_setting(everything);
    read_controlled(fields.items("layers"), state.layers);
    read_controlled(fields.items("clips"), state.clips);
    state.last_change = fields.number("lastChange", -forever);
    state.clocks.clear();
    for (const Node& row : exact_items(fields.require("clocks"), state.layers.settings.size())) {
        std::vector<Clock>& clocks = state.clocks.emplace_back();
        for (const Node& clock : exact_items(row, state.clips.settings.size())) {
            const std::vector<Clock::Piece>& pieces =
                clocks.emplace_back(read_clock(clock)).pieces();
            if (!pieces.empty() && pieces.back().from > state.last_change) {
                clock.fail("this clock changes after 'lastChange'");
            }
        }
    }
    state.last_forgotten = fields.number("lastForgotten", -forever);
    state.forgotten = fields.number("forgotten", -forever);
    state.triggers.last_id = fields.require("lastId").integer(0, trigger_census::last_serial);
    std::uint64_t last_serial = 0;
    for (const Node& node : fields.require("triggers").items()) {
        last_serial = std::max(last_serial, read_triggered(node, state.triggers));
    }
    refuse_other_keys(fields);
    trigger_census::pass_serial(last_serial);
    state.renew_revision();
    return playback;
}

}  // namespace tilereel
