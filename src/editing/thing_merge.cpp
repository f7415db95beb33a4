#include "editing/thing_merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "editing/json_matching.hpp"
#include "editing/thing_matching.hpp"

namespace tilereel {
namespace {

/// As ==, but the order of keys and the spelling of numbers do not count, nor do serials.
bool are_same_things(const Value& a, const Value& b) {
    if (!are_like_containers(a, b)) {
        return a == b || (a.number() && a.number() == b.number());
    }
    const auto is_within = [](const Value& part, const Value& whole) {
        return std::ranges::all_of(part.members(), [&](const auto& member) {
            return member.first == serial_key || whole.find(member.first) != nullptr;
        });
    };
    return std::ranges::equal(a.items(), b.items(), are_same_things) && is_within(a, b) &&
           is_within(b, a) && std::ranges::all_of(a.members(), [&](const auto& member) {
               return member.first == serial_key || are_same_things(member.second, b[member.first]);
           });
}

/// What one item of the list is called on the screen. Null for a list that is one value, as a size.
const char* noun_of(std::string_view list) {
    static const std::map<std::string_view, const char*> nouns{{"clips", "clip"},
                                                               {"tilesets", "tileset"},
                                                               {"tileAnimations", "animation"},
                                                               {"elements", "element"},
                                                               {"spots", "spot"},
                                                               {"rooms", "room"},
                                                               {"layers", "layer"},
                                                               {"frames", "frame"},
                                                               {"mapsInformation", "map"},
                                                               {"tiles", "tile"},
                                                               {"groundTiles", "tile"},
                                                               {"randomGroundTiles", "tile"},
                                                               {"spotTileVariations", "tile"}};
    const auto found = nouns.find(list);
    return found != nouns.end() ? found->second : nullptr;
}

class ThingMerger {
public:
    explicit ThingMerger(const Value& answers) : answers_(answers) {}

    /// `owner` is the nearest thing with a name that holds these, in words.
    Value merge(std::string_view key, const Value& base, const Value& mine, const Value& theirs,
                const std::string& owner);

    bool ask(std::string text, const char* yes, const char* no) {
        const Value* answer = answers_.find(text);
        if (answer == nullptr && std::ranges::count(questions, text, &MergeQuestion::text) == 0) {
            questions.push_back({std::move(text), yes, no});
        }
        return answer != nullptr && answer->truthy();
    }

    std::vector<MergeQuestion> questions;

private:
    const Value& answers_;
};

class ListMerger {
public:
    ListMerger(ThingMerger& merger, std::string_view list, const Value& base, const Value& mine,
               const Value& theirs, const std::string& owner)
        : merger_(merger),
          list_(list),
          owner_(owner),
          base_(base.items()),
          mine_(mine.items()),
          theirs_(theirs.items()),
          in_mine_(match_things(list, base_, mine_)),
          in_theirs_(match_things(list, base_, theirs_)) {}

    Value merge() {
        for (std::size_t index = 0; index < base_.size(); ++index) {
            seek_among(theirs_, in_theirs_, index, mine_, in_mine_, "in the newer file");
            if (base_[index][serial_key].is_null()) {
                seek_among(mine_, in_mine_, index, theirs_, in_theirs_, "in your work");
            }
        }
        for (std::size_t index = 0; index < base_.size(); ++index) {
            add_old(index);
        }
        add_new(theirs_, in_theirs_, &Row::theirs);
        add_new(mine_, in_mine_, &Row::mine);
        settle_clashes();
        return in_order();
    }

private:
    /// A thing of the merged list, with its index on each side that has it.
    struct Row {
        Value thing;
        std::optional<std::size_t> mine{};
        std::optional<std::size_t> theirs{};
        bool is_dropped = false;
    };
    using Side = std::optional<std::size_t> Row::*;

    [[nodiscard]] std::string label(const Value::Array& things, std::size_t index) const {
        const std::string name = thing_name(things[index]);
        const std::string own = name.empty() ? fmt::format("{} {}", noun_of(list_), index + 1)
                                             : fmt::format("the {} “{}”", noun_of(list_), name);
        return owner_.empty() ? own : own + " of " + owner_;
    }

    [[nodiscard]] bool is_edited(const Value::Array& things, const Successors& places,
                                 std::size_t index) const {
        const std::optional<std::size_t> place = places[index];
        return place && !are_same_things(things[*place], base_[index]);
    }

    /// If one side has edited a thing that the other seems to lack, asks about the other's new
    /// ones.
    void seek_among(const Value::Array& things, Successors& places, std::size_t index,
                    const Value::Array& others, const Successors& other_places, const char* where) {
        constexpr std::size_t most_asked = 3;
        if (places[index] || !is_edited(others, other_places, index)) {
            return;
        }
        const Value& sought = base_[index];
        std::multimap<std::pair<int, std::size_t>, std::size_t> likeliest;
        for (std::size_t each = 0; each < things.size(); ++each) {
            if (std::ranges::count(places, each) == 0) {
                const bool has_art = thing_art(list_, things[each]) == thing_art(list_, sought);
                const bool has_name = thing_name(things[each]) == thing_name(sought);
                likeliest.emplace(std::pair(has_art ? 0 : (has_name ? 1 : 2),
                                            std::max(each, index) - std::min(each, index)),
                                  each);
            }
        }
        std::size_t asked = 0;
        for (const auto& [rank, each] : likeliest) {
            if (asked++ < most_asked &&
                merger_.ask(fmt::format("Is {} {} what was {}?", label(things, each), where,
                                        label(base_, index)),
                            "It is the same", "It is another")) {
                places[index] = each;
                return;
            }
        }
    }

    void add_old(std::size_t index) {
        const std::optional<std::size_t> mine = in_mine_[index];
        const std::optional<std::size_t> theirs = in_theirs_[index];
        const std::string name = label(base_, index);
        if (mine && theirs) {
            const bool names_its_parts = list_ != "tilesets" && !thing_name(base_[index]).empty();
            Value thing = merger_.merge("", base_[index], mine_[*mine], theirs_[*theirs],
                                        names_its_parts ? name : owner_);
            rows_.push_back({std::move(thing), mine, theirs});
        } else if (mine && is_edited(mine_, in_mine_, index) &&
                   merger_.ask(
                       fmt::format("You edited {}, which the newer file no longer has.", name),
                       "Keep mine", "Let it go")) {
            rows_.push_back({mine_[*mine], mine, {}});
        } else if (theirs && is_edited(theirs_, in_theirs_, index) &&
                   merger_.ask(
                       fmt::format("You deleted {}, which was edited in the newer file.", name),
                       "Keep it", "Delete it")) {
            rows_.push_back({theirs_[*theirs], {}, theirs});
        }
    }

    void add_new(const Value::Array& things, const Successors& places, Side side) {
        const std::set<std::optional<std::size_t>> old(places.begin(), places.end());
        for (std::size_t index = 0; index < things.size(); ++index) {
            if (old.contains(index)) {
                continue;
            }
            // What both sides have added is there once.
            const auto twin = std::ranges::find_if(rows_, [&](const Row& row) {
                return !(row.*side) && are_same_things(row.thing, things[index]);
            });
            Row& row = twin != rows_.end() ? *twin : rows_.emplace_back();
            row.thing = things[index];
            row.*side = index;
        }
    }

    /// What no two things of the list may share: a name, or the base tile of an animation.
    [[nodiscard]] std::vector<std::string> claims_of(const Value& thing) const {
        std::vector<std::string> claims;
        if (const std::string name = thing_name(thing); !name.empty()) {
            claims.push_back(fmt::format("the name “{}”", name));
        }
        if (const std::string art = thing_art(list_, thing);
            list_ == "tileAnimations" && !art.empty()) {
            claims.emplace_back("the base tile " + art);
        }
        return claims;
    }

    [[nodiscard]] bool has_claim(const Value::Array& things, std::optional<std::size_t> index,
                                 const std::string& claim) const {
        return index && std::ranges::count(claims_of(things[*index]), claim) > 0;
    }

    /// Asks where each side has given one name, or one base tile, to a different thing.
    void settle_clashes() {
        std::map<std::string, std::pair<Row*, Row*>> claimed;  // By my side only, and by theirs.
        for (Row& row : rows_) {
            for (const std::string& claim : claims_of(row.thing)) {
                const bool is_mine = has_claim(mine_, row.mine, claim);
                if (is_mine != has_claim(theirs_, row.theirs, claim)) {
                    (is_mine ? claimed[claim].first : claimed[claim].second) = &row;
                }
            }
        }
        std::set<std::pair<Row*, Row*>> settled;
        for (const auto& [claim, rows] : claimed) {
            if (rows.first == nullptr || rows.second == nullptr || !settled.insert(rows).second) {
                continue;
            }
            const bool theirs_wins = merger_.ask(
                fmt::format("Your work and the newer file each give {} to a different {}{}.", claim,
                            noun_of(list_), owner_.empty() ? "" : " of " + owner_),
                "Take the newer one", "Keep mine");
            // The loser becomes what the winning side has for it, which may be nothing.
            Row& loser = theirs_wins ? *rows.first : *rows.second;
            if (const std::optional<std::size_t> kept = theirs_wins ? loser.theirs : loser.mine) {
                loser.thing = (theirs_wins ? theirs_ : mine_)[*kept];
            } else {
                loser.is_dropped = true;
            }
        }
    }

    /// The order is the newer file's, unless I have reordered the list. A thing that only the other
    /// side has goes before its follower on that side.
    Value in_order() {
        Successors kept = in_mine_;
        std::erase(kept, std::nullopt);
        const bool is_reordered = !std::ranges::is_sorted(kept);
        const Side leader = is_reordered ? &Row::mine : &Row::theirs;
        const Side other = is_reordered ? &Row::theirs : &Row::mine;
        std::erase_if(rows_, [](const Row& row) { return row.is_dropped; });
        std::vector<const Row*> placed;
        std::vector<const Row*> waiting;
        for (const Row& row : rows_) {
            (row.*leader ? placed : waiting).push_back(&row);
        }
        std::ranges::sort(placed, {}, [&](const Row* row) { return row->*leader; });
        std::ranges::sort(waiting, {}, [&](const Row* row) { return row->*other; });
        for (const Row* row : waiting) {
            placed.insert(std::ranges::find_if(
                              placed, [&](const Row* each) { return each->*other > row->*other; }),
                          row);
        }
        Value::Array things;
        std::ranges::transform(placed, std::back_inserter(things), &Row::thing);
        return things;
    }

    ThingMerger& merger_;
    std::string_view list_;
    const std::string& owner_;
    const Value::Array& base_;
    const Value::Array& mine_;
    const Value::Array& theirs_;
    Successors in_mine_;
    Successors in_theirs_;
    std::vector<Row> rows_;
};

Value ThingMerger::merge(std::string_view key, const Value& base, const Value& mine,
                         const Value& theirs, const std::string& owner) {
    if (mine == base) {
        return theirs;
    }
    if (theirs == base || !are_like_containers(mine, theirs)) {
        return mine;
    }
    if (mine.get<Value::Array>() != nullptr) {
        return noun_of(key) != nullptr ? ListMerger(*this, key, base, mine, theirs, owner).merge()
                                       : mine;
    }
    Value merged = theirs;
    for (const auto& [name, value] : base.members()) {
        if (mine.find(name) == nullptr) {
            merged.erase(name);
        }
    }
    for (const auto& [name, value] : mine.members()) {
        if (const Value* was = base.find(name); was == nullptr || *was != value) {
            merged.set(name, merge(name, base[name], value, theirs[name], owner));
        }
    }
    return merged;
}

}  // namespace

MergedTree merge_things(const Value& base, const Value& mine, const Value& theirs,
                        const Value& answers) {
    ThingMerger merger(answers);
    Value tree = merger.merge("", base, mine, theirs, "");
    return {std::move(tree), std::move(merger.questions)};
}

Value with_serials_of(const Value& base, Value newer) {
    const std::span<Value> clips = items_under(newer, "clips");
    Value::Array unnumbered(clips.begin(), clips.end());
    for (Value& clip : unnumbered) {
        clip.erase(serial_key);
    }
    const Value::Array& old = base["clips"].items();
    const Successors successors = match_things("clips", old, unnumbered);
    for (std::size_t index = 0; index < old.size(); ++index) {
        if (const std::optional<std::size_t> place = successors[index];
            place && !old[index][serial_key].is_null()) {
            clips[*place].set(serial_key, old[index][serial_key]);
        }
    }
    return newer;
}

}  // namespace tilereel
