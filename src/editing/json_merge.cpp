#include "editing/json_merge.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "editing/json_matching.hpp"

namespace tilereel {
namespace {

class EditCarrier {
public:
    explicit EditCarrier(bool target_was_edited) : target_was_edited_(target_was_edited) {}

    [[nodiscard]] Value carry(const Value& target, const Value& before, const Value& after) const {
        if (before == after) {
            return target;
        }
        if (!are_like_containers(target, before) || !are_like_containers(before, after)) {
            return after;
        }
        return after.get<Value::Object>() != nullptr ? carry_members(target, before, after)
                                                     : carry_items(target, before, after);
    }

private:
    [[nodiscard]] Value carry_members(Value target, const Value& before, const Value& after) const {
        for (const auto& [key, value] : before.members()) {
            if (after.find(key) == nullptr) {
                target.erase(key);
            }
        }
        for (const auto& [key, value] : after.members()) {
            const Value* was = before.find(key);
            if (was == nullptr) {
                target.set(key, value);
            } else if (&value == after.find(key) && *was != value) {
                target.set(key, carry(target[key], *was, value));
            }
        }
        return target;
    }

    [[nodiscard]] Value carry_items(const Value& target, const Value& before,
                                    const Value& after) const {
        const Origins places = places_in(target, before);
        const Origins origins = match_children(before, after, Renames::guessed);
        Value::Array items;
        Origins kept;  // Each item's index in `target`.
        for (std::size_t index = 0; index < origins.size(); ++index) {
            const Value& item = after.items()[index];
            const std::optional<std::size_t> origin = origins[index];
            const std::optional<std::size_t> place = origin ? places[*origin] : std::nullopt;
            if (origin && !place && target_was_edited_ && before.items()[*origin] == item) {
                continue;  // `target` removed this item, and `after` did not edit it.
            }
            items.push_back(origin && place
                                ? carry(target.items()[*place], before.items()[*origin], item)
                                : item);
            kept.push_back(place);
        }
        if (keeps_order(origins)) {
            take_order(items, kept);
        }
        // An item that only `target` has keeps its index, or goes last if the array is shorter.
        std::vector<bool> known(target.items().size());
        for (const std::optional<std::size_t>& place : places) {
            if (place) {
                known[*place] = true;
            }
        }
        for (std::size_t index = 0; index < known.size(); ++index) {
            if (!known[index]) {
                const auto at = static_cast<std::ptrdiff_t>(std::min(index, items.size()));
                items.insert(items.begin() + at, target.items()[index]);
            }
        }
        return items;
    }

    /// For each item of `before`, its index in `target`.
    [[nodiscard]] Origins places_in(const Value& target, const Value& before) const {
        if (target_was_edited_ || target.items().size() != before.items().size()) {
            return match_children(target, before, Renames::none);
        }
        Origins places(before.items().size());
        std::iota(places.begin(), places.end(), std::size_t{0});
        return places;
    }

    static bool keeps_order(Origins origins) {
        std::erase(origins, std::nullopt);
        return std::is_sorted(origins.begin(), origins.end());
    }

    /// Sorts `items` by their index in `places`. An item without an index stays where it is.
    static void take_order(Value::Array& items, const Origins& places) {
        std::vector<std::size_t> slots;
        for (std::size_t index = 0; index < places.size(); ++index) {
            if (places[index]) {
                slots.push_back(index);
            }
        }
        std::vector<std::size_t> sorted = slots;
        std::sort(sorted.begin(), sorted.end(),
                  [&](std::size_t a, std::size_t b) { return places[a] < places[b]; });
        Value::Array unsorted = items;
        for (std::size_t index = 0; index < slots.size(); ++index) {
            items[slots[index]] = std::move(unsorted[sorted[index]]);
        }
    }

    bool target_was_edited_;
};

}  // namespace

Value with_edits(const Value& original, const Value& before, const Value& after) {
    return EditCarrier(false).carry(original, before, after);
}

Value with_edits_merged(const Value& newer, const Value& before, const Value& after) {
    return EditCarrier(true).carry(newer, before, after);
}

}  // namespace tilereel
