#include "tools/diff/pixel_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

namespace tilereel {
namespace {

/// A cell or an object in one stack, with its sequence of sprites.
struct Actor {
    const Stack* stack;
    const SceneItem* item;
    Blend blend;
    Reel reel;

    [[nodiscard]] Color color_of(SpriteRef sprite, Point pixel) const {
        return stack->appearance->color_of(sprite, pixel - item->position);
    }
    [[nodiscard]] Color color_at(Point pixel, double time, Interval& unchanged) const {
        return color_of(stack->appearance->sprite_at(*item, time, unchanged), pixel);
    }
    [[nodiscard]] bool covers_with(Color color) const {
        return color.a == 255 && blend.mode == BlendMode::normal;
    }
    /// A hash of a colour and of how it is blended. It is 0 for a clear colour.
    [[nodiscard]] std::uint64_t hash_of(Color color) const {
        const std::uint64_t style = mix(static_cast<std::uint64_t>(blend.mode) + 1, blend.ceiling);
        return color.a == 0 ? 0 : mix(style, std::bit_cast<std::uint32_t>(color));
    }
};

/// The colours that one actor gives to one pixel over time.
struct Part {
    const Actor* actor;
    std::uint64_t hash;          ///< Equal for equal colours at equal times.
    std::optional<Color> still;  ///< Set if the colour never changes.
    bool shared = false;         ///< Whether it changes, and the other stack has an equal part.

    [[nodiscard]] Color color_at(Point pixel, double time, Interval& unchanged) const {
        return still ? *still : actor->color_at(pixel, time, unchanged);
    }
    /// The colours that this part may show from `time` on, up to `most` of them.
    [[nodiscard]] std::vector<Color> colors_from(Point pixel, double time, std::size_t most) const {
        Interval unchanged;
        std::vector<Color> colors{color_at(pixel, time, unchanged)};
        for (const Reel::Step& step : actor->reel.steps) {
            if (unchanged.end == forever || colors.size() == most) {
                break;
            }
            if (const Color color = actor->color_of(step.sprite, pixel);
                std::ranges::find(colors, color) == colors.end()) {
                colors.push_back(color);
            }
        }
        return colors;
    }
};

/// The parts of a pixel, top first, without those that are always clear or always covered.
std::vector<Part> parts_at(Point pixel, const std::vector<Actor>& actors, std::int64_t& steps) {
    std::vector<Part> parts;
    bool covered = false;
    for (auto actor = actors.rbegin(); actor != actors.rend() && !covered; ++actor) {
        if (!actor->item->bounds.contains(pixel)) {
            continue;
        }
        std::optional<Color> still = actor->color_of(actor->reel.steps[0].sprite, pixel);
        covered = true;
        const std::uint64_t hash = actor->reel.hash([&](SpriteRef sprite) {
            const Color color = actor->color_of(sprite, pixel);
            covered = covered && actor->covers_with(color);
            still = still == color ? still : std::nullopt;
            return actor->hash_of(color);
        });
        steps += std::ssize(actor->reel.steps) / 16;
        if (!still || still->a > 0) {
            parts.push_back({&*actor, still ? actor->hash_of(*still) : hash, still});
        }
    }
    return parts;
}

/// Steps through the changes that could make one pixel of two stacks differ.
class PixelWalk {
public:
    PixelWalk(Point pixel, std::array<std::vector<Part>, 2> parts)
        : pixel_(pixel), parts_(std::move(parts)) {
        for (std::size_t side = 0; side < 2; ++side) {
            for (Part& part : parts_[side]) {
                if (part.still) {
                    continue;
                }
                part.shared = std::ranges::any_of(
                    parts_[1 - side], [&](const Part& other) { return other.hash == part.hash; });
                const Actor& actor = *part.actor;
                all_.add(actor.stack->appearance->track_of(*actor.item), actor.item->phase);
                if (!part.shared) {
                    unshared_.add(actor.stack->appearance->track_of(*actor.item),
                                  actor.item->phase);
                }
            }
        }
    }

    [[nodiscard]] double time() const noexcept { return time_; }
    /// Whether the walk has passed `until`, or has seen every state of the pixel.
    [[nodiscard]] bool is_past(double until) const noexcept {
        return time_ > std::min(until, (shared_matter_ ? all_ : unshared_).time());
    }

    /// Advances to the next change. Returns false, and stays, if the pixel differs now.
    [[nodiscard]] bool step() {
        Interval unchanged;
        if (outline(0, unchanged) != outline(1, unchanged)) {
            shared_matter_ = true;
            unchanged = {};
            const auto now = [&](const Part& part) {
                return part.color_at(pixel_, time_, unchanged);
            };
            if (color(0, now) != color(1, now)) {
                return false;
            }
        }
        time_ = std::ceil(unchanged.end);
        return true;
    }

    /// Ends the walk if no combination of the parts' colours makes the pixel differ, as when
    /// rounding hides a difference. Returns the number of combinations tried.
    std::int64_t end_if_always_alike() {
        constexpr std::size_t most_choices = 4096;
        // By Part::hash, so that shared parts get the same colour.
        std::map<std::uint64_t, std::vector<Color>> colors;
        std::size_t choices = 1;
        for (const std::vector<Part>& side : parts_) {
            for (const Part& part : side) {
                if (const auto [own, added] = colors.try_emplace(part.hash); added) {
                    own->second = part.colors_from(pixel_, time_, most_choices / choices + 1);
                    choices *= own->second.size();
                }
                if (choices > most_choices) {
                    return 0;
                }
            }
        }
        std::map<std::uint64_t, Color> chosen;
        const auto as_chosen = [&](const Part& part) { return chosen[part.hash]; };
        for (std::size_t choice = 0; choice < choices; ++choice) {
            std::size_t rest = choice;
            for (const auto& [hash, own] : colors) {
                chosen[hash] = own[rest % own.size()];
                rest /= own.size();
            }
            if (color(0, as_chosen) != color(1, as_chosen)) {
                return static_cast<std::int64_t>(choice);
            }
        }
        time_ = forever;
        return static_cast<std::int64_t>(choices);
    }

private:
    /// A hash of one stack at this time. If both hashes are equal, so are the pixels, whatever the
    /// shared parts show.
    [[nodiscard]] std::uint64_t outline(std::size_t side, Interval& unchanged) const {
        std::uint64_t hash = 1;
        for (const Part& part : parts_[side]) {
            if (part.shared) {
                hash = mix(hash, part.hash);
            } else if (const Color own = part.color_at(pixel_, time_, unchanged); own.a > 0) {
                hash = mix(hash, part.actor->hash_of(own));
                if (part.actor->covers_with(own)) {
                    break;
                }
            }
        }
        return hash;
    }

    /// Blends the pixel of one stack. It calls color_of(part) from the top down, until a part
    /// covers the rest.
    template <typename ColorOf>
    [[nodiscard]] Color color(std::size_t side, const ColorOf& color_of) {
        seen_.clear();
        for (const Part& part : parts_[side]) {
            seen_.push_back(color_of(part));
            if (part.actor->covers_with(seen_.back())) {
                break;
            }
        }
        Color result;
        for (std::size_t index = seen_.size(); index-- > 0;) {
            result = mixed(seen_[index], result, parts_[side][index].actor->blend);
        }
        return result;
    }

    Point pixel_;
    std::array<std::vector<Part>, 2> parts_;
    Horizon all_;
    Horizon unshared_;
    bool shared_matter_ = false;
    double time_ = 0;
    std::vector<Color> seen_;
};

}  // namespace

SearchResult search_by_pixel(const std::array<Stack, 2>& stacks, const Rect& block, double until,
                             std::int64_t most_steps) {
    std::array<std::vector<Actor>, 2> actors;
    for (std::size_t side = 0; side < 2; ++side) {
        const Stack& stack = stacks[side];
        for (const SceneItem* item : stack.items) {
            actors[side].push_back({&stack, item, stack.appearance->blend_of(*item),
                                    stack.appearance->reel_of(item->bound, item->phase)});
        }
    }
    std::int64_t steps = 0;
    std::vector<PixelWalk> walks;
    for_each_point(block, [&](Point pixel) {
        if (steps > most_steps) {
            return;
        }
        std::array parts{parts_at(pixel, actors[0], steps), parts_at(pixel, actors[1], steps)};
        if (!std::ranges::equal(parts[0], parts[1], {}, &Part::hash, &Part::hash)) {
            walks.emplace_back(pixel, std::move(parts));
        }
    });
    // The pixels advance in turns, since a difference in one shortens the search in all the others.
    SearchResult result;
    for (int round = 0; !walks.empty() && steps <= most_steps; ++round) {
        for (PixelWalk& walk : walks) {
            if (round == 4 && steps <= most_steps) {
                steps += walk.end_if_always_alike();
            }
            for (int turn = 0; turn < 32 && !walk.is_past(until); ++turn, ++steps) {
                if (!walk.step()) {
                    result.unlike_at = walk.time();
                    until = walk.time() - 1;
                }
            }
        }
        std::erase_if(walks, [&](const PixelWalk& walk) { return walk.is_past(until); });
    }
    result.complete = steps <= most_steps;
    return result;
}

}  // namespace tilereel
