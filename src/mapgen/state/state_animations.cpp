#include "mapgen/state/state_animations.hpp"

#include <fmt/format.h>

#include "mapgen/state/js_number.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

/// The duration under `key`. Unset if it is absent, 0 or unusable, so that the next default
/// applies.
std::optional<std::int64_t> duration_in(const Node& owner, std::string_view key,
                                        WarningList& warnings) {
    const Value& value = owner.value()[key];
    const double number = js_number(value);
    if (number == 0) {
        return std::nullopt;
    }
    if (!(number > 0 && number < static_cast<double>(limits::coordinate - 1))) {
        warnings.add(
            owner.child(value), "bad-duration",
            fmt::format("{} is not a duration, so the next default applies", describe(value)),
            "give a whole number of milliseconds above 0");
        return std::nullopt;
    }
    const std::int64_t whole = std::max<std::int64_t>(1, round_coord(number));
    if (static_cast<double>(whole) != number) {
        warnings.add(owner.child(value), "bad-duration",
                     fmt::format("a duration of {} ms is rounded to {}", number, whole));
    }
    return whole;
}

StateAnimation read_animation(const Node& node, const StateTileset& tileset,
                              WarningList& warnings) {
    const Value& value = node.value();
    StateAnimation animation{.name = value["name"].text()};
    if (const std::string fault = tile_fault(value["baseTile"], tileset); !fault.empty()) {
        animation.dropped = "it has no base tile: " + fault;
        animation.remedy = "pick its first frame again, or write the id as a plain number";
        return animation;
    }
    const TileId base = tile_id(value["baseTile"]).value_or(0);
    animation.base = base;
    const std::int64_t usual = usual_duration(node, tileset, warnings);
    for (const Value& frame : value["frames"].items()) {
        if (const std::string fault = tile_fault(frame["tile"], tileset); !fault.empty()) {
            warnings.add(
                node.child(frame), "dropped-frame",
                fmt::format("a frame of animation {} is dropped: {}", quote(animation.name), fault),
                "pick it again, or write the id as a plain number");
        } else {
            animation.frames.push_back({tile_id(frame["tile"]).value_or(0),
                                        frame_duration(node.child(frame), usual, warnings)});
        }
    }
    if (animation.frames.empty()) {
        animation.dropped = "it has no valid frame";
        animation.remedy = "pick its frames on the sheet";
    } else if (animation.frames[0].tile != base) {
        animation.frames.insert(animation.frames.begin(), {base, usual});
    }
    if (std::ssize(animation.frames) > limits::clip_frames) {
        throw Error(
            "limit", node.location(),
            fmt::format("the animation is over the limit of {} frames", limits::clip_frames));
    }
    return animation;
}

}  // namespace

std::string tile_fault(const Value& value, const StateTileset& tileset) {
    const std::optional<TileId> id = tile_id(value);
    if (!id) {
        return describe(value) + " is not a tile number";
    }
    return *id < tileset.tile_count ? ""
                                    : fmt::format("tile {} is beyond the sheet's {}", *id,
                                                  counted(tileset.tile_count, "tile"));
}

std::int64_t usual_duration(const Node& animation, const StateTileset& tileset,
                            WarningList& warnings) {
    if (const std::optional<std::int64_t> own =
            duration_in(animation, "defaultDuration", warnings)) {
        return *own;
    }
    return duration_in(tileset.node, "animationsDefaultDuration", warnings)
        .value_or(default_duration_ms);
}

std::int64_t frame_duration(const Node& frame, std::int64_t usual, WarningList& warnings) {
    return duration_in(frame, "duration", warnings).value_or(usual);
}

void warn_of_dropped(const StateAnimation& animation, const Node& node, WarningList& warnings) {
    warnings.add(
        node, "dropped-animation",
        fmt::format("animation {} is dropped: {}", quote(animation.name), animation.dropped),
        animation.remedy);
}

std::vector<StateAnimation> resolve_animations(const StateTileset& tileset, WarningList& warnings) {
    const std::set<TileId> used = tileset.used_tiles();
    const std::vector<Node> nodes = Fields(tileset.node).items("tileAnimations");
    const bool skipped = tileset.node.value()["skipTileAnimations"].truthy();
    Diagnostics unheard;
    WarningList quiet(unheard);
    std::vector<StateAnimation> animations;
    std::map<TileId, std::size_t> by_base;
    for (const Node& node : nodes) {
        StateAnimation animation = read_animation(node, tileset, skipped ? quiet : warnings);
        const TileId base = animation.base.value_or(-1);
        if (skipped) {
            animation.dropped = "its tileset skips tile animations";
            animation.remedy = "turn off skipTileAnimations";
        } else if (animation.dropped.empty() && !used.contains(base)) {
            animation.dropped = fmt::format("nothing uses its base tile, {}", base);
            animation.remedy = "give that tile a role, or put it in an element or a spot";
        } else if (animation.dropped.empty()) {
            if (const auto [earlier, added] = by_base.try_emplace(base, animations.size());
                !added) {
                StateAnimation& replaced =
                    animations[std::exchange(earlier->second, animations.size())];
                replaced.dropped =
                    fmt::format("{} is on the same base tile, {}", quote(animation.name), base);
                replaced.remedy = "delete one of them, or give it another first frame";
            }
        }
        animations.push_back(std::move(animation));
    }
    for (std::size_t index = 0; index < nodes.size() && !skipped; ++index) {
        if (!animations[index].dropped.empty()) {
            warn_of_dropped(animations[index], nodes[index], warnings);
        }
    }
    return animations;
}

}  // namespace tilereel
