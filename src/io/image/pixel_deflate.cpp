// Deflate (RFC 1951) for rows of pixels. At each pixel it tries two earlier places: the last one
// with the same 8 bytes, and then the last one with the same pixel.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "io/image/deflate.hpp"
#include "io/image/huffman.hpp"

namespace tilereel {
namespace {

constexpr std::size_t longest_repeat = 258;
constexpr std::size_t end_of_block = 256;
/// The tokens after which a block ends. Describing its Huffman codes takes about 130 bytes.
constexpr std::size_t block_tokens = 30'000;
/// A longer line is searched in pieces, so that a block can end within it.
constexpr std::size_t piece_bytes = std::size_t{3} * 4 * 2048;

std::uint64_t word_at(const std::uint8_t* bytes) noexcept {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// How deflate writes a repeat's length: a symbol for a range, then the place in that range.
struct LengthCode {
    std::uint32_t symbol = 0;
    BitCode extra;
};

/// After the first eight symbols, ranges double in size with every fourth.
constexpr LengthCode length_code(std::uint32_t length) noexcept {
    if (length == longest_repeat) {
        return {285, {}};
    }
    const std::uint32_t value = length - 3;
    const auto extra = static_cast<std::uint32_t>(std::bit_width(value >> 3U));
    return {257 + 4 * extra + (value >> extra), {value & ((1U << extra) - 1), extra}};
}

/// The symbol for a distance of 3 or more. Ranges double in size with every second symbol, so the
/// exponent and the first digit of a float give it.
std::uint32_t distance_symbol(std::uint16_t distance) noexcept {
    return (std::bit_cast<std::uint32_t>(static_cast<float>(distance - 1)) >> 22U) - 254;
}

/// One pixel, or one repeat, as four symbols of 10 bits and then a repeat's distance less one. Both
/// have one form, since in noise a processor cannot guess which comes next.
using Token = std::uint64_t;

// A token's symbols. Those below 256 are literal bytes.
constexpr std::uint32_t first_length = 256;  ///< Plus a repeat's length.
constexpr std::uint32_t first_distance = first_length + longest_repeat + 1;
constexpr std::uint32_t distance_symbols = 30;
constexpr std::uint32_t no_symbol = first_distance + distance_symbols;
constexpr std::uint32_t symbol_count =
    no_symbol + 3;  ///< The last three are blanks, which write nothing.

constexpr std::uint32_t symbol_in(Token token, unsigned place) noexcept {
    return static_cast<std::uint32_t>(token >> (10 * place)) & 1023U;
}

/// Each place has a blank of its own, so that counting one need not wait for another.
constexpr Token token_of(Token first, Token second = no_symbol, Token third = no_symbol + 1,
                         Token last = no_symbol + 2) noexcept {
    return first | second << 10U | third << 20U | last << 30U;
}

template <std::size_t Unit>
constexpr Token literal_token(std::uint64_t bytes) noexcept {
    const auto byte = [&](unsigned place) { return bytes >> (8 * place) & 255U; };
    return Unit == 4 ? token_of(byte(0), byte(1), byte(2), byte(3))
                     : token_of(byte(0), byte(1), no_symbol + 1, byte(2));
}

Token repeat_token(std::size_t length, std::uint16_t distance) noexcept {
    return token_of(first_length + length, no_symbol, no_symbol + 1,
                    first_distance + distance_symbol(distance)) |
           Token{distance - 1U} << 40U;
}

/// How many bytes `a` and `b` share, from 8 to `most`.
std::size_t shared_length(const std::uint8_t* a, const std::uint8_t* b, std::size_t most) noexcept {
    for (std::size_t at = 8; at < most; at += 8) {
        at = std::min(at, most - 8);
        if (const std::uint64_t differing = word_at(a + at) ^ word_at(b + at); differing != 0) {
            return at + static_cast<std::size_t>(std::countr_zero(differing)) / 8;
        }
    }
    return most;
}

/// Where some bytes last began, by their hash. It keeps 16 bits, so as to stay in the fastest
/// cache.
template <unsigned HashBits>
struct LastSeen {
    std::array<std::uint16_t, std::size_t{1} << HashBits> places{};

    /// Notes `key` at `place`. Returns how far back it may be too, which is never over `place`.
    std::uint16_t distance_to(std::uint64_t key, std::size_t place) noexcept {
        std::uint16_t& last = places[key * 0x9E3779B97F4A7C15U >> (64 - HashBits)];
        return static_cast<std::uint16_t>(place -
                                          std::exchange(last, static_cast<std::uint16_t>(place)));
    }
};

struct History {
    LastSeen<13> runs;
    LastSeen<12> pixels;
};

/// Adds tokens for the bytes [at, end), `Unit` at a time, and returns the end of those tokens.
template <std::size_t Unit>
Token* find_repeats(const std::uint8_t* bytes, std::size_t at, std::size_t end, History& history,
                    Token* tokens) noexcept {
    constexpr std::uint64_t pixel_mask = (std::uint64_t{1} << (8 * Unit)) - 1;
    // Zero if `distance` is one that a token can hold, and the bits of `mask` are the same there.
    const auto mismatch = [&](std::uint16_t distance, std::uint64_t word, std::uint64_t mask) {
        return ((word_at(bytes + at - distance) ^ word) & mask) |
               static_cast<std::uint64_t>(distance - 3U > deflate_reach - 3);
    };
    while (at + 8 <= end) {
        const std::uint64_t word = word_at(bytes + at);
        const std::uint16_t run = history.runs.distance_to(word, at);
        const std::uint16_t pixel = history.pixels.distance_to(word & pixel_mask, at);
        if (mismatch(run, word, ~std::uint64_t{0}) == 0) {
            const std::size_t most = std::min(longest_repeat, end - at);
            const std::size_t length =
                shared_length(bytes + at - run, bytes + at, most) / Unit * Unit;
            *tokens++ = repeat_token(length, run);
            at += length;
            continue;
        }
        // All ones if the pixel is a repeat. A compiler would turn `?:` into a branch.
        const Token repeats = Token{0} - static_cast<Token>(mismatch(pixel, word, pixel_mask) == 0);
        *tokens++ = (repeat_token(Unit, pixel) & repeats) | (literal_token<Unit>(word) & ~repeats);
        at += Unit;
    }
    for (; at < end; ++at) {
        *tokens++ = token_of(bytes[at]);
    }
    return tokens;
}

/// The Huffman codes of a block.
struct BlockCodes {
    std::vector<BitCode> symbols;  ///< Literals, the end, and lengths.
    std::vector<BitCode> distances;
};

BlockCodes codes_for(std::span<const Token> tokens) {
    std::array<std::uint32_t, symbol_count> counts{};
    for (const Token token : tokens) {
        ++counts[symbol_in(token, 0)];
        ++counts[symbol_in(token, 1)];
        ++counts[symbol_in(token, 2)];
        ++counts[symbol_in(token, 3)];
    }
    std::array<std::uint32_t, 286> symbols{};
    std::copy_n(counts.begin(), 256, symbols.begin());
    symbols[end_of_block] = 1;
    for (std::uint32_t length = 3; length <= longest_repeat; ++length) {
        symbols[length_code(length).symbol] += counts[first_length + length];
    }
    // Four codes then fit between two flushes.
    constexpr std::uint32_t longest = 14;
    return {huffman_code(symbols, longest),
            huffman_code(std::span(counts).subspan(first_distance, distance_symbols), longest)};
}

/// Lists the length of every code, without the shorthand for runs.
void write_block_header(BitWriter& out, const BlockCodes& codes) {
    std::array<std::uint32_t, 19> counts{};
    for (const auto* list : {&codes.symbols, &codes.distances}) {
        for (const BitCode code : *list) {
            ++counts[code.length];
        }
    }
    const std::vector<BitCode> lengths = huffman_code(counts, 7);
    out.write({0b100, 3});  // Not the last block; it has codes of its own.
    out.write({static_cast<std::uint32_t>(codes.symbols.size() - 257), 5});
    out.write({static_cast<std::uint32_t>(codes.distances.size() - 1), 5});
    out.write({static_cast<std::uint32_t>(lengths.size() - 4), 4});
    for (const int length : {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}) {
        out.write({lengths[length].length, 3});
    }
    for (const auto* list : {&codes.symbols, &codes.distances}) {
        for (const BitCode code : *list) {
            out.write(lengths[code.length]);
        }
    }
}

/// The writer goes by value, so that it stays in registers while bytes are stored.
BitWriter write_tokens(BitWriter out, std::span<const Token> tokens, const BlockCodes& codes) {
    std::array<BitCode, symbol_count> table{};
    std::array<BitCode, symbol_count> extra_masks{};
    std::copy_n(codes.symbols.begin(), 256, table.begin());
    for (std::uint32_t length = 3; length <= longest_repeat; ++length) {
        const auto [symbol, extra] = length_code(length);
        const BitCode code = codes.symbols[symbol];
        table[first_length + length] = {code.bits | extra.bits << code.length,
                                        code.length + extra.length};
    }
    for (std::uint32_t symbol = 0; symbol < distance_symbols; ++symbol) {
        table[first_distance + symbol] = codes.distances[symbol];
        const std::uint32_t extra = std::max(symbol / 2, 1U) - 1;
        extra_masks[first_distance + symbol] = {(1U << extra) - 1, extra};
    }
    for (const Token token : tokens) {
        out.add(table[symbol_in(token, 0)]);
        out.add(table[symbol_in(token, 1)]);
        out.add(table[symbol_in(token, 2)]);
        out.add(table[symbol_in(token, 3)]);
        const BitCode mask = extra_masks[symbol_in(token, 3)];
        out.write({static_cast<std::uint32_t>(token >> 40U) & mask.bits, mask.length});
    }
    out.write(codes.symbols[end_of_block]);
    return out;
}

}  // namespace

std::string deflate_quickly(std::string_view lines, std::size_t line_bytes, int bits_per_pixel) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(lines.data());
    // Pixels of a byte or less go four bytes at a time too.
    const auto find = bits_per_pixel == 24 ? find_repeats<3> : find_repeats<4>;
    const auto history = std::make_unique<History>();
    const auto tokens = std::make_unique_for_overwrite<Token[]>(block_tokens + piece_bytes);
    // No token takes over 7 bytes, and no header over 300.
    const auto room =
        std::make_unique_for_overwrite<char[]>(7 * (block_tokens + piece_bytes) + 1024);
    std::string packed;
    packed.reserve(lines.size() / 2);
    BitWriter out;
    for (std::size_t at = 0; at < lines.size();) {
        Token* next = tokens.get();
        while (at < lines.size() && next < tokens.get() + block_tokens) {
            const std::size_t line_end = (at / line_bytes + 1) * line_bytes;
            if (at % line_bytes == 0) {
                *next++ = token_of(bytes[at++]);  // The line's filter.
            }
            const std::size_t end = std::min(line_end, at + piece_bytes);
            next = find(bytes, at, end, *history, next);
            at = end;
        }
        const std::span<const Token> block(tokens.get(), next);
        const BlockCodes codes = codes_for(block);
        out.next = room.get();
        write_block_header(out, codes);
        out = write_tokens(out, block, codes);
        packed.append(room.get(), out.next);
    }
    // An empty stored block brings the stream to a byte boundary.
    packed += static_cast<char>(out.waiting);
    packed.append(out.count + 3 > 8 ? 1 : 0, '\0');
    return packed.append("\0\0\xFF\xFF", 4);
}

}  // namespace tilereel
