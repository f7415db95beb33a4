#pragma once

#include <map>
#include <string_view>

namespace tilereel::editor {

/// The page's and the examples' files, by their paths in the repository. The build generates this.
[[nodiscard]] const std::map<std::string_view, std::string_view>& embedded_files();

}  // namespace tilereel::editor
