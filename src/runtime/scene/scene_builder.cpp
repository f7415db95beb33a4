#include <tuple>

#include "runtime/model/pictures.hpp"
#include "runtime/model/sorting.hpp"
#include "runtime/scene/layer_edits.hpp"
#include "runtime/scene/off_grid_items.hpp"

namespace tilereel {

/// Binds and lays out a map's layers, one at a time, in the order of their indexes.
class SceneBuilder {
public:
    explicit SceneBuilder(SceneState& scene)
        : scene_(scene), rules_(drawing_rules(scene.map, scene.options.parts)) {}

    void add_layer(const LayerPlacement& placement) {
        const Layer& layer = *placement.layer;
        index_ = scene_.layers.size();
        LayerSettings settings = settings_of(layer);
        settings.visible |= scene_.options.include_hidden_layers;
        settings.opacity = rules_.parts.layer_opacity ? settings.opacity : 1;
        scene_.layers.push_back(
            {placement, index_, layer.name, layer.kind, rules_.draws(layer.kind), settings});
        const double inherited =
            placement.parent ? scene_.bound_layers[*placement.parent].sort_origin : 0;
        scene_.bound_layers.push_back(
            {.blend_mode = rules_.blend_modes ? layer.blend_mode : BlendMode::normal,
             .sort_origin = scene_.binder_.sort_origin(layer.properties, nullptr)
                                .value_or(sort_origin_key(layer).value_or(inherited)),
             .loaded_settings = settings,
             .loaded_offset = placement.offset});
        inherit_settings(scene_, index_);
        if (!rules_.draws(layer.kind)) {
            return;
        }
        if (layer.kind == LayerKind::tile) {
            add_cells(layer);
        } else if (layer.kind == LayerKind::object) {
            add_objects(layer);
        } else if (layer.image && layer.image->image) {
            add_images(layer, *layer.image);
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

    void index_off_grid() {
        std::int64_t index = 0;
        for (const OffGridItem& item : content().off_grid) {
            content().off_grid_areas.add(item.repeats() ? grown({}, endless) : scene_.area_of(item),
                                         index++);
        }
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

    void add_objects(const Layer& layer) {
        std::vector<OffGridItem>& items = content().off_grid;
        for (const MapObject& object : layer.objects) {
            const ObjectPlace place{index_, &object - layer.objects.data()};
            if (const std::optional<OffGridItem> item = object_item(scene_, place, object)) {
                items.push_back(*item);
            }
        }
        if (!std::ranges::is_sorted(items, {}, &OffGridItem::order)) {
            sort_compactly(items, [](const auto& a, const auto& b) { return a.order < b.order; });
        }
    }

    void add_images(const Layer& layer, const Sheet& sheet) {
        if (!rules_.places_by_rectangle) {
            const Sheet& block = *block_of(sheet, layer.repeat_x, layer.repeat_y);
            const Rect all = rect_at({}, block.image->size());
            const Point back{layer.repeat_x ? endless : 0, layer.repeat_y ? endless : 0};
            add_scaled_picture(block, all, all, {-back.x, -back.y, 2 * back.x + 1, 2 * back.y + 1});
            return;
        }
        const Rect whole = rect_at({}, sheet.image->size());
        const Sheet* block = nullptr;
        if (layer.image_rect) {
            add_scaled_picture(sheet, whole, *layer.image_rect);
        }
        for (const ImagePlacement& placement : layer.image_placements) {
            if (placement.repeat) {
                // A fractional scale rounds each copy by itself.
                const bool joins = rules_.scale == std::floor(rules_.scale);
                block = block != nullptr ? block : block_of(sheet, joins, joins);
                add_repeated(*block, placement.area);
            } else {
                add_scaled_picture(sheet, whole, placement.area);
            }
        }
    }

    /// Copies of a small image side by side, so that it takes few items to fill a view.
    const Sheet* block_of(const Sheet& sheet, bool across, bool down) {
        constexpr Size least{256, 128};
        const Size size = sheet.image->size();
        if (size.empty() || std::max(size.width, size.height) > 8192) {
            return &sheet;
        }
        const Size count{across ? ceil_div(least.width, size.width) : 1,
                         down ? ceil_div(least.height, size.height) : 1};
        if (count == Size{1, 1}) {
            return &sheet;
        }
        const Size whole{count.width * size.width, count.height * size.height};
        return scene_.image_blocks_
            .emplace_back(std::make_shared<const Sheet>(
                repainted(sheet, [&](const Image& image) { return repeated(image, whole); })))
            .get();
    }

    void add_repeated(const Sheet& sheet, const Rect& area) {
        const Size size = sheet.image->size();
        if (area.empty() || size.empty()) {
            return;
        }
        for_each_kind_of_copy(area, size, [&](const Rect& first, Size count) {
            add_scaled_picture(sheet, rect_at({}, first.size()), first, rect_at({}, count));
        });
    }

    /// `area` is in unscaled pixels.
    void add_scaled_picture(const Sheet& sheet, const Rect& part, const Rect& area,
                            const Rect& copies = OffGridItem{}.copies) {
        if (std::optional<OffGridItem> item = picture_item(scene_, index_, sheet, part, area)) {
            item->copies = copies;
            item->foot += content().sort_origin;
            content().off_grid.push_back(*item);
        }
    }

    SceneState& scene_;
    DrawingRules rules_;
    std::size_t index_ = 0;
};

void bind_layers(SceneState& scene) {
    SceneBuilder builder(scene);
    for (const LayerPlacement& placement : place_layers(scene.map)) {
        builder.add_layer(placement);
    }
    follow_layer_rules(scene);
}

}  // namespace tilereel
