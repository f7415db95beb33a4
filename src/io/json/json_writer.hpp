#pragma once

#include <functional>
#include <string>

#include "io/json/json_parser.hpp"

namespace tilereel {

struct JsonStyle {
    /// Spaces a level; 0 writes one line. Arrays of plain values always stay on one line.
    int indent = 2;
    /// May append a member's value to the text itself, and then returns true.
    std::function<bool(KeyPath, const Value&, std::string&)> write_member{};
};

/// Indented text ends with a line break.
[[nodiscard]] std::string to_json(const Value& value, const JsonStyle& style = {});

/// An integer if `number` is whole, so that 16.0 is written as 16.
[[nodiscard]] Value plain_number(double number);

/// Adds the members of `extra` that `object` does not have yet.
void append_members(Value& object, const Value& extra);

}  // namespace tilereel
