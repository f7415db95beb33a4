#include "common_png.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

#include "io/image/decoders.hpp"

namespace tilereel::js {
namespace {

enum class PngType : std::uint8_t { gray = 0, rgb = 2, palette = 3, gray_alpha = 4, rgba = 6 };

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes) {
        number = number << 8U | static_cast<std::uint8_t>(byte);
    }
    return number;
}

struct PngChunk {
    std::string_view name;  ///< Empty if the chunk is cut off or damaged.
    std::string_view data;
};

PngChunk take_chunk(std::string_view& rest) {
    constexpr std::size_t frame = 12;  // A chunk's length, name and checksum.
    const std::size_t length = big_endian(rest.substr(0, 4));
    if (rest.size() < frame || length > rest.size() - frame) {
        return {};
    }
    const std::string_view checked = rest.substr(4, 4 + length);
    if (crc32(0, reinterpret_cast<const Bytef*>(checked.data()),
              static_cast<uInt>(checked.size())) != big_endian(rest.substr(8 + length, 4))) {
        return {};
    }
    rest.remove_prefix(frame + length);
    return {checked.substr(0, 4), checked.substr(4)};
}

/// What the chunks before the pixels say.
struct PngHeader {
    Size size;
    unsigned depth = 0;
    PngType type{};
    unsigned channels = 0;
    std::array<Color, 256> colors{};  ///< What each index, or each level of gray, stands for.
    std::size_t color_count = 0;
    bool has_transparency = false;
    std::optional<Color> clear_color;  ///< Of an RGB image.

    // Each is false for what is left to libpng.

    bool read_ihdr(std::string_view data) {
        if (data.size() != 13 || big_endian(data.substr(10)) != 0) {
            return false;
        }
        size = {big_endian(data.substr(0, 4)), big_endian(data.substr(4, 4))};
        depth = static_cast<std::uint8_t>(data[8]);
        type = static_cast<PngType>(data[9]);
        constexpr std::array<std::uint8_t, 8> channels_by_type{1, 0, 3, 1, 2, 0, 4, 0};
        channels = channels_by_type[std::min<std::size_t>(static_cast<std::size_t>(type), 7)];
        const bool is_packed = channels == 1 && (depth == 1 || depth == 2 || depth == 4);
        if (channels == 0 || (depth != 8 && !is_packed)) {
            return false;
        }
        for (unsigned index = 0, top = (1U << depth) - 1; index <= top; ++index) {
            const auto level =
                static_cast<std::uint8_t>(type == PngType::palette ? 0 : index * 255 / top);
            colors[index] = {level, level, level, 255};
        }
        return !size.empty() && std::max(size.width, size.height) < Coord{1} << 31;
    }

    bool read_plte(std::string_view data) {
        if (type != PngType::palette || color_count > 0 || data.empty() || data.size() % 3 != 0 ||
            data.size() > 3U << depth) {
            return false;
        }
        for (; color_count < data.size() / 3; ++color_count) {
            std::memcpy(static_cast<void*>(&colors[color_count]), &data[3 * color_count], 3);
        }
        return true;
    }

    bool read_trns(std::string_view data) {
        const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(data[at]); };
        if (has_transparency) {
            return false;
        }
        if (type == PngType::palette && !data.empty() && data.size() <= color_count) {
            for (std::size_t index = 0; index < data.size(); ++index) {
                colors[index].a = byte(index);
            }
        } else if (type == PngType::gray && data.size() == 2 && big_endian(data) >> depth == 0) {
            colors[byte(1)].a = 0;
        } else if (type == PngType::rgb && data.size() == 6 && (byte(0) | byte(2) | byte(4)) == 0) {
            clear_color = {byte(1), byte(3), byte(5), 255};
        } else {
            return false;
        }
        has_transparency = true;
        return true;
    }

    bool read(const PngChunk& chunk) {
        if (chunk.name == "PLTE") {
            return read_plte(chunk.data);
        }
        if (chunk.name == "tRNS") {
            return read_trns(chunk.data);
        }
        const auto is_letter = [](char each) { return (each | 32) >= 'a' && (each | 32) <= 'z'; };
        // A small first letter marks a chunk that may be passed over.
        return !chunk.name.empty() && chunk.name[0] >= 'a' && chunk.name[2] < 'a' &&
               std::ranges::all_of(chunk.name, is_letter) && chunk.name != "acTL";
    }
};

/// The bytes of one pixel lie in the first lanes. The others hold rubbish, which the next pixel
/// overwrites. So a row needs this much room after its end.
constexpr std::size_t lane_count = 8;
using LaneBytes = std::uint8_t __attribute__((vector_size(lane_count)));
using Lanes = std::int16_t __attribute__((vector_size(2 * lane_count)));

Lanes lanes_at(const std::uint8_t* bytes) {
    LaneBytes narrow;
    std::memcpy(&narrow, bytes, sizeof narrow);
    return __builtin_convertvector(narrow, Lanes);
}

Lanes paeth(Lanes left, Lanes up, Lanes up_left) {
    const auto distance = [](Lanes way) { return way < 0 ? -way : way; };
    const Lanes to_left = distance(up - up_left);
    const Lanes to_up = distance(left - up_left);
    const Lanes to_up_left = distance(up - up_left + left - up_left);
    return ((to_left <= to_up) & (to_left <= to_up_left)) != 0 ? left
           : to_up <= to_up_left                               ? up
                                                               : up_left;
}

/// Undoes the filter that the first byte of `line` names. `step` is the bytes of a pixel.
bool unfilter(const std::uint8_t* line, const std::uint8_t* above, std::uint8_t* row,
              std::size_t count, std::size_t step) {
    const auto add = [&](std::size_t stride, const auto& predict) {
        Lanes left{};
        Lanes up_left{};
        for (std::size_t at = 0; at < count; at += stride) {
            const Lanes up = lanes_at(above + at);
            left = (lanes_at(line + 1 + at) + predict(left, up, up_left)) & 255;
            up_left = up;
            const auto narrow = __builtin_convertvector(left, LaneBytes);
            std::memcpy(row + at, &narrow, sizeof narrow);
        }
    };
    switch (line[0]) {
        case 0: std::memcpy(row, line + 1, count); break;
        case 1: add(step, [](Lanes left, Lanes, Lanes) { return left; }); break;
        case 2: add(lane_count, [](Lanes, Lanes up, Lanes) { return up; }); break;
        case 3: add(step, [](Lanes left, Lanes up, Lanes) { return (left + up) >> 1; }); break;
        case 4: add(step, [](Lanes a, Lanes b, Lanes c) { return paeth(a, b, c); }); break;
        default: return false;
    }
    return true;
}

void expand(const PngHeader& header, const std::uint8_t* row, Color* pixels) {
    const auto width = static_cast<std::size_t>(header.size.width);
    if (header.type == PngType::rgba) {
        std::memcpy(static_cast<void*>(pixels), row, sizeof(Color) * width);
    } else if (header.type == PngType::rgb) {
        for (std::size_t x = 0; x < width; ++x) {
            std::memcpy(static_cast<void*>(&pixels[x]), row + 3 * x, sizeof(Color));
            pixels[x].a = 255;
        }
        for (std::size_t x = 0; header.clear_color && x < width; ++x) {
            pixels[x].a = pixels[x] == header.clear_color ? 0 : 255;
        }
    } else if (header.type == PngType::gray_alpha) {
        for (std::size_t x = 0; x < width; ++x) {
            pixels[x] = {row[2 * x], row[2 * x], row[2 * x], row[2 * x + 1]};
        }
    } else {
        const unsigned depth = header.depth;
        for (std::size_t x = 0, bit = 0; x < width; ++x, bit += depth) {
            pixels[x] = header.colors[row[bit / 8] >> (8 - depth - bit % 8) & ((1U << depth) - 1)];
        }
    }
}

}  // namespace

std::optional<Image> decode_common_png(std::string_view bytes, const std::filesystem::path& file) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
    std::string_view rest = bytes.substr(std::min(signature.size(), bytes.size()));
    PngHeader header;
    PngChunk chunk = take_chunk(rest);
    if (!bytes.starts_with(signature) || chunk.name != "IHDR" || !header.read_ihdr(chunk.data)) {
        return std::nullopt;
    }
    for (chunk = take_chunk(rest); chunk.name != "IDAT"; chunk = take_chunk(rest)) {
        if (!header.read(chunk)) {
            return std::nullopt;
        }
    }
    const unsigned bits = header.channels * header.depth;
    z_stream stream{};
    if ((header.type == PngType::palette && header.color_count == 0) ||
        inflateInit2(&stream, 0) != Z_OK) {
        return std::nullopt;
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
    inflateValidate(&stream, 0);  // Each chunk's own checksum covers the same data.
    check_declared_size(header.size, bytes, best_deflate_ratio * 8 / bits, file);

    /// Gives zlib's status once `room` is full, or the data has ended.
    const auto unpack = [&](std::uint8_t* room, std::size_t count) {
        stream.next_out = room;
        stream.avail_out = static_cast<uInt>(count);
        while (true) {
            const int status = inflate(&stream, Z_NO_FLUSH);
            if ((status != Z_OK && status != Z_BUF_ERROR) || stream.avail_out == 0 ||
                chunk.name != "IDAT") {
                return status;
            }
            stream.next_in = reinterpret_cast<const Bytef*>(chunk.data.data());
            stream.avail_in = static_cast<uInt>(chunk.data.size());
            chunk = take_chunk(rest);
        }
    };
    Image image(header.size);
    const auto count = static_cast<std::size_t>((header.size.width * bits + 7) / 8);
    std::vector<std::uint8_t> line(1 + count + lane_count);
    std::vector<std::uint8_t> row = line;
    std::vector<std::uint8_t> above = line;
    for (Coord y = 0; y < header.size.height; ++y) {
        unpack(line.data(), 1 + count);
        if (stream.avail_out > 0 ||
            !unfilter(line.data(), above.data(), row.data(), count, header.channels)) {
            return std::nullopt;
        }
        expand(header, row.data(), image.row(y));
        row.swap(above);
    }
    if (unpack(line.data(), 1) != Z_STREAM_END) {
        return std::nullopt;
    }
    return image;
}

}  // namespace tilereel::js
