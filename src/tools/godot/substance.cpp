#include "tools/godot/substance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "io/files/fingerprint.hpp"
#include "runtime/model/text.hpp"

namespace tilereel::godot {
namespace {

constexpr std::string_view digits = "0123456789";

/// Takes a string literal off `text`. Returns it with control characters escaped, as
/// string_of() does and Godot does not.
std::string take_string(std::string_view& text) {
    std::string literal = "\"";
    std::size_t at = 1;
    for (; at < text.size() && text[at] != '"'; ++at) {
        if (const unsigned code = static_cast<unsigned char>(text[at]); code < 0x20) {
            literal += fmt::format("\\u{:04x}", code);
        } else {
            literal += text.substr(at, text[at] == '\\' ? 2 : 1);
            at += text[at] == '\\' ? 1 : 0;
        }
    }
    text.remove_prefix(std::min(at + 1, text.size()));
    return literal + '"';
}

/// Takes a number off `text`. Godot keeps most numbers as floats of 32 bits.
std::string take_number(std::string_view& text) {
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789.e+-"));
    text.remove_prefix(number.size());
    const std::optional<double> value = parse_real(number);
    return value && std::abs(*value) < 0x1p24 ? fmt::format("{}", static_cast<float>(*value) + 0.0F)
                                              : std::string(number);
}

/// Takes a field or a section's heading off `text`, and returns it without blanks.
std::string take_statement(std::string_view& text) {
    std::string statement;
    for (int depth = 0; !text.empty() && (text[0] != '\n' || depth > 0);) {
        const char letter = text[0];
        if (letter == '"') {
            statement += take_string(text);
        } else if (letter == '-' || digits.find(letter) != std::string_view::npos) {
            statement += take_number(text);
        } else {
            depth += letter == '(' || letter == '[' || letter == '{' ? 1 : 0;
            depth -= letter == ')' || letter == ']' || letter == '}' ? 1 : 0;
            statement += static_cast<unsigned char>(letter) > ' ' ? text.substr(0, 1) : "";
            text.remove_prefix(1);
        }
    }
    text.remove_prefix(std::min<std::size_t>(1, text.size()));
    return statement;
}

/// Whether only one of Godot and Tilereel writes a field: it has its default, or is bookkeeping.
bool says_nothing(std::string_view key, std::string_view value) {
    const std::string_view name = key.substr(key.rfind('/') + 1);
    if (name == "next_alternative_id" || key.starts_with("metadata/_")) {
        return true;
    }
    if (name == "tile_size" || name == "texture_region_size") {
        return value == "Vector2i(16,16)";
    }
    if (name.starts_with("custom_data_")) {
        constexpr std::array defaults{"0", "false", "\"\"", "[]", "{}", "Color(0,0,0,1)"};
        return std::ranges::count(defaults, value) > 0;
    }
    return value == "0" && (name.starts_with("tile_") || name == "y_sort_origin");
}

}  // namespace

std::string substance_of(std::string_view tile_set) {
    std::set<std::string> facts;
    std::string section;
    while (!tile_set.empty()) {
        const std::string statement = take_statement(tile_set);
        const std::string key = statement.substr(0, statement.find('='));
        if (statement.starts_with("[ext_resource")) {
            // Godot gives the path from the top of the project.
            const std::size_t path_end = statement.rfind("\"id=");
            facts.insert(statement.substr(statement.find_last_of("/\"", path_end - 1) + 1));
        } else if (statement.starts_with('[')) {
            section = statement;
        } else if (key == statement) {
            facts.insert(statement);
        } else if (!says_nothing(key, statement.substr(key.size() + 1))) {
            // The field that creates an alternative tile counts whatever its value is.
            const bool makes_tile = key.find_first_not_of("0123456789:/") == std::string::npos;
            facts.insert(section + (makes_tile ? key : statement));
        }
    }
    facts.erase("");
    std::string all;
    for (const std::string& fact : facts) {
        all.append(fact) += '\n';
    }
    return fingerprint_of(all);
}

}  // namespace tilereel::godot
