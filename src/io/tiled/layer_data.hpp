#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "tilereel/edits.hpp"
#include "tilereel/map.hpp"

// The encodings of a Tiled layer's cells.
namespace tilereel {

inline constexpr int gid_flip_shift = 28;
inline constexpr Gid gid_mask = (Gid{1} << gid_flip_shift) - 1;
/// JavaScript's bit operators make a flipped gid negative, and Tiled reads that from JSON.
inline constexpr std::int64_t lowest_signed_gid = -(std::int64_t{1} << 31);

/// Receives gids in pieces, so that a layer is never held twice. It may throw to stop decoding.
using GidSink = std::function<void(std::span<const Gid>)>;

/// Thrown for data that cannot be decoded. The caller adds its place in the file.
class BadLayerData : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

void decode_csv(std::string_view text, const GidSink& sink);
/// Decodes base64, and then unpacks it if `encoding` is a compression.
void decode_binary(std::string_view base64, CellEncoding encoding, const GidSink& sink);

/// Appends the gids, with `row_break` after the comma that ends each row but the last.
void append_csv(std::span<const Gid> gids, Coord width, std::string_view row_break,
                std::string& text);
[[nodiscard]] std::string encode_binary(std::span<const Gid> gids, CellEncoding encoding);

}  // namespace tilereel
