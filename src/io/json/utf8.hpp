#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "tilereel/diagnostics.hpp"

namespace tilereel {

/// The offset of the first character that is not valid UTF-8, if there is one.
[[nodiscard]] std::optional<std::size_t> find_bad_utf8(std::string_view text) noexcept;

[[noreturn]] void refuse_bad_utf8(const Location& where);

}  // namespace tilereel
