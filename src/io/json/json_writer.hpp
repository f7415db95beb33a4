#pragma once

#include <functional>
#include <string>

#include "io/json/json_parser.hpp"
#include "tilereel/json.hpp"

namespace tilereel {

/// A hook that is called before each member's value is written, with the JSON text so far. It may
/// append the value itself, and must then return true.
using MemberWriter = std::function<bool(KeyPath, const Value&, std::string&)>;

[[nodiscard]] std::string to_json(const Value& value, const JsonStyle& style,
                                  const MemberWriter& write_member);

/// `number` as a Value, which is an integer if it has no fraction. So 16.0 is written as 16.
[[nodiscard]] Value plain_number(double number);

/// The member `key` of `object`, which is added as null if it is missing.
Value& member_of(Value& object, std::string_view key);

/// Calls visit(child) for each item of an array, or for the value of each member of an object.
template <typename Visit>
void for_each_child(Value& parent, const Visit& visit) {
    if (auto* items = parent.get<Value::Array>()) {
        for (Value& item : *items) {
            visit(item);
        }
    } else if (auto* members = parent.get<Value::Object>()) {
        for (auto& member : *members) {
            visit(member.second);
        }
    }
}

/// Adds the members of `extra` that `object` does not have yet.
void append_members(Value& object, const Value& extra);

/// Gives each number in `object` the text that `spellings` has for its key, if the two are equal.
void respell_numbers(Value& object, const Spellings& spellings);

}  // namespace tilereel
