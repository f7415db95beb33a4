#include "editing/json_matching.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>
#include <utility>

#include "runtime/model/number_text.hpp"
#include "tilereel/json.hpp"

namespace tilereel {
namespace {

std::string child_name(const Value& parent, std::size_t index) {
    if (!parent.members().empty()) {
        return '"' + parent.members()[index].first;
    }
    for (const char* key : {"name", "filename", "id", "path"}) {
        if (const Value& name = child_at(parent, index)[key]; !name.is_null()) {
            return to_json(name, {.indent = 0});
        }
    }
    return {};
}

std::ptrdiff_t shared_members(const Value& a, const Value& b) {
    constexpr std::ptrdiff_t most_compared = 32;
    const Value::Object& members = a.members();
    return std::count_if(members.begin(),
                         members.begin() + std::min(std::ssize(members), most_compared),
                         [&](const auto& member) { return b[member.first] == member.second; });
}

/// Matches children in several passes, from the surest sign (equal values) to the weakest (order).
class ChildMatcher {
public:
    ChildMatcher(const Value& was, const Value& now)
        : was_(was), now_(now), origins_(child_count(now)), taken_(child_count(was)) {}

    Origins match() {
        pair_equal_ends();
        pair_by(child_name, true);
        pair_by([](const Value& parent, std::size_t index) {
            return child_name(parent, index) + to_json(child_at(parent, index), {.indent = 0});
        });
        pair_most_alike();
        pair_by(child_name);
        pair_by([](const Value& /*parent*/, std::size_t /*index*/) { return std::string(); });
        return std::move(origins_);
    }

private:
    void pair(std::size_t before, std::size_t after) {
        origins_[after] = before;
        taken_[before] = true;
    }

    void pair_equal_ends() {
        const auto pair_if_equal = [&](std::size_t before, std::size_t after) {
            const bool equal = !taken_[before] && !origins_[after] &&
                               child_name(was_, before) == child_name(now_, after) &&
                               child_at(was_, before) == child_at(now_, after);
            if (equal) {
                pair(before, after);
            }
            return equal;
        };
        const std::size_t shorter = std::min(taken_.size(), origins_.size());
        const bool same_size = taken_.size() == origins_.size();
        for (std::size_t index = 0; index < shorter; ++index) {
            if (!pair_if_equal(index, index) && !same_size) {
                break;
            }
        }
        for (std::size_t back = 1; back <= shorter; ++back) {
            if (!pair_if_equal(taken_.size() - back, origins_.size() - back)) {
                break;
            }
        }
    }

    /// Pairs the unmatched children for which `key_of` gives the same key, in order. With
    /// `only_unique`, a key must occur exactly once on each side.
    template <typename Key>
    void pair_by(const Key& key_of, bool only_unique = false) {
        std::unordered_map<std::string,
                           std::pair<std::vector<std::size_t>, std::vector<std::size_t>>>
            groups;
        for (const std::size_t before : left_before()) {
            groups[key_of(was_, before)].first.push_back(before);
        }
        for (std::size_t after = 0; !groups.empty() && after < origins_.size(); ++after) {
            if (!origins_[after]) {
                groups[key_of(now_, after)].second.push_back(after);
            }
        }
        for (const auto& [key, group] : groups) {
            const auto& [befores, afters] = group;
            if (only_unique && (befores.size() != 1 || afters.size() != 1)) {
                continue;
            }
            for (std::size_t index = 0; index < std::min(befores.size(), afters.size()); ++index) {
                pair(befores[index], afters[index]);
            }
        }
    }

    /// Pairs the unmatched objects that share the most members. The cost is quadratic, so the pass
    /// is skipped if many are unmatched.
    void pair_most_alike() {
        constexpr std::size_t most_left = 64;
        const std::vector<std::size_t> left = left_before();
        for (std::size_t after = 0; left.size() <= most_left && after < origins_.size(); ++after) {
            std::optional<std::size_t> best;
            std::ptrdiff_t most = 0;
            for (const std::size_t before : left) {
                if (origins_[after] || taken_[before]) {
                    continue;
                }
                const std::ptrdiff_t shared =
                    shared_members(child_at(was_, before), child_at(now_, after));
                best = shared > most ? before : best;
                most = std::max(most, shared);
            }
            if (best) {
                pair(*best, after);
            }
        }
    }

    [[nodiscard]] std::vector<std::size_t> left_before() const {
        std::vector<std::size_t> left;
        for (std::size_t before = 0; before < taken_.size(); ++before) {
            if (!taken_[before]) {
                left.push_back(before);
            }
        }
        return left;
    }

    const Value& was_;
    const Value& now_;
    Origins origins_;
    std::vector<bool> taken_;
};

}  // namespace

std::size_t child_count(const Value& parent) noexcept {
    return parent.items().size() + parent.members().size();
}

const Value& child_at(const Value& parent, std::size_t index) noexcept {
    return parent.members().empty() ? parent.items()[index] : parent.members()[index].second;
}

std::span<Value> items_of(Value* list) {
    auto* items = list != nullptr ? list->get<Value::Array>() : nullptr;
    return items != nullptr ? std::span<Value>(*items) : std::span<Value>();
}

std::span<Value::Object::value_type> members_of(Value* object) {
    auto* members = object != nullptr ? object->get<Value::Object>() : nullptr;
    return members != nullptr ? std::span(*members) : std::span<Value::Object::value_type>();
}

std::span<Value> items_under(Value& owner, std::string_view key) {
    return items_of(owner.find(key));
}

std::span<Value> clip_map_tilesets(Value& root) {
    Value* resources = root.find("resources");
    return items_of(root["resources"].members().empty() ? resources : resources->find("tilesets"));
}

std::optional<std::int64_t> id_in(const Value& value) {
    return value.number() ? whole_number(value) : parse_whole_number(value.text());
}

bool are_like_containers(const Value& a, const Value& b) noexcept {
    return (a.get<Value::Array>() != nullptr && b.get<Value::Array>() != nullptr) ||
           (a.get<Value::Object>() != nullptr && b.get<Value::Object>() != nullptr);
}

Origins match_children(const Value& was, const Value& now) {
    return ChildMatcher(was, now).match();
}

}  // namespace tilereel
