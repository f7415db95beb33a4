#include "io/json/fields.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/json/json_writer.hpp"
#include "runtime/model/number_text.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel {
namespace {

constexpr std::size_t mask_bits = 64;

/// Whether `target` is in `tree`. If so, the JSON pointer to it is prepended to `where.pointer`.
bool trace(const Value& tree, const Value* target, Location& where) {
    bool found = &tree == target;
    const Value::Array& items = tree.items();
    for (std::size_t index = 0; !found && index < items.size(); ++index) {
        if (trace(items[index], target, where)) {
            where.pointer.insert(0, fmt::format("/{}", index));
            found = true;
        }
    }
    for (const auto& [key, member] : tree.members()) {
        if (!found && trace(member, target, where)) {
            where.pointer.insert(0, pointer_step(key));
            found = true;
        }
    }
    if (found && where.line == 0 && tree[position_key].items().size() == 2) {
        const Value::Array& position = tree[position_key].items();
        where.line = static_cast<std::size_t>(position[0].number().value_or(0));
        where.column = static_cast<std::size_t>(position[1].number().value_or(0));
    }
    return found;
}

}  // namespace

std::string pointer_step(std::string_view key) {
    std::string step = "/";
    for (const char letter : key) {
        if (letter == '~' || letter == '/') {
            step += letter == '~' ? "~0" : "~1";
        } else {
            step += letter;
        }
    }
    return step;
}

std::string describe(const Value& value) {
    if (value.get<Value::Array>() != nullptr) {
        return "an array";
    }
    if (value.get<Value::Object>() != nullptr) {
        return "an object";
    }
    if (const auto* text = value.get<std::string>()) {
        return "the string " + quote(*text);
    }
    constexpr std::size_t longest = 40;
    const std::string text = to_json(value, {.indent = 0});
    return text.size() > longest ? text.substr(0, longest) + "..." : text;
}

Location Node::location() const {
    Location where{*source_->file};
    trace(*source_->root, value_, where);
    if (const auto key = source_->key) {
        where.pointer.insert(0, std::string(source_->parent_pointer) + pointer_step(*key));
    }
    return where;
}

void Node::fail(const std::string& message, std::string hint) const {
    throw Error("bad-value", location(), message, std::move(hint));
}

void Node::expected(std::string_view what) const {
    const Location where = location();
    const std::string key = where.pointer.substr(where.pointer.rfind('/') + 1);
    const std::string subject = key.empty() || parse_integer(key) ? "this" : quote(key);
    throw Error("bad-value", where,
                fmt::format("{} must be {}, but is {}", subject, what, describe(*value_)));
}

std::int64_t Node::integer(std::int64_t least, std::int64_t most) const {
    const auto* digits = value_->get<std::string>();
    const std::optional<std::int64_t> result =
        digits != nullptr ? parse_whole_number(*digits) : whole_number(*value_);
    if (!result) {
        expected("an integer");
    }
    if (*result < least || *result > most) {
        expected(fmt::format("from {} to {}", least, most));
    }
    return *result;
}

double Node::number() const {
    const auto* digits = value_->get<std::string>();
    const std::optional<double> result = digits != nullptr ? parse_real(*digits) : value_->number();
    if (!result || !std::isfinite(*result)) {
        expected("a finite number");
    }
    return *result;
}

bool Node::boolean() const {
    const double number = value_->number().value_or(-1);
    if (value_->get<bool>() == nullptr && number != 0 && number != 1) {
        expected("true or false");
    }
    return value_->truthy();
}

const std::string& Node::text() const {
    if (value_->get<std::string>() == nullptr) {
        expected("a string");
    }
    return value_->text();
}

std::vector<Node> Node::items() const {
    if (value_->get<Value::Array>() == nullptr) {
        expected("an array");
    }
    std::vector<Node> nodes;
    nodes.reserve(value_->items().size());
    for (const Value& item : value_->items()) {
        nodes.push_back(child(item));
    }
    return nodes;
}

const Value::Object& Node::members() const {
    const auto* object = value_->get<Value::Object>();
    if (object == nullptr) {
        expected("an object");
    }
    return *object;
}

std::size_t Node::index_in(const std::string_view* names, std::size_t count) const {
    std::string listed;
    for (std::size_t index = 0; index < count; ++index) {
        if (names[index] == text()) {
            return index;
        }
        listed += (index == 0 ? "one of " : ", ") + quote(names[index]);
    }
    expected(listed);
}

Fields::Fields(const Node& node) : node_(node), members_(&node.members()) {
    if (members_->size() > mask_bits) {
        later_read_.resize(members_->size() - mask_bits);
    }
}

const Value& Fields::any(std::string_view key) {
    static const Value absent;
    const Value* found = &absent;
    for (std::size_t index = 0; index < members_->size(); ++index) {
        if ((*members_)[index].first != key) {
            continue;
        }
        found = &(*members_)[index].second;
        if (index < mask_bits) {
            first_read_ |= std::uint64_t{1} << index;
        } else {
            later_read_[index - mask_bits] = true;
        }
    }
    return *found;
}

bool Fields::was_read(std::size_t index) const {
    return index < mask_bits ? ((first_read_ >> index) & 1U) != 0 : later_read_[index - mask_bits];
}

std::optional<Node> Fields::find(std::string_view key) {
    const Value& value = any(key);
    return value.is_null() ? std::nullopt : std::optional(node_.child(value));
}

Node Fields::require(std::string_view key) {
    const std::optional<Node> found = find(key);
    if (!found) {
        const bool written = node_.value().find(key) != nullptr;
        throw Error(
            "missing-key", node_.location(),
            fmt::format("{} is {}", quote(key), written ? "null, but needs a value" : "missing"));
    }
    return *found;
}

std::int64_t Fields::integer(std::string_view key, std::int64_t otherwise, std::int64_t least,
                             std::int64_t most) {
    const std::optional<Node> found = find(key);
    return found ? found->integer(least, most) : otherwise;
}

double Fields::number(std::string_view key, double otherwise) {
    const std::optional<Node> found = find(key);
    return found ? found->number() : otherwise;
}

bool Fields::boolean(std::string_view key, bool otherwise) {
    const std::optional<Node> found = find(key);
    return found ? found->boolean() : otherwise;
}

std::string Fields::text(std::string_view key, std::string_view otherwise) {
    const std::optional<Node> found = find(key);
    return found ? found->text() : std::string(otherwise);
}

std::vector<Node> Fields::items(std::string_view key) {
    const std::optional<Node> found = find(key);
    return found ? found->items() : std::vector<Node>{};
}

std::vector<std::string> Fields::texts(std::string_view key) {
    std::vector<std::string> list;
    for (const Node& item : items(key)) {
        list.push_back(item.text());
    }
    return list;
}

Value Fields::rest() const {
    Value::Object unread;
    for (std::size_t index = 0; index < members_->size(); ++index) {
        const auto& [key, value] = (*members_)[index];
        if (!was_read(index) && key != position_key) {
            unread.emplace_back(key, without_positions(value));
        }
    }
    return unread.empty() ? Value() : Value(std::move(unread));
}

Spellings Fields::spellings(const Value::Object& numbers) const {
    Spellings found;
    for (const auto& [key, number] : numbers) {
        const Value& written = node_.value()[key];
        if (written.number() && written.number_text() != number.number_text()) {
            found.set(key, written);
        }
    }
    return found;
}

Value without_positions(const Value& value) {
    if (const auto* items = value.get<Value::Array>()) {
        Value::Array copy;
        for (const Value& item : *items) {
            copy.push_back(without_positions(item));
        }
        return copy;
    }
    if (const auto* members = value.get<Value::Object>()) {
        Value::Object copy;
        for (const auto& [key, member] : *members) {
            if (key != position_key) {
                copy.emplace_back(key, without_positions(member));
            }
        }
        return copy;
    }
    return value;
}

void WarningList::add(const Node& at, std::string code, std::string message, std::string hint) {
    if (admit_warning(*diagnostics_, code, at.file())) {
        diagnostics_->push_back({Severity::warning, std::move(code), at.location(),
                                 std::move(message), std::move(hint)});
    }
}

}  // namespace tilereel
