#include <fmt/format.h>

#include "io/base64.hpp"
#include "io/image/decoders.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "tilereel/files.hpp"

namespace tilereel {
namespace {

using Decoder = DecodedImage (*)(std::string_view, const std::filesystem::path&);

Decoder decoder_for(std::string_view bytes) noexcept {
    if (bytes.starts_with("\x89PNG")) {
        return decode_png;
    }
    if (bytes.starts_with("\xFF\xD8\xFF")) {
        return decode_jpeg;
    }
    if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) {
        return decode_gif;
    }
    if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.substr(8, 4) == "WEBP") {
        return decode_webp;
    }
    // Text may hold Aseprite's two magic bytes, but never a zero.
    if (bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5" &&
        bytes.substr(0, 16).find('\0') != std::string_view::npos) {
        return decode_aseprite;
    }
    return bytes.starts_with("BM") ? decode_bmp : nullptr;
}

}  // namespace

bool looks_like_image(std::string_view bytes) noexcept { return decoder_for(bytes) != nullptr; }

bool looks_like_aseprite(std::string_view bytes) noexcept {
    return decoder_for(bytes) == decode_aseprite;
}

void refuse_image(const std::filesystem::path& file, const std::string& cause) {
    throw Error("bad-image", {file}, "the image cannot be decoded: " + cause);
}

void check_declared_size(Size size, std::string_view bytes, double pixels_per_byte,
                         const std::filesystem::path& file) {
    limits::check_pixels(size, {file});
    const Vec2 sides = to_vec(size);
    if (sides.x * sides.y > static_cast<double>(bytes.size()) * pixels_per_byte) {
        refuse_image(file, fmt::format("it declares {}x{} pixels, far more than {} bytes can hold",
                                       size.width, size.height, bytes.size()));
    }
}

void check_plausible_size(Size size, std::string_view bytes, const std::filesystem::path& file) {
    constexpr Coord never_doubted = Coord{1} << 24;
    constexpr double pixels_per_byte = 1 << 14;
    if (size.width * size.height > never_doubted) {
        check_declared_size(size, bytes, pixels_per_byte, file);
    }
}

DecodedImage decode_any_image(std::string_view bytes, const std::filesystem::path& file) {
    if (const Decoder decode = decoder_for(bytes)) {
        return decode(bytes, file);
    }
    refuse_image(file, bytes.starts_with("version https://git-lfs")
                           ? "it is a Git LFS pointer, not the image itself"
                           : "it is not a PNG, JPEG, GIF, WebP, BMP or Aseprite file");
}

DecodedImage decode_embedded(std::string_view url) {
    const std::optional<std::string> bytes = from_base64(url.substr(url.find(',') + 1));
    if (!bytes) {
        refuse_image({}, "its data is not base64");
    }
    return decode_any_image(*bytes, {});
}

Image decode_image(std::string_view bytes, const std::filesystem::path& name) {
    return decode_any_image(bytes, name).image;
}

Image load_image(const std::filesystem::path& file) {
    return decode_image(FileSource().read(file), file);
}

}  // namespace tilereel
