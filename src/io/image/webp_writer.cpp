#include "io/image/webp_writer.hpp"

#include <fmt/format.h>
#include <webp/encode.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "io/image/animation_writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pictures.hpp"

// The container is written here, since libwebpmux holds every frame until the end.
namespace tilereel {
namespace {

std::string little_endian(std::int64_t number, int bytes) {
    std::string text;
    for (int index = 0; index < bytes; ++index) {
        text += static_cast<char>((number >> (8 * index)) & 0xFF);
    }
    return text;
}

/// Every body here has an even length, so none needs padding.
std::string riff_chunk(std::string_view type, const std::string& body) {
    return std::string(type) + little_endian(std::ssize(body), 4) + body;
}

/// libwebp's two measures of effort.
struct WebpEffort {
    int method = 0;
    float quality = 0;
};
constexpr WebpEffort first_frame_effort{4, 80};
constexpr WebpEffort later_frame_effort{1, 80};

void check_webp_size(Size size, const OutputFile& file) {
    if (std::max(size.width, size.height) > WEBP_MAX_DIMENSION) {
        throw Error("limit", {file.target()},
                    fmt::format("{}x{} is over WebP's limit of {} pixels a side", size.width,
                                size.height, WEBP_MAX_DIMENSION),
                    "choose a smaller view, or PNG or APNG");
    }
}

/// A whole still WebP file. The colour of a clear pixel is not kept.
std::string lossless_file(Size size, const RowSource& rows, WebpEffort effort) {
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) {
        throw std::runtime_error("libwebp is not the version that Tilereel was built with");
    }
    config.lossless = 1;
    config.method = effort.method;
    config.quality = effort.quality;
    picture.use_argb = 1;
    picture.width = static_cast<int>(size.width);
    picture.height = static_cast<int>(size.height);
    WebPMemoryWriter memory;
    WebPMemoryWriterInit(&memory);
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &memory;
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> freeing(&picture, WebPPictureFree);
    const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> clearing(
        &memory, WebPMemoryWriterClear);
    if (WebPPictureAlloc(&picture) == 0) {
        throw std::bad_alloc();
    }
    constexpr Coord strip_rows = 256;
    for (Coord top = 0; top < size.height; top += strip_rows) {
        const ImageView strip = rows(top, std::min(strip_rows, size.height - top));
        for (Coord y = 0; y < strip.size.height; ++y) {
            const auto* row = static_cast<const Color*>(strip.crop({0, y, 1, 1}).pixels);
            std::transform(row, row + size.width, picture.argb + (top + y) * picture.argb_stride,
                           [](Color pixel) {
                               return std::uint32_t{pixel.a} << 24U |
                                      std::uint32_t{pixel.r} << 16U | std::uint32_t{pixel.g} << 8U |
                                      pixel.b;
                           });
        }
    }
    if (WebPEncode(&config, &picture) == 0) {
        throw std::bad_alloc();
    }
    return {memory.mem, memory.mem + memory.size};
}

/// The VP8L chunk of a part of a picture.
std::string lossless_chunk(const Image& image, const Rect& area, WebpEffort effort) {
    constexpr std::size_t riff_header = 12;
    std::string bytes = lossless_file(area.size(), rows_of(image, area), effort);
    bytes.erase(0, riff_header);
    return bytes;
}

/// The pixels of `area` that changed, on a clear ground. Unset if one of them is not opaque, since
/// laying it over the old one would mix the two.
std::optional<Image> overlay_of(const Image& before, const Image& after, const Rect& area) {
    Image overlay(area.size());
    for (Coord y = 0; y < area.height; ++y) {
        const Color* old_row = before.row(area.y + y) + area.x;
        const Color* new_row = after.row(area.y + y) + area.x;
        for (Coord x = 0; x < area.width; ++x) {
            if (new_row[x] != old_row[x]) {
                if (new_row[x].a < 255) {
                    return std::nullopt;
                }
                overlay.row(y)[x] = new_row[x];
            }
        }
    }
    return overlay;
}

/// A single frame is written as a still picture.
class WebpWriter final : public AnimationWriter {
public:
    WebpWriter(OutputFile& file, Size size) : file_(file) {
        check_webp_size(size, file);
        file.write("RIFFsize");
        write("WEBP");
    }

    void add(const AnimationFrame& frame) override {
        const Image& picture = *frame.picture;
        if (shown_.size().empty()) {
            first_chunk_ = lossless_chunk(picture, frame.changed, first_frame_effort);
            first_duration_ms_ = frame.duration_ms;
            shown_ = picture;
            return;
        }
        if (!first_chunk_.empty()) {
            begin_animation();
        }
        // A frame can only start on an even pixel.
        const Rect area =
            unite(frame.changed, {frame.changed.x / 2 * 2, frame.changed.y / 2 * 2, 1, 1});
        const std::optional<Image> overlay = overlay_of(shown_, picture, area);
        write_frame(area, frame.duration_ms, overlay.has_value(),
                    overlay ? lossless_chunk(*overlay, rect_at({}, area.size()), later_frame_effort)
                            : lossless_chunk(picture, area, later_frame_effort));
        copy_enlarged(picture, area, shown_, corner(area));
    }

    Diagnostics finish() override {
        write(first_chunk_);
        file_.overwrite(4, little_endian(written_, 4));
        return {};
    }

private:
    void begin_animation() {
        constexpr int animated_with_alpha = 0x12;
        const Size size = shown_.size();
        write(riff_chunk("VP8X", little_endian(animated_with_alpha, 4) +
                                     little_endian(size.width - 1, 3) +
                                     little_endian(size.height - 1, 3)) +
              riff_chunk("ANIM", little_endian(0, 6)));
        write_frame(rect_at({}, size), first_duration_ms_, false, std::exchange(first_chunk_, {}));
    }

    void write_frame(const Rect& area, std::int64_t duration_ms, bool blended,
                     const std::string& chunk) {
        constexpr int replace_pixels = 0x02;
        write(riff_chunk("ANMF", little_endian(area.x / 2, 3) + little_endian(area.y / 2, 3) +
                                     little_endian(area.width - 1, 3) +
                                     little_endian(area.height - 1, 3) +
                                     little_endian(duration_ms, 3) +
                                     little_endian(blended ? 0 : replace_pixels, 1) + chunk));
    }

    void write(const std::string& bytes) {
        written_ += std::ssize(bytes);
        if (written_ >= 0xFFFFFFF0) {
            throw Error("limit", {file_.target()}, "a WebP file cannot be over 4 GiB");
        }
        file_.write(bytes);
    }

    OutputFile& file_;
    std::int64_t written_ = 0;
    Image shown_;
    std::string first_chunk_;  // Held until it is known whether another frame follows.
    std::int64_t first_duration_ms_ = 0;
};

}  // namespace

void write_webp(OutputFile& file, Size size, const RowSource& rows) {
    check_webp_size(size, file);
    file.write(lossless_file(size, rows, first_frame_effort));
}

std::unique_ptr<AnimationWriter> make_webp_writer(OutputFile& file, Size size, bool /*opaque*/) {
    return std::make_unique<WebpWriter>(file, size);
}

}  // namespace tilereel
