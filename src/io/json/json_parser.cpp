#include "io/json/json_parser.hpp"

#include <stdexcept>
#include <utility>

#include "runtime/model/number_text.hpp"

namespace tilereel {
namespace {

/// Makes Values from tokens, in their order.
class TreeBuilder {
public:
    TreeBuilder(std::string_view text, std::span<const JsonToken> tokens, std::size_t first,
                std::function<bool(KeyPath)> defer = {})
        : text_(text), tokens_(tokens), next_(first), defer_(std::move(defer)) {}

    [[nodiscard]] const JsonToken& peek() const { return tokens_[next_]; }
    [[nodiscard]] bool at_container() const { return peek().kind >= JsonToken::array; }

    /// Moves to the first child of an array or an object, and returns the number of children.
    std::size_t enter() { return static_cast<std::size_t>(tokens_[next_++].size); }

    void skip() { next_ = at_container() ? static_cast<std::size_t>(peek().place) : next_ + 1; }

    /// Consumes a key, a string or a number, and returns its text.
    std::string_view letters() {
        const JsonToken token = tokens_[next_++];
        return {text_.data() + token.place, static_cast<std::size_t>(token.size)};
    }

    Value build() {
        switch (peek().kind) {
            case JsonToken::boolean: return tokens_[next_++].place != 0;
            case JsonToken::small_integer: return std::uint64_t{tokens_[next_++].place};
            case JsonToken::number: return Value::from_number_text(letters()).value_or(Value());
            case JsonToken::string: return letters();
            case JsonToken::array: return build_array();
            case JsonToken::object: return build_object();
            default: skip(); return {};
        }
    }

    /// Like build(), but far quicker if `value` holds another object with the same keys.
    void rebuild(Value& value) {
        auto* members = value.get<Value::Object>();
        auto* text = value.get<std::string>();
        if (members != nullptr && peek().kind == JsonToken::object) {
            members->resize(enter());
            for (auto& [key, member] : *members) {
                if (const std::string_view name = letters(); key != name) {
                    key = name;
                }
                rebuild(member);
            }
        } else if (text != nullptr && peek().kind == JsonToken::string) {
            *text = letters();
        } else {
            value = build();
        }
    }

private:
    Value::Array build_array() {
        Value::Array items(enter());
        for (Value& item : items) {
            item = build();
        }
        return items;
    }

    Value::Object build_object() {
        Value::Object members(enter());
        for (auto& [key, member] : members) {
            key = keys_.emplace_back(letters());
            if (defer_ && defer_(keys_)) {
                member = next_;
                skip();
            } else {
                member = build();
            }
            keys_.pop_back();
        }
        return members;
    }

    std::string_view text_;
    std::span<const JsonToken> tokens_;
    std::size_t next_;
    std::function<bool(KeyPath)> defer_;
    std::vector<std::string_view> keys_;
};

}  // namespace

ParsedJson::ParsedJson(std::string text, const std::filesystem::path& file)
    : text_(std::move(text)), tokens_(read_json_tokens(text_, file)) {}

std::size_t ParsedJson::index_of(const Value& handle) const {
    const auto index = static_cast<std::size_t>(handle.number().value_or(0));
    if (index >= tokens_.size()) {
        throw std::out_of_range("the handle did not come from this document's tree()");
    }
    return index;
}

Value ParsedJson::outline() const {
    Value::Object members;
    TreeBuilder builder(text_, tokens_, 0);
    if (builder.peek().kind == JsonToken::object) {
        members.resize(builder.enter());
    }
    for (auto& [key, member] : members) {
        key = builder.letters();
        if (builder.at_container()) {
            builder.skip();
        } else {
            member = builder.build();
        }
    }
    return members;
}

Value ParsedJson::tree(const std::function<bool(KeyPath)>& defer) const {
    return TreeBuilder(text_, tokens_, 0, defer).build();
}

Value ParsedJson::deferred(const Value& handle) const {
    return TreeBuilder(text_, tokens_, index_of(handle)).build();
}

std::optional<std::vector<std::uint32_t>> ParsedJson::integers(const Value& handle) const {
    TreeBuilder builder(text_, tokens_, index_of(handle));
    if (builder.peek().kind != JsonToken::array) {
        return std::nullopt;
    }
    std::vector<std::uint32_t> numbers(builder.enter());
    for (std::uint32_t& number : numbers) {
        std::int64_t whole = -1;
        if (builder.peek().kind == JsonToken::small_integer) {
            whole = static_cast<std::int64_t>(builder.peek().place);
            builder.skip();
        } else if (builder.peek().kind == JsonToken::number) {
            whole = parse_whole_number(builder.letters()).value_or(-1);
        }
        if (!std::in_range<std::uint32_t>(whole)) {
            return std::nullopt;
        }
        number = static_cast<std::uint32_t>(whole);
    }
    return numbers;
}

std::size_t ParsedJson::member_count(const Value& handle) const {
    const JsonToken& token = tokens_[index_of(handle)];
    return token.kind == JsonToken::object ? static_cast<std::size_t>(token.size) : 0;
}

bool ParsedJson::for_each_member(
    const Value& handle, const std::function<void(std::string_view, const Value&)>& visit) const {
    TreeBuilder builder(text_, tokens_, index_of(handle));
    if (builder.peek().kind != JsonToken::object) {
        return false;
    }
    Value reused;
    for (std::size_t left = builder.enter(); left > 0; --left) {
        const std::string_view key = builder.letters();
        builder.rebuild(reused);
        visit(key, reused);
    }
    return true;
}

Value parse_json(std::string text, const std::filesystem::path& name) {
    return ParsedJson(std::move(text), name).tree();
}

}  // namespace tilereel
