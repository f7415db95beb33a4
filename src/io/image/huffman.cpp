#include "io/image/huffman.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace tilereel {
namespace {

/// The depth of each leaf in a Huffman tree. `weights` must be in rising order.
std::vector<std::uint32_t> leaf_depths(std::vector<std::uint32_t> weights) {
    const std::size_t leaves = weights.size();
    std::vector<std::size_t> parents(2 * leaves - 1);
    // Inner nodes are made in rising order too, so the lightest node heads one of two queues.
    std::size_t leaf = 0;
    std::size_t inner = leaves;
    const auto take_lightest = [&] {
        const bool is_leaf =
            leaf < leaves && (inner == weights.size() || weights[leaf] <= weights[inner]);
        const std::size_t node = is_leaf ? leaf++ : inner++;
        parents[node] = weights.size();
        return weights[node];
    };
    while (weights.size() < parents.size()) {
        const std::uint32_t first = take_lightest();
        weights.push_back(first + take_lightest());
    }
    std::vector<std::uint32_t> depths(parents.size());
    for (std::size_t node = parents.size() - 1; node-- > 0;) {
        depths[node] = depths[parents[node]] + 1;
    }
    depths.resize(leaves);
    return depths;
}

}  // namespace

std::vector<BitCode> huffman_code(std::span<const std::uint32_t> counts, std::uint32_t longest) {
    // A count with its symbol below it, so that equal counts sort alike everywhere.
    std::vector<std::uint64_t> used;
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol) {
        if (counts[symbol] > 0 || used.size() + counts.size() - symbol <= 2) {
            used.push_back(std::uint64_t{counts[symbol]} << 32U | symbol);
        }
    }
    std::ranges::sort(used);

    // Raising the weight of the rarest symbols makes the tree flatter.
    std::vector<std::uint32_t> depths;
    for (std::uint32_t least = 1; depths.empty() || std::ranges::max(depths) > longest;
         least *= 2) {
        std::vector<std::uint32_t> weights(used.size());
        std::ranges::transform(used, weights.begin(), [&](std::uint64_t each) {
            return std::max(least, static_cast<std::uint32_t>(each >> 32U));
        });
        depths = leaf_depths(std::move(weights));
    }

    std::vector<BitCode> codes(counts.size());
    for (std::size_t index = 0; index < used.size(); ++index) {
        codes[static_cast<std::uint32_t>(used[index])].length = depths[index];
    }
    std::uint32_t next = 0;
    for (std::uint32_t length = 1; length <= longest; ++length, next *= 2) {
        for (BitCode& code : codes) {
            if (code.length == length) {
                for (std::uint32_t bit = 0; bit < length; ++bit) {
                    code.bits = code.bits << 1U | (next >> bit & 1U);
                }
                ++next;
            }
        }
    }
    return codes;
}

}  // namespace tilereel
