#include "tools/godot/recipes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/files/fingerprint.hpp"
#include "io/optional_keys.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/number_text.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/model/text.hpp"
#include "tools/godot/literals.hpp"

namespace tilereel::godot {
namespace {

/// The cell's own properties that choose its animation, or with `of_animation` false, all its
/// others.
Value own_properties(const TileRecipe& recipe, bool of_animation) {
    const ClipSet& clips = recipe.level->scene.clips();
    Value::Array listed;
    for (const Property& property : recipe.cell.properties) {
        const std::string& name = property.name;
        if (of_animation == (name == clips.clip_property || name == clips.load_optional_anim ||
                             name == offset_property)) {
            listed.emplace_back(Value::Array{name, property.value, property.type});
        }
    }
    return listed;
}

Coord coordinate_in(const Value& value) {
    return std::clamp(whole_number(value).value_or(0), -limits::coordinate, limits::coordinate);
}

/// Bytes that differ between any two tiles that look or act differently.
std::string content_of_tile(const TileCatalog& catalog, TileRef tile) {
    std::string content;
    const auto add_pixels = [&](TileId id, int frame = 0) {
        const auto [image, source] = catalog.picture({tile.tileset, id, frame});
        content += fmt::format("{}x{}", source.width, source.height);
        for (Coord y = source.y; image != nullptr && y < source.bottom(); ++y) {
            content.append(reinterpret_cast<const char*>(image->row(y) + source.x),
                           source.width * sizeof(Color));
        }
    };
    add_pixels(tile.tile);
    if (const Sheet* sheet = catalog.sheet_of(tile); sheet != nullptr && has_frames(*sheet)) {
        int frame = 0;
        for (const SheetFrame& timed : sheet->timeline->frames) {
            content += std::to_string(timed.duration_ms);
            add_pixels(tile.tile, frame++);
        }
    }
    const Tileset& tileset = catalog.tilesets()[tile.tileset];
    content += vector_of(tileset.tile_offset);
    if (const Tile* entry = catalog.entry(tile)) {
        for (const TileFrame& frame : entry->animation) {
            content += std::to_string(frame.duration_ms);
            add_pixels(frame.tile);
        }
        content += entry->class_name;
        content += entry->properties.empty() ? "" : dictionary_of(entry->properties);
        for (const Collider& collider : colliders_of(tileset, *entry)) {
            content += points_of(collider.shape.outline) + dictionary_of(collider.properties);
        }
    }
    for (const WangSet& set : tileset.wang_sets) {
        if (const auto found = std::ranges::find(set.tiles, tile.tile, &WangTile::tile);
            found != set.tiles.end()) {
            content += set.name;
            content += list_of(std::vector<double>(found->colors.begin(), found->colors.end()));
        }
    }
    return content;
}

}  // namespace

Track TileRecipe::track() const {
    return is_still ? Track{tile_of(cell)} : level->scene.binder().bind(cell, true);
}

Coord TileRecipe::own_foot() const {
    const Cell plain{cell.tileset, cell.tile};
    return round_coord(level->scene.binder().sort_origin({}, &plain).value_or(0));
}

RecipeKeys::RecipeKeys(std::span<Level* const> levels, bool by_content, Record& record)
    : first_(levels[0]) {
    if (!by_content) {
        match_tilesets(record);
        return;
    }
    for (Level* level : levels) {
        index_contents(*level);
    }
}

void RecipeKeys::match_tilesets(Record& record) {
    std::vector<Record::KnownTileset> present;
    for (const Tileset& tileset : first_->scene.map.tilesets) {
        const std::string sheet = tileset.sheet ? to_utf8(tileset.sheet->file.filename()) : "";
        present.push_back({tileset.name, sheet});
    }
    known_as_.assign(present.size(), -1);
    std::vector<bool> is_taken(record.tilesets.size());
    // A tileset is still recognized after either its name or its sheet's name has changed.
    for (const int wanted : {3, 2, 1}) {
        for (std::size_t index = 0; index < present.size(); ++index) {
            const auto& [name, sheet] = present[index];
            for (std::size_t old = 0; known_as_[index] < 0 && old < is_taken.size(); ++old) {
                const Record::KnownTileset& known = record.tilesets[old];
                const int same = (known.name == name ? 2 : 0) + (known.sheet == sheet ? 1 : 0);
                if (!is_taken[old] && same == wanted &&
                    (same == 3 || !(same == 2 ? name : sheet).empty())) {
                    is_taken[old] = true;
                    known_as_[index] = static_cast<std::int64_t>(old);
                }
            }
        }
    }
    for (std::size_t index = 0; index < present.size(); ++index) {
        if (known_as_[index] < 0) {
            known_as_[index] = std::ssize(record.tilesets);
            record.tilesets.emplace_back();
        }
        record.tilesets[known_as_[index]] = present[index];
    }
}

void RecipeKeys::index_contents(Level& level) {
    const TileCatalog& catalog = level.scene.catalog;
    for (int tileset = 0; tileset < std::ssize(catalog.tilesets()); ++tileset) {
        for (TileRef tile{tileset}; tile.tile < catalog.tiles_on_sheet(tileset); ++tile.tile) {
            const std::string& content = contents_[{&level, tile}] =
                fingerprint_of(content_of_tile(catalog, tile));
            by_content_.try_emplace(content, &level, tile);
        }
    }
}

Value RecipeKeys::picture_key(const TileRecipe& recipe) {
    const Cell& cell = recipe.cell;
    Value key;
    if (const auto found = contents_.find({recipe.level, tile_of(cell)});
        found != contents_.end()) {
        key.set("content", found->second);
    } else {
        const bool is_known = cell.tileset >= 0 && cell.tileset < std::ssize(known_as_);
        key.set("tileset", is_known ? known_as_[cell.tileset] : -1);
        key.set("tile", cell.tile);
    }
    set_if_any(key, "flips", flip_bits(cell.flips));
    set_if_any(key, "still", recipe.is_still);
    set_if_any(key, "first_frame", recipe.phase.first_frame);
    set_if_any(key, "offset", to_coord(recipe.phase.offset));
    set_if_any(key, "properties", own_properties(recipe, true));
    return key;
}

Value RecipeKeys::alternative_key(const TileRecipe& recipe) {
    Value key;
    set_count(key, "foot", recipe.foot);
    set_if_any(key, "solid", recipe.is_solid);
    set_if_any(key, "shift_x", recipe.shift.x);
    set_if_any(key, "shift_y", recipe.shift.y);
    set_if_any(key, "wang_set", recipe.wang_set);
    set_if_any(key, "properties", own_properties(recipe, false));
    return key;
}

std::optional<TileRecipe> RecipeKeys::recipe_of(const Value& picture,
                                                const Value& alternative) const {
    const auto known = std::ranges::find(known_as_, whole_number(picture["tileset"]).value_or(-1));
    std::pair place{first_, TileRef{static_cast<int>(known - known_as_.begin()),
                                    whole_number(picture["tile"]).value_or(-1)}};
    if (const auto found = by_content_.find(picture["content"].text());
        found != by_content_.end()) {
        place = found->second;
    } else if (known == known_as_.end() || !first_->scene.catalog.can_show(place.second)) {
        return std::nullopt;
    }
    TileRecipe recipe{
        .level = place.first,
        .cell = {place.second.tileset, place.second.tile,
                 flips_from_bits(static_cast<unsigned>(coordinate_in(picture["flips"])))},
        .is_still = picture["still"].truthy(),
        .phase = {coordinate_in(picture["first_frame"]), picture["offset"].number().value_or(0)},
        .is_solid = alternative["solid"].truthy(),
        .shift = {coordinate_in(alternative["shift_x"]), coordinate_in(alternative["shift_y"])},
        .wang_set = coordinate_in(alternative["wang_set"])};
    if (const Value* foot = alternative.find("foot")) {
        recipe.foot = coordinate_in(*foot);
    }
    for (const Value* key : {&picture, &alternative}) {
        for (const Value& property : (*key)["properties"].items()) {
            if (const Value::Array& parts = property.items(); parts.size() == 3) {
                recipe.cell.properties.push_back({parts[0].text(), parts[1], parts[2].text()});
            }
        }
    }
    return recipe;
}

}  // namespace tilereel::godot
