#include <fmt/format.h>
#include <webp/encode.h>

#include "io/image/animation_writer.hpp"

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

/// The VP8L chunk of a part of a picture.
std::string lossless_chunk(const Image& image, const Rect& area) {
    WebPConfig config;
    WebPPicture picture;
    if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, 2) == 0 ||
        WebPPictureInit(&picture) == 0) {
        throw std::runtime_error("libwebp is not the version that Tilereel was built with");
    }
    config.exact = 1;
    picture.use_argb = 1;
    picture.width = static_cast<int>(area.width);
    picture.height = static_cast<int>(area.height);
    WebPMemoryWriter memory;
    WebPMemoryWriterInit(&memory);
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &memory;
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> freeing(&picture, WebPPictureFree);
    const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> clearing(
        &memory, WebPMemoryWriterClear);
    const auto* pixels = reinterpret_cast<const std::uint8_t*>(image.row(area.y) + area.x);
    if (WebPPictureImportRGBA(&picture, pixels, static_cast<int>(image.size().width * 4)) == 0 ||
        WebPEncode(&config, &picture) == 0) {
        throw std::bad_alloc();
    }
    constexpr std::size_t riff_header = 12;
    return {memory.mem + riff_header, memory.mem + memory.size};
}

class WebpWriter final : public AnimationWriter {
public:
    WebpWriter(OutputFile& file, Size size, bool opaque) : file_(file) {
        if (std::max(size.width, size.height) > WEBP_MAX_DIMENSION) {
            throw Error("limit", {file.target()},
                        fmt::format("{}x{} is over WebP's limit of {} pixels a side", size.width,
                                    size.height, WEBP_MAX_DIMENSION),
                        "choose a smaller view, or APNG");
        }
        constexpr int animated = 0x02;
        constexpr int with_alpha = 0x10;
        file.write("RIFFsize");
        write("WEBP" +
              riff_chunk("VP8X", little_endian(animated | (opaque ? 0 : with_alpha), 4) +
                                     little_endian(size.width - 1, 3) +
                                     little_endian(size.height - 1, 3)) +
              riff_chunk("ANIM", little_endian(0, 6)));
    }

    void add(const AnimationFrame& frame) override {
        constexpr int replace_pixels = 0x02;
        // A frame can only start on an even pixel.
        const Rect area =
            unite(frame.changed, {frame.changed.x / 2 * 2, frame.changed.y / 2 * 2, 1, 1});
        write(riff_chunk(
            "ANMF", little_endian(area.x / 2, 3) + little_endian(area.y / 2, 3) +
                        little_endian(area.width - 1, 3) + little_endian(area.height - 1, 3) +
                        little_endian(frame.duration_ms, 3) + little_endian(replace_pixels, 1) +
                        lossless_chunk(*frame.picture, area)));
    }

    Diagnostics finish() override {
        file_.overwrite(4, little_endian(written_, 4));
        return {};
    }

private:
    void write(const std::string& bytes) {
        written_ += std::ssize(bytes);
        if (written_ >= 0xFFFFFFF0) {
            throw Error("limit", {file_.target()}, "a WebP file cannot be over 4 GiB");
        }
        file_.write(bytes);
    }

    OutputFile& file_;
    std::int64_t written_ = 0;
};

}  // namespace

std::unique_ptr<AnimationWriter> make_webp_writer(OutputFile& file, Size size, bool opaque) {
    return std::make_unique<WebpWriter>(file, size, opaque);
}

}  // namespace tilereel
