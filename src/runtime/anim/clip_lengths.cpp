#include "runtime/anim/clip_lengths.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "runtime/anim/timeline.hpp"

namespace tilereel {
namespace {

struct ClipLengths {
    std::mutex mutex;
    std::map<std::string, double> longest;
};

ClipLengths& clip_lengths() {
    static ClipLengths lengths;
    return lengths;
}

}  // namespace

void note_clip_length(const std::string& clip, double length) {
    const std::lock_guard lock(clip_lengths().mutex);
    double& longest = clip_lengths().longest[clip];
    longest = std::max(longest, length);
}

double longest_clip_named(const std::string& clip) {
    const std::lock_guard lock(clip_lengths().mutex);
    const std::map<std::string, double>& longest = clip_lengths().longest;
    if (const auto found = longest.find(clip); found != longest.end()) {
        return found->second;
    }
    return longest.empty() ? forever : 0;
}

}  // namespace tilereel
