#pragma once

namespace tilereel {

/// Whether code that only makes a usual case quicker is left out, since a page would download it.
#ifdef __EMSCRIPTEN__
constexpr bool is_built_small = true;
#else
constexpr bool is_built_small = false;
#endif

}  // namespace tilereel
