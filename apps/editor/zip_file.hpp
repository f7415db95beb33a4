#pragma once

#include <map>
#include <string>

namespace tilereel::editor {

/// A zip file that holds these contents under these UTF-8 paths. Throws Error.
[[nodiscard]] std::string zip_bytes(const std::map<std::string, std::string>& files);

}  // namespace tilereel::editor
