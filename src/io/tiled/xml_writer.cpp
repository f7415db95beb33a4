#include <algorithm>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>
#include <utility>
#include <vector>

#include "io/json/json_writer.hpp"
#include "io/tiled/document.hpp"
#include "io/tiled/properties.hpp"
#include "io/tiled/xml_repair.hpp"
#include "io/tiled/xml_schema.hpp"
#include "runtime/model/number_text.hpp"
#include "runtime/model/property_parts.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

using xml_schema::Form;

std::string scalar_text(const Value& value) {
    if (value.number()) {
        return tiled_number_text(value);
    }
    return value.get<std::string>() != nullptr ? value.text() : to_json(value, {.indent = 0});
}

/// The text of a value in a place where Tiled reads an integer, so 1.0 is written as 1.
std::string integer_text(const Value& value) {
    const std::optional<std::int64_t> whole = whole_number(value);
    return whole && value.get<double>() != nullptr ? std::to_string(*whole) : scalar_text(value);
}

void set_attribute(pugi::xml_node node, std::string_view name, const std::string& text) {
    const std::string key(name);
    node.remove_attribute(key.c_str());  // A key may repeat in JSON, but not in XML.
    node.append_attribute(key.c_str()).set_value(with_marked_nuls(text).c_str());
}

void set_text(pugi::xml_node node, std::string text) {
    node.text().set(with_marked_nuls(std::move(text)).c_str());
}

pugi::xml_node add_element(pugi::xml_node parent, std::string_view tag) {
    return parent.append_child(std::string(tag).c_str());
}

void add_foreign_json(pugi::xml_node parent, std::string_view key, const Value& value) {
    const pugi::xml_node foreign = add_element(parent, xml_schema::foreign_json_tag);
    set_attribute(foreign, "name", std::string(key));
    set_text(foreign, json_for_xml(to_json(value, {.indent = 0})));
}

/// XML reserves the names that start with "xml".
bool is_xml_name(std::string_view name) {
    return is_ascii_name(name) && !ascii_lower(name).starts_with("xml");
}

/// The text of an attribute that reads back as `value`, if there can be one.
std::optional<std::string> attribute_text(std::string_view tag, std::string_view key,
                                          const Value& value) {
    if (xml_schema::is_boolean(key) &&
        (value.get<bool>() != nullptr || value == Value(0) || value == Value(1))) {
        return value.truthy() ? "1" : "0";
    }
    if (xml_schema::is_number_list(key) && !value.items().empty()) {
        std::string text;
        for (const Value& item : value.items()) {
            text += (item == Value(-1) ? "" : integer_text(item)) + ",";
        }
        return text.substr(0, text.size() - 1);
    }
    const bool is_text = value.get<std::string>() != nullptr && is_xml_name(key);
    const bool is_number = value.number() && (xml_schema::is_number(key) || key == "version");
    if (!is_text && !is_number) {
        return std::nullopt;
    }
    return xml_schema::takes_fraction(tag, key) ? scalar_text(value) : integer_text(value);
}

const xml_schema::Child* rule_for(std::string_view tag, std::string_view key) {
    for (const xml_schema::Child& rule : xml_schema::children) {
        if ((rule.parent.empty() || rule.parent == tag) && rule.key == key) {
            return &rule;
        }
    }
    return nullptr;
}

/// Whether a member needs no attribute, since the element implies it or a child element holds it.
bool is_written_elsewhere(std::string_view tag, const std::string& key, const Value& value) {
    if (rule_for(tag, key) != nullptr || (tag == "text" && key == "text")) {
        return true;
    }
    for (const auto& [attribute, image_key] : xml_schema::image_attributes) {
        if (key == image_key && rule_for(tag, "image") != nullptr) {
            return true;
        }
    }
    constexpr auto data_keys =
        std::to_array<std::string_view>({"chunks", "encoding", "compression", "startx", "starty"});
    if (xml_schema::is_layer_tag(tag)) {
        return key == "type" || (tag == "layer" && xml_schema::listed(data_keys, key)) ||
               ((key == "x" || key == "y") && !value.truthy()) ||
               (key == "visible" && value.truthy()) || (key == "opacity" && value.number() == 1);
    }
    return key == "type" && (tag == "map" || tag == "tileset");
}

void write_property(pugi::xml_node node, const Value& property) {
    const Value& value = property["value"];
    const std::string type =
        property["type"].truthy() ? property["type"].text() : std::string(natural_type(value));
    for (const auto& [key, member] : property.members()) {
        if (key == "value" || key == "type" || key == "members" || member == Value("")) {
            continue;
        }
        if (is_xml_name(key) && member.get<std::string>() != nullptr) {
            set_attribute(node, key, member.text());
        } else {
            add_foreign_json(node, key, member);
        }
    }
    if (type != "string") {
        set_attribute(node, "type", type);
    }
    if (type == "list") {
        for (const Value& item : value.items()) {
            const bool is_described = item.find("value") != nullptr || item["type"].truthy();
            write_property(node.append_child("item"),
                           is_described ? item : Value(Value::Object{{"value", item}}));
        }
    } else if (!value.is_null() && (type == "int" || type == "object")) {
        set_attribute(node, "value", integer_text(value));
    } else if (type != "class") {
        set_attribute(node, "value", value.is_null() ? "" : scalar_text(value));
    } else if (!value.members().empty()) {
        pugi::xml_node list = node.append_child("properties");
        for (const auto& [name, member] : value.members()) {
            Value described = member_description(property, name);
            described.set("name", name);
            described.set("value", member);
            write_property(list.append_child("property"), described);
        }
    }
}

void write_embedded_image(pugi::xml_node node, const std::string& url) {
    const std::size_t middle = url.find(embedded_middle);
    set_attribute(node, "format",
                  url.substr(embedded_start.size(), middle - embedded_start.size()));
    const pugi::xml_node data = node.append_child("data");
    set_attribute(data, "encoding", "base64");
    set_text(data, url.substr(middle + embedded_middle.size()));
}

void write_image(pugi::xml_node node, const Value& parent) {
    for (const auto& [name, key] : xml_schema::image_attributes) {
        if (is_embedded_image(parent[key].text())) {
            write_embedded_image(node, parent[key].text());
        } else if (const Value* value = parent.find(key)) {
            const std::string text = integer_text(*value);
            const bool is_color = std::string_view(name) == "trans" && text.starts_with('#');
            set_attribute(node, name, text.substr(is_color ? 1 : 0));
        }
    }
}

std::string points_text(const Value& points) {
    std::string text;
    for (const Value& point : points.items()) {
        text += (text.empty() ? "" : " ") + scalar_text(point["x"]) + "," + scalar_text(point["y"]);
    }
    return text;
}

class XmlWriter {
public:
    explicit XmlWriter(const BlockSource& blocks) : blocks_(blocks) {}

    void write_document(pugi::xml_document& xml, const Value& root) {
        write(xml, root["type"].text(), root);
        while (!unwritten_layers_.empty()) {
            const auto [node, layer] = unwritten_layers_.back();
            unwritten_layers_.pop_back();
            fill(node, *layer);
        }
    }

private:
    pugi::xml_node write(pugi::xml_node parent, std::string_view tag, const Value& object) {
        const pugi::xml_node node = add_element(parent, tag);
        fill(node, object);
        return node;
    }

    void fill(pugi::xml_node node, const Value& object) {
        const std::string_view tag = node.name();
        for (const xml_schema::Child& rule : xml_schema::children) {
            if ((rule.parent.empty() || rule.parent == tag) &&
                (!object[rule.key].is_null() || rule.form == Form::data)) {
                write_child(node, rule, object);
            }
        }
        for (const auto& [key, value] : object.members()) {
            if (!is_written_elsewhere(tag, key, value)) {
                write_member(node, key, value);
            }
        }
    }

    static void write_member(pugi::xml_node node, const std::string& key, const Value& value) {
        const auto is_element = [](const Value& item) { return is_portable_element(item.text()); };
        if (key == xml_schema::foreign_xml_key && !value.items().empty() &&
            std::ranges::all_of(value.items(), is_element)) {
            for (const Value& markup : value.items()) {
                node.append_buffer(markup.text().data(), markup.text().size(),
                                   pugi::parse_default | pugi::parse_ws_pcdata_single,
                                   pugi::encoding_utf8);
            }
        } else if (const std::optional<std::string> text =
                       attribute_text(node.name(), key, value)) {
            set_attribute(node, key, *text);
        } else {
            add_foreign_json(node, key, value);
        }
    }

    /// Tiled refuses a <text> that has elements in it, so its unknown keys go into the <object>.
    void write_text(pugi::xml_node object, const Value& text) {
        pugi::xml_node node = write(object, "text", text);
        if (!node.first_child().empty()) {
            node.remove_children();
            add_foreign_json(object, "text", text);
        }
        set_text(node, text["text"].text());
    }

    void write_child(pugi::xml_node node, const xml_schema::Child& rule, const Value& parent) {
        const Value& value = parent[rule.key];
        if (!value.truthy() && rule.form != Form::data && rule.form != Form::points) {
            return;
        }
        switch (rule.form) {
            case Form::object: write(node, rule.tag, value); break;
            case Form::list: write_items(node, rule.tag, value); break;
            case Form::wrapped:
                write_items(add_element(node, rule.tag), xml_schema::item_tag(rule.tag), value);
                break;
            case Form::layers:
                for (const Value& layer : value.items()) {
                    const std::string& type = layer["type"].text();
                    unwritten_layers_.emplace_back(
                        add_element(node, type == "tilelayer" ? "layer" : type), &layer);
                }
                break;
            case Form::flag: add_element(node, rule.tag); break;
            case Form::points:
                set_attribute(add_element(node, rule.tag), "points", points_text(value));
                break;
            case Form::text: write_text(node, value); break;
            case Form::image: write_image(node.append_child("image"), parent); break;
            case Form::properties:
                node = node.append_child("properties");
                for (const Value& property : value.items()) {
                    write_property(node.append_child("property"), property);
                }
                break;
            case Form::data: write_data(node.append_child("data"), parent); break;
        }
    }

    void write_items(pugi::xml_node node, std::string_view tag, const Value& list) {
        for (const Value& item : list.items()) {
            write(node, tag, item);
        }
    }

    void write_data(pugi::xml_node node, const Value& layer) {
        if (const std::string& encoding = layer["encoding"].text(); encoding != "xml") {
            set_attribute(node, "encoding", encoding.empty() ? "csv" : encoding);
        }
        if (layer["compression"].truthy()) {
            set_attribute(node, "compression", layer["compression"].text());
        }
        if (const Value* handle = layer.find("data")) {
            write_block(node, blocks_(*handle));
        }
        for (Value chunk : layer["chunks"].items()) {
            const GidBlock block = blocks_(chunk["data"]);
            chunk.erase("data");
            write_block(write(node, "chunk", chunk), block);
        }
    }

    static void write_block(pugi::xml_node node, const GidBlock& block) {
        if (block.encoding == CellEncoding::xml) {
            for (const Gid gid : block.gids) {
                node.append_child("tile").append_attribute("gid").set_value(gid);
            }
            return;
        }
        std::string text = "\n";
        if (block.encoding == CellEncoding::csv) {
            append_csv(block.gids, block.width, "\n", text);
        } else {
            text += encode_binary(block.gids, block.encoding);
        }
        node.text().set(text.append("\n").c_str());
    }

    const BlockSource& blocks_;
    /// Groups nest too deep for recursion on a small stack, so their elements are filled later.
    std::vector<std::pair<pugi::xml_node, const Value*>> unwritten_layers_;
};

}  // namespace

std::string tiled_number_text(const Value& number) {
    const double real = number.number().value_or(0);
    const std::string text = number.number_text();
    const bool unreadable = std::isinf(real) && number_form(text) != NumberForm::integer;
    return text.empty() || unreadable ? format_real(real) : text;
}

std::string tiled_xml_text(const Value& root, const BlockSource& blocks,
                           const std::filesystem::path& file, Diagnostics* warnings) {
    pugi::xml_document xml;
    XmlWriter(blocks).write_document(xml, root);
    replace_forbidden_characters(xml, file, warnings);
    std::ostringstream text;
    text << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    xml.save(text, " ", pugi::format_indent | pugi::format_no_declaration);
    return with_escaped_returns(std::move(text).str());
}

}  // namespace tilereel
