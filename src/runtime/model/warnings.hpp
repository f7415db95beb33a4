#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>

#include "tilereel/diagnostics.hpp"

namespace tilereel {

/// A list holds at most this many warnings of each code, so that one kind cannot hide another.
inline constexpr std::ptrdiff_t most_of_one_code = 100;

/// Whether `list` takes another warning with this code. The first refusal adds `more-warnings`.
[[nodiscard]] bool admit_warning(Diagnostics& list, std::string_view code,
                                 const std::filesystem::path& file);
/// Adds `warning` if it is admitted.
void add_warning(Diagnostics& list, Diagnostic warning);
void add_warning(Diagnostics& list, std::string code, Location where, std::string message,
                 std::string hint = {});
/// Removes the warnings with this code, and the note that there were more of them.
void erase_warnings(Diagnostics& list, std::string_view code);
/// Joins two lists as they are.
void append(Diagnostics& list, const Diagnostics& more);

}  // namespace tilereel
