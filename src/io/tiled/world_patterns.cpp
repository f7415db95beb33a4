// Places a world's maps by their names. A pattern comes from a file, and std::regex has no limits
// of its own, so its size and the work of matching it are bounded here.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <regex>
#include <utility>

#include "io/clips/sidecar.hpp"
#include "io/tiled/world.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// About how many states a compiled pattern may have. It bounds the depth of the stack.
constexpr std::int64_t most_pattern_states = 512;
/// The steps that all of a world's patterns may take: so many, and more for each name.
constexpr std::int64_t pattern_steps = 1'000'000;
constexpr std::int64_t pattern_steps_per_name = 20'000;

/// A position in a name, which counts each comparison that a match makes of it. Once
/// the steps are used up, the next comparison throws std::regex_error.
class CountingIterator {
public:
    using iterator_category = std::bidirectional_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    CountingIterator() = default;
    CountingIterator(const char* at, std::int64_t& steps_left)
        : at_(at), steps_left_(&steps_left) {}

    reference operator*() const noexcept { return *at_; }
    CountingIterator& operator++() noexcept { return move_by(1); }
    CountingIterator& operator--() noexcept { return move_by(-1); }
    CountingIterator operator++(int) noexcept { return std::exchange(*this, std::next(*this)); }
    CountingIterator operator--(int) noexcept { return std::exchange(*this, std::prev(*this)); }
    bool operator==(const CountingIterator& other) const {
        if (steps_left_ != nullptr && --*steps_left_ < 0) {
            throw std::regex_error(std::regex_constants::error_complexity);
        }
        return at_ == other.at_;
    }

private:
    CountingIterator& move_by(std::ptrdiff_t letters) noexcept {
        at_ += letters;
        return *this;
    }

    const char* at_ = nullptr;
    std::int64_t* steps_left_ = nullptr;
};

[[noreturn]] void refuse_pattern(const Node& pattern, const std::string& cause) {
    throw Error("bad-pattern", pattern.location(),
                fmt::format("the pattern {} {}", quote(pattern.text()), cause),
                R"(it must capture a map's column and row, as "map-(\\d+)-(\\d+)\\.tmx" does)");
}

/// An upper bound on the states of a pattern. A count such as {4} repeats one letter, or a group.
double state_count(std::string_view pattern) {
    auto letters = static_cast<double>(pattern.size());
    double copies = 1;
    for (std::size_t open = pattern.find('{', 1); open != std::string_view::npos;
         open = pattern.find('{', open + 1)) {
        double count = 1;
        for (const std::string_view bound :
             split(pattern.substr(open + 1, pattern.find('}', open) - open - 1), ',')) {
            count = std::max(count, parse_real(bound).value_or(1));
        }
        if (std::string_view(")}*+?").find(pattern[open - 1]) != std::string_view::npos) {
            copies *= count;
        } else {
            letters += count;
        }
    }
    return letters * copies;
}

std::regex compile_pattern(const Node& pattern) {
    std::string text = pattern.text();
    if (std::ssize(text) > most_pattern_states || state_count(text) > most_pattern_states) {
        refuse_pattern(pattern, fmt::format("is over the limit of {} characters, with its repeats "
                                            "written out",
                                            most_pattern_states));
    }
    auto flags = std::regex::ECMAScript;
#ifdef __GLIBCXX__
    // Otherwise, this library recurses for each letter of a name and each state that it passes.
    flags |= std::regex_constants::__polynomial;
#endif
    // Tiled's dialect has these two things more.
    if (text.starts_with("(?i)")) {
        text.erase(0, 4);
        flags |= std::regex::icase;
    }
    text = std::regex_replace(text, std::regex(R"(\(\?P?<\w+>)"), "(");
    try {
        std::regex compiled(text, flags);
        if (compiled.mark_count() != 2) {
            refuse_pattern(pattern, fmt::format("has {}, but needs 2",
                                                counted(compiled.mark_count(), "group")));
        }
        return compiled;
    } catch (const std::regex_error&) {
        refuse_pattern(pattern, "is not a regular expression that can be read");
    }
}

/// A pattern need not end in an extension, and then also matches the image or the sidecar of a map.
bool may_be_map_name(const std::string& name) {
    const std::string lower = ascii_lower(name);
    const auto has = [&](const char* part) { return lower.find(part) != std::string::npos; };
    return !name.starts_with('.') && !lower.ends_with(sidecar_extension) &&
           std::ranges::any_of(std::array{".tmx", ".tmj", ".json", ".xml"}, has);
}

class PatternMatcher {
public:
    explicit PatternMatcher(FileSource files) : files_(std::move(files)) {}

    void operator()(const Node& node, TiledWorld& world) {
        Fields fields(node);
        const Node pattern = fields.require("regexp");
        const std::regex compiled = compile_pattern(pattern);
        const Point step{fields.integer("multiplierX", 1), fields.integer("multiplierY", 1)};
        const Point offset{fields.integer("offsetX", 0), fields.integer("offsetY", 0)};
        // With a multiplier of 1, names hold pixels, and say nothing about a map's size.
        const auto side = [](Coord multiplier) {
            return std::abs(multiplier) > 1 ? std::abs(multiplier) : 0;
        };
        const Size size{fields.integer("mapWidth", side(step.x)),
                        fields.integer("mapHeight", side(step.y))};
        const std::size_t before = world.maps.size();
        for (const std::string& name : names_beside(world.file)) {
            if (const std::optional<Point> cell = match(pattern, compiled, name)) {
                const Point position{cell->x * step.x + offset.x, cell->y * step.y + offset.y};
                if (!limits::is_coordinate(to_vec(position))) {
                    refuse_pattern(pattern, "puts " + quote(name) + " over 2^31 pixels away");
                }
                world.maps.push_back({world.file.parent_path() / path_from_utf8(name), position,
                                      rect_at(position, size)});
            }
        }
        if (world.maps.size() == before) {
            WarningList(world.warnings)
                .add(pattern, "bad-pattern",
                     "the pattern " + quote(pattern.text()) +
                         " matches no map in the world's folder");
        }
    }

private:
    const std::vector<std::string>& names_beside(const fs::path& world) {
        if (!names_) {
            names_ = files_.list(world.parent_path());
            std::erase_if(*names_, [](const std::string& name) { return !may_be_map_name(name); });
            steps_left_ = pattern_steps + pattern_steps_per_name * std::ssize(*names_);
        }
        return *names_;
    }

    /// The two numbers that the pattern finds in a name. As in Tiled, it may match only a part.
    std::optional<Point> match(const Node& pattern, const std::regex& compiled,
                               const std::string& name) {
        std::match_results<CountingIterator> found;
        try {
            if (!std::regex_search(CountingIterator(name.data(), steps_left_),
                                   CountingIterator(name.data() + name.size(), steps_left_), found,
                                   compiled)) {
                return std::nullopt;
            }
            return Point{number_in(pattern, found.str(1), name),
                         number_in(pattern, found.str(2), name)};
        } catch (const std::regex_error&) {
            refuse_pattern(pattern, "takes too long to match");
        }
    }

    static Coord number_in(const Node& pattern, const std::string& text, const std::string& name) {
        const Coord number =
            text.empty() ? 0 : parse_integer(text).value_or(limits::coordinate + 1);
        if (number < -limits::coordinate || number > limits::coordinate) {
            refuse_pattern(pattern, fmt::format("captures {} in {}, which is not a column or a row",
                                                quote(text), quote(name)));
        }
        return number;
    }

    FileSource files_;
    std::optional<std::vector<std::string>> names_;
    std::int64_t steps_left_ = 0;
};

}  // namespace

PatternReader pattern_reader(const FileSource& files) { return PatternMatcher(files); }

TiledWorld load_tiled_world(const fs::path& file, const FileSource& files) {
    return read_world(files.read(file), file, files, pattern_reader(files));
}

}  // namespace tilereel
