#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

// In a sheet made from several files, each tag counts frames within its own file, and the JSON
// does not say which that is. The frames' names and the tags' order are all there is to go by.
namespace tilereel {

/// Frames in a row whose names differ only in a number: one file, or one layer or tag of a file.
struct TitledRun {
    std::string title{};
    std::int64_t first = 0;               ///< Index among the sheet's frames.
    std::vector<std::int64_t> numbers{};  ///< Rising. Empty frames that were left out leave gaps.
};

/// Every frame is in one run.
[[nodiscard]] std::vector<TitledRun> runs_of(const std::vector<std::string>& frame_names);

struct TagRange {
    std::string name{};
    std::int64_t from = 0;
    std::int64_t to = 0;
};

struct PlacedTag {
    std::int64_t first = 0;  ///< The sheet's frames [first, end). Empty if none is there.
    std::int64_t end = 0;
    bool overruns = false;  ///< The tag ends after the last frame that it could mean.
    bool is_guess = false;
    /// In a sheet that is split by layers, the tag's frames [first, end) in each further layer.
    std::map<std::string, std::pair<std::int64_t, std::int64_t>> other_layers{};
};

/// One for each tag, in order. There must be a run.
[[nodiscard]] std::vector<PlacedTag> place_tags(const std::vector<TagRange>& tags,
                                                const std::vector<TitledRun>& runs);

}  // namespace tilereel
