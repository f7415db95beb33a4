#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tilereel/image.hpp"

// One decoder for each kind of sheet. Each throws Error, naming `file`.
namespace tilereel {

[[nodiscard]] Image decode_png(std::string_view bytes, const std::filesystem::path& file);
[[nodiscard]] Image decode_jpeg(std::string_view bytes, const std::filesystem::path& file);
[[nodiscard]] Image decode_bmp(std::string_view bytes, const std::filesystem::path& file);

/// For 8-bit RGBA without interlacing, whose header was checked. Unset if it is faulty.
[[nodiscard]] std::optional<Image> decode_plain_png(std::string_view bytes, Size size);

[[nodiscard]] bool looks_like_image(std::string_view bytes) noexcept;

[[noreturn]] void refuse_image(const std::filesystem::path& file, const std::string& cause);
/// Refuses a declared size that is over the limit, or more than `pixels_per_byte` can account for.
void check_declared_size(Size size, std::string_view bytes, double pixels_per_byte,
                         const std::filesystem::path& file);

}  // namespace tilereel
