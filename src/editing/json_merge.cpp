#include "editing/json_merge.hpp"

#include <cstddef>
#include <optional>

#include "editing/json_matching.hpp"

namespace tilereel {
namespace {

Value with_edited_members(Value original, const Value& before, const Value& after) {
    for (const auto& [key, value] : before.members()) {
        if (after.find(key) == nullptr) {
            original.erase(key);
        }
    }
    for (const auto& [key, value] : after.members()) {
        const Value* was = before.find(key);
        if (was == nullptr) {
            original.set(key, value);
        } else if (&value == after.find(key) && *was != value) {
            original.set(key, with_edits(original[key], *was, value));
        }
    }
    return original;
}

Value with_edited_items(const Value& original, const Value& before, const Value& after) {
    if (original.items().size() != before.items().size()) {
        return after;
    }
    Value::Array items;
    for (const std::optional<std::size_t>& origin : match_children(before, after)) {
        const Value& item = after.items()[items.size()];
        items.push_back(
            origin ? with_edits(original.items()[*origin], before.items()[*origin], item) : item);
    }
    return items;
}

}  // namespace

Value with_edits(const Value& original, const Value& before, const Value& after) {
    if (before == after) {
        return original;
    }
    if (!are_like_containers(original, before) || !are_like_containers(before, after)) {
        return after;
    }
    return after.get<Value::Object>() != nullptr ? with_edited_members(original, before, after)
                                                 : with_edited_items(original, before, after);
}

}  // namespace tilereel
