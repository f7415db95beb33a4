#include "tools/godot/sprite_nodes.hpp"

#include <fmt/format.h>

#include "runtime/scene/tile_colliders.hpp"
#include "tools/godot/literals.hpp"

namespace tilereel::godot {
namespace {

/// How far beyond the map an image that repeats without end is drawn.
constexpr Coord repeat_margin = 16384;

/// Whether each of the picture's pixels covers whole pixels, so that no sampler can differ.
bool is_pixel_exact(const Affine& placing) {
    const auto is_whole = [](Vec2 v) { return v == Vec2{std::round(v.x), std::round(v.y)}; };
    return is_whole(placing.origin) && is_whole(placing.across) && is_whole(placing.down) &&
           placing.across.x * placing.across.y == 0 && placing.down.x * placing.down.y == 0;
}

struct SpritePicture {
    Reel reel;
    Affine placing;  ///< From the reel's pixels to those from the item's position.
};

/// The picture for a sprite. If Godot would sample it differently, it is resampled here, as far as
/// the budget allows.
SpritePicture picture_for(const SceneTarget& target, const OffGridItem& item) {
    Level& level = target.level;
    const SceneState& scene = level.scene;
    const BoundTile& bound = scene.bound_tiles[item.bound];
    const SpriteStyle& style = scene.styles[bound.style];
    const Track& track = bound.track;
    const Phase phase = track.phase_at(item.cell);
    const auto size_in = [&](std::int64_t frame) {
        return bound.picture(track.tile(frame), scene.catalog).source.size();
    };
    Size natural;
    bool sizes_differ = false;
    for (std::int64_t frame = 0; frame < track.size(); ++frame) {
        natural = natural.empty() ? size_in(frame) : natural;
        sizes_differ |= size_in(frame) != natural;
    }
    if (natural.empty() || scene.bounds_of(item.bound).empty()) {
        return {};
    }
    const Affine placing = as_drawn(style, natural, {});
    if (sizes_differ || !is_pixel_exact(placing)) {
        Rect window = scene.bounds_of(item.bound);
        if (track.sequence) {  // Animated sprites of one size share a sheet.
            constexpr Coord step = 16;
            window.width = ceil_div(window.width, step) * step;
            window.height = ceil_div(window.height, step) * step;
        }
        if (std::max(window.width, window.height) <= usual_sheet_side &&
            level.budget.affords(window.size(), static_cast<double>(track.size()))) {
            return {target.reels.make(bound, scene.catalog, phase, style, window, &level.budget),
                    {to_vec(corner(window))}};
        }
    }
    return {
        target.reels.make(bound, scene.catalog, phase, SpriteStyle::filling({}, to_vec(natural)),
                          rect_at({}, natural), nullptr),
        placing};
}

/// The vector in a sprite's own pixels that `placing` turns into `vector`.
Vec2 unplaced(const Affine& placing, Vec2 vector) {
    const double area = placing.across.x * placing.down.y - placing.across.y * placing.down.x;
    return {(vector.x * placing.down.y - vector.y * placing.down.x) / area,
            (vector.y * placing.across.x - vector.x * placing.across.y) / area};
}

/// The part of an endless plane of the picture that the item's copies cover near the map.
Rect repeated_region(const SceneState& scene, const OffGridItem& item, Size picture) {
    const Rect area = scene.area_of(item);
    const Point origin = scene.bound_layers[scene.bound_tiles[item.bound].layer].origin;
    const Rect around = grown(rect_at({}, scene.layout.picture().size()), repeat_margin);
    const Rect copies = intersect(
        item.copies, cells_touching(moved(around, Point{} - origin - corner(area)), area.size()));
    return {copies.x * picture.width, copies.y * picture.height, copies.width * picture.width,
            copies.height * picture.height};
}

}  // namespace

void add_sprite_nodes(const SceneTarget& target, const OffGridItem& item, const std::string& parent,
                      Vec2 origin, const NodeLabel& label) {
    const auto [reel, placing] = picture_for(target, item);
    if (reel.frames.empty()) {
        return;
    }
    const SceneState& scene = target.level.scene;
    const BoundTile& bound = scene.bound_tiles[item.bound];
    const bool repeats = item.repeats();
    std::vector<SheetPiece> pieces = repeats
                                         ? std::vector{target.sheets.place_alone(*reel.frames[0])}
                                         : target.sheets.place(reel);
    if (repeats) {
        pieces[0].region = repeated_region(scene, item, reel.frames[0]->size());
        pieces[0].at = corner(pieces[0].region);
    }
    NodeTree& tree = target.tree;
    const Vec2 foot{0, target.level.grid.sorting_y(item.foot)};
    const Vec2 position = to_vec(item.position) + foot - origin;
    NodeLabel next = label;
    for (const auto& [sheet, region, at] : pieces) {
        tree.add(parent, next, "Sprite2D");
        ++next.id;
        if (const Blend blend = scene.styles[bound.style].blend; reel.moves() || blend != Blend{}) {
            tree.set("material", tree.material(blend));
        }
        if (repeats) {
            tree.set("texture_repeat", "2");
        }
        if (placing.across == Affine{}.across && placing.down == Affine{}.down) {
            tree.set_position(position);
        } else {
            tree.set("transform",
                     "Transform2D(" +
                         list_of(std::vector{placing.across.x, placing.across.y, placing.down.x,
                                             placing.down.y, position.x, position.y}) +
                         ")");
        }
        tree.set("texture", tree.sheet(sheet));
        tree.set("centered", "false");
        tree.set("offset", vector_of(unplaced(placing, placing.origin - foot) + to_vec(at)));
        tree.set("region_enabled", "true");
        tree.set("region_rect", fmt::format("Rect2({}, {}, {}, {})", region.x, region.y,
                                            region.width, region.height));
    }
}

}  // namespace tilereel::godot
