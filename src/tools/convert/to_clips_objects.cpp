#include "tools/convert/to_clips_objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "io/tiled/tiled_keys.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/class_defaults.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/text.hpp"
#include "tools/convert/bake.hpp"

namespace tilereel {
namespace {

/// The tileset of an object until add_sheets() has run. Its `tile` is then an index into `looks_`.
constexpr int unplaced_look = -2;
/// The most frames that an object's animation may list. They all have one duration, so a longer
/// frame is listed several times.
constexpr std::int64_t most_listed_frames = 4096;

/// A tile's frames, up to the first that is held for ever. A tile that is not animated has one.
std::vector<TileFrame> played_frames(const TileCatalog& catalog, TileRef tile) {
    std::vector<TileFrame> played;
    if (const Tile* entry = catalog.entry(tile)) {
        for (const TileFrame& frame : entry->animation) {
            const bool has_picture = static_cast<bool>(catalog.picture({tile.tileset, frame.tile}));
            played.push_back({has_picture ? frame.tile : tile.tile, frame.duration_ms});
            if (frame.duration_ms <= 0) {
                break;
            }
        }
    }
    return played.empty() ? std::vector<TileFrame>{{tile.tile}} : played;
}

struct EvenFrames {
    ObjectAnimation animation;
    bool exact = true;
};

EvenFrames even_frames(const std::vector<TileFrame>& played, const std::vector<TileId>& pictures) {
    std::int64_t step = 0;
    std::int64_t total = 0;
    for (const TileFrame& frame : played) {
        step = std::gcd(step, frame.duration_ms);
        total += frame.duration_ms;
    }
    const bool exact =
        total / step <= std::max<std::int64_t>(most_listed_frames, std::ssize(played));
    const double length =
        exact ? static_cast<double>(step)
              : static_cast<double>(total) / static_cast<double>(most_listed_frames);
    ObjectAnimation animation{.frame_duration_ms = length, .loop = played.back().duration_ms > 0};
    std::int64_t end = 0;
    for (const TileFrame& frame : played) {
        end += frame.duration_ms;
        const Coord count =
            round_coord(static_cast<double>(end) / length) + (frame.duration_ms > 0 ? 0 : 1);
        animation.frames.resize(static_cast<std::size_t>(count),
                                std::ranges::find(pictures, frame.tile) - pictures.begin());
    }
    animation.frame_count = std::ssize(animation.frames);
    return {std::move(animation), exact};
}

Tileset object_tileset(Image sheet, Size cell) {
    return {.sheet = new_sheet(std::move(sheet)), .tile_size = cell, .clip_map_type = "object"};
}

}  // namespace

ClipObjects::ClipObjects(const Map& source, const ClipData& data, PixelBudget& budget)
    : cell_(source.tile_size),
      layout_(source),
      catalog_(source.tilesets),
      data_(data),
      budget_(budget) {}

std::vector<MapObject> ClipObjects::convert(const Layer& layer, Vec2 offset, bool visible) {
    std::vector<const MapObject*> ordered;
    for (const MapObject& object : layer.objects) {
        if (object.visible == visible) {
            ordered.push_back(&object);
        }
    }
    std::ranges::stable_sort(ordered, [&](const MapObject* a, const MapObject* b) {
        return layer.y_sort && a->position.y < b->position.y;
    });
    std::vector<MapObject> objects;
    for (const MapObject* object : ordered) {
        const std::optional<Cell>& tile = object->tile;
        if (std::optional<MapObject> made = tile ? convert(*object, *tile, offset) : std::nullopt) {
            objects.push_back(std::move(*made));
        }
    }
    if (objects.size() < ordered.size()) {
        data_.lose(
            fmt::format("shapes, text and other objects without a picture, so layer {} loses {}",
                        quote(layer.name),
                        counted(std::ssize(ordered) - std::ssize(objects),
                                visible ? "object" : "hidden object")));
    }
    return objects;
}

std::optional<MapObject> ClipObjects::convert(const MapObject& object, const Cell& tile,
                                              Vec2 offset) {
    const Vec2 exact = layout_.position_of(object) + offset;
    const Point whole{floor_coord(exact.x), floor_coord(exact.y)};
    SpriteStyle style = layout_.object_style(object, tile, catalog_);
    style.origin = style.origin + exact - to_vec(whole);
    style.snap();
    const Rect area = style.bounds();
    const TilePicture picture = catalog_.picture(tile_of(tile));
    if (!picture || area.empty()) {
        return std::nullopt;
    }
    MapObject made{.id = object.id,
                   .position = to_vec(corner(area) + whole),
                   .size = to_vec(area.size()),
                   .tile = Cell{tile.tileset, tile.tile},
                   .properties = properties_of(object, tile),
                   .tileset_type = "tile"};
    if (opacity_of(object) != 1) {
        data_.lose(fmt::format("the opacity of object {}", object.id));
    }
    const Tile* entry = catalog_.entry(tile_of(tile));
    if (style == SpriteStyle::filling(to_vec(corner(area)), to_vec(cell_)) &&
        picture.source.size() == cell_ && (entry == nullptr || entry->animation.empty()) &&
        catalog_.tilesets()[tile.tileset].tile_offset == Point{}) {
        return made;
    }
    const std::optional<std::size_t> look = look_for(tile_of(tile), style);
    if (!look) {
        data_.lose(fmt::format("object {}, whose {}x{} pixels are too many to be drawn on a sheet",
                               object.id, area.width, area.height));
        return std::nullopt;
    }
    made.tile = Cell{unplaced_look, static_cast<TileId>(*look)};
    made.tileset_type = "object";
    return made;
}

/// The object's properties and class, with those that it inherits from its tile in Tiled. A new
/// sheet has no tile data to inherit.
Properties ClipObjects::properties_of(const MapObject& object, const Cell& tile) const {
    Value keys = tiled_keys(object);
    keys.set("name", object.name);
    Properties all =
        data_.carry(fmt::format("object {}", object.id), object.properties, keys, {"opacity"});
    if (const Tile* entry = catalog_.entry(tile_of(tile))) {
        for (Property& given : data_.carry_tile(*entry, {"probability", "terrain"})) {
            if (given.name != baked_clip_property && !is_class_default(given) &&
                find_property(all, given.name) == nullptr) {
                all.push_back(std::move(given));
            }
        }
    }
    return all;
}

std::optional<std::size_t> ClipObjects::look_for(TileRef tile, const SpriteStyle& style) {
    auto& known = looks_by_tile_[tile];
    for (const auto& [other, index] : known) {
        if (other == style) {
            return index;
        }
    }
    const std::vector<TileFrame> played = played_frames(catalog_, tile);
    std::set<TileId> distinct;
    for (const TileFrame& frame : played) {
        distinct.insert(frame.tile);
    }
    const std::vector<TileId> pictures(distinct.begin(), distinct.end());
    const Rect area = style.bounds();
    if (!budget_.affords(area.size(), static_cast<double>(pictures.size()))) {
        return std::nullopt;
    }
    budget_.spend(area.size(), static_cast<double>(pictures.size()));
    Look& look = looks_.emplace_back();
    for (const TileId id : pictures) {
        sample_straight(catalog_.picture({tile.tileset, id}), style, area,
                        look.frames.emplace_back(area.size()));
    }
    if (pictures.size() > 1) {
        EvenFrames even = even_frames(played, pictures);
        if (!even.exact) {
            data_.lose(
                fmt::format("frames of unlike lengths on an object, so those of {} change up "
                            "to {:.3g} ms early or late",
                            catalog_.describe(tile), even.animation.frame_duration_ms / 2));
        }
        look.animation = std::move(even.animation);
    }
    return known.emplace_back(style, looks_.size() - 1).second;
}

void ClipObjects::add_sheets(Map& result) {
    add_still_sheet(result);
    std::map<std::pair<Coord, Coord>, std::vector<Look*>> animated;  // By size.
    for (Look& look : looks_) {
        if (const Size size = look.frames[0].size(); look.animation) {
            animated[{size.width, size.height}].push_back(&look);
        }
    }
    for (const auto& [size, looks] : animated) {
        add_animation_sheet(result, looks);
    }
    for (Layer& layer : result.layers) {
        for (MapObject& object : layer.objects) {
            if (object.tile && object.tile->tileset == unplaced_look) {
                const Look& look = looks_[static_cast<std::size_t>(object.tile->tile)];
                object.tile = look.cell;
                object.animation = look.animation;
            }
        }
    }
}

/// Adds one sheet for all the still pictures. Each starts at the corner of a tile, since a clip map
/// cuts a still object from there.
void ClipObjects::add_still_sheet(Map& result) {
    std::vector<std::pair<Rect, Look*>> places;  // In cells.
    double cells = 0;
    Coord columns = 0;
    for (Look& look : looks_) {
        if (!look.animation) {
            const Rect place = cells_touching(rect_at({}, look.frames[0].size()), cell_);
            places.emplace_back(place, &look);
            cells += to_vec(place.size()).x * to_vec(place.size()).y;
            columns = std::max(columns, place.width);
        }
    }
    if (places.empty()) {
        return;
    }
    columns = std::max(columns, floor_coord(std::sqrt(cells)));
    std::ranges::stable_sort(
        places, [](const auto& a, const auto& b) { return a.first.height > b.first.height; });
    Point next;
    Coord rows = 0;
    for (auto& [place, look] : places) {
        next = next.x + place.width > columns ? Point{0, rows} : next;
        place = moved(place, next);
        next.x = place.right();
        rows = std::max(rows, place.bottom());
    }
    const Size size{columns * cell_.width, rows * cell_.height};
    // Shelves of pictures that differ in size may be half empty.
    budget_.check_total(PixelBudget::cost(size) / 2);
    Image sheet(size);
    for (const auto& [place, look] : places) {
        const Image& picture = look->frames[0];
        copy_enlarged(picture, rect_at({}, picture.size()), sheet,
                      {place.x * cell_.width, place.y * cell_.height});
        look->cell = {static_cast<int>(result.tilesets.size()), place.y * columns + place.x};
    }
    result.tilesets.push_back(object_tileset(std::move(sheet), cell_));
}

/// Adds one sheet for animations of one frame size, since a clip map cuts an animated object's
/// whole sheet into frames of that size.
void ClipObjects::add_animation_sheet(Map& result, const std::vector<Look*>& looks) {
    const Size frame = looks[0]->frames[0].size();
    Coord count = 0;
    for (const Look* look : looks) {
        count += std::ssize(look->frames);
    }
    const Coord columns = std::max<Coord>(1, ceil_coord(std::sqrt(static_cast<double>(count))));
    Image sheet({columns * frame.width, ceil_div(count, columns) * frame.height});
    Coord slot = 0;
    for (Look* look : looks) {
        if (std::optional<ObjectAnimation>& animation = look->animation) {
            for (TileId& shown : animation->frames) {
                shown += slot;
            }
        }
        for (const Image& picture : look->frames) {
            copy_enlarged(picture, rect_at({}, frame), sheet,
                          {slot % columns * frame.width, slot / columns * frame.height});
            ++slot;
        }
        look->cell = {static_cast<int>(result.tilesets.size()), 0};
    }
    result.tilesets.push_back(object_tileset(std::move(sheet), cell_));
}

}  // namespace tilereel
