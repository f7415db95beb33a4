#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

namespace tilereel {

/// Unpacks the next bytes into `room`, and returns their number, which may be 0. Returns nothing
/// once the data has ended. Throws BadLayerData.
using ZstdStream = std::function<std::optional<std::size_t>(std::span<char> room)>;

/// Opens a stream over `packed`, which must outlive it. A web page links the version in js/codecs.
[[nodiscard]] ZstdStream open_zstd(std::string_view packed);

}  // namespace tilereel
