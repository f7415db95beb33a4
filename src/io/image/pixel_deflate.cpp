#include "io/image/pixel_deflate.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <utility>
#include <vector>

namespace tilereel {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t window = 32768;
constexpr std::uint32_t longest_repeat = 258;
constexpr std::uint32_t longest_code = 15;
constexpr std::uint32_t end_of_block = 256;
/// How many bytes the search reads at a place.
constexpr std::uint32_t probe = 16;

struct Bits {
    std::uint32_t value = 0;
    std::uint32_t count = 0;
};

/// A symbol, and the bits that follow its code.
struct Symbol {
    std::uint32_t index = 0;
    Bits extra;
};

/// Lengths and distances are both numbered as small floats: an exponent, then `kept` leading bits.
Symbol float_symbol(std::uint32_t number, std::uint32_t kept) {
    const auto width = static_cast<std::uint32_t>(std::bit_width(number | (1U << kept)));
    const std::uint32_t shift = width - 1 - kept;
    return {(shift << kept) + (number >> shift), {number & ((1U << shift) - 1), shift}};
}

Symbol length_symbol(std::uint32_t length) {
    const Symbol symbol = length == longest_repeat ? Symbol{28} : float_symbol(length - 3, 2);
    return {end_of_block + 1 + symbol.index, symbol.extra};
}

Symbol distance_symbol(std::uint32_t distance) { return float_symbol(distance - 1, 1); }

std::uint32_t reversed(std::uint32_t value, std::uint32_t count) {
    std::uint32_t result = 0;
    for (std::uint32_t bit = 0; bit < count; ++bit) {
        result = (result << 1) | ((value >> bit) & 1U);
    }
    return result;
}

/// Huffman's code lengths. Symbols that never occur get 0.
std::vector<std::uint32_t> code_lengths(const std::vector<std::uint32_t>& counts) {
    std::vector<std::pair<std::uint64_t, std::size_t>> roots;
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
        if (counts[symbol] > 0) {
            roots.emplace_back(counts[symbol], symbol);
        }
    }
    std::make_heap(roots.begin(), roots.end(), std::greater{});
    std::vector<std::size_t> parents(counts.size());
    while (roots.size() > 1) {
        std::uint64_t weight = 0;
        for (int child = 0; child < 2; ++child) {
            std::pop_heap(roots.begin(), roots.end(), std::greater{});
            weight += roots.back().first;
            parents[roots.back().second] = parents.size();
            roots.pop_back();
        }
        roots.emplace_back(weight, parents.size());
        std::push_heap(roots.begin(), roots.end(), std::greater{});
        parents.push_back(0);
    }
    std::vector<std::uint32_t> depths(parents.size());
    for (std::size_t node = parents.size(); node-- > 0;) {
        depths[node] = parents[node] == 0 ? 0 : depths[parents[node]] + 1;
    }
    depths.resize(counts.size());
    return depths;
}

/// The canonical codes, in the order of bits that they are written in.
std::vector<Bits> huffman_codes(std::vector<std::uint32_t> counts) {
    // A code needs two symbols to be complete.
    counts[0] |= 1U;
    counts[1] |= 1U;
    std::vector<std::uint32_t> lengths = code_lengths(counts);
    for (std::uint32_t least = 2; *std::max_element(lengths.begin(), lengths.end()) > longest_code;
         least *= 2) {
        for (std::uint32_t& count : counts) {
            count = count == 0 ? 0 : std::max(count, least);
        }
        lengths = code_lengths(counts);
    }
    std::vector<Bits> codes(counts.size());
    for (std::uint32_t length = 1, next = 0; length <= longest_code; ++length, next *= 2) {
        for (std::size_t symbol = 0; symbol < codes.size(); ++symbol) {
            if (lengths[symbol] == length) {
                codes[symbol] = {reversed(next++, length), length};
            }
        }
    }
    return codes;
}

/// Writes to memory that has eight bytes to spare. At most 56 bits may be added between flushes.
struct BitWriter {
    char* out = nullptr;
    std::uint64_t held = 0;
    std::uint32_t count = 0;

    void add(Bits bits) {
        held |= std::uint64_t{bits.value} << count;
        count += bits.count;
    }
    void flush() {
        std::memcpy(out, &held, sizeof held);
        out += count / 8;
        held >>= count & ~7U;
        count %= 8;
    }
    void put(Bits bits) {
        add(bits);
        flush();
    }
};

struct Repeat {
    std::uint32_t at = 0;
    std::uint16_t length = 0;
    std::uint16_t distance = 0;
};

std::uint64_t eight_bytes(const char* from) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

/// May read up to seven bytes past `most`.
std::uint32_t common_length(const char* a, const char* b, std::uint32_t most) {
    for (std::uint32_t length = 0; length < most; length += 8) {
        if (const std::uint64_t unlike = eight_bytes(a + length) ^ eight_bytes(b + length)) {
            return std::min(most,
                            length + static_cast<std::uint32_t>(std::countr_zero(unlike)) / 8);
        }
    }
    return most;
}

/// Greedy. It remembers the last place of each run of 16 bytes, which finds the same row of the
/// same tile, and of each pair of pixels, which finds what is left.
template <std::uint32_t Channels>
std::vector<Repeat> find_repeats(std::string_view lines, std::uint32_t line_length) {
    constexpr int table_bits = 14;
    constexpr std::uint64_t mixer = 0x9E3779B97F4A7C15;
    std::vector<std::uint32_t> last_run(1U << table_bits);
    std::vector<std::uint32_t> last_pair(1U << table_bits);
    std::vector<Repeat> repeats;
    const char* data = lines.data();
    const auto size = static_cast<std::uint32_t>(lines.size());
    const std::uint32_t searched = size - std::min(size, probe);
    for (std::uint32_t line = 0; line < size; line += line_length) {
        const std::uint32_t end = std::min(searched, line + line_length);
        for (std::uint32_t at = line + 1, coded = at; at + Channels <= end;) {
            const std::uint64_t first = eight_bytes(data + at);
            const std::uint64_t pair = (first << (64 - 16 * Channels)) * mixer;
            const std::uint64_t run = (first * mixer + eight_bytes(data + at + 8)) * mixer;
            std::uint32_t from = std::exchange(last_run[run >> (64 - table_bits)], at);
            const std::uint32_t other = std::exchange(last_pair[pair >> (64 - table_bits)], at);
            if (at - from > window || eight_bytes(data + from) != first) {
                from = other;
                if (at - from > window ||
                    (eight_bytes(data + from) ^ first) << (64 - 16 * Channels) != 0) {
                    at += Channels;
                    continue;
                }
            }
            while (at > coded && from >= Channels &&
                   std::memcmp(data + at - Channels, data + from - Channels, Channels) == 0) {
                at -= Channels;
                from -= Channels;
            }
            const auto distance = static_cast<std::uint16_t>(at - from);
            coded = at + common_length(data + from, data + at, end - at) / Channels * Channels;
            while (at < coded) {
                const std::uint32_t length =
                    std::min(coded - at, longest_repeat / Channels * Channels);
                repeats.push_back({at, static_cast<std::uint16_t>(length), distance});
                at += length;
            }
        }
    }
    return repeats;
}

void write_tables(BitWriter& writer, const std::vector<Bits>& letters,
                  const std::vector<Bits>& distances) {
    writer.add({0b100, 3});
    writer.add({static_cast<std::uint32_t>(letters.size()) - 257, 5});
    writer.add({static_cast<std::uint32_t>(distances.size()) - 1, 5});
    // The lengths are written plainly, in four bits each; the three symbols for runs go unused.
    writer.put({15, 4});
    for (int symbol = 0; symbol < 19; ++symbol) {
        writer.put({symbol < 3 ? 0U : 4U, 3});
    }
    for (const std::vector<Bits>* codes : {&letters, &distances}) {
        for (const Bits code : *codes) {
            writer.put({reversed(code.count, 4), 4});
        }
    }
}

/// Calls `literals` with the bytes before each repeat and after the last, and `repeat` between.
void for_each_part(std::string_view lines, const std::vector<Repeat>& repeats, auto literals,
                   auto repeat) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(lines.data());
    std::size_t done = 0;
    for (const Repeat& each : repeats) {
        literals(data + done, data + each.at);
        repeat(length_symbol(each.length), distance_symbol(each.distance));
        done = each.at + each.length;
    }
    literals(data + done, data + lines.size());
}

}  // namespace

std::string deflate_pixels(std::string_view lines, Coord width, int channels) {
    const auto line_length = static_cast<std::uint32_t>(1 + width * channels);
    const std::vector<Repeat> repeats =
        channels == 3 ? find_repeats<3>(lines, line_length) : find_repeats<4>(lines, line_length);
    std::vector<std::uint32_t> letter_counts(286);
    std::vector<std::uint32_t> distance_counts(30);
    letter_counts[end_of_block] = 1;
    for_each_part(
        lines, repeats,
        [&](const std::uint8_t* from, const std::uint8_t* to) {
            std::for_each(from, to, [&](std::uint8_t byte) { ++letter_counts[byte]; });
        },
        [&](const Symbol& length, const Symbol& distance) {
            ++letter_counts[length.index];
            ++distance_counts[distance.index];
        });
    const std::vector<Bits> letters = huffman_codes(letter_counts);
    const std::vector<Bits> distances = huffman_codes(distance_counts);

    constexpr std::size_t most_header_bytes = 200;
    std::size_t most_bits = repeats.size() * (5 + longest_code + 13);
    for (std::size_t symbol = 0; symbol < letters.size(); ++symbol) {
        most_bits += std::size_t{letter_counts[symbol]} * letters[symbol].count;
    }
    std::string packed(most_bits / 8 + most_header_bytes, '\0');
    BitWriter writer{packed.data()};
    write_tables(writer, letters, distances);
    for_each_part(
        lines, repeats,
        [&, codes = letters.data()](const std::uint8_t* from, const std::uint8_t* to) {
            for (; to - from >= 3; from += 3) {
                writer.add(codes[from[0]]);
                writer.add(codes[from[1]]);
                writer.put(codes[from[2]]);
            }
            std::for_each(from, to, [&](std::uint8_t byte) { writer.put(codes[byte]); });
        },
        [&](const Symbol& length, const Symbol& distance) {
            writer.add(letters[length.index]);
            writer.add(length.extra);
            writer.add(distances[distance.index]);
            writer.put(distance.extra);
        });
    writer.put(letters[end_of_block]);
    // An empty stored block, which is padded to a whole byte.
    writer.put({0, 3});
    writer.put({0, (8 - writer.count) % 8});
    writer.put({0xFFFF0000, 32});
    packed.resize(static_cast<std::size_t>(writer.out - packed.data()));
    return packed;
}

}  // namespace tilereel
