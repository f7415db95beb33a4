#pragma once

#include <filesystem>
#include <string>

#include "tilereel/diagnostics.hpp"
#include "tilereel/value.hpp"

namespace tilereel {

/// Parses UTF-8 JSON, with or without a byte order mark. Keys keep their order, even if they
/// repeat, and numbers keep their text. NaN, Infinity and -Infinity, which Python writes, are
/// accepted; comments and trailing commas are not.
///
/// Throws Error with the line and column of the first fault, or if `text` is over 1 GiB or nested
/// more than 256 deep. `name` is the file name that the error shows; no file is read.
[[nodiscard]] Value parse_json(std::string text, const std::filesystem::path& name = {});

/// How to_json() writes its text.
struct JsonStyle {
    /// Spaces for each level of nesting. With 0, the whole text is one line without spaces.
    /// An array of numbers, strings and other plain values always stays on one line.
    int indent = 2;
    /// By default, a number that was parsed from NaN or Infinity is written as that word, which
    /// most parsers reject. With `strict`, NaN is written as null and Infinity as 1e999. A NaN or
    /// an infinity that was computed is always written in the strict way.
    bool strict = false;
};

/// Writes `value` as UTF-8 JSON. The text ends with a line break unless `style.indent` is 0.
[[nodiscard]] std::string to_json(const Value& value, const JsonStyle& style = {});

/// Converts diagnostics to a JSON array, for to_json(). Each becomes an object with "severity",
/// "code", "file" and "message", and with "pointer", "line", "column" and "hint" if they are set.
[[nodiscard]] Value diagnostics_tree(const Diagnostics& diagnostics);

}  // namespace tilereel
