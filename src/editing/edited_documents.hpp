#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "tilereel/value.hpp"

// The documents that the page edits as trees, and how they are written back.
namespace tilereel {

/// One kind of document. Its functions throw Error for a text that cannot be edited.
struct DocumentKind {
    std::string_view name;
    /// The tree that the page edits.
    Value (*tree_of)(const std::string& text, const std::filesystem::path& file);
    /// `text` with the edits that turned `before`, the page's reading of it, into `after`. An empty
    /// text is a file that is new.
    std::string (*text_for)(const std::string& text, const Value& before, const Value& after,
                            const std::filesystem::path& file);
};

/// A "state" is as in its file. In a "sidecar", "clips" is a list of {name, clip}, since a name may
/// repeat, and each clip has its direction folded. Throws Error for any other name.
[[nodiscard]] const DocumentKind& document_kind(std::string_view name);

/// Whether the tree of a clip has a frame that is well formed.
[[nodiscard]] bool can_play(const Value& clip);
/// The index of the clip that a name means in an editable sidecar: the first that can play, or else
/// the first.
[[nodiscard]] std::optional<std::size_t> clip_named(const Value& sidecar, std::string_view name);

}  // namespace tilereel
