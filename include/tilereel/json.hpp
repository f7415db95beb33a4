#pragma once

#include <filesystem>
#include <string>

#include "tilereel/diagnostics.hpp"
#include "tilereel/value.hpp"

namespace tilereel {

/// Reads UTF-8 JSON, with or without a byte order mark. Keys keep their order, even if they
/// repeat, and numbers keep their text. Python's NaN, Infinity and -Infinity are accepted.
/// Throws Error with the line and column of a fault; `name` is the file that it reports.
[[nodiscard]] Value parse_json(std::string text, const std::filesystem::path& name = {});

struct JsonStyle {
    /// Spaces a level; 0 writes one line. Arrays of plain values always stay on one line.
    int indent = 2;
    /// Writes only what every JSON parser reads: null for NaN and 1e999 for Infinity. Otherwise
    /// these words are written where a number was read as one, and nowhere else.
    bool strict = false;
};

/// Indented text ends with a line break.
[[nodiscard]] std::string to_json(const Value& value, const JsonStyle& style = {});

/// An array of {"severity", "code", "file", "message"}, with "pointer", "line", "column" and "hint"
/// where they are known.
[[nodiscard]] Value diagnostics_tree(const Diagnostics& diagnostics);

}  // namespace tilereel
