#include "io/image/plain_png.hpp"

#ifndef __EMSCRIPTEN__  // A page has no room for a second inflater.
#include <libdeflate.h>
#include <png.h>

#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/image/png_format.hpp"

namespace tilereel {
namespace {

using Bytes = std::span<std::uint8_t>;

/// The data of the IDAT chunks that come first. It is empty if one of them is damaged.
std::string joined_data(std::string_view chunks) {
    std::string data;
    data.reserve(chunks.size());
    while (chunks.size() >= png_chunk_frame && chunks.substr(4, 4) == "IDAT") {
        const std::size_t length = png_number(chunks, 0);
        if (length > chunks.size() - png_chunk_frame ||
            libdeflate_crc32(0, chunks.data() + 4, 4 + length) != png_number(chunks, 8 + length)) {
            return {};
        }
        data += chunks.substr(8, length);
        chunks.remove_prefix(png_chunk_frame + length);
    }
    return data;
}

bool inflate_exactly(std::string_view packed, Bytes plain) {
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return inflater &&
           libdeflate_zlib_decompress(inflater.get(), packed.data(), packed.size(), plain.data(),
                                      plain.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

/// The sums of the bytes of two words, each by itself.
template <typename Word>
Word add_bytes(Word a, Word b) {
    constexpr Word tops = ~Word{0} / 255 * 128;
    return ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops);
}

/// The Paeth predictor of each byte. In flat art, two of the three pixels are nearly always alike.
inline std::uint32_t paeth_pixel(std::uint32_t left, std::uint32_t above, std::uint32_t corner) {
    if (above == corner || left == above) {
        return left;
    }
    if (left == corner) {
        return above;
    }
    std::uint32_t predicted = 0;
    for (const unsigned shift : {0U, 8U, 16U, 24U}) {
        const auto byte = [=](std::uint32_t word) { return static_cast<int>(word >> shift & 255); };
        const int nearest = paeth(byte(left), byte(above), byte(corner));
        predicted |= static_cast<std::uint32_t>(nearest) << shift;
    }
    return predicted;
}

/// Adds predict(left, above, corner) to each `step` bytes of a row.
template <std::size_t step, typename Word = std::uint32_t, typename Predict>
void add_predictions(Bytes row, const std::uint8_t* above, const Predict& predict) {
    const auto load = [](const std::uint8_t* bytes) {
        Word word = 0;
        std::memcpy(&word, bytes, step);
        return word;
    };
    Word left = 0;
    Word corner = 0;
    for (std::size_t x = 0; x < row.size(); x += step) {
        const Word up = load(above + x);
        left = add_bytes(load(&row[x]), predict(left, up, corner));
        corner = up;
        std::memcpy(&row[x], &left, step);
    }
}

template <std::size_t channels>
bool unfilter(std::uint8_t filter, Bytes row, const std::uint8_t* above) {
    const auto take_above = [](auto /*left*/, auto up, auto /*corner*/) { return up; };
    const std::size_t in_words = row.size() / 8 * 8;
    switch (filter) {
        case PNG_FILTER_VALUE_NONE: break;
        case PNG_FILTER_VALUE_SUB:
            add_predictions<channels>(row, above, [](auto left, auto, auto) { return left; });
            break;
        case PNG_FILTER_VALUE_UP:
            add_predictions<8, std::uint64_t>(row.first(in_words), above, take_above);
            add_predictions<1>(row.subspan(in_words), above + in_words, take_above);
            break;
        case PNG_FILTER_VALUE_AVG:
            add_predictions<channels>(row, above, [](auto left, auto up, auto /*corner*/) {
                return (left & up) + (((left ^ up) & 0xFEFEFEFEU) >> 1U);
            });
            break;
        case PNG_FILTER_VALUE_PAETH:
            add_predictions<channels>(row, above,
                                      [](auto... around) { return paeth_pixel(around...); });
            break;
        default: return false;
    }
    return true;
}

template <std::size_t channels>
void widen(const PlainPng& png, const std::uint8_t* row, Color* pixels) {
    if constexpr (channels == 4) {
        std::memmove(pixels, row, png.size.width * sizeof(Color));
    } else {
        for (const Color* const end = pixels + png.size.width; pixels != end; row += channels) {
            *pixels++ = channels == 1 ? png.palette[row[0]] : Color{row[0], row[1], row[2], 255};
        }
    }
}

/// The filtered rows are inflated into the end of the image's own memory. A row is widened once
/// the next no longer needs it, and never reaches a byte that is still to be read.
template <std::size_t channels>
std::optional<Image> unpack_in_place(const PlainPng& png) {
    const auto width = static_cast<std::size_t>(png.size.width);
    const auto height = static_cast<std::size_t>(png.size.height);
    const std::size_t line = 1 + width * channels;
    std::vector<Color> pixels(width * height + height / sizeof(Color) + 1);
    const Bytes lines =
        Bytes(reinterpret_cast<std::uint8_t*>(pixels.data()), pixels.size() * sizeof(Color))
            .last(line * height);
    if (!inflate_exactly(joined_data(png.chunks), lines)) {
        return std::nullopt;
    }
    const std::vector<std::uint8_t> zeros(line);
    const std::uint8_t* above = zeros.data();
    for (std::size_t y = 0; y < height; ++y) {
        const Bytes row = lines.subspan(y * line + 1, line - 1);
        if (!unfilter<channels>(lines[y * line], row, above)) {
            return std::nullopt;
        }
        if (y > 0) {
            widen<channels>(png, above, &pixels[(y - 1) * width]);
        }
        above = row.data();
    }
    widen<channels>(png, above, &pixels[(height - 1) * width]);
    pixels.resize(width * height);
    return Image::from_pixels(png.size, std::move(pixels));
}

}  // namespace

std::optional<Image> unpack(const PlainPng& png) {
    return png.channels == 4   ? unpack_in_place<4>(png)
           : png.channels == 3 ? unpack_in_place<3>(png)
                               : unpack_in_place<1>(png);
}

}  // namespace tilereel
#endif
