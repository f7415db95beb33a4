#pragma once

#include <algorithm>
#include <utility>

#include "runtime/model/warnings.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

/// Adds a warning about `file` to a map that is being made, unless it has that one already.
inline void warn_once(Map& map, const std::filesystem::path& file, std::string code,
                      std::string message, std::string hint = {}) {
    const auto is_same = [&](const Diagnostic& known) { return known.message == message; };
    if (std::none_of(map.warnings.begin(), map.warnings.end(), is_same)) {
        add_warning(
            map.warnings,
            {Severity::warning, std::move(code), {file}, std::move(message), std::move(hint)});
    }
}

}  // namespace tilereel
