#include "tools/convert/phaser_tiles.hpp"

#include <algorithm>
#include <bit>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

/// The point of a tile that `flips` bring to `at`. `far` is the flipped tile's bottom right.
template <typename Position>
Position unflipped(Position at, Position far, Flips flips) {
    at = {flips.horizontal ? far.x - at.x : at.x, flips.vertical ? far.y - at.y : at.y};
    return flips.diagonal ? Position{at.y, at.x} : at;
}

std::vector<WangSet> without_tiles(std::vector<WangSet> sets) {
    for (WangSet& set : sets) {
        set.tile = -1;
        set.tiles.clear();
        for (WangColor& color : set.colors) {
            color.tile = -1;
        }
    }
    return sets;
}

/// Gives tile `new_id` in `to` the terrains of tile `id` in `from`, and makes it the icon wherever
/// that tile is.
void copy_wang_roles(const WangSet& from, TileId id, WangSet& to, TileId new_id) {
    to.tile = from.tile == id ? new_id : to.tile;
    for (std::size_t color = 0; color < from.colors.size(); ++color) {
        if (from.colors[color].tile == id) {
            to.colors[color].tile = new_id;
        }
    }
    for (const WangTile& tile : from.tiles) {
        if (tile.tile == id) {
            to.tiles.push_back({new_id, tile.colors});
        }
    }
}

}  // namespace

Rect painted_part(const Image& image, const Rect& area) {
    Rect painted;
    for_each_point(area, [&](Point at) {
        if (image.row(at.y)[at.x].a != 0 && !painted.contains(at)) {
            painted = unite(painted, rect_at(at, {1, 1}));
        }
    });
    return painted;
}

TileCutter::TileCutter(Map& map, const PhaserGrid& grid, PixelBudget& budget)
    : map_(map), grid_(grid), budget_(budget), sources_(map.tilesets) {}

SpriteStyle TileCutter::style_of(const Cell& cell) const {
    SpriteStyle style = grid_.before.cell_style(cell, catalog_);
    style.origin = style.origin + to_vec(grid_.before.corner_of({}) - grid_.after.corner_of({}));
    return style;
}

std::vector<TileFrame> TileCutter::frames_of(const Cell& cell) const {
    const Tile* entry = catalog_.entry(tile_of(cell));
    std::vector<TileFrame> frames = entry != nullptr ? entry->animation : std::vector<TileFrame>{};
    for (TileFrame& frame : frames) {
        frame.tile = catalog_.picture({cell.tileset, frame.tile}) ? frame.tile : cell.tile;
    }
    return frames;
}

std::set<TileId> TileCutter::tiles_shown(const Cell& cell) const {
    std::set<TileId> shown;
    for (const TileFrame& frame : frames_of(cell)) {
        shown.insert(frame.tile);
    }
    return shown.empty() ? std::set{cell.tile} : shown;
}

double TileCutter::picture_count(const Cell& cell) const {
    return static_cast<double>(tiles_shown(cell).size());
}

bool TileCutter::keeps(Flips flips, Size size) const {
    return map_.orientation == Orientation::hexagonal
               ? !flips.diagonal && !flips.hex_120
               : !flips.diagonal || size.width == size.height;
}

Flips TileCutter::kept_flips(const Cell& cell, const Cut& cut) const {
    return keeps(cell.flips, cut.window.size()) ? cell.flips : Flips{};
}

Image TileCutter::draw(const Cell& cell, TileId frame, const Cut& cut) const {
    const Rect& window = cut.window;
    Image image(window.size());
    const TilePicture picture = catalog_.picture({cell.tileset, frame});
    SpriteStyle style = style_of(cell);
    style.tint = cut.tint;
    const Rect area = picture ? intersect(window, style.bounds()) : Rect{};
    sample_straight(picture, style, area, image, corner(area) - corner(window));
    return image;
}

Silhouette TileCutter::silhouette(const Cell& cell) const {
    const std::vector<TileFrame> frames = frames_of(cell);
    const Cut whole{bounds(cell)};
    const Rect pixels = rect_at({}, whole.window.size());
    Image cover = draw(cell, frames.empty() ? cell.tile : frames[0].tile, whole);
    for (const TileId shown : frames.empty() ? std::set<TileId>{} : tiles_shown(cell)) {
        const Image image = draw(cell, shown, whole);
        for_each_point(pixels,
                       [&](Point at) { cover.row(at.y)[at.x].a |= image.row(at.y)[at.x].a; });
    }
    const Rect painted = moved(painted_part(cover, pixels), corner(whole.window));
    return {whole.window, std::move(cover), painted, !frames.empty()};
}

int TileCutter::collection_for(int source, const Cut& cut) {
    const auto [known, added] = collections_.try_emplace(
        {source, cut.tile_offset.x, cut.tile_offset.y}, static_cast<int>(map_.tilesets.size()));
    if (added) {
        map_.tilesets.push_back({.name = sources_[source].name,
                                 .tile_size = cut.window.size(),
                                 .tile_offset = cut.tile_offset});
    }
    return known->second;
}

std::optional<Cell> TileCutter::cut(const Cell& cell, const Cut& cut) {
    if (catalog_.tileset(cell.tileset) == nullptr) {
        return std::nullopt;
    }
    const Made made = make(cell, cell.tile, !frames_of(cell).empty(), cut);
    if (made.clear && !cut.with_data) {
        return std::nullopt;
    }
    return Cell{collection_for(cell.tileset, cut), made.id, kept_flips(cell, cut)};
}

TileCutter::Made TileCutter::make(const Cell& cell, TileId shown, bool with_animation,
                                  const Cut& cut) {
    const int collection = collection_for(cell.tileset, cut);
    const Size natural = catalog_.picture(tile_of(cell)).source.size();
    const Rect& window = cut.window;
    const std::array<Coord, 12> key{collection,
                                    shown,
                                    with_animation ? 1 : 0,
                                    cut.with_data ? 1 : 0,
                                    natural.width,
                                    natural.height,
                                    flip_bits(cell.flips),
                                    std::bit_cast<std::uint32_t>(cut.tint),
                                    window.x,
                                    window.y,
                                    window.width,
                                    window.height};
    if (const auto known = made_.find(key); known != made_.end()) {
        return known->second;
    }
    limits::check_pixels(window.size(), {map_.file});
    budget_.spend(window.size());

    const Image drawn = draw(cell, shown, cut);
    const Rect pixels = rect_at({}, window.size());
    const Flips flips = kept_flips(cell, cut);
    Image image(window.size());
    bool clear = true;
    for_each_point(pixels, [&](Point at) {
        const Point to = unflipped(at, Point{pixels.width - 1, pixels.height - 1}, flips);
        image.row(to.y)[to.x] = drawn.row(at.y)[at.x];
        clear = clear && drawn.row(at.y)[at.x].a == 0;
    });
    Tile tile{.sheet = new_sheet(std::move(image))};
    if (with_animation) {
        tile.animation = frames_of(cell);
        clear = true;
        for (TileFrame& frame : tile.animation) {
            // A frame whose own tile is animated gets no data here. It gets that where it is
            // painted.
            Cut still = cut;
            still.with_data = cut.with_data && frames_of({cell.tileset, frame.tile}).empty();
            const Made made = make(cell, frame.tile, false, still);
            frame.tile = made.id;
            clear = clear && made.clear;
        }
    }
    std::vector<Tile>& tiles = map_.tilesets[collection].tiles;
    tile.id = std::ssize(tiles);
    if (cut.with_data) {
        add_data(tile, {cell.tileset, shown}, cell, cut);
    }
    tiles.push_back(std::move(tile));
    return made_[key] = {tiles.back().id, clear};
}

void TileCutter::add_data(Tile& tile, TileRef source, const Cell& cell, const Cut& cut) {
    const std::vector<WangSet>& old_sets = sources_[source.tileset].wang_sets;
    std::vector<WangSet>& sets = map_.tilesets[collection_for(source.tileset, cut)].wang_sets;
    if (sets.size() != old_sets.size()) {
        sets = without_tiles(old_sets);
        wang_sets_copied_.insert(source.tileset);
    }
    for (std::size_t index = 0; index < sets.size(); ++index) {
        copy_wang_roles(old_sets[index], source.tile, sets[index], tile.id);
    }
    const Tile* entry = catalog_.entry(source);
    if (entry == nullptr) {
        return;
    }
    Tile data = game_data_of(*entry);
    data.id = tile.id;
    data.animation = std::move(tile.animation);
    data.sheet = std::move(tile.sheet);
    tile = std::move(data);
    const Vec2 natural = to_vec(catalog_.picture(source).source.size());
    if (natural.x <= 0 || natural.y <= 0) {
        return;
    }
    const SpriteStyle style = style_of(cell).fitted_to(catalog_.picture(source).source.size());
    const auto in_new_tile = [&](Vec2 at) {
        return unflipped(at - to_vec(corner(cut.window)), to_vec(cut.window.size()),
                         kept_flips(cell, cut));
    };
    const Vec2 origin = in_new_tile(style.origin);
    const Vec2 across = in_new_tile(style.origin + style.across) - origin;
    const Vec2 down = in_new_tile(style.origin + style.down) - origin;
    transform_colliders(tile, {origin,
                               {across.x / natural.x, across.y / natural.x},
                               {down.x / natural.y, down.y / natural.y}});
}

void TileCutter::finish() {
    for_each_used_cell(map_, [&](const Cell& cell) { wang_sets_copied_.erase(cell.tileset); });
    for (const int source : wang_sets_copied_) {
        map_.tilesets[source].wang_sets.clear();
    }
}

}  // namespace tilereel
