#pragma once

#include <filesystem>
#include <string_view>

#include "tilereel/diagnostics.hpp"

namespace tilereel {

/// `text` less a UTF-8 byte order mark. Throws if it is UTF-16 or UTF-32.
[[nodiscard]] std::string_view utf8_content(std::string_view text,
                                            const std::filesystem::path& file);

/// Line and column of a byte of `text`.
[[nodiscard]] Location locate_offset(std::string_view text, std::size_t offset,
                                     const std::filesystem::path& file);

}  // namespace tilereel
