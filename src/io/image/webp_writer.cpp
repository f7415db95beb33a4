#include "io/image/webp_writer.hpp"

#include <fmt/format.h>
#include <webp/encode.h>

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstring>
#include <deque>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "io/background.hpp"
#include "io/image/animation_writer.hpp"
#include "io/image/png_writer.hpp"
#include "io/image/webp_indexed.hpp"
#include "io/little_endian.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pictures.hpp"

// The container is written here, since libwebpmux holds every frame until the end.
namespace tilereel {
namespace {

std::string riff_chunk(std::string_view type, const std::string& body) {
    return std::string(type) + to_little_endian(std::ssize(body), 4) + body +
           std::string(body.size() % 2, '\0');
}

/// libwebp's two measures of effort.
struct WebpEffort {
    int method = 0;
    float quality = 0;
};
constexpr WebpEffort still_effort{4, 80};
constexpr WebpEffort frame_effort{1, 80};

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

/// The VP8L chunk of a picture.
std::string lossless_chunk(const Image& image, bool is_still) {
    const RowSource rows = rows_of(image, rect_at({}, image.size()));
    // libwebp's output is smaller, and its time matters little for a still or a small frame.
    constexpr Coord most_quick_pixels = 1 << 14;
    if (!is_still && image.size().width * image.size().height > most_quick_pixels) {
        PngColors colors(true);
        add_colors(colors, image.size(), rows);
        if (colors.indexed()) {
            colors.sort_palette();
            return riff_chunk("VP8L", indexed_webp_stream(image, colors));
        }
    }
    constexpr std::size_t riff_header = 12;
    return lossless_file(image.size(), rows, is_still ? still_effort : frame_effort)
        .erase(0, riff_header);
}

/// A frame can only start on an even pixel.
Rect frame_area(const Rect& changed) {
    return unite(changed, {changed.x / 2 * 2, changed.y / 2 * 2, 1, 1});
}

/// The pixels of `area` that changed, on a clear ground. Unset if one of them is not opaque, since
/// laying it over the old one would mix the two.
std::optional<Image> overlay_of(const Image& before, const Image& after, const Rect& area) {
    constexpr auto solid = std::bit_cast<std::uint32_t>(Color{.a = 255});
    std::vector<Color> overlay(static_cast<std::size_t>(area.width * area.height));
    std::uint32_t common = solid;
    // Blocks of one length, with no branch, are what compilers turn into vectors.
    constexpr Coord block = 128;
    std::array<std::uint32_t, block> old{};
    std::array<std::uint32_t, block> now{};
    std::array<std::uint32_t, block> changed{};
    for (Coord y = 0; y < area.height && common == solid; ++y) {
        for (Coord x = 0; x < area.width; x += block) {
            const std::size_t bytes = sizeof(Color) * std::min(block, area.width - x);
            std::memcpy(old.data(), before.row(area.y + y) + area.x + x, bytes);
            std::memcpy(now.data(), after.row(area.y + y) + area.x + x, bytes);
            for (std::size_t n = 0; n < now.size(); ++n) {
                const std::uint32_t same = now[n] == old[n] ? ~0U : 0U;
                common &= now[n] | same;
                changed[n] = now[n] & ~same;
            }
            std::memcpy(static_cast<void*>(&overlay[y * area.width + x]), changed.data(), bytes);
        }
    }
    return common == solid ? std::optional(Image::from_pixels(area.size(), std::move(overlay)))
                           : std::nullopt;
}

/// A single frame is written as a still picture.
class WebpWriter final : public AnimationWriter {
public:
    WebpWriter(OutputFile& file, Size size) : file_(file), size_(size) {
        check_webp_size(size, file);
        file.write("RIFFsize");
        write("WEBP");
    }

    void add(const AnimationFrame& frame) override {
        const Rect area = frame_area(frame.changed);
        const bool is_still = !is_animation_ && pending_.empty() && frame.next == nullptr;
        const bool is_blended = overlay_.has_value();
        std::optional<Image> part = std::exchange(overlay_, std::nullopt);
        if (!part) {
            copy_enlarged(*frame.picture, area, part.emplace(area.size()), {});
        }
        // The encoder takes about 20 bytes a pixel, so large frames take turns.
        constexpr Coord most_pixels_at_once = 1 << 23;
        const Coord at_once = std::min<Coord>(most_pixels_at_once / (size_.width * size_.height),
                                              2 * Coord{std::thread::hardware_concurrency()});
        constexpr std::size_t most_pending = 64;
        while (encodings_at_work() >= std::max<Coord>(1, at_once) ||
               pending_.size() >= most_pending) {
            write_oldest();
        }
        pending_.push_back({area, frame.duration_ms, is_blended,
                            chunk_of(std::move(*part), is_still, at_once > 1)});
        if (frame.next != nullptr) {
            overlay_ = overlay_of(*frame.picture, *frame.next, frame_area(frame.next_changed));
        }
    }

    Diagnostics finish() override {
        if (!is_animation_ && pending_.size() == 1) {
            write(pending_.front().chunk.get());
            pending_.clear();
        }
        while (!pending_.empty()) {
            write_oldest();
        }
        file_.overwrite(4, to_little_endian(written_, 4));
        return {};
    }

private:
    /// A frame that is being encoded.
    struct Pending {
        Rect area;
        std::int64_t duration_ms;
        bool is_blended;
        std::shared_future<std::string> chunk;
    };
    struct Encoded {
        std::shared_ptr<const Image> image;
        std::shared_future<std::string> chunk;
    };

    /// A finished frame does not count, so a slow one before it holds up no other core.
    [[nodiscard]] Coord encodings_at_work() const {
        return std::ranges::count_if(pending_, [](const Pending& frame) {
            return frame.chunk.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
        });
    }

    /// Where loops of several lengths play, many frames change the same pixels in the same way.
    std::shared_future<std::string> chunk_of(Image part, bool is_still, bool worth_a_thread) {
        const Coord pixels = part.size().width * part.size().height;
        for (const Encoded& known : encoded_) {
            if (known.image->size() == part.size() &&
                std::memcmp(known.image->row(0), part.row(0), sizeof(Color) * pixels) == 0) {
                return known.chunk;
            }
        }
        const auto image = std::make_shared<const Image>(std::move(part));
        // The future keeps this function, which therefore lets go of the pixels itself.
        const auto encode = [held = image, is_still]() mutable {
            return lossless_chunk(*std::exchange(held, nullptr), is_still);
        };
        std::shared_future<std::string> chunk = in_background(encode, worth_a_thread);
        constexpr std::size_t most_kept = 64;
        if (pixels <= room_for_encoded_ && encoded_.size() < most_kept) {
            room_for_encoded_ -= pixels;
            encoded_.push_back({image, chunk});
        }
        return chunk;
    }

    void write_oldest() {
        if (!std::exchange(is_animation_, true)) {
            constexpr int animated_with_alpha = 0x12;
            write(riff_chunk("VP8X", to_little_endian(animated_with_alpha, 4) +
                                         to_little_endian(size_.width - 1, 3) +
                                         to_little_endian(size_.height - 1, 3)) +
                  riff_chunk("ANIM", to_little_endian(0, 6)));
        }
        constexpr int replace_pixels = 0x02;
        auto& [area, duration_ms, is_blended, chunk] = pending_.front();
        write(riff_chunk(
            "ANMF", to_little_endian(area.x / 2, 3) + to_little_endian(area.y / 2, 3) +
                        to_little_endian(area.width - 1, 3) + to_little_endian(area.height - 1, 3) +
                        to_little_endian(duration_ms, 3) +
                        to_little_endian(is_blended ? 0 : replace_pixels, 1) + chunk.get()));
        pending_.pop_front();
    }

    void write(const std::string& bytes) {
        written_ += std::ssize(bytes);
        if (written_ >= 0xFFFFFFF0) {
            throw Error("limit", {file_.target()}, "a WebP file cannot be over 4 GiB");
        }
        file_.write(bytes);
    }

    OutputFile& file_;
    Size size_;
    std::int64_t written_ = 0;
    std::optional<Image> overlay_;  // What the next frame lays over the last one.
    std::deque<Pending> pending_;
    std::vector<Encoded> encoded_;
    Coord room_for_encoded_ = 1 << 23;  // In pixels.
    bool is_animation_ = false;         // Whether the file has been given a second frame.
};

}  // namespace

void write_webp(OutputFile& file, Size size, const RowSource& rows) {
    check_webp_size(size, file);
    file.write(lossless_file(size, rows, still_effort));
}

std::unique_ptr<AnimationWriter> make_webp_writer(OutputFile& file, Size size, bool /*opaque*/) {
    return std::make_unique<WebpWriter>(file, size);
}

}  // namespace tilereel
