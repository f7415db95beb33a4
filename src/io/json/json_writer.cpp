#include "io/json/json_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "runtime/model/number_text.hpp"

namespace tilereel {
namespace {

class Writer {
public:
    Writer(const JsonStyle& style, const MemberWriter& write_member)
        : style_(style), write_member_(write_member) {}

    std::string finish(const Value& value) {
        write(value, 0);
        if (style_.indent > 0) {
            text_ += '\n';
        }
        return std::move(text_);
    }

private:
    void write(const Value& value, int depth) {
        if (const auto* flag = value.get<bool>()) {
            text_ += *flag ? "true" : "false";
        } else if (value.number()) {
            write_number(value);
        } else if (const auto* text = value.get<std::string>()) {
            write_string(*text);
        } else if (const auto* items = value.get<Value::Array>()) {
            write_array(*items, depth);
        } else if (const auto* members = value.get<Value::Object>()) {
            write_object(*members, depth);
        } else {
            text_ += "null";
        }
    }

    void write_number(const Value& number) {
        std::string digits = number.number_text();
        if (style_.strict && number_form(digits) == NumberForm::word) {
            digits = Value(nearest_double(digits)).number_text();
        }
        text_ += digits.empty() ? "null" : digits;
    }

    void write_string(std::string_view text) {
        text_ += '"';
        for (const char letter : text) {
            if (letter == '"' || letter == '\\') {
                text_ += '\\';
                text_ += letter;
            } else if (letter == '\n') {
                text_ += "\\n";
            } else if (static_cast<unsigned char>(letter) < 0x20) {
                text_ += fmt::format("\\u{:04x}", static_cast<int>(letter));
            } else {
                text_ += letter;
            }
        }
        text_ += '"';
    }

    void write_array(const Value::Array& items, int depth) {
        const bool nested = std::ranges::any_of(items, [](const Value& item) {
            return !item.members().empty() || !item.items().empty();
        });
        text_ += '[';
        for (const Value& item : items) {
            if (&item != items.data()) {
                text_ += nested || style_.indent == 0 ? "," : ", ";
            }
            if (nested) {
                new_line(depth + 1);
            }
            write(item, depth + 1);
        }
        if (nested) {
            new_line(depth);
        }
        text_ += ']';
    }

    void write_object(const Value::Object& members, int depth) {
        text_ += '{';
        for (const auto& member : members) {
            if (&member != members.data()) {
                text_ += ',';
            }
            new_line(depth + 1);
            write_string(member.first);
            text_ += style_.indent > 0 ? ": " : ":";
            keys_.emplace_back(member.first);
            if (!write_member_ || !write_member_(keys_, member.second, text_)) {
                write(member.second, depth + 1);
            }
            keys_.pop_back();
        }
        if (!members.empty()) {
            new_line(depth);
        }
        text_ += '}';
    }

    void new_line(int depth) {
        if (style_.indent > 0) {
            text_ += '\n';
            text_.append(static_cast<std::size_t>(depth) * style_.indent, ' ');
        }
    }

    const JsonStyle& style_;
    const MemberWriter& write_member_;
    std::string text_;
    std::vector<std::string_view> keys_;
};

}  // namespace

std::string to_json(const Value& value, const JsonStyle& style) {
    return to_json(value, style, {});
}

std::string to_json(const Value& value, const JsonStyle& style, const MemberWriter& write_member) {
    return Writer(style, write_member).finish(value);
}

Value plain_number(double number) {
    if (number == std::floor(number) && std::abs(number) < 0x1p53) {
        return static_cast<std::int64_t>(number);
    }
    return number;
}

Value& member_of(Value& object, std::string_view key) {
    Value* found = object.find(key);
    return found != nullptr ? *found : object.set(key, {});
}

void append_members(Value& object, const Value& extra) {
    if (extra.members().empty()) {
        return;
    }
    std::set<std::string, std::less<>> taken;
    Value::Object members;
    if (auto* own = object.get<Value::Object>()) {
        members = std::move(*own);
    }
    for (const auto& member : members) {
        taken.insert(member.first);
    }
    for (const auto& member : extra.members()) {
        if (!taken.contains(member.first)) {
            members.push_back(member);
        }
    }
    object = std::move(members);
}

void respell_numbers(Value& object, const Spellings& spellings) {
    for (const auto& [key, written] : spellings.members()) {
        Value* own = object.find(key);
        if (own != nullptr && written.number() && own->number() == written.number()) {
            *own = written;
        }
    }
}

}  // namespace tilereel
