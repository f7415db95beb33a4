#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "tilereel/value.hpp"

// Editor states and sidecars, as the page edits them and as they are written back. A file's name
// tells which it is. Functions throw Error for a text that cannot be edited.
namespace tilereel {

/// A state is as in its file. In a sidecar, "clips" is a list of {name, clip}, since a name may
/// repeat, and each clip has its direction folded.
[[nodiscard]] Value editable_tree(const std::string& text, const std::filesystem::path& file);

/// `text` with the edits that turned `before`, the page's reading of it, into `after`. An empty
/// text is a file that is new.
[[nodiscard]] std::string edited_text(const std::string& text, const Value& before,
                                      const Value& after, const std::filesystem::path& file);
/// `newer` with the edits that turned `base` into `edited`.
[[nodiscard]] std::string merged_text(const std::string& newer, const std::string& base,
                                      const std::string& edited, const std::filesystem::path& file);

/// Whether the tree of a clip has a frame that is well formed.
[[nodiscard]] bool can_play(const Value& clip);
/// The index of the clip that a name means in an editable sidecar: the first that can play, or else
/// the first.
[[nodiscard]] std::optional<std::size_t> clip_named(const Value& sidecar, std::string_view name);

}  // namespace tilereel
