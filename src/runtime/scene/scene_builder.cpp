#include <map>
#include <tuple>

#include "runtime/anim/object_track.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/scene/drawing_rules.hpp"
#include "runtime/scene/object_shapes.hpp"
#include "runtime/scene/scene_state.hpp"

namespace tilereel {

/// Binds and lays out a map's layers, one at a time, in the order of their indexes.
class SceneBuilder {
public:
    SceneBuilder(SceneState& scene, const SceneOptions& options)
        : scene_(scene), options_(options), rules_(drawing_rules(scene.map, options.parts)) {}

    void add_layer(const LayerPlacement& placement) {
        const Layer& layer = *placement.layer;
        index_ = scene_.layers.size();
        scene_.layers.push_back({placement, index_, layer.name, layer.kind, is_drawn(layer.kind)});
        scene_.layers.back().visible |= options_.include_hidden_layers;
        const double inherited =
            placement.parent ? scene_.bound_layers[*placement.parent].sort_origin : 0;
        const Point offset{round_coord(placement.offset.x), round_coord(placement.offset.y)};
        scene_.bound_layers.push_back({offset - corner(scene_.layout.picture()),
                                       rules_.blend_modes ? layer.blend_mode : BlendMode::normal,
                                       scene_.binder_.sort_origin(layer.properties, nullptr)
                                           .value_or(sort_origin_key(layer).value_or(inherited))});
        if (!is_drawn(layer.kind)) {
            return;
        }
        if (layer.kind == LayerKind::tile) {
            add_cells(layer);
        } else if (layer.kind == LayerKind::object) {
            add_objects(layer, placement.offset - to_vec(offset));
        } else if (layer.image && layer.image->image) {
            add_images(layer, *layer.image->image);
            for (OffGridItem& item : content().off_grid) {
                item.foot += content().sort_origin;
            }
        }
        index_off_grid();
    }

private:
    static constexpr Coord endless = Coord{1} << 60;

    /// A clip map's layer has its `y_sort_origin` as a key, and not as a property.
    [[nodiscard]] static std::optional<double> sort_origin_key(const Layer& layer) {
        const std::optional<double> number = layer.y_sort_origin;
        return number && std::isfinite(*number) ? number : std::nullopt;
    }

    [[nodiscard]] bool is_drawn(LayerKind kind) const {
        return kind == LayerKind::tile ||
               (kind == LayerKind::object && rules_.parts.object_layers) ||
               (kind == LayerKind::image && rules_.parts.image_layers);
    }

    void index_off_grid() {
        std::vector<Rect> areas;
        areas.reserve(content().off_grid.size());
        for (const OffGridItem& item : content().off_grid) {
            const bool is_single = item.copies == OffGridItem{}.copies;
            areas.push_back(is_single ? scene_.area_of(item) : grown({}, endless));
        }
        content().off_grid_areas = AreaIndex(areas);
    }

    BoundLayer& content() { return scene_.bound_layers[index_]; }

    void add_cells(const Layer& layer) {
        std::vector<std::optional<BoundId>> bound_ids(layer.cells.palette().size());
        layer.cells.for_each([&](Point position, CellGrid::Id id) {
            std::optional<BoundId>& bound = bound_ids[id];
            if (!bound) {
                bound = scene_.bound_id_for(index_, layer.cells.palette()[id]);
            }
            content().grid.set(position, *bound);
            scene_.bound_tiles.paint(*bound);
        });
        // Clip maps paint blocks of 32 x 32 cells, column by column.
        std::vector<Point> order = layer.cell_order;
        const auto key = [&](Point at) {
            return std::tuple(at.x >> 5, at.y >> 5, layer.y_sort ? at.y : 0);
        };
        std::stable_sort(order.begin(), order.end(),
                         [&](Point a, Point b) { return key(a) < key(b); });
        for (const Point position : order) {
            content().ranks.try_emplace(position, std::ssize(content().ranks));
        }
    }

    void add_objects(const Layer& layer, Vec2 fraction) {
        std::vector<const MapObject*> ordered;
        for (const MapObject& object : layer.objects) {
            if (object.visible) {
                ordered.push_back(&object);
            }
        }
        std::stable_sort(ordered.begin(), ordered.end(),
                         [&](const MapObject* a, const MapObject* b) {
                             return layer.y_sort && a->position.y < b->position.y;
                         });
        for (const MapObject* object : ordered) {
            const std::optional<Cell>& tile = object->tile;
            if (!tile) {
                continue;
            }
            const std::size_t index = content().off_grid.size();
            const double sort_origin = scene_.binder_.sort_origin(object->properties, &*tile)
                                           .value_or(content().sort_origin);
            if (rules_.places_by_rectangle) {
                add_clip_object(*object);
            } else {
                add_tiled_object(*object, *tile, fraction);
            }
            if (index < content().off_grid.size()) {
                content().off_grid[index].foot += sort_origin;
                content().off_grid[index].object = object->id;
            }
        }
    }

    void add_tiled_object(const MapObject& object, const Cell& tile, Vec2 fraction) {
        const Vec2 exact = scene_.layout.position_of(object) + fraction;
        const Point position{floor_coord(exact.x), floor_coord(exact.y)};
        SpriteStyle style = scene_.layout.object_style(object, tile, scene_.catalog);
        style.origin = style.origin + exact - to_vec(position);
        style.snap();
        const StyleId colored = scene_.colored(index_, style, opacity_of(object));
        const auto [shared, added] =
            object_bounds_.try_emplace({index_, object_tiles_.intern(tile), colored});
        if (added) {
            shared->second = scene_.bound_tiles.add(scene_.bind(index_, tile, colored));
        }
        content().off_grid.push_back(
            {.position = position,
             .bound = shared->second,
             .foot = exact.y - to_vec(position).y +
                     scene_.layout.bottom_of(object, tile, scene_.catalog)});
    }

    void add_clip_object(const MapObject& object) {
        const Point at{to_coord(object.position.x), to_coord(object.position.y)};
        const Track track = object_track(object, scene_.catalog);
        if (!track.sequence) {
            const TilePicture picture = still_picture(object, scene_.catalog);
            add_scaled_picture(picture, rect_at(at, picture.source.size()));
        } else if (const Rect area =
                       scaled_area(rect_at(at, track.sequence->frame_size), rules_.scale);
                   !area.empty()) {
            const Size tile = scene_.catalog.tileset(track.base.tileset)->tile_size;
            content().off_grid.push_back(
                {.position = corner(area),
                 .bound = scene_.bound_tiles.add(
                     {.layer = index_, .style = stretched_style(area.size()), .track = track}),
                 .cell = phase_cell(object, tile),
                 .foot = to_vec(area.size()).y});
        }
    }

    void add_images(const Layer& layer, const Image& image) {
        if (!rules_.places_by_rectangle) {
            const Image& block = *block_of(&image, layer.repeat_x, layer.repeat_y);
            const Point back{layer.repeat_x ? endless : 0, layer.repeat_y ? endless : 0};
            add_scaled_picture({&block, rect_at({}, block.size())}, rect_at({}, block.size()),
                               {-back.x, -back.y, 2 * back.x + 1, 2 * back.y + 1});
            return;
        }
        const TilePicture whole{&image, rect_at({}, image.size())};
        const Image* block = nullptr;
        if (layer.image_rect) {
            add_scaled_picture(whole, *layer.image_rect);
        }
        for (const ImagePlacement& placement : layer.image_placements) {
            if (placement.repeat) {
                // A fractional scale rounds each copy by itself.
                const bool joins = rules_.scale == std::floor(rules_.scale);
                block = block != nullptr ? block : block_of(&image, joins, joins);
                add_repeated(*block, placement.area);
            } else {
                add_scaled_picture(whole, placement.area);
            }
        }
    }

    /// Copies of a small image side by side, so that it takes few items to fill a view.
    const Image* block_of(const Image* image, bool across, bool down) {
        constexpr Size least{128, 8};
        const Size size = image->size();
        if (size.empty() || std::max(size.width, size.height) > 8192) {
            return image;
        }
        const Size count{across ? ceil_div(least.width, size.width) : 1,
                         down ? ceil_div(least.height, size.height) : 1};
        if (count == Size{1, 1}) {
            return image;
        }
        Image block({count.width * size.width, count.height * size.height});
        for_each_point(rect_at({}, count), [&](Point copy) {
            copy_enlarged(*image, rect_at({}, size), block,
                          {copy.x * size.width, copy.y * size.height});
        });
        return scene_.image_blocks_.emplace_back(std::make_shared<const Image>(std::move(block)))
            .get();
    }

    /// Whole copies, then the cut ones along the right and bottom edges.
    void add_repeated(const Image& image, const Rect& area) {
        const Size size = image.size();
        if (area.empty() || size.empty()) {
            return;
        }
        const Size count{area.width / size.width, area.height / size.height};
        for_each_point({0, 0, 2, 2}, [&](Point edge) {
            const Size part{edge.x == 0 ? size.width : area.width % size.width,
                            edge.y == 0 ? size.height : area.height % size.height};
            const Point at{area.x + edge.x * count.width * size.width,
                           area.y + edge.y * count.height * size.height};
            add_scaled_picture(
                {&image, rect_at({}, part)}, rect_at(at, part),
                {0, 0, edge.x == 0 ? count.width : 1, edge.y == 0 ? count.height : 1});
        });
    }

    /// `area` is in unscaled pixels.
    void add_scaled_picture(const TilePicture& picture, const Rect& area,
                            const Rect& copies = OffGridItem{}.copies) {
        if (const Rect drawn = scaled_area(area, rules_.scale);
            !drawn.empty() && !picture.source.empty()) {
            const BoundId bound = scene_.bound_tiles.add(
                {.layer = index_, .style = stretched_style(drawn.size()), .still = picture});
            content().off_grid.push_back(
                {corner(drawn), bound, copies, {}, to_vec(drawn.size()).y});
        }
    }

    StyleId stretched_style(Size size) {
        SpriteStyle style = SpriteStyle::filling({}, to_vec(size));
        style.prescaled = size;
        return scene_.colored(index_, style);
    }

    SceneState& scene_;
    const SceneOptions& options_;
    DrawingRules rules_;
    std::size_t index_ = 0;
    CellGrid object_tiles_;  // No cells; it only numbers the distinct ones.
    std::map<std::tuple<std::size_t, CellGrid::Id, StyleId>, BoundId> object_bounds_;
};

void bind_layers(SceneState& scene, const SceneOptions& options) {
    SceneBuilder builder(scene, options);
    for (const LayerPlacement& placement : place_layers(scene.map)) {
        builder.add_layer(placement);
    }
}

}  // namespace tilereel
