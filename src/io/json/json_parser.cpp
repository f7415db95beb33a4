#include "io/json/json_parser.hpp"

#include <simdjson.h>

#include <cmath>
#include <limits>
#include <utility>

#include "io/files/files.hpp"
#include "io/json/json_repair.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

using simdjson::dom::element;
using simdjson::dom::element_type;

static_assert(read_padding >= simdjson::SIMDJSON_PADDING);

Value to_scalar(element source) {
    switch (source.type()) {
        case element_type::INT64: return source.get_int64().value_unsafe();
        case element_type::UINT64: return std::numeric_limits<std::int64_t>::max();
        case element_type::DOUBLE: return restore_number(source.get_double().value_unsafe());
        case element_type::STRING: return source.get_string().value_unsafe();
        case element_type::BOOL: return source.get_bool().value_unsafe();
        default: return {};
    }
}

class TreeBuilder {
public:
    TreeBuilder() = default;
    TreeBuilder(std::function<bool(KeyPath)> defer, std::vector<element>& deferred)
        : defer_(std::move(defer)), deferred_(&deferred) {}

    Value build(element source) {
        if (source.is_object()) {
            Value::Object members;
            fill(source, members);
            return members;
        }
        if (!source.is_array()) {
            return to_scalar(source);
        }
        const simdjson::dom::array array = source.get_array().value_unsafe();
        Value::Array items;
        items.reserve(array.size());
        for (const element item : array) {
            items.push_back(build(item));
        }
        return items;
    }

    void fill(element source, Value::Object& members) {
        const simdjson::dom::object object = source.get_object().value_unsafe();
        members.clear();
        members.reserve(object.size());
        for (const auto [key, value] : object) {
            keys_.push_back(key);
            if (defer_ && defer_(keys_)) {
                members.emplace_back(key, deferred_->size());
                deferred_->push_back(value);
            } else {
                members.emplace_back(key, build(value));
            }
            keys_.pop_back();
        }
    }

    /// The same, but far quicker if `members` holds another object with these keys.
    void refill(element source, Value::Object& members) {
        auto member = members.begin();
        const simdjson::dom::object object = source.get_object().value_unsafe();
        for (const auto [key, value] : object) {
            if (member == members.end() || member->first != key) {
                return fill(source, members);
            }
            std::string* text = member->second.get<std::string>();
            if (text != nullptr && value.is_string()) {
                *text = value.get_string().value_unsafe();
            } else {
                member->second = build(value);
            }
            ++member;
        }
        members.erase(member, members.end());
    }

private:
    std::function<bool(KeyPath)> defer_;
    std::vector<element>* deferred_ = nullptr;
    std::vector<std::string_view> keys_;
};

}  // namespace

struct ParsedJson::State {
    simdjson::dom::document document;
    std::vector<element> deferred;

    /// The parser's own buffers are as large as the text, and are freed on return.
    simdjson::error_code parse(std::string& text) {
        text.reserve(text.size() + read_padding);
        simdjson::dom::parser parser;
        if (const auto error = parser.allocate(text.size(), limits::nesting + 1)) {
            return error;
        }
        return parser.parse_into_document(document, text.data(), text.size(), false).error();
    }

    [[nodiscard]] element at(const Value& handle) const {
        return deferred.at(static_cast<std::size_t>(handle.number().value_or(0)));
    }
};

ParsedJson::ParsedJson(std::string text, const std::filesystem::path& file)
    : state_(std::make_unique<State>()) {
    text.erase(0, text.size() - utf8_content(text, file).size());
    simdjson::error_code error = state_->parse(text);
    if (error != simdjson::SUCCESS && error != simdjson::DEPTH_ERROR &&
        error != simdjson::MEMALLOC) {
        std::string repaired = replace_odd_numbers(text);
        error = state_->parse(repaired);
    }
    if (error == simdjson::MEMALLOC) {
        throw std::bad_alloc();
    }
    if (error == simdjson::DEPTH_ERROR) {
        limits::refuse_nesting({file});
    }
    if (error != simdjson::SUCCESS) {
        throw_syntax_error(text, file);
    }
}

ParsedJson::~ParsedJson() = default;

Value ParsedJson::outline() const {
    Value::Object members;
    simdjson::dom::object root;
    if (state_->document.root().get(root) == simdjson::SUCCESS) {
        for (const auto [key, value] : root) {
            members.emplace_back(key, to_scalar(value));
        }
    }
    return members;
}

Value ParsedJson::tree(const std::function<bool(KeyPath)>& defer) {
    return TreeBuilder(defer, state_->deferred).build(state_->document.root());
}

Value ParsedJson::deferred(const Value& handle) const {
    return TreeBuilder().build(state_->at(handle));
}

std::optional<std::vector<std::uint32_t>> ParsedJson::integers(const Value& handle) const {
    simdjson::dom::array array;
    if (state_->at(handle).get(array) != simdjson::SUCCESS) {
        return std::nullopt;
    }
    std::vector<std::uint32_t> numbers;
    numbers.reserve(array.size());
    for (const element item : array) {
        std::uint64_t number = 0;
        if (item.get(number) != simdjson::SUCCESS ||
            number > std::numeric_limits<std::uint32_t>::max()) {
            return std::nullopt;
        }
        numbers.push_back(static_cast<std::uint32_t>(number));
    }
    return numbers;
}

std::size_t ParsedJson::member_count(const Value& handle) const {
    simdjson::dom::object object;
    return state_->at(handle).get(object) == simdjson::SUCCESS ? object.size() : 0;
}

bool ParsedJson::for_each_member(
    const Value& handle, const std::function<void(std::string_view, const Value&)>& visit) const {
    simdjson::dom::object object;
    if (state_->at(handle).get(object) != simdjson::SUCCESS) {
        return false;
    }
    TreeBuilder builder;
    Value reused = Value::Object{};
    for (const auto [key, value] : object) {
        if (auto* members = reused.get<Value::Object>(); members != nullptr && value.is_object()) {
            builder.refill(value, *members);
            visit(key, reused);
        } else {
            visit(key, builder.build(value));
        }
    }
    return true;
}

std::optional<std::size_t> find_bad_utf8(std::string_view text) noexcept {
    if (simdjson::validate_utf8(text)) {
        return std::nullopt;
    }
    std::size_t offset = 0;
    for (std::size_t length = 1; length <= 4; ++length) {
        if (simdjson::validate_utf8(text.substr(offset, length))) {
            offset += std::exchange(length, 0);
        }
    }
    return offset;
}

Value parse_json(std::string text, const std::filesystem::path& name) {
    return ParsedJson(std::move(text), name).tree();
}

}  // namespace tilereel
