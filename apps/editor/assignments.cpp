#include "assignments.hpp"

#include <pugixml.hpp>
#include <sstream>

#include "formats/clips/clip_map.hpp"
#include "formats/files.hpp"
#include "formats/json/json_writer.hpp"
#include "formats/tiled/document.hpp"
#include "model/arithmetic.hpp"
#include "model/map_queries.hpp"
#include "routes.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

constexpr const char* clip_key = "anim_clip";

Value& member(Value& object, std::string_view key, Value otherwise = Value::Object{}) {
    Value* found = object.find(key);
    return found != nullptr && !found->is_null() ? *found : object.set(key, std::move(otherwise));
}

Value& item(Value& list, std::size_t index) {
    auto* items = list.get<Value::Array>();
    if (items == nullptr) {
        throw Error("unsupported", {}, "this file is in an old layout",
                    "save it once with its own editor");
    }
    return items->at(index);
}

/// The first item whose `key` is `value`, which is added if there is none.
Value& item_with(Value& list, std::string_view key, const Value& value) {
    for (std::size_t index = 0; index < list.items().size() || !list.members().empty(); ++index) {
        if (item(list, index)[key] == value) {
            return item(list, index);
        }
    }
    return list.push_back(Value::Object{{std::string(key), value}});
}

/// On a cell, an empty name is kept: it cancels the clip of the cell's tile.
void set_clip(Properties& properties, const std::string& clip, bool keep_empty) {
    std::erase_if(properties, [](const Property& property) { return property.name == clip_key; });
    if (!clip.empty() || keep_empty) {
        properties.push_back({clip_key, clip});
    }
}

/// Calls visit(position as saved, cell) for the cells of a clip map's layer.
template <typename Visit>
void for_each_saved_cell(Value& root, std::size_t layer, const Visit& visit) {
    Value& data = member(root, "data");
    Value* cells = data["layers"].truthy() ? item(member(data, "layers"), layer).find("tiles")
                                           : data.find("ongrid");
    if (auto* members = cells != nullptr ? cells->get<Value::Object>() : nullptr) {
        for (auto& [key, cell] : *members) {
            visit(parse_point(cell["pos"].truthy() ? cell["pos"].text() : key).value_or(Point{}),
                  cell);
        }
    }
}

void patch_clip_map(Value& root, const Map& map, const Assignment& assignment) {
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
        for_each_saved_cell(root, layer, [&](Point saved, Value& cell) {
            const Point at = saved + map.origin_shift;
            const Cell* painted = map.layers[layer].cells.at(at);
            if (assignment.cell == at && assignment.layer == layer) {
                member(cell, "properties").set(clip_key, assignment.clip);
            } else if (Value* own = cell.find("properties");
                       own != nullptr && !assignment.cell && painted != nullptr &&
                       tile_of(*painted) == TileRef{assignment.tileset, assignment.tile}) {
                own->erase(clip_key);
            }
        });
    }
    if (assignment.cell) {
        return;
    }
    Value& resources = member(root, "resources");
    Value& tileset = item(resources.items().empty() ? member(resources, "tilesets") : resources,
                          assignment.tileset);
    if (tileset.get<std::string>() != nullptr) {
        tileset = Value::Object{{"path", tileset}};
    }
    Value& properties = member(member(tileset, "tile_properties"), std::to_string(assignment.tile));
    if (assignment.clip.empty()) {
        properties.erase(clip_key);
    } else {
        properties.set(clip_key, assignment.clip);
    }
}

void patch_json_tileset(Value& tileset, const Assignment& assignment) {
    Value& tile = item_with(member(tileset, "tiles", Value::Array{}), "id", assignment.tile);
    Value& list = member(tile, "properties", Value::Array{});
    item_with(list, "name", clip_key) =
        Value::Object{{"name", clip_key}, {"type", "string"}, {"value", assignment.clip}};
    if (auto* items = list.get<Value::Array>(); items != nullptr && assignment.clip.empty()) {
        std::erase_if(*items,
                      [](const Value& property) { return property["name"].text() == clip_key; });
    }
    if (list.items().empty()) {
        tile.erase("properties");
    }
}

std::string patch_xml(const std::string& text, bool is_map, const Assignment& assignment) {
    pugi::xml_document xml;
    xml.load_buffer(text.data(), text.size(),
                    (pugi::parse_full | pugi::parse_ws_pcdata) & ~pugi::parse_eol,
                    pugi::encoding_utf8);
    pugi::xml_node tileset =
        is_map ? xml.document_element().child("tileset") : xml.document_element();
    for (int index = 0; is_map && index < assignment.tileset; ++index) {
        tileset = tileset.next_sibling("tileset");
    }
    const auto child_with = [](pugi::xml_node parent, const char* tag, const char* key,
                               const std::string& value) {
        pugi::xml_node child = parent.find_child_by_attribute(tag, key, value.c_str());
        if (child.empty()) {
            child = parent.append_child(tag);
            child.append_attribute(key).set_value(value.c_str());
        }
        return child;
    };
    pugi::xml_node tile = child_with(tileset, "tile", "id", std::to_string(assignment.tile));
    pugi::xml_node list = tile.child("properties").empty() ? tile.prepend_child("properties")
                                                           : tile.child("properties");
    list.remove_child(list.find_child_by_attribute("property", "name", clip_key));
    if (!assignment.clip.empty()) {
        child_with(list, "property", "name", clip_key)
            .append_attribute("value")
            .set_value(assignment.clip.c_str());
    }
    std::ostringstream result;
    for (const pugi::xml_node node : xml.children()) {
        node.print(result, "", pugi::format_raw, pugi::encoding_utf8);
        result << (text.find("\r\n") == std::string::npos ? "\n" : "\r\n");
    }
    return std::move(result).str();
}

/// With the indentation that the file had.
std::string json_like(const Value& root, const std::string& before) {
    const std::size_t line = before.find('\n');
    const std::size_t content = before.find_first_not_of(" \r\n", line);
    return to_json(
        root, {.indent = content == std::string::npos ? 0
                                                      : static_cast<int>(std::clamp<std::size_t>(
                                                            content - line - 1, 1, 8))});
}

}  // namespace

std::vector<Assignment> read_assignments(Fields& request, const Map& map) {
    std::vector<Assignment> assignments;
    for (const Node& node : request.items("assignments")) {
        Fields fields(node);
        Assignment& assignment = assignments.emplace_back(Assignment{.clip = fields.text("clip")});
        if (!fields.find("layer")) {
            assignment.tileset = static_cast<int>(
                fields.require("tileset").integer(0, std::ssize(map.tilesets) - 1));
            assignment.tile = fields.require("tile").integer(0);
            continue;
        }
        if (map.kind != MapKind::clip_map) {
            node.fail("a Tiled map cannot hold a clip for a single cell", "assign it to the tile");
        }
        assignment.layer = fields.require("layer").integer(0, std::ssize(map.layers) - 1);
        assignment.cell = Point{fields.require("x").integer(), fields.require("y").integer()};
    }
    return assignments;
}

void apply_assignments(const std::vector<Assignment>& assignments, Map& map) {
    for (const Assignment& assignment : assignments) {
        if (const std::optional<Point>& at = assignment.cell) {
            CellGrid& cells = map.layers[assignment.layer].cells;
            if (const Cell* painted = cells.at(*at)) {
                Cell changed = *painted;
                set_clip(changed.properties, assignment.clip, true);
                cells.set(*at, changed);
            }
            continue;
        }
        std::vector<Tile>& tiles = map.tilesets[assignment.tileset].tiles;
        const auto found = std::find_if(tiles.begin(), tiles.end(), [&](const Tile& tile) {
            return tile.id == assignment.tile;
        });
        set_clip(
            (found != tiles.end() ? *found : tiles.emplace_back(Tile{assignment.tile})).properties,
            assignment.clip, false);
        // Painting copies a tile's properties into the cell, where they would hide this change.
        replace_cells(map, [&](Cell cell) {
            if (tile_of(cell) == TileRef{assignment.tileset, assignment.tile}) {
                set_clip(cell.properties, "", false);
            }
            return cell;
        });
    }
}

std::string version_of_map(const Map& map) {
    std::string versions = Workspace::version_of(read_file(map.file));
    for (const Tileset& tileset : map.tilesets) {
        versions += tileset.source.empty() ? "" : Workspace::version_of(read_file(tileset.source));
    }
    return Workspace::version_of(versions);
}

Value save_assignments(const Workspace& workspace, Fields& request) {
    const Map map =
        load_map(workspace.resolve(request.require("path").text()), workspace.load_options());
    if (version_of_map(map) != request.text("version")) {
        refuse_conflict(map.file);
    }
    std::map<fs::path, std::vector<Assignment>> by_file;
    for (const Assignment& assignment : read_assignments(request, map)) {
        const fs::path source = assignment.cell ? "" : map.tilesets[assignment.tileset].source;
        by_file[source.empty() ? map.file : source].push_back(assignment);
    }
    Outputs outputs;
    for (const auto& [file, assignments] : by_file) {
        workspace.check(file);
        std::string text = read_file(file);
        const bool is_xml = looks_like_xml(text);
        Value root = is_xml ? Value() : parse_json(text, file);
        for (const Assignment& assignment : assignments) {
            if (is_xml) {
                text = patch_xml(text, file == map.file, assignment);
            } else if (map.kind == MapKind::clip_map) {
                patch_clip_map(root, map, assignment);
            } else {
                patch_json_tileset(
                    file == map.file ? item(member(root, "tilesets"), assignment.tileset) : root,
                    assignment);
            }
        }
        outputs.add(file, is_xml ? text : json_like(root, text));
    }
    outputs.publish();
    return Value::Object{{"version", version_of_map(map)}};
}

}  // namespace tilereel::editor
