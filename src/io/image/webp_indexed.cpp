// Tiles make a frame of a few long repeats. libwebp weighs every choice at every pixel, which takes
// several times as long as finding just the longest repeat at the end of the one before.

#include "io/image/webp_indexed.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "io/image/huffman.hpp"

namespace tilereel {
namespace {

/// `length` bytes that are the same `distance` bytes earlier.
struct Repeat {
    std::uint32_t length = 0;
    std::uint32_t distance = 0;
};

/// WebP keeps the distances up to this for a pixel's neighbours, and adds it to any other.
constexpr std::uint32_t neighbour_codes = 120;

class RepeatFinder {
public:
    /// `bytes` has 8 spare bytes after `size`.
    RepeatFinder(const char* bytes, std::uint32_t size, std::uint32_t width)
        : bytes_(bytes), size_(size), width_(width), earlier_(size) {
        const unsigned hash_bits = std::clamp<unsigned>(std::bit_width(size / 8), 4, 17);
        std::vector<std::uint32_t> last(std::size_t{1} << hash_bits);
        for (std::uint32_t at = 0; at < size; ++at) {
            std::uint64_t key = 0;
            std::memcpy(&key, bytes + at, key_bytes);
            earlier_[at] = std::exchange(last[key * 0x9E3779B97F4A7C15U >> (64 - hash_bits)], at);
        }
    }

    /// The longest that it finds at `at`. Its length is 0 where plain bytes would be shorter.
    [[nodiscard]] Repeat longest_at(std::uint32_t at) const {
        constexpr std::uint32_t longest = 4096;
        const std::uint32_t most = std::min(longest, size_ - at);
        const std::uint32_t furthest = std::min(at, reach);
        Repeat best;
        const auto improves = [&](std::uint32_t distance, std::uint32_t shortest) {
            const char* own = bytes_ + at;
            if (shortest > most || distance > furthest ||
                std::memcmp(own, own - distance, shortest) != 0) {
                return false;
            }
            const char* rest = own + shortest;
            const char* end = std::mismatch(rest, own + most, rest - distance).first;
            best = {static_cast<std::uint32_t>(end - own), distance};
            return true;
        };
        constexpr std::uint32_t shortest_near = 3;
        improves(width_, shortest_near);
        improves(1, std::max(shortest_near, best.length + 1));
        // A better one must cover the byte at which the best ends, so the key that ends there is
        // looked up. The key at `at` would often be that of a plain area, which is everywhere.
        int tries = 128;
        for (bool improved = true; improved && std::max(key_bytes, best.length + 1) <= most;) {
            const std::uint32_t shortest = std::max(key_bytes, best.length + 1);
            const std::uint32_t key = at + shortest - key_bytes;
            improved = false;
            for (std::uint32_t same = earlier_[key];
                 !improved && same != 0 && key - same <= furthest && tries-- > 0;
                 same = earlier_[same]) {
                improved = improves(key - same, shortest);
            }
        }
        return best;
    }

private:
    static constexpr std::uint32_t key_bytes = 8;
    static constexpr std::uint32_t reach = (1U << 20U) - neighbour_codes;

    const char* bytes_;
    std::uint32_t size_;
    std::uint32_t width_;
    /// For each place, the last one before it whose key has the same hash, or 0.
    std::vector<std::uint32_t> earlier_;
};

/// The five codes of a WebP picture. That for green also has the lengths of repeats.
enum Alphabet : std::uint8_t { green, red, blue, alpha, distances };
constexpr std::array<std::size_t, 5> alphabet_sizes{256 + 24, 256, 256, 256, 40};

struct WebpSymbol {
    Alphabet alphabet = green;
    std::uint32_t number = 0;
    BitCode extra{};
};

/// A vector would need twice the room while it grows.
using WebpSymbols = std::deque<WebpSymbol>;

/// A length or a distance is a symbol for a range, and then the place in that range.
WebpSymbol ranged(Alphabet alphabet, std::uint32_t first_symbol, std::uint32_t count) {
    const std::uint32_t value = count - 1;
    const auto extra = static_cast<std::uint32_t>(std::bit_width(value >> 2U));
    return {alphabet,
            first_symbol + 2 * extra + (value >> extra),
            {value & ((1U << extra) - 1), extra}};
}

/// Writes the code for symbols that occur `counts` times, and returns it.
std::vector<BitCode> write_prefix_code(BitWriter& out, std::span<const std::uint32_t> counts) {
    if (std::ranges::all_of(counts.subspan(1), [](std::uint32_t count) { return count == 0; })) {
        out.write({1, 4});  // The short form, for the symbol 0 alone, which then takes no bits.
        return std::vector<BitCode>(1);
    }
    std::vector<BitCode> code = huffman_code(counts, 15);
    std::vector<std::pair<std::uint32_t, BitCode>> lengths;
    std::array<std::uint32_t, 19> uses{};
    for (std::size_t at = 0; at < code.size();) {
        std::uint32_t zeros = 0;
        while (zeros < 138 && at + zeros < code.size() && code[at + zeros].length == 0) {
            ++zeros;
        }
        lengths.push_back(zeros >= 11  ? std::pair(18U, BitCode{zeros - 11, 7})
                          : zeros >= 3 ? std::pair(17U, BitCode{zeros - 3, 3})
                                       : std::pair(code[at].length, BitCode{}));
        ++uses[lengths.back().first];
        at += zeros >= 3 ? zeros : 1;
    }
    const std::vector<BitCode> length_code = huffman_code(uses, 7);
    std::vector<int> order{17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    while (order.size() > 4 && length_code[order.back()].length == 0) {
        order.pop_back();
    }
    out.write({0, 1});  // The long form.
    out.write({static_cast<std::uint32_t>(order.size() - 4), 4});
    for (const int length : order) {
        out.write({length_code[length].length, 3});
    }
    out.write({0, 1});  // Every symbol is listed.
    for (const auto& [length, extra] : lengths) {
        out.add(length_code[length]);
        out.write(extra);
    }
    return code;
}

void write_symbols(BitWriter& out, const WebpSymbols& symbols) {
    std::array<std::array<std::uint32_t, alphabet_sizes[green]>, 5> counts{};
    for (const WebpSymbol& symbol : symbols) {
        ++counts[symbol.alphabet][symbol.number];
    }
    std::array<std::vector<BitCode>, 5> codes;
    for (std::size_t each = 0; each < codes.size(); ++each) {
        codes[each] = write_prefix_code(out, std::span(counts[each]).first(alphabet_sizes[each]));
    }
    for (const WebpSymbol& symbol : symbols) {
        out.add(codes[symbol.alphabet][symbol.number]);
        out.write(symbol.extra);
    }
}

/// Each colour is written as its difference from the one before.
WebpSymbols palette_symbols(const std::vector<Color>& palette) {
    WebpSymbols symbols;
    Color last;
    for (const Color color : palette) {
        const auto step = [](unsigned to, unsigned from) { return (to - from) & 255U; };
        symbols.insert(symbols.end(), {{green, step(color.g, last.g)},
                                       {red, step(color.r, last.r)},
                                       {blue, step(color.b, last.b)},
                                       {alpha, step(color.a, last.a)}});
        last = color;
    }
    return symbols;
}

/// WebP packs a byte as PNG does, except that the first pixel has the lowest bits.
std::uint32_t lowest_first(std::uint32_t byte, unsigned bits_per_pixel) {
    std::uint32_t turned = 0;
    for (unsigned done = 0; done < 8; done += bits_per_pixel) {
        turned = turned << bits_per_pixel | (byte >> done & ((1U << bits_per_pixel) - 1));
    }
    return turned;
}

/// Each byte of indexes is the green of a pixel that has nothing else.
WebpSymbols index_symbols(const Image& image, const PngColors& colors) {
    const auto width = static_cast<std::uint32_t>(colors.row_bytes(image.size().width));
    const auto size = static_cast<std::uint32_t>(width * image.size().height);
    std::string bytes(size + sizeof(std::uint64_t), '\0');
    for (Coord y = 0; y < image.size().height; ++y) {
        colors.pack_row(image.row(y), image.size().width, &bytes[y * width]);
    }
    const RepeatFinder finder(bytes.data(), size, width);
    WebpSymbols symbols;
    for (std::uint32_t at = 0; at < size;) {
        if (const auto [length, distance] = finder.longest_at(at); length > 0) {
            const std::uint32_t code = distance == width ? 1
                                       : distance == 1   ? 2
                                                         : distance + neighbour_codes;
            symbols.insert(symbols.end(), {ranged(green, 256, length), ranged(distances, 0, code)});
            at += length;
        } else {
            const auto byte = static_cast<std::uint8_t>(bytes[at++]);
            symbols.push_back({green, lowest_first(byte, colors.bits_per_pixel())});
        }
    }
    return symbols;
}

}  // namespace

std::string indexed_webp_stream(const Image& image, const PngColors& colors) {
    const WebpSymbols palette = palette_symbols(colors.palette());
    const WebpSymbols indexes = index_symbols(image, colors);
    // No symbol takes over 5 bytes, and no code over 300.
    std::string stream(5 * (palette.size() + indexes.size()) + 4096, '\0');
    BitWriter out{stream.data()};
    out.write({0x2F, 8});
    out.write({static_cast<std::uint32_t>(image.size().width - 1), 14});
    out.write({static_cast<std::uint32_t>(image.size().height - 1), 14});
    out.write({1, 4});      // It has alpha, and is of version 0.
    out.write({0b111, 3});  // A transform follows, which is a palette.
    out.write({static_cast<std::uint32_t>(colors.palette().size() - 1), 8});
    out.write({0, 1});  // No colour cache.
    write_symbols(out, palette);
    out.write({0, 3});  // No other transform, no colour cache, and one set of codes.
    write_symbols(out, indexes);
    stream.resize(out.next - stream.data() + (out.count > 0 ? 1 : 0));
    return stream;
}

}  // namespace tilereel
