#pragma once

#include <map>
#include <string_view>

namespace tilereel::editor {

/// The page and the examples, by their paths in the repository. The build generates it.
[[nodiscard]] const std::map<std::string_view, std::string_view>& embedded_files();

}  // namespace tilereel::editor
