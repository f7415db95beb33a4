#include "editing/rebasing.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "editing/frame_repair.hpp"
#include "editing/json_matching.hpp"
#include "editing/recut.hpp"
#include "runtime/model/limits.hpp"
#include "tilereel/json.hpp"

namespace tilereel {
namespace {

constexpr std::array grid_keys{"tileWidth", "tileHeight",     "margin",
                               "spacing",   "tilesetColumns", "tileRows",
                               "tileCount", "imageWidth",     "imageHeight"};

/// Lists each number with the keys that lead to it. Positions in lists do not count.
void list_numbers(const Value& value, const std::string& path,
                  std::multiset<std::string>& numbers) {
    if (value.number()) {
        numbers.insert(path + value.number_text());
    } else if (value.items().size() == 2 && path.ends_with("tiles//")) {
        numbers.insert(path + to_json(value, {.indent = 0}));  // An element's row and column.
        return;
    }
    for (const Value& item : value.items()) {
        list_numbers(item, path + '/', numbers);
    }
    for (const auto& [key, member] : value.members()) {
        list_numbers(member, path + key + '/', numbers);
    }
}

std::size_t shared_numbers(const Value& a, const Value& b) {
    std::array<std::multiset<std::string>, 2> numbers;
    list_numbers(a, "", numbers[0]);
    list_numbers(b, "", numbers[1]);
    std::vector<std::string> shared;
    std::ranges::set_intersection(numbers[0], numbers[1], std::back_inserter(shared));
    return shared.size();
}

const std::string& name_of_sheet(const Value& sheet) {
    return sheet.members().empty() ? sheet.text() : sheet["filename"].text();
}

std::optional<std::size_t> tileset_named(const Value& state, const std::string& filename) {
    const Value::Array& tilesets = state["tilesets"].items();
    for (std::size_t index = 0; index < tilesets.size(); ++index) {
        if (tilesets[index]["filename"].text() == filename) {
            return index;
        }
    }
    return std::nullopt;
}

/// The state with the picks of that tileset changed, and with the grid of the tileset `model`.
Value with_grid_of(const Value& model, const Value& state, const SheetChange& change) {
    const std::optional<std::size_t> index = tileset_named(state, model["filename"].text());
    if (!index) {
        return state;
    }
    Value changed = recut(state, *index, change).document;
    Value& tileset = items_under(changed, "tilesets")[*index];
    for (const char* key : grid_keys) {
        if (const Value* value = model.find(key)) {
            tileset.set(key, *value);
        } else {
            tileset.erase(key);
        }
    }
    return changed;
}

/// The ways in which the tileset `from` may have become `to`, the likeliest first.
std::vector<SheetChange> likely_changes(const Value& from, const Value& to,
                                        const std::vector<TileMoves>& remembered) {
    const Size old_grid = picked_grid(from, {});
    Size grid = picked_grid(to, {});
    const auto fits = [](Size given, Size actual) {
        return (given.width == 0 || given.width == actual.width) &&
               (given.height == 0 || given.height == actual.height);
    };
    std::vector<SheetChange> changes;
    for (const TileMoves& moves : remembered) {
        if (fits(old_grid, moves.old_grid) && fits(grid, moves.grid)) {
            changes.push_back({moves.old_grid.width, moves, cut_of(to), moves.grid});
        }
    }
    if ((old_grid == grid && cut_of(from) == cut_of(to)) || old_grid.width == 0 ||
        grid.width == 0) {
        return changes;
    }
    const bool has_rows = old_grid.height > 0 && grid.height > 0;
    grid.height = has_rows ? grid.height : limits::pixels;
    changes.push_back({old_grid.width, {}, cut_of(to), grid});
    if (cut_of(from) != cut_of(to)) {
        changes.push_back({old_grid.width, {}, cut_of(to), grid, true});
    } else if (has_rows && old_grid.width * old_grid.height <= limits::pixels) {
        for (const Point taken : std::array<Point, 3>{{{1, 0}, {0, 1}, {1, 1}}}) {
            changes.push_back(
                {old_grid.width, moves_to_corner(old_grid, grid, taken), cut_of(to), grid});
        }
    }
    return changes;
}

}  // namespace

Rebaser::Rebaser(const Value& base, const Value& newer, SheetHistory& history, FindSheet find_sheet)
    : base_(base),
      newer_(with_serials_of(base, newer)),
      history_(history),
      find_sheet_(std::move(find_sheet)) {}

const std::optional<CutImage>& Rebaser::image_for(const Value& sheet) {
    const auto [known, is_new] = images_.try_emplace(name_of_sheet(sheet));
    if (is_new && !history_.changed_images().empty()) {
        known->second = find_sheet_(sheet);
    }
    return known->second;
}

const std::vector<TileMoves>& Rebaser::remembered_moves(const Value& sheet) {
    const auto [known, is_new] = moves_.try_emplace(name_of_sheet(sheet));
    const std::optional<CutImage>& found = image_for(sheet);
    if (!is_new || !found) {
        return known->second;
    }
    std::vector<std::shared_ptr<const SheetArt>> arts;
    for (const SheetHistory::Version version : history_.versions_of(found->image)) {
        if (auto art = history_.art(found->image, version, found->cut)) {
            arts.push_back(std::move(art));
        }
    }
    std::set<std::vector<std::optional<TileId>>> seen;
    const auto add = [&](std::optional<TileMoves> moves) {
        if (moves && moves->renumbers() && seen.insert(moves->places).second) {
            known->second.push_back(std::move(*moves));
        }
    };
    for (const auto& after : arts) {
        for (const auto& before : arts) {
            std::optional<TileMoves> moves = moves_by_art(*before, *after);
            for (Coord taken = 0; !moves && taken < 4; ++taken) {
                add(moves_to_corner(before->grid, after->grid, {taken % 2, taken / 2}));
            }
            add(std::move(moves));
        }
    }
    return known->second;
}

std::vector<Rebaser::Renumbering> Rebaser::renumberings(const std::string& sheet, const Value& from,
                                                        const Value& to) {
    std::vector<Renumbering> all;
    const std::optional<std::size_t> before = tileset_named(from, sheet);
    const std::optional<std::size_t> after = tileset_named(to, sheet);
    if (before && after) {
        const Value& model = to["tilesets"].items()[*after];
        const Value& old = from["tilesets"].items()[*before];
        for (SheetChange& each : likely_changes(old, model, remembered_moves(old))) {
            all.emplace_back([model, change = std::move(each)](const Value& state) {
                return with_grid_of(model, state, change);
            });
        }
    } else if (from.find("clips") != nullptr) {
        for (const TileMoves& each : remembered_moves(sheet)) {
            all.emplace_back([this, sheet, moves = &each](Value sidecar) {
                // Frames may call one sheet by several names.
                for (const std::string& name : sheets_named_in(sidecar)) {
                    if (image_for(name) == image_for(sheet)) {
                        repair_frames(sidecar, name, *moves);
                    }
                }
                return sidecar;
            });
        }
    }
    return all;
}

Rebaser::Renumbering Rebaser::best_renumbering(const std::string& sheet, const Value& from,
                                               const Value& to) {
    const std::vector<Renumbering> all = renumberings(sheet, from, to);
    Renumbering best;
    std::size_t most = all.empty() ? 0 : shared_numbers(from, to);
    for (const Renumbering& each : all) {
        if (const std::size_t shared = shared_numbers(each(from), to); shared > most) {
            best = each;
            most = shared;
        }
    }
    return best;
}

MergedTree Rebaser::rebase(Value mine, const Value& answers) {
    if (mine == base_) {
        return {newer_, {}};
    }
    Value base = base_;
    Value theirs = newer_;
    std::set<std::string> sheets = sheets_named_in(base);
    sheets.merge(sheets_named_in(mine));
    for (const Value& tileset : base["tilesets"].items()) {
        sheets.insert(tileset["filename"].text());
    }
    for (const std::string& sheet : sheets) {
        const Renumbering by_them = best_renumbering(sheet, base, theirs);
        const Renumbering by_me = best_renumbering(sheet, base, mine);
        if (by_them) {
            const Renumbering rest = by_me ? best_renumbering(sheet, mine, theirs) : by_them;
            base = by_them(base);
            mine = rest ? rest(mine) : mine;
        } else if (by_me) {
            base = by_me(base);
            theirs = by_me(theirs);
        }
    }
    return merge_things(base, mine, theirs, answers);
}

}  // namespace tilereel
