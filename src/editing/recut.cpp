#include "editing/recut.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <span>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

Size image_grid(StateTileset tileset, const SheetCut& cut) {
    tileset.tile_size = cut.tile_size;
    tileset.margin = cut.margin;
    tileset.spacing = cut.spacing;
    return tileset.grid_of_image();
}

Rect pixels_of(const SheetCut& cut, Point cell) {
    return rect_at({cut.margin + cell.x * (cut.tile_size.width + cut.spacing),
                    cut.margin + cell.y * (cut.tile_size.height + cut.spacing)},
                   cut.tile_size);
}

Point middle_of(const Rect& rect) {
    return {rect.x + (rect.width - 1) / 2, rect.y + (rect.height - 1) / 2};
}

/// The cell whose tile is nearest to a pixel. It may be off the grid.
Point cell_near(const SheetCut& cut, Point pixel) {
    const auto along = [&](Coord at, Coord tile) {
        return std::max<Coord>(0, at - cut.margin + cut.spacing / 2) / (tile + cut.spacing);
    };
    return {along(pixel.x, cut.tile_size.width), along(pixel.y, cut.tile_size.height)};
}

/// The array under `key`, or an empty one that belongs to nothing.
std::span<Value> items_under(Value& owner, std::string_view key) {
    Value* list = owner.find(key);
    auto* items = list != nullptr ? list->get<Value::Array>() : nullptr;
    return items != nullptr ? std::span<Value>(*items) : std::span<Value>();
}

class PickMover {
public:
    PickMover(const StateTileset& tileset, const SheetCut& cut, Keep keep, Recut& result)
        : old_cut_(keep == Keep::cell
                       ? cut
                       : SheetCut{tileset.tile_size, tileset.margin, tileset.spacing}),
          old_columns_(picked_grid(tileset).width),
          cut_(cut),
          grid_(image_grid(tileset, cut)),
          result_(result) {}

    void move_all(Value& tileset) {
        move_options(tileset);
        for (Value& room : items_under(tileset, "rooms")) {
            move_options(room);
        }
        for (Value& spot : items_under(tileset, "spots")) {
            move_roles(spot, spot_roles);
        }
        for (Value& element : items_under(tileset, "elements")) {
            for (Value& layer : items_under(element, "layers")) {
                move_layer(layer);
            }
        }
        for (Value& animation : items_under(tileset, "tileAnimations")) {
            move_animation(animation);
        }
    }

    /// Global options name their tileset by its file name, or else by its index.
    void move_globals(Value& option, const std::string& filename, TileId index) {
        if (Value* tile = option.find("flatIndex")) {
            const bool is_ours = option["tilesetKey"].truthy()
                                     ? option["tilesetKey"].text() == filename
                                     : role_id(option["tilesetIndex"]) == index;
            if (is_ours) {
                move(*tile);
            }
        } else if (auto* items = option.get<Value::Array>()) {
            for (Value& item : *items) {
                move_globals(item, filename, index);
            }
        } else if (auto* members = option.get<Value::Object>()) {
            for (auto& member : *members) {
                move_globals(member.second, filename, index);
            }
        }
    }

private:
    std::optional<Point> follow(Point cell) {
        const bool is_far = std::max(cell.x, cell.y) > limits::pixels;
        const Rect art = is_far ? Rect{} : pixels_of(old_cut_, cell);
        const Point now = cell_near(cut_, middle_of(art));
        if (is_far || now.x >= grid_.width || now.y >= grid_.height) {
            ++result_.lost;
            return std::nullopt;
        }
        result_.shifted += pixels_of(cut_, now) == art ? 0 : 1;
        return now;
    }

    /// False if the pick is lost, and is now null. What is not a tile number stays as it is.
    bool move(Value& pick) {
        const std::optional<TileId> id = role_id(pick);
        if (!id || old_columns_ == 0) {
            return true;
        }
        const std::optional<Point> now = follow({*id % old_columns_, *id / old_columns_});
        pick = now ? Value(now->y * grid_.width + now->x) : Value();
        return now.has_value();
    }

    /// Takes out the items whose pick is lost.
    template <typename Item, typename PickOf>
    void move_each(std::vector<Item>& items, const PickOf& pick_of) {
        std::vector<Item> kept;
        for (Item& item : items) {
            if (Value* pick = pick_of(item); pick == nullptr || move(*pick)) {
                kept.push_back(std::move(item));
            }
        }
        items = std::move(kept);
    }

    void move_roles(Value& owner, std::span<const RoleKind> kinds) {
        for (const RoleKind& kind : kinds) {
            Value* role = owner.find(kind.key);
            if (role == nullptr) {
                continue;
            }
            if (auto* items = role->get<Value::Array>()) {
                move_each(*items, [](Value& item) { return &item; });
            } else if (auto* members = role->get<Value::Object>()) {
                move_each(*members, [](auto& member) { return &member.second; });
            } else {
                move(*role);
            }
        }
    }

    void move_options(Value& owner) {
        if (Value* options = owner.find("tileOptions")) {
            move_roles(*options, tileset_roles);
        }
    }

    /// On a finer grid, a layer takes every tile whose middle was in one of its own.
    void move_layer(Value& layer) {
        Value::Array pairs;
        std::set<std::pair<Coord, Coord>> taken;
        const auto add = [&](Point cell) {
            if (taken.emplace(cell.y, cell.x).second) {
                pairs.emplace_back(Value::Array{cell.y, cell.x});
            }
        };
        for (const Value& pair : layer["tiles"].items()) {
            const Point cell{role_id(pair.items().back()).value_or(limits::coordinate),
                             role_id(pair.items().front()).value_or(limits::coordinate)};
            if (const std::optional<Point> now = follow(cell)) {
                const Rect art = pixels_of(old_cut_, cell);
                const Point last = cell_near(cut_, {art.x + art.width - 1, art.y + art.height - 1});
                const Rect near =
                    unite(rect_at(cell_near(cut_, corner(art)), {1, 1}), rect_at(last, {1, 1}));
                for_each_point(intersect(near, rect_at({}, grid_)), [&](Point each) {
                    const Rect middle = rect_at(middle_of(pixels_of(cut_, each)), {1, 1});
                    if (each == *now || !intersect(art, middle).empty()) {
                        add(each);
                    }
                });
            }
        }
        if (layer["tiles"].truthy()) {
            layer.set("tiles", std::move(pairs));
        }
    }

    void move_animation(Value& animation) {
        Value* frames = animation.find("frames");
        if (auto* list = frames != nullptr ? frames->get<Value::Array>() : nullptr) {
            move_each(*list, [](Value& frame) { return frame.find("tile"); });
        }
        if (Value* base = animation.find("baseTile"); base != nullptr && !move(*base)) {
            const Value::Array& left = animation["frames"].items();
            *base = left.empty() ? Value() : left[0]["tile"];
        }
    }

    SheetCut old_cut_;  // Where the art lies. Picks that keep their cells have it on the new cut.
    Coord old_columns_;
    SheetCut cut_;
    Size grid_;
    Recut& result_;
};

}  // namespace

Size picked_grid(const StateTileset& tileset) {
    const Size image = tileset.grid_of_image();
    const Coord columns = tileset.grid.width > 0 ? tileset.grid.width : image.width;
    if (tileset.grid.height > 0 || columns == 0) {
        return {columns, tileset.grid.height};
    }
    return {columns, ceil_div(tileset.tile_count, columns)};
}

Recut recut(const Value& document, std::size_t index, const StateTileset& tileset,
            const SheetCut& cut, Keep keep) {
    if (!tileset.sheet->image) {
        throw Error("missing-image", tileset.node.location(),
                    fmt::format("the image of {} is missing or damaged", quote(tileset.filename)));
    }
    Recut result{document};
    Value& changed = items_under(result.document, "tilesets")[index];
    PickMover mover(tileset, cut, keep, result);
    mover.move_all(changed);
    if (Value* globals = result.document.find("globalTileOptions")) {
        mover.move_globals(*globals, tileset.filename, static_cast<TileId>(index));
    }
    const Size pixels = tileset.sheet->image->size();
    const Size grid = image_grid(tileset, cut);
    if (grid.empty() && result.lost > 0) {
        throw Error("bad-value", tileset.node.location(),
                    fmt::format("that grid leaves no tile on an image of {}x{}", pixels.width,
                                pixels.height));
    }
    changed.set("tileWidth", cut.tile_size.width);
    changed.set("tileHeight", cut.tile_size.height);
    changed.set("tilesetColumns", grid.width);
    for (const auto& [key, value] :
         Value::Object{{"margin", cut.margin}, {"spacing", cut.spacing}}) {
        if (value.truthy() || changed.find(key) != nullptr) {
            changed.set(key, value);
        }
    }
    // A state that leaves these out takes them from the image.
    for (const auto& [key, value] : Value::Object{{"imageWidth", pixels.width},
                                                  {"imageHeight", pixels.height},
                                                  {"tileRows", grid.height},
                                                  {"tileCount", grid.width * grid.height}}) {
        if (changed.find(key) != nullptr) {
            changed.set(key, value);
        }
    }
    return result;
}

}  // namespace tilereel
