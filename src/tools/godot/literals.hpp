#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/cells.hpp"
#include "tilereel/image.hpp"

// Values as Godot's text scenes and resources spell them.
namespace tilereel::godot {

/// A string literal. Whatever `text` holds stays text. Godot has no NUL, so that becomes U+FFFD.
[[nodiscard]] std::string string_of(std::string_view text);
/// A literal that Godot reads as a float, even if `number` is whole.
[[nodiscard]] std::string float_of(double number);
[[nodiscard]] std::string vector_of(Vec2 vector);
[[nodiscard]] std::string vector_of(Point point);
[[nodiscard]] std::string color_of(Color color, double opacity = 1);
[[nodiscard]] std::string points_of(const std::vector<Vec2>& points);
/// Numbers with commas between them, for the inside of a packed array.
[[nodiscard]] std::string list_of(const std::vector<double>& numbers);
[[nodiscard]] std::string list_of(const std::vector<std::string>& literals);
[[nodiscard]] std::string variant_of(const Value& value);

/// The values of Godot's Variant.Type that a property can have.
enum class VariantType : std::uint8_t {
    any = 0,
    boolean = 1,
    integer = 2,
    real = 3,
    string = 4,
    color = 20,
    dictionary = 27,
    array = 28,
};

struct TypedLiteral {
    VariantType type = VariantType::any;
    std::string text{};
};

[[nodiscard]] TypedLiteral literal_of(const Property& property);
/// A Dictionary by name. Of two properties with one name, the last counts.
[[nodiscard]] std::string dictionary_of(const Properties& properties);

/// Appends the line "KEY = LITERAL".
void add_field(std::string& text, std::string_view key, std::string_view literal);

/// The literal by which a file refers to a sheet, and the line that declares it.
[[nodiscard]] std::string sheet_reference(std::size_t sheet);
[[nodiscard]] std::string sheet_declaration(std::size_t sheet, std::string_view file);

}  // namespace tilereel::godot
