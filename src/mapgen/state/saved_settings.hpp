#pragma once

#include <cstdint>
#include <optional>

#include "tilereel/pipeline.hpp"

namespace tilereel {

/// What the editor's Generate view saved in a state, under the key "tilereel".
struct SavedSettings {
    std::optional<std::uint64_t> seed{};
    std::optional<int> extrude{};
    Value config{};  ///< Keys of a generator config.
};

[[nodiscard]] SavedSettings saved_settings(const EditorState& state);

}  // namespace tilereel
