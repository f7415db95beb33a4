// Writes assignments into a map's files, and leaves everything else in them as it was.

#include <pugixml.hpp>
#include <sstream>

#include "io/clips/clip_map.hpp"
#include "io/editing/assignments.hpp"
#include "io/json/json_writer.hpp"
#include "io/tiled/document.hpp"
#include "runtime/model/arithmetic.hpp"
#include "tilereel/files.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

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

void store_clip(Value& owner, std::string_view key, const Value& clip) {
    Value& properties = member(owner, key);
    if (!clip.is_null()) {
        properties.set(clip_key, clip);
        return;
    }
    properties.erase(clip_key);
    if (properties.members().empty()) {
        owner.erase(key);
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

void patch_cells(Value& root, const Map& before, const Map& after) {
    for (std::size_t layer = 0; layer < before.layers.size(); ++layer) {
        for_each_saved_cell(root, layer, [&](Point saved, Value& cell) {
            const Cell* was = before.layers[layer].cells.at(saved + before.origin_shift);
            const Cell* now = after.layers[layer].cells.at(saved + before.origin_shift);
            if (was != nullptr && clip_in(was->properties) != clip_in(now->properties)) {
                store_clip(cell, "properties", clip_in(now->properties));
            }
        });
    }
}

void patch_clip_tileset(Value& root, const Assignment& assignment) {
    Value& resources = member(root, "resources");
    Value& tileset = item(resources.items().empty() ? member(resources, "tilesets") : resources,
                          assignment.tileset);
    if (tileset.get<std::string>() != nullptr) {
        tileset = Value::Object{{"path", tileset}};
    }
    store_clip(member(tileset, "tile_properties"), std::to_string(assignment.tile),
               assignment.clip);
}

void patch_json_tileset(Value& tileset, const Assignment& assignment) {
    Value& tile = item_with(member(tileset, "tiles", Value::Array{}), "id", assignment.tile);
    Value& list = member(tile, "properties", Value::Array{});
    item_with(list, "name", clip_key) =
        Value::Object{{"name", clip_key}, {"type", "string"}, {"value", assignment.clip}};
    if (auto* items = list.get<Value::Array>(); items != nullptr && assignment.clip.is_null()) {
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
    if (!assignment.clip.is_null()) {
        child_with(list, "property", "name", clip_key)
            .append_attribute("value")
            .set_value(std::string(assignment.clip.text()).c_str());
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

std::map<fs::path, std::string> patched_files(const Map& map, const Map& after,
                                              const std::vector<Assignment>& all) {
    std::map<fs::path, std::vector<Assignment>> by_file;
    for (const Assignment& assignment : all) {
        const fs::path source = assignment.cell ? "" : map.tilesets[assignment.tileset].source;
        by_file[source.empty() ? map.file : source].push_back(assignment);
    }
    std::map<fs::path, std::string> texts;
    for (const auto& [file, assignments] : by_file) {
        std::string text = map.files.read(file);
        const bool is_xml = looks_like_xml(text);
        Value root = is_xml ? Value() : parse_json(text, file);
        for (const Assignment& assignment : assignments) {
            if (is_xml) {
                text = patch_xml(text, file == map.file, assignment);
            } else if (map.kind != MapKind::clip_map) {
                patch_json_tileset(
                    file == map.file ? item(member(root, "tilesets"), assignment.tileset) : root,
                    assignment);
            } else if (!assignment.cell) {
                patch_clip_tileset(root, assignment);
            }
        }
        if (map.kind == MapKind::clip_map) {
            patch_cells(root, map, after);
        }
        texts[file] = is_xml ? text : json_like(root, text);
    }
    return texts;
}

}  // namespace tilereel
