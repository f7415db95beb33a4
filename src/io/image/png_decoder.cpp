#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>
#include <new>

#include "io/image/decoders.hpp"
#include "io/image/plain_png.hpp"
#include "io/image/png_format.hpp"
#include "runtime/model/build.hpp"

namespace tilereel {
namespace {

/// Deflate shrinks data to no less than a 1032nd.
constexpr double best_deflate_ratio = 1032;

// libpng reports errors by longjmp, so the functions that call it own nothing with a destructor.
class PngReader {
public:
    explicit PngReader(std::string_view bytes)
        : unread_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            throw std::bad_alloc();
        }
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    [[nodiscard]] const std::string& error() const noexcept { return error_; }
    [[nodiscard]] Size size() const {
        return {png_get_image_width(png_, info_), png_get_image_height(png_, info_)};
    }
    [[nodiscard]] int bits_per_pixel() const {
        return png_get_channels(png_, info_) * png_get_bit_depth(png_, info_);
    }

    bool read_header() {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            return false;
        }
        png_set_read_fn(png_, this, on_read);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        // Text and colour profiles are of no use here, and can swell when unpacked.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
#ifdef PNG_IGNORE_ADLER32
        // Each chunk's own checksum covers the same data.
        png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
        png_read_info(png_, info_);
        return true;
    }

    /// After read_header(), which stops inside the first IDAT chunk.
    [[nodiscard]] std::optional<PlainPng> as_plain() const {
        constexpr std::size_t length_and_name = 8;
        PlainPng plain{
            .size = size(),
            .channels = png_get_channels(png_, info_),
            .chunks = {unread_.data() - length_and_name, unread_.data() + unread_.size()}};
        png_colorp colors = nullptr;
        png_bytep alphas = nullptr;
        int color_count = 0;
        int alpha_count = 0;
        png_get_PLTE(png_, info_, &colors, &color_count);
        const bool has_key = png_get_tRNS(png_, info_, &alphas, &alpha_count, nullptr) != 0;
        const bool has_palette = png_get_color_type(png_, info_) == PNG_COLOR_TYPE_PALETTE;
        if (png_get_bit_depth(png_, info_) != 8 || png_get_interlace_type(png_, info_) != 0 ||
            !(has_palette || (plain.channels >= 3 && !has_key))) {
            return std::nullopt;
        }
        for (int index = 0; has_palette && index < std::ssize(plain.palette); ++index) {
            const png_color color = index < color_count ? colors[index] : png_color{};
            plain.palette[index] = {color.red, color.green, color.blue,
                                    index < alpha_count ? alphas[index] : png_byte{255}};
        }
        return plain;
    }

    bool read_pixels(Image& image) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            return false;
        }
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (Coord y = 0; y < image.size().height; ++y) {
                png_read_row(png_, reinterpret_cast<png_bytep>(image.row(y)), nullptr);
            }
        }
        return true;
    }

private:
    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
        png_longjmp(png, 1);
    }
    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}
    static void on_read(png_structp png, png_bytep into, std::size_t count) {
        std::string_view& unread = static_cast<PngReader*>(png_get_io_ptr(png))->unread_;
        if (count > unread.size()) {
            png_error(png, "the file is cut off");
        }
        std::memcpy(into, unread.data(), count);
        unread.remove_prefix(count);
    }

    std::string_view unread_;
    std::string error_;
    png_structp png_;
    png_infop info_;
};

/// An APNG counts its frames in a chunk that comes before the pixels.
bool has_further_frames(std::string_view bytes) {
    for (std::size_t at = 8;
         at + png_chunk_frame <= bytes.size() && bytes.substr(at + 4, 4) != "IDAT";
         at += png_chunk_frame + std::min<std::size_t>(png_number(bytes, at), bytes.size())) {
        if (bytes.substr(at + 4, 4) == "acTL") {
            return png_number(bytes, at + 8) > 1;
        }
    }
    return false;
}

}  // namespace

DecodedImage decode_png(std::string_view bytes, const std::filesystem::path& file) {
    PngReader reader(bytes);
    if (!reader.read_header()) {
        refuse_image(file, reader.error());
    }
    check_declared_size(reader.size(), bytes, best_deflate_ratio * 8 / reader.bits_per_pixel(),
                        file);
    if constexpr (!is_built_small) {
        const std::optional<PlainPng> plain = reader.as_plain();
        if (std::optional<Image> image = plain ? unpack(*plain) : std::nullopt) {
            return {std::move(*image), has_further_frames(bytes)};
        }
    }
    Image image(reader.size());
    if (!reader.read_pixels(image)) {
        refuse_image(file, reader.error());
    }
    return {std::move(image), has_further_frames(bytes)};
}

}  // namespace tilereel
