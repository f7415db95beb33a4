#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace tilereel {

/// Finds which of many names a JSON or XML text may hold at the end of a quoted string, at about
/// the speed of reading it. It may report a name that is not there, but misses none.
class MentionFinder {
public:
    /// Several names may have one `subject`.
    void add(std::string_view name, std::size_t subject);
    [[nodiscard]] std::set<std::size_t> subjects_in(std::string_view text) const;

private:
    std::unordered_map<std::string, std::vector<std::size_t>> by_ending_;
    std::set<std::size_t> always_;  // Their names may be escaped, in more ways than one.
    std::size_t longest_ = 0;
};

}  // namespace tilereel
