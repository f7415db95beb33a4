// Most sheets are plain PNGs: RGBA, 8 bits, not interlaced. Reading those with libdeflate takes
// under half of libpng's time. Every other PNG, and every fault, is left to libpng.

#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>

#include "io/image/decoders.hpp"

namespace tilereel {
namespace {

std::uint32_t big_endian_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(offset, 4)) {
        number = number << 8 | static_cast<unsigned char>(byte);
    }
    return number;
}

/// The first run of IDAT chunks, joined, as far as they are whole.
std::string packed_rows(std::string_view png) {
    constexpr std::size_t framing = 12;  // Length, type and checksum.
    std::string packed;
    for (png.remove_prefix(8); png.size() >= framing;) {
        const std::size_t length = big_endian_at(png, 0);
        const bool is_data = png.substr(4, 4) == "IDAT";
        if (length > png.size() - framing || (!is_data && !packed.empty())) {
            break;
        }
        if (is_data) {
            if (libdeflate_crc32(0, &png[4], length + 4) != big_endian_at(png, length + 8)) {
                break;
            }
            packed += png.substr(8, length);
        }
        png.remove_prefix(length + framing);
    }
    return packed;
}

/// Four channels, each worked on alone.
using Quad = std::uint32_t;

Quad sum_of(Quad a, Quad b) {
    return ((a & 0x7F7F7F7F) + (b & 0x7F7F7F7F)) ^ ((a ^ b) & 0x80808080);
}

Quad mean_of(Quad a, Quad b) { return (a & b) + (((a ^ b) & 0xFEFEFEFE) >> 1); }

Quad paeth(Quad left, Quad up, Quad corner) {
    if (up == corner || left == corner) {
        return up ^ left ^ corner;
    }
    Quad nearest = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const auto a = static_cast<int>((left >> shift) & 0xFF);
        const auto b = static_cast<int>((up >> shift) & 0xFF);
        const auto c = static_cast<int>((corner >> shift) & 0xFF);
        const int from_a = std::abs(b - c);
        const int from_b = std::abs(a - c);
        const int from_c = std::abs(a + b - 2 * c);
        const int other = from_b <= from_c ? b : c;
        nearest |= static_cast<Quad>(from_a <= std::min(from_b, from_c) ? a : other) << shift;
    }
    return nearest;
}

/// `line` may overlap `row`, if it starts later.
template <typename Predict>
void unfilter(const char* line, const Color* above, std::span<Color> row, Predict predict) {
    Quad left = 0;
    Quad corner = 0;
    for (std::size_t x = 0; x < row.size(); ++x) {
        Quad stored = 0;
        std::memcpy(&stored, line + x * 4, 4);
        const auto up = std::bit_cast<Quad>(above[x]);
        left = sum_of(stored, predict(left, up, corner));
        corner = up;
        row[x] = std::bit_cast<Color>(left);
    }
}

/// False if the line names no filter.
bool read_line(const char* line, const Color* above, std::span<Color> row) {
    const auto with = [&](auto predict) {
        unfilter(line + 1, above, row, predict);
        return true;
    };
    switch (line[0]) {
        case 0: std::memmove(row.data(), line + 1, row.size_bytes()); return true;
        case 1: return with([](Quad left, Quad, Quad) { return left; });
        case 2: return with([](Quad, Quad up, Quad) { return up; });
        case 3: return with([](Quad left, Quad up, Quad) { return mean_of(left, up); });
        case 4:
            return with([](Quad left, Quad up, Quad corner) { return paeth(left, up, corner); });
        default: return false;
    }
}

}  // namespace

std::optional<Image> decode_plain_png(std::string_view bytes, Size size) {
    const std::string packed = packed_rows(bytes);
    const std::size_t line_length = 1 + size.width * sizeof(Color);
    const std::size_t length = line_length * size.height;
    // Each line is a byte longer than its row, so it can be unfiltered towards the front, in place.
    std::vector<Color> pixels(length / sizeof(Color) + 1);
    char* lines = reinterpret_cast<char*>(pixels.data());
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>
        inflater(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater || libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), lines,
                                                length, nullptr) != LIBDEFLATE_SUCCESS) {
        return std::nullopt;
    }
    const std::vector<Color> clear(size.width);
    for (Coord y = 0; y < size.height; ++y) {
        const std::span row = std::span(pixels).subspan(y * size.width, size.width);
        if (!read_line(lines + y * line_length, y > 0 ? row.data() - size.width : clear.data(),
                       row)) {
            return std::nullopt;
        }
    }
    pixels.resize(size.width * size.height);
    return Image::from_pixels(size, std::move(pixels));
}

}  // namespace tilereel
