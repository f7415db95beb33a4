#pragma once

#include <filesystem>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "tilereel/diagnostics.hpp"

// pugixml reads and writes more than XML allows, and Tiled refuses a whole file for any of it.
namespace tilereel {

/// Whether `name` is an XML name of ASCII letters and without a prefix. Parsers disagree on others.
[[nodiscard]] bool is_ascii_name(std::string_view name);

/// Replaces each NUL, at which pugixml would end the text, with a mark that
/// replace_forbidden_characters() finds.
[[nodiscard]] std::string with_marked_nuls(std::string text);

/// Puts U+FFFD in place of each character that XML cannot hold, and names it in `warnings`. Throws
/// Error instead if `warnings` is null, or if the text is a path, which would then lead elsewhere.
void replace_forbidden_characters(pugi::xml_document& xml, const std::filesystem::path& file,
                                  Diagnostics* warnings);

/// Escapes the characters of JSON text that XML cannot hold. The value stays the same.
[[nodiscard]] std::string json_for_xml(std::string json);

/// Whether `markup` is one element that every XML parser accepts, wherever it is put.
[[nodiscard]] bool is_portable_element(std::string_view markup);

/// pugixml writes a carriage return in an element's text as it is, and a parser reads that as a
/// line feed. This gives the same markup with character references instead.
[[nodiscard]] std::string with_escaped_returns(std::string markup);

}  // namespace tilereel
