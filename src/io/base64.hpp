#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tilereel {

[[nodiscard]] std::string to_base64(std::string_view bytes);
/// Blanks are passed over. Unset if there is any other foreign character.
[[nodiscard]] std::optional<std::string> from_base64(std::string_view text);

}  // namespace tilereel
