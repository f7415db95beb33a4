#include "mapgen/generate/element_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "mapgen/composite/composite_parts.hpp"
#include "mapgen/element_names.hpp"
#include "mapgen/generate/composite_source.hpp"
#include "mapgen/roles.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel::generator {
namespace {

class ElementFiles {
public:
    explicit ElementFiles(const GeneratorConfig& config)
        : config_(config),
          source_{&config.document, &config.file},
          fields_(Node(source_)),
          loading_({.missing_images = MissingImages::warn, .files = config.files}) {}

    Map read() {
        add_sheet();
        const Node files = fields_.require("layerElementsFiles");
        for (const auto& [name, file] : files.members()) {
            add_element(name, files.child(file));
        }
        if (const std::optional<Node> quantities = fields_.find("elementsQuantity")) {
            for (const auto& [name, count] : quantities->members()) {
                if (files.value().find(name) == nullptr) {
                    warnings_.add(
                        quantities->child(count), "unknown-key",
                        quote(name) + " has a quantity, but is not in layerElementsFiles");
                }
            }
        }
        for (const std::string& name : stack_) {
            std::ranges::move(layers_[name], std::back_inserter(map_.layers));
        }
        map_.file = config_.file;
        map_.files = config_.files;
        map_.sources = std::move(loading_.sources);
        // The config's sheet replaces a missing one.
        erase_warnings(loading_.warnings, "missing-image");
        append(map_.warnings, loading_.warnings);
        return std::move(map_);
    }

private:
    Sheet load_sheet() {
        const Node path = fields_.require("tileSheetPath");
        Sheet sheet{.path = path.text(), .file = loading_.resolve(config_.file, path.text())};
        if (const std::optional<Diagnostic> fault = loading_.load_sheet(sheet)) {
            loading_.report(*fault, path.location(), true);
        }
        loading_.sources.push_back(sheet.file);
        return sheet;
    }

    void add_sheet() {
        constexpr Coord usual_side = 32;
        const Sheet sheet = load_sheet();
        const Coord side = fields_.integer("tileSize", usual_side, 1, limits::tile_side);
        map_.tile_size = {side, side};
        StateTileset tiles{fields_.node(),
                           &sheet,
                           sheet.path,
                           map_.tile_size,
                           fields_.integer("margin", 0, 0, limits::tile_side),
                           fields_.integer("spacing", 0, 0, limits::tile_side)};
        tiles.grid = tiles.grid_of_image();
        tiles.tile_count = tiles.grid.width * tiles.grid.height;
        if (tiles.tile_count == 0) {
            throw Error("bad-value", fields_.require("tileSheetPath").location(),
                        fmt::format("the sheet is too small for one tile of {0}x{0}", side),
                        "check tileSize and margin");
        }
        if (const std::optional<Node> columns = fields_.find("columns");
            columns && columns->integer(0) != tiles.grid.width) {
            warnings_.add(*columns, "sheet-size",
                          fmt::format("the image is cut into {}, not {}",
                                      counted(tiles.grid.width, "column"), columns->integer(0)),
                          "check tileSize, margin and spacing");
        }
        for (const RoleKind& kind : tileset_roles) {
            for (const auto& [position, node] : role_values(fields_, kind)) {
                if (const TileId gid = node.integer(0, tiles.tile_count); gid > 0) {
                    tiles.roles.by_role[kind.role].push_back({position, gid - 1});
                }
            }
        }
        Tileset& tileset = map_.tilesets.emplace_back(composite_tileset(tiles, {}));
        tileset.name = to_utf8(sheet.file.stem());
        tileset.first_gid = 1;
        Layer& variations =
            map_.layers.emplace_back(Layer{.name = std::string(ground_variations_layer)});
        for (const Pick& pick : tiles.roles[StateRole::ground_variations]) {
            variations.cells.set({static_cast<Coord>(variations.cells.count()), 0},
                                 Cell{0, pick.tile});
        }
    }

    /// The index in the composite of an element file's tileset, which is added if it is new. The
    /// composite takes over the data of its tiles, such as animations.
    int adopt(const Tileset& own) {
        const bool has_image = own.sheet && own.sheet->image;
        const auto known = std::ranges::find_if(map_.tilesets, [&](const Tileset& tileset) {
            return own.sheet && tileset.sheet &&
                   (!has_image || same_file(tileset.sheet->file, own.sheet->file, config_.files));
        });
        if (known == map_.tilesets.end()) {
            map_.tilesets.emplace_back(own).first_gid = 0;
            return static_cast<int>(map_.tilesets.size()) - 1;
        }
        for (const Tile& tile : own.tiles) {
            const auto entry = std::ranges::find(known->tiles, tile.id, &Tile::id);
            if (entry == known->tiles.end()) {
                known->tiles.push_back(tile);
            } else if (entry->animation.empty()) {
                entry->animation = tile.animation;
                std::ranges::copy_if(
                    tile.properties, std::back_inserter(entry->properties),
                    [](const Property& each) { return each.name == baked_clip_property; });
            }
        }
        return static_cast<int>(known - map_.tilesets.begin());
    }

    void add_element(const std::string& name, const Node& path) {
        if (name.empty()) {
            path.fail("an element needs a name");
        }
        const std::filesystem::path file =
            find_beside_config("element", path.text(), path.location(), config_);
        Map own = read_map(loading_.read(file), file, loading_);
        std::vector<int> indexes(own.tilesets.size());
        std::ranges::transform(own.tilesets, indexes.begin(),
                               [&](const Tileset& tileset) { return adopt(tileset); });
        replace_cells(own, [&](Cell cell) -> std::optional<Cell> {
            if (cell.tileset < 0 || cell.tileset >= std::ssize(indexes)) {
                return std::nullopt;
            }
            cell.tileset = indexes[cell.tileset];
            return cell;
        });
        std::vector<Layer> parts;
        std::set<std::string> taken;
        for_each_layer(own.layers, [&](const Layer& layer) {
            if (layer.kind == LayerKind::tile) {
                Layer& part = parts.emplace_back(layer);
                while (!taken.insert(part.name).second) {
                    part.name += fmt::format("-{}", parts.size());
                }
                part.properties.push_back({std::string(element_property), name, "string"});
            }
        });
        set_quantity(name, parts);
        stack(std::move(parts));
    }

    void set_quantity(const std::string& name, std::vector<Layer>& parts) {
        const std::optional<Node> all = fields_.find("elementsQuantity");
        const std::optional<Node> given = all ? Fields(*all).find(name) : std::nullopt;
        const auto states_one = [](const Layer& part) {
            return find_property(part.properties, "quantity") != nullptr;
        };
        if (parts.empty() || (!given && std::ranges::any_of(parts, states_one))) {
            return;
        }
        for (Layer& part : parts) {
            std::erase_if(part.properties,
                          [](const Property& property) { return property.name == "quantity"; });
        }
        parts[0].properties.push_back({"quantity", given ? given->integer(0) : 1, "int"});
    }

    /// Adds an element's layers to the order of layers. Elements share the layers of one name, so a
    /// new name goes below the element's next layer.
    void stack(std::vector<Layer> parts) {
        auto above = stack_.end();
        for (Layer& part : std::views::reverse(parts)) {
            const auto known = std::ranges::find(stack_, part.name);
            above = known != stack_.end() ? known : stack_.insert(above, part.name);
            layers_[*above].push_back(std::move(part));
        }
    }

    const GeneratorConfig& config_;
    Source source_;
    Fields fields_;
    Loading loading_;
    Map map_;
    WarningList warnings_{map_.warnings};
    std::vector<std::string> stack_;  // The names of the layers, bottom first.
    std::map<std::string, std::vector<Layer>> layers_;
};

}  // namespace

Map composite_of_element_files(const GeneratorConfig& config) {
    return ElementFiles(config).read();
}

}  // namespace tilereel::generator
