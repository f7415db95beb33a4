#include <cstring>
#include <memory>
#include <optional>

#include "io/image/decoders.hpp"
#include "io/little_endian.hpp"

#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#ifndef __clang_analyzer__  // The analyser is for our code; it would follow calls into stb's.
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

namespace tilereel {
namespace {

/// The input of stb's decoder. It records a read past the end, where stb would go on with zeros.
struct Input {
    std::string_view unread;
    bool ran_out = false;

    static int read(void* user, char* into, int wanted) {
        auto& input = *static_cast<Input*>(user);
        const std::size_t count = input.unread.copy(into, wanted);
        input.unread.remove_prefix(count);
        input.ran_out |= count == 0;
        return static_cast<int>(count);
    }
    static void skip(void* user, int count) {
        std::string_view& unread = static_cast<Input*>(user)->unread;
        unread.remove_prefix(std::min<std::size_t>(count, unread.size()));
    }
    static int at_end(void* user) { return static_cast<Input*>(user)->unread.empty() ? 1 : 0; }
};

/// stb takes a mask for alpha only from headers of 108 bytes or more. The shorter ones with masks
/// are the start of that header, so this pads them to it. It returns nothing for any other file.
std::optional<std::string> with_long_header(std::string_view bytes) {
    constexpr std::size_t offset_at = 10, header_at = 14, compression_at = 30, long_header = 108;
    constexpr std::uint32_t three_masks = 3, four_masks = 6;
    if (bytes.size() < header_at + 56) {
        return std::nullopt;
    }
    const std::uint32_t compression = little_endian(bytes.data() + compression_at, 4);
    std::uint32_t header = little_endian(bytes.data() + header_at, 4);
    header = header == 40 && compression == four_masks ? 56 : header;
    if (header != 52 && header != 56) {
        return std::nullopt;
    }
    std::string padded(bytes);
    padded.insert(header_at + header, long_header - header, '\0');
    const std::uint32_t offset = little_endian(bytes.data() + offset_at, 4);
    padded.replace(offset_at, 4, to_little_endian(offset + long_header - header, 4));
    padded.replace(header_at, 4, to_little_endian(long_header, 4));
    padded.replace(compression_at, 4,
                   to_little_endian(compression == four_masks ? three_masks : compression, 4));
    return padded;
}

}  // namespace

DecodedImage decode_bmp(std::string_view bytes, const std::filesystem::path& file) {
    const std::optional<std::string> padded = with_long_header(bytes);
    bytes = padded ? std::string_view(*padded) : bytes;
    const stbi_io_callbacks callbacks{Input::read, Input::skip, Input::at_end};
    int width = 0;
    int height = 0;
    Input header{bytes};
    if (stbi_info_from_callbacks(&callbacks, &header, &width, &height, nullptr) == 0) {
        refuse_image(file, "its BMP header is damaged, or it is run-length encoded");
    }
    check_declared_size({width, std::abs(Coord{height})}, bytes, 8, file);
    Input input{bytes};
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_callbacks(&callbacks, &input, &width, &height, nullptr, 4), stbi_image_free);
    if (!pixels || input.ran_out || width == 0 || height == 0) {
        refuse_image(file, pixels ? "the file is cut off" : stbi_failure_reason());
    }
    Image image({width, height});
    std::memcpy(static_cast<void*>(image.row(0)), pixels.get(), sizeof(Color) * width * height);
    return {std::move(image)};
}

}  // namespace tilereel
