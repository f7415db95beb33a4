#pragma once

#include <algorithm>
#include <utility>

#include "runtime/model/warnings.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

/// Adds a warning about `file` to a list, unless it has that one already.
inline void warn_once(Diagnostics& list, const std::filesystem::path& file, std::string code,
                      std::string message, std::string hint = {}) {
    const auto is_same = [&](const Diagnostic& known) { return known.message == message; };
    if (std::ranges::none_of(list, is_same)) {
        add_warning(list, std::move(code), {file}, std::move(message), std::move(hint));
    }
}

/// Adds a warning to those of a map that is being made, unless it has that one already.
inline void warn_once(Map& map, const std::filesystem::path& file, std::string code,
                      std::string message, std::string hint = {}) {
    warn_once(map.warnings, file, std::move(code), std::move(message), std::move(hint));
}

}  // namespace tilereel
