#pragma once

#include <filesystem>

#include "tilereel/clip.hpp"
#include "tilereel/files.hpp"

namespace tilereel {

/// What is wrong with a file of any kind that Tilereel reads, found by using it as its readers
/// would. `clips` are those of a map. An Error is not thrown, but listed last.
[[nodiscard]] Diagnostics check_file(const std::filesystem::path& file,
                                     const ClipOptions& clips = {}, const FileSource& files = {});

}  // namespace tilereel
