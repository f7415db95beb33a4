#include "editing/thing_matching.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "editing/thing_merge.hpp"
#include "tilereel/json.hpp"

namespace tilereel {
namespace {

std::string compact(const Value& value) {
    return value.is_null() ? "" : to_json(value, {.indent = 0});
}

struct ThingSigns {
    std::string serial;
    std::string name;
    std::string art;
    std::string both;
    std::string whole;
};

class ThingMatcher {
public:
    ThingMatcher(std::string_view list, const Value::Array& before, const Value::Array& after)
        : before_(signs_of(list, before)),
          after_(signs_of(list, after)),
          successors_(before.size()),
          taken_(after.size()) {}

    Successors match() {
        pair_by(&ThingSigns::serial, Counts::single);
        if (std::ranges::count(after_, "", &ThingSigns::serial) == 0) {
            return successors_;  // A thing with a new serial is a new thing.
        }
        pair_by(&ThingSigns::both, Counts::equal);
        pair_ends();
        pair_by(&ThingSigns::whole, Counts::any);
        pair_by(&ThingSigns::both, Counts::any);
        const Pairs by_art = pairs_by(&ThingSigns::art, Counts::single);
        const Pairs by_name = pairs_by(&ThingSigns::name, Counts::single);
        pair_undisputed(by_art, by_name);
        pair_undisputed(by_name, by_art);
        return successors_;
    }

private:
    using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;
    /// How often a sign may occur on each side. Things that share one are paired in order.
    enum class Counts : std::uint8_t { single, equal, any };

    static std::vector<ThingSigns> signs_of(std::string_view list, const Value::Array& things) {
        std::vector<ThingSigns> all;
        for (const Value& thing : things) {
            ThingSigns& signs =
                all.emplace_back(ThingSigns{compact(thing[serial_key]), thing_name(thing),
                                            thing_art(list, thing), "", compact(thing)});
            signs.both = signs.name + '\n' + signs.art;
        }
        return all;
    }

    void pair(std::size_t before, std::size_t after) {
        successors_[before] = after;
        taken_[after] = true;
    }

    [[nodiscard]] Pairs pairs_by(std::string ThingSigns::* sign, Counts counts) const {
        std::map<std::string_view, std::array<std::vector<std::size_t>, 2>> groups;
        for (std::size_t index = 0; index < before_.size(); ++index) {
            if (!successors_[index]) {
                groups[before_[index].*sign][0].push_back(index);
            }
        }
        for (std::size_t index = 0; index < after_.size(); ++index) {
            if (!taken_[index]) {
                groups[after_[index].*sign][1].push_back(index);
            }
        }
        groups.erase("");
        Pairs pairs;
        for (const auto& [text, sides] : groups) {
            const std::size_t count = std::min(sides[0].size(), sides[1].size());
            if (counts == Counts::any ||
                (sides[0].size() == sides[1].size() && (counts == Counts::equal || count == 1))) {
                for (std::size_t index = 0; index < count; ++index) {
                    pairs.emplace_back(sides[0][index], sides[1][index]);
                }
            }
        }
        return pairs;
    }

    void pair_by(std::string ThingSigns::* sign, Counts counts) {
        for (const auto& [before, after] : pairs_by(sign, counts)) {
            pair(before, after);
        }
    }

    /// Tells apart frames that show one tile, by the unchanged runs at the list's two ends.
    void pair_ends() {
        const auto pair_if_alike = [&](std::size_t before, std::size_t after) {
            const bool is_alike = before_[before].both == after_[after].both;
            if (is_alike && !successors_[before] && !taken_[after]) {
                pair(before, after);
            }
            return is_alike;
        };
        const std::size_t shorter = std::min(before_.size(), after_.size());
        std::size_t front = 0;
        while (front < shorter && pair_if_alike(front, front)) {
            ++front;
        }
        std::size_t back = 1;
        while (front + back <= shorter &&
               pair_if_alike(before_.size() - back, after_.size() - back)) {
            ++back;
        }
    }

    void pair_undisputed(const Pairs& pairs, const Pairs& others) {
        for (const auto& claim : pairs) {
            if (std::ranges::none_of(others, [&](const auto& other) {
                    return (other.first == claim.first) != (other.second == claim.second);
                })) {
                pair(claim.first, claim.second);
            }
        }
    }

    std::vector<ThingSigns> before_;
    std::vector<ThingSigns> after_;
    Successors successors_;
    std::vector<bool> taken_;
};

}  // namespace

std::string thing_name(const Value& thing) {
    for (const char* key : {"name", "filename", "mapName", "type"}) {
        if (const Value* name = thing.find(key)) {
            return name->text();
        }
    }
    return {};
}

std::string thing_art(std::string_view list, const Value& thing) {
    if (thing.get<Value::Object>() == nullptr) {
        return to_json(thing, {.indent = 0});
    }
    std::string art;
    if (list == "clips") {
        for (const Value& frame : thing["clip"]["frames"].items()) {
            art += thing_art("frames", frame) + ' ';
        }
    } else if (list == "elements") {
        std::set<std::string> tiles;
        for (const Value& layer : thing["layers"].items()) {
            std::ranges::transform(layer["tiles"].items(), std::inserter(tiles, tiles.end()),
                                   compact);
        }
        for (const std::string& tile : tiles) {
            art += tile;
        }
    } else if (list == "rooms") {
        art = compact(thing["tileOptions"]["groundTile"]);
    } else {
        for (const char* key :
             {"baseTile", "spotTile", "filePath", "sheet", "variant", "tile", "tileid", "id"}) {
            art += compact(thing[key]);
        }
    }
    return art;
}

Successors match_things(std::string_view list, const Value::Array& before,
                        const Value::Array& after) {
    return ThingMatcher(list, before, after).match();
}

}  // namespace tilereel
