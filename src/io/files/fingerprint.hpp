#pragma once

#include <string>
#include <string_view>

namespace tilereel {

/// Hexadecimal digits that change when a file's content does. Carriage returns count only in a
/// PNG, since version control adds them to text.
[[nodiscard]] std::string fingerprint_of(std::string_view bytes);

}  // namespace tilereel
