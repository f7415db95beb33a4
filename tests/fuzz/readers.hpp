#pragma once

#include <filesystem>
#include <string_view>

namespace tilereel::fuzz {

/// Gives `bytes` to a reader, as if they were a file in `folder`, and draws what it loaded. The
/// readers are "map", "sidecar", "state", "config" and "image". Returns false for a clean refusal;
/// anything else that goes wrong is a fault.
bool read_and_draw(std::string_view reader, std::string_view bytes,
                   const std::filesystem::path& folder);

}  // namespace tilereel::fuzz
