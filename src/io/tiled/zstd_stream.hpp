#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

namespace tilereel {

/// Unpacks some more into `room`, and gives the number of bytes, which may be 0. Gives nothing once
/// the data has ended. Throws BadLayerData.
using ZstdStream = std::function<std::optional<std::size_t>(std::span<char> room)>;

/// `packed` must outlive the stream. A web page links its own in place of this: see js/codecs.
[[nodiscard]] ZstdStream open_zstd(std::string_view packed);

}  // namespace tilereel
