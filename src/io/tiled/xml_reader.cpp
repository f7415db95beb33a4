#include <fmt/format.h>

#include <charconv>
#include <pugixml.hpp>

#include "io/files/encoding.hpp"
#include "io/json/fields.hpp"
#include "io/json/json_writer.hpp"
#include "io/json/utf8.hpp"
#include "io/tiled/document.hpp"
#include "io/tiled/xml_schema.hpp"
#include "runtime/model/number_text.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

using xml_schema::Form;

/// Parses a number. Other text stays text, and the reader that needs the number reports it.
Value number_or_text(std::string_view text) {
    const std::optional<double> real = parse_real(text);
    if (!real) {
        return text;
    }
    if (std::optional<Value> as_written = Value::from_number_text(trim(text))) {
        return std::move(*as_written);
    }
    const std::optional<std::int64_t> integer = parse_integer(text);  // Such as +5 or 007.
    return integer ? Value(*integer) : Value(*real);
}

/// Parses a float. An integer beyond 64 bits gets a fraction, or it would read as the largest one.
Value real_or_text(std::string_view text) {
    const bool too_long =
        number_form(text) == NumberForm::integer && !parse_integer(text) && parse_real(text);
    return too_long ? number_or_text(std::string(text) + ".0") : number_or_text(text);
}

Value boolean_or_text(std::string_view text) {
    const std::string word = ascii_lower(text);
    const bool yes = word == "1" || word == "true";
    return yes || word == "0" || word == "false" ? Value(yes) : Value(text);
}

Value number_list(std::string_view text) {
    Value::Array numbers;
    if (Gid packed = 0;
        text.starts_with("0x")) {  // Before Tiled 1.5: one hex digit a colour, reversed.
        std::from_chars(text.data() + 2, text.data() + text.size(), packed, 16);
        for (unsigned shift = 0; shift < 32; shift += 4) {
            numbers.emplace_back((packed >> shift) & 15U);
        }
        return numbers;
    }
    for (const std::string_view part : split(text, ',')) {
        numbers.push_back(part.empty() ? Value(-1) : number_or_text(part));
    }
    return numbers;
}

Value attribute_value(std::string_view name, std::string_view text) {
    if (xml_schema::is_number(name)) {
        return number_or_text(text);
    }
    if (xml_schema::is_number_list(name)) {
        return number_list(text);
    }
    return xml_schema::is_boolean(name) ? boolean_or_text(text) : Value(text);
}

Value points(std::string_view text) {
    Value::Array list;
    for (const std::string_view pair : split(text, ' ')) {
        if (const std::size_t comma = pair.find(','); comma != std::string_view::npos) {
            list.emplace_back(Value::Object{{"x", number_or_text(pair.substr(0, comma))},
                                            {"y", number_or_text(pair.substr(comma + 1))}});
        }
    }
    return list;
}

std::string markup_of(pugi::xml_node node) {
    struct Collector : pugi::xml_writer {
        std::string text;
        void write(const void* bytes, std::size_t count) override {
            for (const char letter : std::string_view(static_cast<const char*>(bytes), count)) {
                if (letter == '\r') {  // Bare, it would be read again as a line feed.
                    text += "&#13;";
                } else {
                    text += letter;
                }
            }
        }
    } collector;
    node.print(collector, "", pugi::format_raw);
    return std::move(collector.text);
}

/// All of an element's text, which comments and CDATA sections cut into pieces.
std::string text_of(pugi::xml_node node) {
    std::string text;
    for (const pugi::xml_node child : node.children()) {
        text += child.value();
    }
    return text;
}

/// Whether the element is a layer or a chunk. Its keys "data" and "chunks" then hold handles, so no
/// attribute or <foreignjson> may set them.
bool has_cells(pugi::xml_node node) {
    const std::string_view tag = node.name();
    return tag == "chunk" || xml_schema::is_layer_tag(tag);
}

Value& list_in(Value& object, std::string_view key) {
    Value* list = object.find(key);
    return list != nullptr ? *list : object.set(key, Value::Array{});
}

class XmlDocument {
public:
    XmlDocument(std::string text, fs::path file) : text_(std::move(text)), file_(std::move(file)) {
        text_.erase(0, text_.size() - utf8_content(text_, file_).size());
        if (const std::optional<std::size_t> offset = find_bad_utf8(text_)) {
            refuse_bad_utf8(locate_offset(text_, *offset, file_));
        }
        // Parsing rewrites the text, so lines are found first.
        for (std::size_t end = text_.find('\n'); end != std::string::npos;
             end = text_.find('\n', end + 1)) {
            line_starts_.push_back(end + 1);
        }
        const pugi::xml_parse_result result = xml_.load_buffer_inplace(
            text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single,
            pugi::encoding_utf8);
        if (!result) {
            throw Error(
                "syntax", locate(result.offset),
                "this is not valid XML: " + ascii_lower(result.description()),
                result.offset + 2 >= std::ssize(text_) ? "the file may have been cut off" : "");
        }
    }

    Value tree() {
        Value root = element(xml_.document_element(), 0);
        root.set("type", xml_.document_element().name());
        return root;
    }

    void decode(const Value& handle, CellEncoding encoding, const GidSink& sink) const {
        const pugi::xml_node data =
            data_.at(static_cast<std::size_t>(handle.number().value_or(-1)));
        if (encoding != CellEncoding::xml) {
            const bool in_pieces = data.first_child() != data.last_child();
            const std::string joined = in_pieces ? text_of(data) : "";
            const std::string_view text = in_pieces ? joined.c_str() : data.text().get();
            return encoding == CellEncoding::csv ? decode_csv(text, sink)
                                                 : decode_binary(text, encoding, sink);
        }
        std::string csv;
        for (const pugi::xml_node tile : data.children("tile")) {
            csv.append(tile.attribute("gid").as_string("0")).append(",");
        }
        decode_csv(csv, sink);
    }

private:
    /// The line and the column of a byte.
    [[nodiscard]] std::pair<std::size_t, std::size_t> place_of(std::ptrdiff_t offset) const {
        const auto byte = static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, offset));
        const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), byte);
        return {static_cast<std::size_t>(next - line_starts_.begin()), byte - next[-1] + 1};
    }

    [[nodiscard]] Location locate(std::ptrdiff_t offset) const {
        const auto [line, column] = place_of(offset);
        return {file_, "", line, column};
    }

    [[nodiscard]] Value attributes(pugi::xml_node node, int depth) const {
        if (depth >= limits::nesting) {
            limits::refuse_nesting(locate(node.offset_debug() - 1));
        }
        const auto [line, column] = place_of(node.offset_debug() - 1);
        Value::Object members;
        members.reserve(2 + std::distance(node.attributes_begin(), node.attributes_end()));
        members.emplace_back(position_key, Value::Array{line, column});
        for (const pugi::xml_attribute attribute : node.attributes()) {
            if (const std::string_view name = attribute.name();
                name != "data" || !has_cells(node)) {
                members.emplace_back(name, attribute_value(name, attribute.value()));
            }
        }
        return members;
    }

    Value element(pugi::xml_node node, int depth) {
        Value object = attributes(node, depth);
        const std::string_view tag = node.name();
        if (xml_schema::is_layer_tag(tag)) {
            object.set("type", tag == "layer" ? "tilelayer" : tag);
            append_members(object, Value::Object{{"opacity", 1}, {"visible", true}});
        }
        for (const pugi::xml_node child : node.children()) {
            if (child.type() == pugi::node_element) {
                add_child(object, tag, child, depth + 1);
            }
        }
        return object;
    }

    void add_child(Value& parent, std::string_view parent_tag, pugi::xml_node node, int depth) {
        const std::string_view tag = node.name();
        for (const xml_schema::Child& rule : xml_schema::children) {
            if ((rule.parent.empty() || rule.parent == parent_tag) &&
                (rule.form == Form::layers ? xml_schema::is_layer_tag(tag) : rule.tag == tag)) {
                return add_known(parent, rule, node, depth);
            }
        }
        const std::string_view key = node.attribute("name").value();
        if (tag == xml_schema::foreign_json_tag && key != "layers" &&
            (!has_cells(node.parent()) || (key != "data" && key != "chunks"))) {
            parent.set(key, parse_json(node.text().get(), file_));
        } else {
            list_in(parent, xml_schema::foreign_xml_key).push_back(markup_of(node));
        }
    }

    void add_known(Value& parent, const xml_schema::Child& rule, pugi::xml_node node, int depth) {
        switch (rule.form) {
            case Form::object: parent.set(rule.key, element(node, depth)); break;
            case Form::layers:
            case Form::list: list_in(parent, rule.key).push_back(element(node, depth)); break;
            case Form::wrapped:
                for (const pugi::xml_node item : node.children(xml_schema::item_tag(rule.tag))) {
                    list_in(parent, rule.key).push_back(element(item, depth + 1));
                }
                break;
            case Form::flag: parent.set(rule.key, true); break;
            case Form::points:
                parent.set(rule.key, points(node.attribute("points").value()));
                break;
            case Form::text:
                parent.set(rule.key, attributes(node, depth)).set("text", text_of(node));
                break;
            case Form::image: add_image(parent, node); break;
            case Form::properties: add_property_list(parent, node, depth); break;
            case Form::data: add_data(parent, node, depth); break;
        }
    }

    static void add_image(Value& parent, pugi::xml_node node) {
        for (const auto& [name, key] : xml_schema::image_attributes) {
            if (const pugi::xml_attribute attribute = node.attribute(name)) {
                parent.set(key, attribute_value(name, attribute.value()));
            }
        }
        if (const pugi::xml_node data = node.child("data");
            !data.empty() && !parent["image"].truthy()) {
            std::string digits = text_of(data);
            std::erase_if(digits, [](char letter) { return trim({&letter, 1}).empty(); });
            parent.set("image", fmt::format("{}{}{}{}", embedded_start,
                                            node.attribute("format").as_string("png"),
                                            embedded_middle, digits));
        }
    }

    void add_property_list(Value& parent, pugi::xml_node node, int depth) {
        Value& list = list_in(parent, "properties");
        for (Value& property : properties(node, "property", depth)) {
            list.push_back(std::move(property));
        }
    }

    Value::Array properties(pugi::xml_node node, const char* tag, int depth) {
        Value::Array list;
        for (const pugi::xml_node item : node.children(tag)) {
            Value& property = list.emplace_back(attributes(item, depth + 1));
            for (const pugi::xml_node foreign : item.children(xml_schema::foreign_json_tag)) {
                add_child(property, tag, foreign, depth);
            }
            const std::string type = property["type"].text();
            const pugi::xml_attribute stated = item.attribute("value");
            const std::string text = *stated.value() != '\0' ? stated.value() : text_of(item);
            if (type == "class") {
                Value members = properties(item.child("properties"), "property", depth + 2);
                Value::Object values;
                for (const Value& member : members.items()) {
                    values.emplace_back(member["name"].text(), without_positions(member["value"]));
                }
                property.set("value", std::move(values));
                // Tiled's JSON drops the members' types; they are kept beside the values.
                for (Value& member : *members.get<Value::Array>()) {
                    member.erase("value");
                }
                property.set("members", std::move(members));
            } else if (type == "list") {
                property.set("value", properties(item, "item", depth + 1));
            } else if (type == "int" || type == "float" || type == "object") {
                property.set("value", type == "float" ? real_or_text(text) : number_or_text(text));
            } else {
                property.set("value", type == "bool" ? boolean_or_text(text) : Value(text));
                if (property.find("type") == nullptr) {
                    property.set("type", "string");
                }
            }
        }
        return list;
    }

    void add_data(Value& layer, pugi::xml_node node, int depth) {
        layer.set("encoding", node.attribute("encoding").as_string("xml"));
        layer.set("compression", node.attribute("compression").value());
        for (const pugi::xml_node chunk : node.children("chunk")) {
            list_in(layer, "chunks")
                .push_back(attributes(chunk, depth + 1))
                .set("data", data_.size());
            data_.push_back(chunk);
        }
        if (node.child("chunk").empty()) {
            layer.set("data", data_.size());
            data_.push_back(node);
        }
    }

    std::string text_;
    fs::path file_;
    std::vector<std::size_t> line_starts_{0};
    pugi::xml_document xml_;
    std::vector<pugi::xml_node> data_;
};

}  // namespace

bool looks_like_xml(std::string_view text) noexcept {
    const std::size_t first = text.find_first_not_of("\xEF\xBB\xBF \t\r\n");
    return first != std::string_view::npos && text[first] == '<';
}

TiledDocument parse_tiled_xml(std::string text, const fs::path& file) {
    const auto xml = std::make_shared<XmlDocument>(std::move(text), file);
    return {xml->tree(), [xml](const Value& handle, CellEncoding encoding, const GidSink& sink) {
                xml->decode(handle, encoding, sink);
            }};
}

}  // namespace tilereel
