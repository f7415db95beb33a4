#include "tools/godot/literals.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include <fmt/ranges.h>
#include "runtime/model/text.hpp"

namespace tilereel::godot {
namespace {

VariantType type_of(const Value& value) {
    if (value.get<bool>() != nullptr) {
        return VariantType::boolean;
    }
    if (value.number()) {
        return value.get<double>() != nullptr ? VariantType::real : VariantType::integer;
    }
    if (value.get<std::string>() != nullptr) {
        return VariantType::string;
    }
    if (value.get<Value::Array>() != nullptr) {
        return VariantType::array;
    }
    return value.is_null() ? VariantType::any : VariantType::dictionary;
}

std::string braced(const std::map<std::string, std::string>& members) {
    std::vector<std::string> pairs;
    pairs.reserve(members.size());
    for (const auto& [key, literal] : members) {
        pairs.push_back(string_of(key) + ": " + literal);
    }
    return "{" + list_of(pairs) + "}";
}

}  // namespace

std::string string_of(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const unsigned code = static_cast<unsigned char>(letter);
        if (code < 0x20) {
            literal += fmt::format("\\u{:04x}", code == 0 ? 0xFFFD : code);
            continue;
        }
        if (letter == '"' || letter == '\\') {
            literal += '\\';
        }
        literal += letter;
    }
    return literal + '"';
}

std::string float_of(double number) {
    if (!std::isfinite(number)) {
        return std::isnan(number) ? "nan" : (number > 0 ? "inf" : "inf_neg");
    }
    const std::string text = fmt::format("{}", number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string vector_of(Vec2 vector) {
    return "Vector2(" + list_of(std::vector{vector.x, vector.y}) + ")";
}

std::string vector_of(Point point) { return fmt::format("Vector2i({}, {})", point.x, point.y); }

std::string color_of(Color color, double opacity) {
    return fmt::format("Color({:.6g}, {:.6g}, {:.6g}, {:.6g})", color.r / 255.0, color.g / 255.0,
                       color.b / 255.0, color.a / 255.0 * opacity);
}

std::string points_of(const std::vector<Vec2>& points) {
    std::vector<double> numbers;
    for (const Vec2 point : points) {
        numbers.insert(numbers.end(), {point.x, point.y});
    }
    return "PackedVector2Array(" + list_of(numbers) + ")";
}

std::string list_of(const std::vector<double>& numbers) {
    std::string text;
    for (const double number : numbers) {
        text += text.empty() ? "" : ", ";
        text += std::isfinite(number) ? fmt::format("{}", number) : float_of(number);
    }
    return text;
}

std::string list_of(const std::vector<std::string>& literals) {
    return fmt::format("{}", fmt::join(literals, ", "));
}

std::string variant_of(const Value& value) {
    switch (type_of(value)) {
        case VariantType::boolean: return value.truthy() ? "true" : "false";
        case VariantType::integer: return std::to_string(*value.get<std::int64_t>());
        case VariantType::real: return float_of(*value.get<double>());
        case VariantType::string: return string_of(value.text());
        case VariantType::array: {
            std::vector<std::string> items;
            for (const Value& item : value.items()) {
                items.push_back(variant_of(item));
            }
            return "[" + list_of(items) + "]";
        }
        case VariantType::dictionary: {
            std::map<std::string, std::string> members;
            for (const auto& [key, member] : value.members()) {
                members[key] = variant_of(member);
            }
            return braced(members);
        }
        default: return "null";
    }
}

TypedLiteral literal_of(const Property& property) {
    const Value& value = property.value;
    if (property.type == "color") {  // Tiled writes an unset colour as "".
        return {VariantType::color, color_of(parse_argb(value.text()).value_or(Color{}))};
    }
    if (const std::optional<double> number = value.number(); number && property.type == "float") {
        return {VariantType::real, float_of(*number)};
    }
    return {type_of(value), variant_of(value)};
}

std::string dictionary_of(const Properties& properties) {
    std::map<std::string, std::string> members;
    for (const Property& property : properties) {
        members[property.name] = literal_of(property).text;
    }
    return braced(members);
}

void add_field(std::string& text, std::string_view key, std::string_view literal) {
    text.append(key).append(" = ").append(literal) += '\n';
}

std::string sheet_reference(std::size_t sheet) {
    return fmt::format("ExtResource(\"sheet_{}\")", sheet);
}

std::string sheet_declaration(std::size_t sheet, std::string_view file) {
    return fmt::format("[ext_resource type=\"Texture2D\" path={} id=\"sheet_{}\"]\n",
                       string_of(file), sheet);
}

}  // namespace tilereel::godot
