#pragma once

#include <filesystem>
#include <string>

namespace tilereel {

/// Spare capacity that read_file leaves after the content, so that the JSON parser need not copy.
inline constexpr std::size_t read_padding = 64;

/// The whole of a regular file, within the size limit. Throws Error.
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

}  // namespace tilereel
