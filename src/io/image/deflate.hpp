#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Each function gives deflate blocks (RFC 1951), none marked final, that end on a byte boundary.
// So pieces of one stream can be compressed apart and then joined.
namespace tilereel {

/// How far back a repeat can lie.
inline constexpr std::size_t deflate_reach = 32768;

struct DeflateSettings {
    /// They cost more than they save in the differences that a PNG filter leaves.
    bool skip_short_repeats = false;
    bool search_longer = false;
};

/// With zlib. `before` is what precedes `bytes` in the stream, if repeats may refer to it.
[[nodiscard]] std::string deflate_well(std::string_view bytes, DeflateSettings settings,
                                       std::string_view before = {});
/// For the lines of a PNG: each has `line_bytes`, and is a filter's number and then pixels. On
/// noisy pictures this is five times as fast as zlib's lowest level, for about as many bytes. It
/// gives the same bytes on every processor.
[[nodiscard]] std::string deflate_quickly(std::string_view lines, std::size_t line_bytes,
                                          int bits_per_pixel);

}  // namespace tilereel
