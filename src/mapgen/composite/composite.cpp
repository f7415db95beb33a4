#include <fmt/format.h>

#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "io/tiled/writer.hpp"
#include "mapgen/composite/composite_parts.hpp"
#include "mapgen/roles.hpp"
#include "mapgen/state/js_number.hpp"
#include "mapgen/state/ownership.hpp"
#include "mapgen/state/state_file.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

/// Hands out file names; one that is taken gains "-a", "-b" and so on.
class FileNames {
public:
    std::string take(const std::string& stem, const std::string& extension) {
        std::string name = stem + extension;
        for (int count = 0; !taken_.insert(ascii_lower(name)).second; ++count) {
            const std::string round = count < 26 ? "" : std::to_string(count / 26);
            name = fmt::format("{}-{}{}{}", stem, static_cast<char>('a' + count % 26), round,
                               extension);
        }
        return name;
    }

private:
    std::set<std::string> taken_;
};

std::string sheet_stem(const StateTileset& tileset) {
    const std::string& name = tileset.node.value()["mapName"].text();
    return safe_file_name(name.empty() ? to_utf8(path_from_written(tileset.filename).stem())
                                       : name);
}

struct PlacedElement {
    const StateElement* element;
    int tileset;
    Point at{};
};

/// Puts the boxes on shelves, one cell apart, and returns the size of the canvas.
Size arrange(std::vector<PlacedElement>& elements) {
    double area = 0;
    Coord widest = 0;
    for (const PlacedElement& placed : elements) {
        const Vec2 size = to_vec(placed.element->box.size());
        area += (size.x + 1) * (size.y + 1);
        widest = std::max(widest, placed.element->box.width);
    }
    const Coord limit = std::max(ceil_coord(std::sqrt(area)), widest) + 2;
    Size canvas{2, 2};
    Point next{1, 1};
    for (PlacedElement& placed : elements) {
        const Size size = placed.element->box.size();
        if (next.x > 1 && next.x + size.width > limit - 1) {
            next = {1, canvas.height};
        }
        placed.at = next;
        next.x += size.width + 1;
        canvas = {std::max(canvas.width, next.x),
                  std::max(canvas.height, next.y + size.height + 1)};
    }
    return canvas;
}

Properties element_properties(const StateElement& element) {
    const Value& stated = element.node.value();
    Properties properties;
    for (const char* key : {"quantity", "freeSpaceAround"}) {
        if (!stated[key].is_null()) {
            properties.push_back({key, to_coord(js_number(stated[key])), "int"});
        }
    }
    const bool has_path =
        std::any_of(element.layers.begin(), element.layers.end(),
                    [](const StateElement::Part& part) { return part.type == "path"; });
    if (has_path || !stated["allowPathsInFreeSpace"].is_null()) {
        properties.push_back({"allowPathsInFreeSpace",
                              has_path || stated["allowPathsInFreeSpace"].truthy(), "bool"});
    }
    if (const Coord rank = to_coord(js_number(stated["mapCentered"])); rank > 0) {
        properties.push_back({"mapCentered", rank, "int"});
    }
    return properties;
}

/// Builds the composite of the tilesets of one tile size.
class CompositeBuilder {
public:
    CompositeBuilder(std::vector<const StateTileset*> sources, FileNames& names,
                     WarningList& warnings)
        : sources_(std::move(sources)), names_(names), warnings_(warnings) {}

    Composite build(const EditorState& state, std::vector<Tileset> tilesets,
                    const std::string& suffix) {
        Map& map = result_.map;
        map = {.tile_size = sources_[0]->tile_size,
               .tilesets = std::move(tilesets),
               .extra = Value::Object{{"compressionlevel", -1}},
               .file = "composite" + suffix + ".json",
               .sources = files_of(state),
               .files = state.files};
        name_tilesets();
        add_elements();
        add_lists();
        const std::int64_t cells = map.size.width * map.size.height;
        if (cells > limits::cells / std::max<std::int64_t>(1, std::ssize(map.layers))) {
            limits::refuse_cells({state.file});
        }
        result_.config = {composite_config(sources_, map, state.document),
                          "map-generator-config" + suffix + ".json"};
        return std::move(result_);
    }

private:
    void name_tilesets() {
        TileId first_gid = 1;
        for (int index = 0; index < std::ssize(sources_); ++index) {
            const StateTileset& source = *sources_[index];
            Tileset& tileset = result_.map.tilesets[index];
            const std::string name = names_.take(sheet_stem(source), ".png");
            tileset.sheet = *source.sheet;
            tileset.sheet->path = name;
            tileset.name = std::string(name).erase(name.find(".png"), 4);
            tileset.first_gid = static_cast<std::uint32_t>(std::min<TileId>(first_gid, gid_mask));
            first_gid += source.tile_count;
            if (!path_tile_ && !source.roles[StateRole::path].empty()) {
                path_tile_ = Cell{index, source.roles[StateRole::path][0].tile};
            }
            if (source.grid.width > 0 && source.grid.width != tileset.grid().width) {
                warnings_.add(
                    source.node, "sheet-size",
                    fmt::format("{} is stored with {}, but Tiled will cut its image into {}",
                                quote(source.filename), counted(source.grid.width, "column"),
                                tileset.grid().width),
                    "check its tile size, margin and spacing");
            }
        }
    }

    Layer& add_layer(std::string name) {
        std::vector<Layer>& layers = result_.map.layers;
        return layers.emplace_back(Layer{.id = std::ssize(layers) + 1, .name = std::move(name)});
    }

    /// The generator tells elements apart by name alone.
    std::string unique_name(const StateElement& element) {
        std::string name = element.name;
        for (int number = 2; !element_names_.insert(name).second; ++number) {
            name = fmt::format("{}-{}", element.name, number);
        }
        if (name != element.name) {
            warnings_.add(element.node, "duplicate-element",
                          fmt::format("another element is named {}, so this one becomes {}",
                                      quote(element.name), quote(name)));
        }
        return name;
    }

    void add_elements() {
        std::vector<PlacedElement> elements;
        for (int index = 0; index < std::ssize(sources_); ++index) {
            for (const StateElement& element : sources_[index]->elements) {
                if (!element.box.empty()) {
                    elements.push_back({&element, index});
                }
            }
        }
        result_.map.size = arrange(elements);
        for (const PlacedElement& placed : elements) {
            add_element(*placed.element, placed.tileset, placed.at);
        }
    }

    void add_element(const StateElement& element, int tileset, Point at) {
        const std::string name = unique_name(element);
        const Tileset& whole = result_.map.tilesets[tileset];
        Map own{
            .size = element.box.size(),
            .tile_size = whole.tile_size,
            .tilesets = {{whole.name, whole.sheet, whole.tile_size, whole.margin, whole.spacing}},
            .extra = Value::Object{{"version", tiled_version}},
            .file = path_from_utf8(
                names_.take("elements/" + safe_file_name(whole.name + "-" + name), ".json"))};
        std::set<TileId> tiles;
        for (const StateElement::Part& part : element.layers) {
            Layer& layer = add_layer(name + "-" + part.type);
            if (own.layers.empty()) {
                layer.properties = element_properties(element);
            }
            own.layers.push_back({.name = part.type});
            for (const Point in_sheet : part.tiles) {
                const TileId tile = in_sheet.y * sources_[tileset]->grid.width + in_sheet.x;
                const Cell cell{tileset, tile};
                const Point in_box = in_sheet - corner(element.box);
                layer.cells.set(at + in_box,
                                part.type == "path" ? path_tile_.value_or(cell) : cell);
                own.layers.back().cells.set(in_box, Cell{0, tile});
                tiles.insert(tile);
            }
        }
        for (const Tile& tile : whole.tiles) {
            if (!tile.animation.empty() && tiles.contains(tile.id)) {
                own.tilesets[0].tiles.push_back({.id = tile.id, .animation = tile.animation});
            }
        }
        result_.elements.push_back(std::move(own));
    }

    void add_list(std::string_view name, int tileset, const std::vector<TileId>& tiles) {
        if (tiles.empty()) {
            return;
        }
        Size& size = result_.map.size;
        size.height = std::max(size.height, ceil_div(std::ssize(tiles), size.width));
        Layer& layer = add_layer(std::string(name));
        for (Coord index = 0; index < std::ssize(tiles); ++index) {
            layer.cells.set({index % size.width, index / size.width}, Cell{tileset, tiles[index]});
        }
    }

    void add_lists() {
        const auto tiles_of = [](const Picks& picks) {
            std::vector<TileId> tiles(picks.size());
            std::transform(picks.begin(), picks.end(), tiles.begin(),
                           [](const Pick& pick) { return pick.tile; });
            return tiles;
        };
        std::set<std::string> spot_keys;
        for (int index = 0; index < std::ssize(sources_); ++index) {
            const StateTileset& source = *sources_[index];
            add_list(ground_variations_layer, index,
                     tiles_of(source.roles[StateRole::ground_variations]));
            add_list(role_tiles_layer, index, source.role_list());
            for (const StateSpot& spot : source.spots) {
                if (spot.key.empty() || !spot_keys.insert(spot.key).second) {
                    warnings_.add(spot.node, "duplicate-spot",
                                  "a spot without a name of its own cannot be generated as it is",
                                  "rename it");
                }
                if (!spot.key.empty()) {
                    add_list(spot_variations_layer(spot.key), index,
                             tiles_of(spot.roles[StateRole::fill_variations]));
                }
            }
        }
    }

    std::vector<const StateTileset*> sources_;
    FileNames& names_;
    WarningList& warnings_;
    std::optional<Cell> path_tile_;
    std::set<std::string> element_names_;
    Composite result_;
};

}  // namespace

CompositeRun run_composite(const EditorState& state, Diagnostics& warnings) {
    const Source source{&state.document, &state.file};
    const Node root(source);
    WarningList listed(warnings);
    std::vector<StateTileset> tilesets = read_state_tilesets(root, state, listed);
    if (tilesets.empty()) {
        Fields(root).require("tilesets").fail("there are no tilesets");
    }
    settle_ownership(tilesets, SharedLists::none, listed);
    complete_roles(tilesets, root, listed);

    CompositeRun run;
    std::vector<std::vector<const StateTileset*>> groups;
    std::vector<std::vector<Tileset>> built;
    for (const StateTileset& tileset : tilesets) {
        const std::size_t group =
            std::find_if(
                groups.begin(), groups.end(),
                [&](const auto& members) { return members[0]->tile_size == tileset.tile_size; }) -
            groups.begin();
        groups.resize(std::max(groups.size(), group + 1));
        built.resize(groups.size());
        run.places.emplace_back(group, groups[group].size());
        groups[group].push_back(&tileset);
        run.animations.push_back(resolve_animations(tileset, listed));
        built[group].push_back(composite_tileset(tileset, run.animations.back()));
    }
    FileNames names;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const Size size = groups[group][0]->tile_size;
        const std::string suffix =
            groups.size() > 1 ? fmt::format("-{}x{}", size.width, size.height) : "";
        run.composites.push_back(CompositeBuilder(groups[group], names, listed)
                                     .build(state, std::move(built[group]), suffix));
    }
    return run;
}

std::vector<Composite> composite(const EditorState& state, Diagnostics& warnings) {
    return run_composite(state, warnings).composites;
}

}  // namespace tilereel
