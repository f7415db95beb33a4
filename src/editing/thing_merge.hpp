#pragma once

#include <string>
#include <vector>

#include "tilereel/value.hpp"

// Merges two edits of one document by what its things are. An animation is known by its base tile,
// an element by its tiles, a clip by its frames and a frame by its tile, and only then by its name.
namespace tilereel {

/// The page numbers a sidecar's clips under this key, so that each is known through any edit.
inline constexpr const char* serial_key = "serial";

/// What a merge cannot tell. Its text identifies it.
struct MergeQuestion {
    std::string text;
    std::string yes;
    std::string no;
};

struct MergedTree {
    Value tree;
    std::vector<MergeQuestion> questions;  ///< Those that had no answer, and were taken as "no".
};

/// `mine` and `theirs` were both made from `base`. Where both changed one value, `mine` wins.
/// `answers` is an object that gives a boolean for the text of a question.
[[nodiscard]] MergedTree merge_things(const Value& base, const Value& mine, const Value& theirs,
                                      const Value& answers);

/// `newer`, in which each thing that surely is one of `base` has that one's serial.
[[nodiscard]] Value with_serials_of(const Value& base, Value newer);

}  // namespace tilereel
