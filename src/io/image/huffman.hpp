#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tilereel {

/// A number of bits, in the order in which deflate writes them: the lowest first.
struct BitCode {
    std::uint32_t bits = 0;
    std::uint32_t length = 0;
};

/// The canonical Huffman code (RFC 1951, 3.2.2) for symbols that occur `counts` times. No code is
/// longer than `longest` bits, at most 15. A symbol that never occurs has length 0, except that at
/// least two symbols get a code: decoders refuse an incomplete one.
[[nodiscard]] std::vector<BitCode> huffman_code(std::span<const std::uint32_t> counts,
                                                std::uint32_t longest);

}  // namespace tilereel
