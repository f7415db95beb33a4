#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>

// jpeglib.h needs <cstdio> first.
#include <jerror.h>
#include <jpeglib.h>

#include "io/image/decoders.hpp"

namespace tilereel {
namespace {

/// Each 8 x 8 block takes at least one bit.
constexpr double most_pixels_per_byte = 512;
/// Each scan of a progressive file passes over the whole picture. Real ones have about ten.
constexpr int most_scans = 100;

/// libjpeg has no option to turn CMYK into RGB. Files store each ink inverted, so 255 is none.
Color from_inks(Color inks) noexcept {
    const auto level = [&](int ink) { return static_cast<std::uint8_t>(ink * inks.a / 255); };
    return {level(inks.r), level(inks.g), level(inks.b), 255};
}

// libjpeg reports errors by longjmp, so the functions that call it own nothing with a destructor.
class JpegReader {
public:
    JpegReader() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
        progress_.progress_monitor = on_progress;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    [[nodiscard]] std::string error() const { return error_.data(); }
    [[nodiscard]] Size size() const { return {jpeg_.image_width, jpeg_.image_height}; }

    bool read_header(std::string_view bytes) {
        if (setjmp(escape_) != 0) {
            return false;
        }
        jpeg_create_decompress(&jpeg_);
        jpeg_.progress = &progress_;
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()),
                     static_cast<unsigned long>(bytes.size()));
        jpeg_read_header(&jpeg_, TRUE);
        return true;
    }

    bool read_pixels(Image& image) {
        if (setjmp(escape_) != 0) {
            return false;
        }
        const bool has_inks = jpeg_.out_color_space == JCS_CMYK;
        jpeg_.out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
        may_lack_end_ = jpeg_has_multiple_scans(&jpeg_) == FALSE && jpeg_.arith_code == FALSE;
        jpeg_start_decompress(&jpeg_);
        while (jpeg_.output_scanline < jpeg_.output_height) {
            Color* const pixels = image.row(jpeg_.output_scanline);
            auto* row = reinterpret_cast<JSAMPROW>(pixels);
            jpeg_read_scanlines(&jpeg_, &row, 1);
            std::transform(pixels, pixels + (has_inks ? jpeg_.output_width : 0), pixels, from_inks);
        }
        return true;
    }

private:
    static void on_error(j_common_ptr jpeg) {
        auto* self = static_cast<JpegReader*>(jpeg->client_data);
        jpeg->err->format_message(jpeg, self->error_.data());
        std::longjmp(self->escape_, 1);
    }
    /// libjpeg would fill in missing data with grey.
    static void on_message(j_common_ptr jpeg, int /*level*/) {
        const bool needs_end = !static_cast<JpegReader*>(jpeg->client_data)->may_lack_end_;
        if ((jpeg->err->msg_code == JWRN_JPEG_EOF && needs_end) ||
            jpeg->err->msg_code == JWRN_HIT_MARKER) {
            on_error(jpeg);
        }
    }
    static void on_progress(j_common_ptr jpeg) {
        if (static_cast<JpegReader*>(jpeg->client_data)->jpeg_.input_scan_number > most_scans) {
            jpeg->err->msg_code = JERR_NOTIMPL;
            on_error(jpeg);
        }
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    bool may_lack_end_ = false;  // Whether missing pixels would be noticed without the end marker.
    std::jmp_buf escape_{};
    std::array<char, JMSG_LENGTH_MAX> error_{};
};

}  // namespace

DecodedImage decode_jpeg(std::string_view bytes, const std::filesystem::path& file) {
    JpegReader reader;
    if (!reader.read_header(bytes)) {
        refuse_image(file, reader.error());
    }
    check_declared_size(reader.size(), bytes, most_pixels_per_byte, file);
    Image image(reader.size());
    if (!reader.read_pixels(image)) {
        refuse_image(file, reader.error());
    }
    return {std::move(image)};
}

}  // namespace tilereel
