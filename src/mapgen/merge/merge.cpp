#include <fmt/format.h>

#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "mapgen/state/ownership.hpp"
#include "mapgen/state/state_animations.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

/// Where one source sheet lies on the merged one, in tiles.
struct SheetPlace {
    const StateTileset* source;
    Point offset{};
    Coord merged_columns = 0;

    [[nodiscard]] Size size() const {
        const Size grid = source->grid;
        return {grid.width, grid.width == 0 || grid.height > 0
                                ? grid.height
                                : ceil_div(source->tile_count, grid.width)};
    }
    [[nodiscard]] TileId remap(TileId index) const {
        const Coord columns = source->grid.width;
        return columns == 0
                   ? index
                   : (offset.y + index / columns) * merged_columns + offset.x + index % columns;
    }
    /// The number on the merged sheet for `value`, whose tile is `id`. A value that is no tile
    /// number stays as it is, and one beyond the source's sheet becomes null, so that neither comes
    /// to mean a tile.
    [[nodiscard]] Value remap(const Value& value, std::optional<TileId> id) const {
        if (!id) {
            return value;
        }
        return *id < source->tile_count || source->grid.width == 0 ? Value(remap(*id)) : Value();
    }
    [[nodiscard]] Value remap(const Value& tile) const { return remap(tile, tile_id(tile)); }
    void remap_role(Value& role) const {
        const auto change = [&](Value& tile) { tile = remap(tile, role_id(tile)); };
        for_each_child(role, change);
        change(role);  // This leaves an array or an object as it is.
    }
};

Size place_on_shelves(std::vector<SheetPlace>& placements) {
    double area = 0;
    for (const SheetPlace& placement : placements) {
        area += to_vec(placement.size()).x * to_vec(placement.size()).y;
    }
    const Coord side = ceil_coord(std::sqrt(area));
    Size extent;
    Point next;
    for (SheetPlace& placement : placements) {
        const Size size = placement.size();
        if (next.x > 0 && next.x + size.width > side) {
            next = {0, extent.height};
        }
        placement.offset = next;
        next.x += size.width;
        extent = {std::max(extent.width, next.x), std::max(extent.height, next.y + size.height)};
    }
    for (SheetPlace& placement : placements) {
        placement.merged_columns = extent.width;
    }
    return extent;
}

class Merger {
public:
    Merger(const EditorState& state, const MergeOptions& options)
        : state_(state), options_(options), source_{&state.document, &state.file} {}

    EditorState run() {
        choose_tilesets();
        settle_ownership(tilesets_, SharedLists::all, warnings_);
        for (const StateTileset& tileset : tilesets_) {
            placements_.push_back({&tileset});
        }
        const Size grid = place_on_shelves(placements_);
        const Size tile = tile_size();
        Sheet sheet = new_sheet(draw(grid, tile));
        const std::string name = free_name();
        sheet.path = name + ".png";
        Value merged = Value::Object{{"filename", sheet.path},
                                     {"filePath", sheet.path},
                                     {"mapName", name},
                                     {"mapTitle", name},
                                     {"imageWidth", sheet.size.width},
                                     {"imageHeight", sheet.size.height},
                                     {"tileWidth", tile.width},
                                     {"tileHeight", tile.height},
                                     {"margin", 0},
                                     {"spacing", 0},
                                     {"tilesetColumns", grid.width},
                                     {"tileRows", grid.height},
                                     {"tileCount", grid.width * grid.height},
                                     {"filteredTiles", Value::Array{}},
                                     {"bgColor", {}},
                                     {"elements", Value::Array{}},
                                     {"spots", Value::Array{}},
                                     {"tileOptions", Value::Object{}},
                                     {"animationsDefaultDuration", default_duration_ms},
                                     {"tileAnimations", Value::Array{}}};
        for (const SheetPlace& placement : placements_) {
            carry_roles(placement, placement.source->roles, *merged.find("tileOptions"));
            carry_elements(placement, *merged.find("elements"));
            carry_spots(placement, *merged.find("spots"));
            carry_animations(placement, *merged.find("tileAnimations"));
            carry_rooms(placement, merged);
        }
        return assemble(std::move(merged), std::move(sheet));
    }

private:
    void choose_tilesets() {
        std::vector<StateTileset> all = read_state_tilesets(Node(source_), state_, warnings_);
        note_standing(all);
        const std::vector<std::size_t>& wanted = options_.tilesets;
        if (std::ranges::any_of(wanted, [&](std::size_t index) { return index >= all.size(); })) {
            throw Error("bad-value", {state_.file}, "a tileset to be merged does not exist");
        }
        for (std::size_t index = 0; index < all.size(); ++index) {
            StateTileset& tileset = all[index];
            if (!wanted.empty() && std::find(wanted.begin(), wanted.end(), index) == wanted.end()) {
                continue;
            }
            if (tileset.is_empty()) {
                warnings_.add(tileset.node, "not-merged",
                              quote(tileset.filename) +
                                  " has no elements, spots or roles, and stays as it is");
            } else if (has_frames(*tileset.sheet)) {
                warnings_.add(
                    tileset.node, "not-merged",
                    quote(tileset.filename) +
                        " has a timeline, which a merged sheet would lose, and stays as it is");
            } else {
                tilesets_.push_back(std::move(tileset));
            }
        }
        if (tilesets_.size() < 2) {
            throw Error("cannot-merge", {state_.file},
                        "merging needs two tilesets that have elements, spots or roles");
        }
    }

    /// Records which tileset owns each role before the merge, and which has the ground.
    void note_standing(const std::vector<StateTileset>& all) {
        Diagnostics repeated;
        WarningList quiet(repeated);
        settled_ = all;
        settle_ownership(settled_, SharedLists::variations, quiet);
        const auto ground = std::ranges::find_if(settled_, [](const StateTileset& each) {
            return !each.roles[StateRole::ground].empty() ||
                   !each.roles[StateRole::grounds].empty();
        });
        ground_ = ground != settled_.end() ? ground - settled_.begin() : 0;
    }

    [[nodiscard]] bool is_merged(const Value& tileset) const {
        return std::ranges::any_of(
            tilesets_, [&](const StateTileset& each) { return &each.node.value() == &tileset; });
    }

    [[nodiscard]] bool is_owned_by_merged(StateRole role, const std::string& position) const {
        return std::ranges::any_of(settled_, [&](const StateTileset& each) {
            return is_merged(each.node.value()) &&
                   std::ranges::count(each.roles[role], position, &Pick::position) > 0;
        });
    }

    /// The tree of a tileset that is not merged, without the roles that a merged tileset owned. It
    /// will be listed before the merged one, and would otherwise win those roles.
    Value without_lost_roles(const StateTileset& tileset) {
        Value tree = tileset.node.value();
        for (const RoleKind& kind : tileset_roles) {
            bool is_dropped = false;
            for (const Pick& pick : tileset.lost_roles[kind.role]) {
                if (is_owned_by_merged(kind.role, pick.position)) {
                    Value& options = *tree.find("tileOptions");
                    kind.shape == RoleShape::by_position
                        ? options.find(kind.key)->erase(pick.position)
                        : options.erase(kind.key);
                    is_dropped = true;
                }
            }
            if (is_dropped) {
                warnings_.add(
                    tileset.node, "lost-role",
                    fmt::format("{} of {} is removed, since a merged tileset has that role",
                                kind.key, quote(tileset.filename)));
            }
        }
        return tree;
    }

    /// Keeps the town's title, which is that of the first tileset with the ground's tile size.
    void keep_title(Value::Array& tilesets) const {
        const StateTileset& ground = settled_[ground_];
        const Value& title = std::ranges::find(settled_, ground.tile_size, &StateTileset::tile_size)
                                 ->node.value()["mapTitle"];
        const Value sized = is_merged(ground.node.value()) ? tilesets.back() : ground.node.value();
        for (Value& each : tilesets) {
            if (each["tileWidth"].number() == sized["tileWidth"].number() &&
                each["tileHeight"].number() == sized["tileHeight"].number()) {
                each.set("mapTitle", title);
                if (title.is_null()) {
                    each.erase("mapTitle");
                }
                return;
            }
        }
    }

    Size tile_size() {
        const auto [smallest, largest] = std::minmax_element(
            tilesets_.begin(), tilesets_.end(), [](const StateTileset& a, const StateTileset& b) {
                return a.tile_size.width * a.tile_size.height <
                       b.tile_size.width * b.tile_size.height;
            });
        const Size tile = (options_.resize == Resize::smaller ? smallest : largest)->tile_size;
        for (const StateTileset& tileset : tilesets_) {
            if (tileset.tile_size == tile) {
                continue;
            }
            const std::string message = fmt::format(
                "the tiles of {} are {}x{}, not {}x{}", quote(tileset.filename),
                tileset.tile_size.width, tileset.tile_size.height, tile.width, tile.height);
            if (options_.resize == Resize::never) {
                throw Error("cannot-merge", tileset.node.location(), message, "allow resizing");
            }
            warnings_.add(tileset.node, "resized", message + ", and are resized");
        }
        return tile;
    }

    [[nodiscard]] Image draw(Size grid, Size tile) const {
        limits::check_pixels(grid, {state_.file});
        const Size size{grid.width * tile.width, grid.height * tile.height};
        limits::check_pixels(size, {state_.file});
        if (size.empty()) {
            throw Error("cannot-merge", {state_.file}, "none of the tilesets has any columns");
        }
        Image image(size);
        for (const SheetPlace& placement : placements_) {
            const StateTileset& source = *placement.source;
            if (!source.sheet->image) {
                throw Error("missing-image", source.node.location(),
                            quote(source.filename) + " is missing");
            }
            const Rect whole = rect_at({}, source.sheet->image->size());
            for_each_point(rect_at({}, placement.size()), [&](Point at) {
                const Rect from =
                    rect_at({source.margin + at.x * (source.tile_size.width + source.spacing),
                             source.margin + at.y * (source.tile_size.height + source.spacing)},
                            source.tile_size);
                const Point to = at + placement.offset;
                if (intersect(from, whole) == from) {
                    copy_stretched(*source.sheet->image, from, image,
                                   rect_at({to.x * tile.width, to.y * tile.height}, tile));
                }
            });
        }
        return image;
    }

    /// A name for the merged sheet that no source has, since the sources stay on the disk.
    [[nodiscard]] std::string free_name() const {
        const std::string wanted = safe_file_name(options_.name);
        std::string name = wanted;
        const auto is_taken = [&](const Sheet& sheet) {
            return ascii_lower(to_utf8(sheet.file.stem())) == ascii_lower(name) ||
                   sheet.path == name + ".png";
        };
        for (int number = 2; std::ranges::any_of(state_.sheets, is_taken); ++number) {
            name = fmt::format("{}-{}", wanted, number);
        }
        return name;
    }

    static void carry_roles(const SheetPlace& placement, const Roles& roles, Value& options) {
        for (const RoleKind& kind : tileset_roles) {
            for (const Pick& pick : roles[kind.role]) {
                Value& role = member_of(options, kind.key);
                if (kind.shape == RoleShape::single) {
                    role = placement.remap(pick.tile);
                } else if (kind.shape == RoleShape::list) {
                    role.push_back(placement.remap(pick.tile));
                } else {
                    role.set(pick.position, placement.remap(pick.tile));
                }
            }
        }
    }

    static void carry_elements(const SheetPlace& placement, Value& list) {
        for (const StateElement& element : placement.source->elements) {
            Value copy = element.node.value();
            Value::Array layers = copy["layers"].items();
            for (std::size_t index = 0; index < layers.size(); ++index) {
                Value& tiles = layers[index].set("tiles", Value::Array{});
                for (const Point at : element.layers[index].tiles) {
                    tiles.push_back(
                        Value::Array{at.y + placement.offset.y, at.x + placement.offset.x});
                }
            }
            copy.set("layers", std::move(layers));
            copy.set("colorIndex", list.items().size());
            list.push_back(std::move(copy));
        }
    }

    static void carry_spots(const SheetPlace& placement, Value& list) {
        for (const StateSpot& spot : placement.source->spots) {
            Value& copy = list.push_back(spot.node.value());
            for (const RoleKind& kind : spot_roles) {
                if (Value* role = copy.find(kind.key)) {
                    placement.remap_role(*role);
                }
            }
        }
    }

    static void carry_rooms(const SheetPlace& placement, Value& merged) {
        for (const StateRoom& room : placement.source->rooms) {
            Value& copy = member_of(merged, "rooms").push_back(room.node.value());
            carry_roles(placement, room.roles, copy.set("tileOptions", Value::Object{}));
        }
    }

    void carry_animations(const SheetPlace& placement, Value& list) {
        const StateTileset& source = *placement.source;
        for (const Node& node : Fields(source.node).items("tileAnimations")) {
            const std::int64_t usual = usual_duration(node, source, warnings_);
            const Value base = placement.remap(node.value()["baseTile"]);
            Value::Array frames;
            std::optional<TileId> first;
            for (const Value& frame : node.value()["frames"].items()) {
                const Value tile = placement.remap(frame["tile"]);
                if (tile.is_null() && !frame["tile"].is_null()) {
                    warnings_.add(node.child(frame), "dropped-frame",
                                  "a frame beyond its sheet is dropped");
                    continue;
                }
                first = first ? first : tile_id(tile);
                frames.emplace_back(Value::Object{
                    {"tile", tile},
                    {"duration", frame_duration(node.child(frame), usual, warnings_)}});
            }
            // Insert the base tile as the first frame now. The composite would too, but without
            // this animation's default duration.
            if (first && tile_id(base) && first != tile_id(base)) {
                frames.insert(frames.begin(), Value::Object{{"tile", base}, {"duration", usual}});
            }
            append_members(list.push_back(Value::Object{{"name", node.value()["name"].text()},
                                                        {"baseTile", base},
                                                        {"defaultDuration", {}},
                                                        {"frames", std::move(frames)}}),
                           node.value());
        }
    }

    /// Points the global options of merged tilesets at the new one. An option names its tileset by
    /// file name or by index.
    void carry_global(Value& option, const std::string& merged_name) const {
        const Value::Array& all = state_.document["tilesets"].items();
        if (option.find("flatIndex") == nullptr) {
            return for_each_child(option, [&](Value& child) { carry_global(child, merged_name); });
        }
        if (const TileId index = role_id(option["tilesetIndex"]).value_or(-1);
            !option["tilesetKey"].truthy() && index >= 0 && index < std::ssize(all)) {
            option.set("tilesetKey", all[index]["filename"]);
        }
        option.erase("tilesetIndex");
        for (const SheetPlace& placement : placements_) {
            if (option["tilesetKey"].text() == placement.source->filename) {
                option.set("flatIndex",
                           placement.remap(option["flatIndex"], role_id(option["flatIndex"])));
                option.set("tilesetKey", merged_name);
                return;
            }
        }
    }

    EditorState assemble(Value merged, Sheet sheet) {
        result_.document = state_.document;
        result_.file = state_.file;
        result_.files = state_.files;
        Value::Array list;
        const Value::Array& all = state_.document["tilesets"].items();
        for (std::size_t index = 0; index < all.size(); ++index) {
            if (!is_merged(all[index])) {
                list.push_back(without_lost_roles(settled_[index]));
                result_.sheets.push_back(state_.sheets[index]);
                continue;
            }
            for (const char* key : {"generatorType", "associationsProperties"}) {
                if (all[index][key].truthy()) {
                    append_members(merged, Value::Object{{key, all[index][key]}});
                }
            }
        }
        if (Value* globals = result_.document.find("globalTileOptions")) {
            carry_global(*globals, sheet.path);
        }
        list.push_back(std::move(merged));
        keep_title(list);
        result_.document.set("tilesets", std::move(list));
        result_.sheets.push_back(std::move(sheet));
        return std::move(result_);
    }

    const EditorState& state_;
    const MergeOptions& options_;
    Source source_;
    EditorState result_;
    WarningList warnings_{result_.warnings};
    std::vector<StateTileset> settled_;   // Every tileset, each with the roles that it owns.
    std::size_t ground_ = 0;              // The index of the one that has the ground.
    std::vector<StateTileset> tilesets_;  // The tilesets that are merged.
    std::vector<SheetPlace> placements_;
};

}  // namespace

EditorState merge(const EditorState& state, const MergeOptions& options) {
    return Merger(state, options).run();
}

}  // namespace tilereel
