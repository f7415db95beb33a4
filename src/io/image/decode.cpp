#include <fmt/format.h>

#include "io/files/files.hpp"
#include "io/image/decoders.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

using Decoder = Image (*)(std::string_view, const std::filesystem::path&);

Decoder decoder_for(std::string_view bytes) noexcept {
    if (bytes.starts_with("\x89PNG")) {
        return decode_png;
    }
    if (bytes.starts_with("\xFF\xD8\xFF")) {
        return decode_jpeg;
    }
    return bytes.starts_with("BM") ? decode_bmp : nullptr;
}

}  // namespace

bool looks_like_image(std::string_view bytes) noexcept { return decoder_for(bytes) != nullptr; }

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

Image decode_image(std::string_view bytes, const std::filesystem::path& name) {
    if (const Decoder decode = decoder_for(bytes)) {
        return decode(bytes, name);
    }
    refuse_image(name, bytes.starts_with("version https://git-lfs")
                           ? "it is a Git LFS pointer, not the image itself"
                           : "it is not a PNG, JPEG or BMP file");
}

Image load_image(const std::filesystem::path& file) { return decode_image(read_file(file), file); }

}  // namespace tilereel
