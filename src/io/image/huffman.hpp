#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

namespace tilereel {

/// A number of bits, in the order in which deflate and WebP write them: the lowest first.
struct BitCode {
    std::uint32_t bits = 0;
    std::uint32_t length = 0;
};

static_assert(std::endian::native == std::endian::little);

/// Writes bits into a buffer, which needs 8 spare bytes after them.
struct BitWriter {
    char* next = nullptr;
    std::uint64_t waiting = 0;
    std::uint32_t count = 0;

    /// Up to 56 bits may be added between flushes.
    void add(BitCode code) noexcept {
        waiting |= std::uint64_t{code.bits} << count;
        count += code.length;
    }
    void flush() noexcept {
        std::memcpy(next, &waiting, sizeof waiting);
        next += count / 8;
        waiting >>= count & ~7U;
        count &= 7U;
    }
    void write(BitCode code) noexcept {
        add(code);
        flush();
    }
};

/// The canonical Huffman code (RFC 1951, 3.2.2) for symbols that occur `counts` times. No code is
/// longer than `longest` bits, at most 15. A symbol that never occurs has length 0, except that at
/// least two symbols get a code: decoders refuse an incomplete one.
[[nodiscard]] std::vector<BitCode> huffman_code(std::span<const std::uint32_t> counts,
                                                std::uint32_t longest);

}  // namespace tilereel
