#include "io/saving/mentions.hpp"

#include <algorithm>

#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

bool is_plain_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '.' || letter == '-' || letter == '_';
}

/// The plain letters at the end of `text`.
std::string_view plain_ending(std::string_view text) {
    return text.substr(std::find_if_not(text.rbegin(), text.rend(), is_plain_letter).base() -
                       text.begin());
}

}  // namespace

void MentionFinder::add(std::string_view name, std::size_t subject) {
    const std::string_view ending = plain_ending(name);
    if (ending.empty() || (ending != name && name[name.size() - ending.size() - 1] != ' ')) {
        always_.insert(subject);
        return;
    }
    by_ending_[ascii_lower(ending)].push_back(subject);
    longest_ = std::max(longest_, ending.size());
}

std::set<std::size_t> MentionFinder::subjects_in(std::string_view text) const {
    std::set<std::size_t> subjects = always_;
    for (const char mark : {'"', '\''}) {
        for (std::size_t end = 0; (end = text.find(mark, end)) != std::string_view::npos; ++end) {
            const std::size_t reach = std::min(end, longest_ + 1);
            const std::string_view ending = plain_ending(text.substr(end - reach, reach));
            if (const auto found =
                    ending.empty() ? by_ending_.end() : by_ending_.find(ascii_lower(ending));
                found != by_ending_.end()) {
                subjects.insert(found->second.begin(), found->second.end());
            }
        }
    }
    return subjects;
}

}  // namespace tilereel
