#pragma once

#include <filesystem>
#include <string_view>

namespace tilereel {

/// If `bytes` are a drawing in Aseprite's own format, throws an Error that says how to export it.
void refuse_aseprite_source(std::string_view bytes, const std::filesystem::path& file,
                            const char* code = "wrong-kind");

}  // namespace tilereel
