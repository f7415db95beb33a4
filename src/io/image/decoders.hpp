#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tilereel/tileset.hpp"

// One decoder for each kind of sheet. Each throws Error, naming `file`. A web page links its own in
// place of all but the first, so each of those needs a file to itself: see js/codecs.
namespace tilereel {

struct DecodedImage {
    Image image;
    bool animated = false;  ///< The file has further frames, which were left out.
    std::shared_ptr<const SheetTimeline> timeline{};  ///< Set for an Aseprite file.
};

[[nodiscard]] DecodedImage decode_png(std::string_view bytes, const std::filesystem::path& file);
[[nodiscard]] DecodedImage decode_jpeg(std::string_view bytes, const std::filesystem::path& file);
[[nodiscard]] DecodedImage decode_bmp(std::string_view bytes, const std::filesystem::path& file);
[[nodiscard]] DecodedImage decode_gif(std::string_view bytes, const std::filesystem::path& file);
[[nodiscard]] DecodedImage decode_webp(std::string_view bytes, const std::filesystem::path& file);
[[nodiscard]] DecodedImage decode_aseprite(std::string_view bytes,
                                           const std::filesystem::path& file);
/// With the decoder that the first bytes call for.
[[nodiscard]] DecodedImage decode_any_image(std::string_view bytes,
                                            const std::filesystem::path& file);
/// The picture in a Sheet::embedded.
[[nodiscard]] DecodedImage decode_embedded(std::string_view url);

[[nodiscard]] bool looks_like_image(std::string_view bytes) noexcept;
[[nodiscard]] bool looks_like_aseprite(std::string_view bytes) noexcept;

[[noreturn]] void refuse_image(const std::filesystem::path& file, const std::string& cause);
/// Refuses a declared size that is over the limit, or more than `pixels_per_byte` can account for.
void check_declared_size(Size size, std::string_view bytes, double pixels_per_byte,
                         const std::filesystem::path& file);
/// The same for a format that can hold any plain area in a few bytes: only a huge one is doubted.
void check_plausible_size(Size size, std::string_view bytes, const std::filesystem::path& file);

}  // namespace tilereel
