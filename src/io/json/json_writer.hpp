#pragma once

#include <functional>
#include <string>

#include "io/json/json_parser.hpp"
#include "tilereel/json.hpp"

namespace tilereel {

/// May append a member's value to the text itself, and then returns true.
using MemberWriter = std::function<bool(KeyPath, const Value&, std::string&)>;

[[nodiscard]] std::string to_json(const Value& value, const JsonStyle& style,
                                  const MemberWriter& write_member);

/// An integer if `number` is whole, so that 16.0 is written as 16.
[[nodiscard]] Value plain_number(double number);

/// Adds the members of `extra` that `object` does not have yet.
void append_members(Value& object, const Value& extra);

/// Like append_members(), but a number that both have, with one value, takes its text from `extra`.
void append_extra(Value& object, const Value& extra);

}  // namespace tilereel
