#include "editing/recut.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "editing/json_matching.hpp"
#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "io/state_sheet.hpp"
#include "mapgen/state/state_view.hpp"
#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

Coord count_under(const Value& tileset, const char* key, Coord most) {
    return std::min(role_id(tileset[key]).value_or(0), most);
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

class PickMover {
public:
    PickMover(const SheetCut& old_cut, const SheetChange& change, Recut& result)
        : old_cut_(change.keeps_cells ? change.cut : old_cut),
          old_columns_(change.old_columns),
          moves_(change.moves ? &*change.moves : nullptr),
          cut_(change.cut),
          grid_(change.grid),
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
        } else {
            for_each_child(option, [&](Value& child) { move_globals(child, filename, index); });
        }
    }

private:
    /// The pixels that now hold the art of an old cell. Empty if it is gone.
    [[nodiscard]] Rect art_of(Point cell) const {
        if (std::max(cell.x, cell.y) > limits::pixels) {
            return {};
        }
        if (moves_ == nullptr) {
            return old_cut_.pixels_of(cell);
        }
        const std::optional<TileId> place =
            cell.x < old_columns_ ? moves_->follow(cell.y * old_columns_ + cell.x) : std::nullopt;
        const Coord columns = moves_->grid.width;
        return place ? old_cut_.pixels_of({*place % columns, *place / columns}) : Rect{};
    }

    std::optional<Point> follow(Point cell) {
        const Rect art = art_of(cell);
        const Point now = cell_near(cut_, middle_of(art));
        if (art.empty() || now.x >= grid_.width || now.y >= grid_.height) {
            ++result_.lost;
            return std::nullopt;
        }
        result_.shifted += cut_.pixels_of(now) == art ? 0 : 1;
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
            if (pair.items().size() != 2) {
                pairs.push_back(pair);
                continue;
            }
            const Point cell{role_id(pair.items().back()).value_or(limits::coordinate),
                             role_id(pair.items().front()).value_or(limits::coordinate)};
            if (const std::optional<Point> now = follow(cell)) {
                const Rect art = art_of(cell);
                const Point last = cell_near(cut_, {art.x + art.width - 1, art.y + art.height - 1});
                const Rect near =
                    unite(rect_at(cell_near(cut_, corner(art)), {1, 1}), rect_at(last, {1, 1}));
                for_each_point(intersect(near, rect_at({}, grid_)), [&](Point each) {
                    const Rect middle = rect_at(middle_of(cut_.pixels_of(each)), {1, 1});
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
    const TileMoves* moves_;
    SheetCut cut_;
    Size grid_;
    Recut& result_;
};

}  // namespace

SheetCut cut_of(const Value& tileset) {
    const auto side = [&](const char* key) { return count_under(tileset, key, limits::tile_side); };
    return {{std::max<Coord>(1, side("tileWidth")), std::max<Coord>(1, side("tileHeight"))},
            side("margin"),
            side("spacing")};
}

CutImage state_image(const Value& tileset, const std::filesystem::path& state,
                     const FileSource& files) {
    const Source source{&tileset, &state};
    return {real_path(find_state_sheet(Node(source), state.parent_path(), files)), cut_of(tileset)};
}

Size picked_grid(const Value& tileset, Size pixels) {
    const auto given = [&](const char* key, Coord otherwise) {
        const Coord count = count_under(tileset, key, limits::pixels);
        return count > 0 ? count : otherwise;
    };
    const Size image = cut_of(tileset).grid_on(
        {given("imageWidth", pixels.width), given("imageHeight", pixels.height)});
    const Coord columns = given("tilesetColumns", image.width);
    const Coord count = given("tileCount", columns * image.height);
    return {columns, given("tileRows", columns > 0 ? ceil_div(count, columns) : 0)};
}

Recut recut(const Value& document, std::size_t index, const SheetChange& change) {
    Recut result{document};
    Value& tileset = items_under(result.document, "tilesets")[index];
    PickMover mover(cut_of(tileset), change, result);
    mover.move_all(tileset);
    if (Value* globals = result.document.find("globalTileOptions")) {
        mover.move_globals(*globals, tileset["filename"].text(), static_cast<TileId>(index));
    }
    return result;
}

}  // namespace tilereel
