#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace tilereel {

/// One key or value of a parsed document, in 8 bytes. The tokens of an array's or an object's
/// contents follow its own token, and each key comes before its value.
struct JsonToken {
    enum Kind : std::uint8_t { null, boolean, small_integer, number, string, array, object };

    std::uint64_t kind : 3;
    /// For a number or a string, its offset in the text. For a boolean or a small integer, its
    /// value. For an array or an object, the index of the first token after its contents.
    std::uint64_t place : 30;
    /// The bytes of a number or a string; the items of an array; the members of an object.
    std::uint64_t size : 31;
};

/// Parses `text` into tokens, which point into it. A byte order mark is removed from `text`, and
/// its strings are decoded in place. Throws Error with the line, column and cause of the first
/// fault.
[[nodiscard]] std::vector<JsonToken> read_json_tokens(std::string& text,
                                                      const std::filesystem::path& file);

}  // namespace tilereel
