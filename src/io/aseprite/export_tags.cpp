#include "io/aseprite/export_tags.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

constexpr std::string_view name_separators = " _-#/:.";
constexpr std::string_view decimal_digits = "0123456789";

struct FrameName {
    std::string_view title;
    std::optional<std::int64_t> number;
    bool is_usual = false;  ///< As in "water 3.aseprite", where numbers start at 0.
};

FrameName parse_frame_name(std::string_view name) {
    const bool has_extension = name.ends_with(".aseprite") || name.ends_with(".ase");
    if (const std::size_t dot = name.rfind('.');
        name.find_first_of(decimal_digits, dot) == std::string_view::npos) {
        name = name.substr(0, dot);
    }
    const std::string_view head = name.substr(0, name.find_last_not_of(decimal_digits) + 1);
    return {head.substr(0, head.find_last_not_of(name_separators) + 1),
            parse_integer(name.substr(head.size())), has_extension && head.ends_with(' ')};
}

PlacedTag frames_within(const TitledRun& run, const TagRange& tag) {
    const auto begin = run.numbers.begin();
    return {run.first + (std::lower_bound(begin, run.numbers.end(), tag.from) - begin),
            run.first + (std::upper_bound(begin, run.numbers.end(), tag.to) - begin),
            tag.to > run.numbers.back()};
}

/// A tag that has a run to itself, as when a sheet is split by tags, takes all of it.
std::vector<std::optional<PlacedTag>> place_by_own_runs(const std::vector<TagRange>& tags,
                                                        const std::vector<TitledRun>& runs) {
    // By the title's last words, and the run's length.
    std::multimap<std::pair<std::string_view, std::int64_t>, std::int64_t> firsts;
    for (const TitledRun& run : runs) {
        for (std::string_view words = run.title; !words.empty();) {
            firsts.emplace(std::pair(words, std::ssize(run.numbers)), run.first);
            words.remove_prefix(std::min(words.find_first_of(name_separators), words.size() - 1) +
                                1);
        }
    }
    std::vector<std::optional<PlacedTag>> placed;
    for (const TagRange& tag : tags) {
        const std::pair<std::string_view, std::int64_t> key(tag.name, tag.to - tag.from + 1);
        const auto found = firsts.lower_bound(key);
        placed.emplace_back();
        if (found != firsts.end() && found->first == key) {
            placed.back() = PlacedTag{found->second, found->second + key.second};
            firsts.erase(found);
        }
    }
    return placed;
}

/// Finds each tag's file, given that tags are listed file by file, and by their first frames.
class FileFinder {
public:
    FileFinder(const std::vector<TagRange>& tags, const std::vector<TitledRun>& runs)
        : tags_(tags), runs_(runs) {
        std::map<std::string_view, std::int64_t> longest;
        for (const TitledRun& run : runs) {
            longest[run.title] = std::max(longest[run.title], run.numbers.back());
        }
        for (const TagRange& tag : tags) {
            std::string_view words = tag.name;
            while (!words.empty() && !(longest.contains(words) && tag.to <= longest[words])) {
                const std::size_t cut = words.find_last_of(name_separators);
                words = words.substr(0, cut == std::string_view::npos ? 0 : cut);
            }
            titles_.push_back(words);
        }
    }

    /// Each tag in the first file that can be its own, or with `backwards` the last; empty if some
    /// tag has none. With `apart`, a tag that repeats the name or range before it starts a file.
    [[nodiscard]] std::vector<std::int64_t> find(bool backwards, bool apart) const {
        const std::int64_t step = backwards ? -1 : 1;
        std::vector<std::int64_t> files(tags_.size());
        std::int64_t run = backwards ? std::ssize(runs_) - 1 : 0;
        for (std::size_t count = 0; count < tags_.size(); ++count) {
            const std::size_t tag = backwards ? tags_.size() - 1 - count : count;
            if (count > 0 && starts_file(backwards ? tag + 1 : tag, apart)) {
                run += step;
            }
            while (run >= 0 && run < std::ssize(runs_) && !fits(tag, runs_[run])) {
                run += step;
            }
            if (run < 0 || run >= std::ssize(runs_)) {
                return {};
            }
            files[tag] = run;
        }
        return files;
    }

    [[nodiscard]] bool suggests_several_files() const {
        for (std::size_t index = 1; index < tags_.size(); ++index) {
            if (starts_file(index, true)) {
                return true;
            }
        }
        return false;
    }

private:
    [[nodiscard]] bool fits(std::size_t tag, const TitledRun& run) const {
        return tags_[tag].to <= run.numbers.back() &&
               (titles_[tag].empty() || titles_[tag] == run.title);
    }

    [[nodiscard]] bool starts_file(std::size_t index, bool apart) const {
        const TagRange& tag = tags_[index];
        const TagRange& before = tags_[index - 1];
        return tag.from < before.from ||
               (apart &&
                (tag.name == before.name || (tag.from == before.from && tag.to >= before.to)));
    }

    const std::vector<TagRange>& tags_;
    const std::vector<TitledRun>& runs_;
    std::vector<std::string_view> titles_;  // By tag: the title with which its name starts, if any.
};

/// A title such as "pond (foam) #calm" without its layer, and that layer. Unset if it names none.
std::optional<std::pair<std::string, std::string>> split_off_layer(const std::string& title) {
    const std::size_t close = title.rfind(')');
    const std::size_t open = title.rfind(" (", close);
    if (close == std::string::npos || open == std::string::npos) {
        return std::nullopt;
    }
    return std::pair(title.substr(0, open) + title.substr(close + 1),
                     title.substr(open + 2, close - open - 2));
}

/// Aseprite lists a tag once, however many layers it splits the tag's frames into.
void place_in_other_layers(const std::vector<TagRange>& tags, const std::vector<TitledRun>& runs,
                           std::vector<PlacedTag>& placed) {
    const auto run_of = [&](const PlacedTag& tag) {
        return &std::ranges::upper_bound(runs, tag.first, {}, &TitledRun::first)[-1];
    };
    std::set<const TitledRun*> taken;
    std::ranges::transform(placed, std::inserter(taken, taken.end()), run_of);
    std::map<std::string, std::map<std::string, const TitledRun*>> untaken;  // By title and layer.
    for (const TitledRun& run : runs) {
        if (const auto parts = split_off_layer(run.title); parts && !taken.contains(&run)) {
            untaken[parts->first].emplace(parts->second, &run);
        }
    }
    for (std::size_t index = 0; index < tags.size(); ++index) {
        const auto parts = split_off_layer(run_of(placed[index])->title);
        if (!parts) {
            continue;
        }
        const bool is_split_by_tags = parts->first.ends_with("#" + tags[index].name);
        for (const auto& [layer, run] : untaken[parts->first]) {
            const PlacedTag part =
                is_split_by_tags ? PlacedTag{run->first, run->first + std::ssize(run->numbers)}
                                 : frames_within(*run, tags[index]);
            if (part.first < part.end) {
                placed[index].other_layers[layer] = {part.first, part.end};
            }
        }
    }
}

}  // namespace

std::vector<TitledRun> runs_of(const std::vector<std::string>& frame_names) {
    std::vector<FrameName> names(frame_names.size());
    std::transform(frame_names.begin(), frame_names.end(), names.begin(), parse_frame_name);
    std::vector<TitledRun> runs;
    for (auto first = names.begin(), end = first; first != names.end(); first = end) {
        end = std::find_if(first + 1, names.end(), [&](const FrameName& name) {
            return name.title != first->title || (name.number && name.number == first->number);
        });
        TitledRun& run =
            runs.emplace_back(TitledRun{std::string(first->title), first - names.begin()});
        for (auto name = first; name != end; ++name) {
            run.numbers.push_back(name->is_usual ? name->number.value_or(-1) : -1);
        }
        const std::vector<std::int64_t>& numbers = run.numbers;
        if (numbers[0] < 0 || std::adjacent_find(numbers.begin(), numbers.end(),
                                                 std::greater_equal()) != numbers.end()) {
            std::iota(run.numbers.begin(), run.numbers.end(), 0);
        }
    }
    return runs;
}

std::vector<PlacedTag> place_tags(const std::vector<TagRange>& tags,
                                  const std::vector<TitledRun>& runs) {
    std::vector<PlacedTag> placed;
    if (runs.size() == 1) {
        for (const TagRange& tag : tags) {
            placed.push_back(frames_within(runs[0], tag));
        }
        return placed;
    }
    const FileFinder finder(tags, runs);
    const std::vector<std::int64_t> earliest = finder.find(false, false);
    const std::vector<std::int64_t> latest = finder.find(true, false);
    const std::vector<std::int64_t> likely = finder.find(false, true);
    const std::vector<std::optional<PlacedTag>> own = place_by_own_runs(tags, runs);
    // With no reading file by file, the runs are taken for parts of one file.
    const bool is_doubtful = finder.suggests_several_files();
    const std::int64_t count = runs.back().first + std::ssize(runs.back().numbers);
    for (std::size_t index = 0; index < tags.size(); ++index) {
        const TagRange& tag = tags[index];
        PlacedTag found{std::min(tag.from, count), std::min(tag.to + 1, count), tag.to >= count,
                        is_doubtful};
        if (!earliest.empty()) {
            found = frames_within(runs[(likely.empty() ? earliest : likely)[index]], tag);
            found.is_guess = likely.empty() || earliest[index] != latest[index];
        }
        placed.push_back(own[index].value_or(found));
    }
    place_in_other_layers(tags, runs, placed);
    return placed;
}

}  // namespace tilereel
