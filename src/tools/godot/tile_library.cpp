#include "tools/godot/tile_library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tilereel/json.hpp"

namespace tilereel::godot {
namespace {

/// The most alternatives of one tile. Godot keeps a cell's flips in the higher bits of that number.
constexpr std::size_t most_alternatives = 4096;

std::string text_of_key(const Value& key) { return to_json(key, {.indent = 0}); }

/// Counts the cells of a sheet that some tiles need: one each, and one for each further frame.
class SheetLoad {
public:
    [[nodiscard]] bool has_room_for(const AtlasTile& tile) const {
        const auto more = std::ranges::count_if(
            tile.reel.frames, [&](const Image* frame) { return !frames_.contains(frame); });
        return tiles_ + std::ssize(frames_) + more < sheet_capacity(tile.window.size());
    }
    void add(const AtlasTile& tile) {
        ++tiles_;
        if (tile.reel.moves()) {
            frames_.insert(tile.reel.frames.begin(), tile.reel.frames.end());
        }
    }

private:
    Coord tiles_ = 0;
    std::set<const Image*> frames_;
};

/// The key by which tiles are sorted on a sheet. Plain tiles come first, in the order of their
/// tilesets, since people paint with those.
auto palette_order(const AtlasTile* tile) {
    const TileRecipe& recipe = tile->recipes[0];
    const bool is_variant =
        recipe.phase != Phase{} || recipe.is_still || recipe.cell.flips != Flips{};
    return std::tuple(is_variant, tile_of(recipe.cell));
}

}  // namespace

TileLibrary::TileLibrary(std::span<Level* const> levels, bool by_content, Record& record,
                         ReelMaker& reels)
    : record_(record), reels_(reels), keys_(levels, by_content, record) {
    for (const Record::KnownTile& known : record.tiles) {
        by_picture_[text_of_key(known.picture)].push_back(entries_.size());
        Entry& entry = entries_.emplace_back(
            Entry{{.source = known.source, .at = known.at}, known.picture, known.alternatives});
        if (const std::optional<TileRecipe> recipe = keys_.recipe_of(known.picture, {})) {
            draw(entry, *recipe);
        }
    }
}

void TileLibrary::draw(Entry& entry, TileRecipe recipe) {
    Level& level = *recipe.level;
    const SceneState& scene = level.scene;
    const SpriteStyle style = scene.layout.cell_style(recipe.cell, scene.catalog);
    const BoundTile bound{.cell = recipe.cell, .track = recipe.track()};
    const Phase phase =
        bound.track.varies_by_cell()
            ? Phase{floor_mod(recipe.phase.first_frame, bound.track.size()), recipe.phase.offset}
            : bound.track.phase_at({});
    AtlasTile& tile = entry.tile;
    tile.window = level.grid.window_around(
        style.bounds().empty() ? rect_at({}, scene.layout.cell_size()) : style.bounds());
    tile.reel = reels_.make(bound, scene.catalog, phase, style, tile.window, &level.budget);

    // A tile without a picture cannot be made from its key, so this plain recipe is used for it and
    // for its alternatives.
    recipe = {recipe.level, recipe.cell, recipe.is_still, recipe.phase};
    tile.recipes = {keys_.recipe_of(entry.picture_key, {}).value_or(recipe)};
    entry.alternatives = {{text_of_key({}), 0}};
    for (Value& key : std::exchange(entry.alternative_keys, {})) {
        const TileRecipe alternative = keys_.recipe_of(entry.picture_key, key).value_or(recipe);
        add_alternative(entry, std::move(key), alternative);
    }
}

std::size_t TileLibrary::add_alternative(Entry& entry, Value key, const TileRecipe& recipe) {
    entry.alternatives.try_emplace(text_of_key(key), entry.tile.recipes.size());
    entry.alternative_keys.push_back(std::move(key));
    entry.tile.recipes.push_back(recipe);
    return entry.tile.recipes.size() - 1;
}

TileHandle TileLibrary::add(const TileRecipe& recipe) {
    const Value picture = keys_.picture_key(recipe);
    const Value alternative = RecipeKeys::alternative_key(recipe);
    std::vector<std::size_t>& copies = by_picture_[text_of_key(picture)];
    for (std::size_t copy = 0;; ++copy) {
        if (copy == copies.size()) {
            copies.push_back(entries_.size());
            entries_.push_back({{}, picture});
        }
        Entry& entry = entries_[copies[copy]];
        if (entry.tile.recipes.empty()) {
            draw(entry, recipe);
        }
        if (const auto found = entry.alternatives.find(text_of_key(alternative));
            found != entry.alternatives.end()) {
            entry.tile.recipes[found->second] = recipe;
            return {copies[copy], found->second};
        }
        if (entry.tile.recipes.size() < most_alternatives) {
            return {copies[copy], add_alternative(entry, alternative, recipe)};
        }
    }
}

void TileLibrary::keep_numbers() {
    // A source takes the size that most of its tiles now have.
    std::map<Coord, std::map<std::pair<Coord, Coord>, int>> votes;
    for (const Entry& entry : entries_) {
        if (const AtlasTile& tile = entry.tile; tile.source >= 0 && !tile.recipes.empty()) {
            ++votes[tile.source][{tile.window.width, tile.window.height}];
        }
    }
    for (const auto& [id, sizes] : votes) {
        const auto [width, height] = std::ranges::max_element(sizes, {}, [](const auto& vote) {
                                         return vote.second;
                                     })->first;
        sources_[id].picture = {width, height};
    }
    for (Entry& entry : entries_) {
        AtlasTile& tile = entry.tile;
        if (tile.source < 0 || tile.recipes.empty()) {
            continue;
        }
        if (AtlasSource& source = sources_[tile.source]; source.picture == tile.window.size()) {
            source.tiles.push_back(&tile);
            continue;
        }
        Level& level = *tile.recipes[0].level;
        warn_once(level.warnings, level.scene.map.file, "renumbered",
                  fmt::format("{} has changed its size, so it leaves {}:{} of source {}",
                              level.scene.catalog.describe(tile_of(tile.recipes[0].cell)),
                              tile.at.x, tile.at.y, tile.source),
                  "paint it again wherever the game has painted it");
        tile.source = -1;
    }
}

void TileLibrary::choose_sources(const std::vector<AtlasTile*>& fresh) {
    Coord next_id = 0;
    for (const Record::KnownTile& known : record_.tiles) {
        next_id = std::max(next_id, known.source + 1);
    }
    std::map<Coord, SheetLoad> loads;
    std::map<std::pair<Coord, Coord>, Coord> latest;  // By size.
    for (const auto& [id, source] : sources_) {
        latest[{source.picture.width, source.picture.height}] = id;
        for (const AtlasTile* tile : source.tiles) {
            loads[id].add(*tile);
        }
    }
    std::map<Coord, std::vector<AtlasTile*>> joining;
    for (AtlasTile* tile : fresh) {
        const auto [found, is_first] =
            latest.try_emplace({tile->window.width, tile->window.height});
        Coord& id = found->second;
        if (is_first || !loads[id].has_room_for(*tile)) {
            id = next_id++;
            sources_[id].picture = tile->window.size();
        }
        loads[id].add(*tile);
        joining[id].push_back(tile);
    }
    for (const auto& [id, tiles] : joining) {
        choose_places(id, tiles);
    }
}

void TileLibrary::choose_places(Coord id, const std::vector<AtlasTile*>& fresh) {
    std::set<std::pair<Coord, Coord>> taken;
    Coord columns = 1;
    for (const Record::KnownTile& known : record_.tiles) {
        if (known.source == id) {
            taken.emplace(known.at.x, known.at.y);
            columns = std::max(columns, known.at.x + 1);
        }
    }
    AtlasSource& source = sources_[id];
    const auto count = static_cast<double>(taken.size() + fresh.size());
    const Vec2 pitch = to_vec(grown(rect_at({}, source.picture), sheet_border).size());
    columns = std::max(columns, floor_coord(std::sqrt(count * pitch.y / pitch.x)));
    Coord next = 0;
    for (AtlasTile* tile : fresh) {
        do {
            tile->at = {next % columns, next / columns};
            ++next;
        } while (taken.contains({tile->at.x, tile->at.y}));
        tile->source = id;
        source.tiles.push_back(tile);
    }
}

void TileLibrary::number(Sheets& sheets) {
    keep_numbers();
    std::vector<AtlasTile*> fresh;
    for (Entry& entry : entries_) {
        if (entry.tile.source < 0) {
            fresh.push_back(&entry.tile);
        }
    }
    std::ranges::stable_sort(fresh, {}, palette_order);
    choose_sources(fresh);
    for (auto& [id, source] : sources_) {
        source.sheet = sheets.add_grid(fmt::format("tiles_{}", id), source.picture);
        std::ranges::sort(source.tiles, {},
                          [](const AtlasTile* tile) { return std::pair(tile->at.y, tile->at.x); });
        for (const AtlasTile* tile : source.tiles) {
            sheets.put(source.sheet, tile->at, tile->reel);
        }
    }
    record_.tiles.clear();
    for (const Entry& entry : entries_) {
        record_.tiles.push_back(
            {entry.picture_key, entry.tile.source, entry.tile.at, entry.alternative_keys});
    }
}

}  // namespace tilereel::godot
