#include "tilereel/value.hpp"

#include <utility>

namespace tilereel {
namespace {

template <typename T>
const T& or_empty(const T* content) noexcept {
    static const T empty{};
    return content != nullptr ? *content : empty;
}

}  // namespace

Value::Value() noexcept = default;
Value::Value(bool flag) noexcept : data_(flag) {}
Value::Value(std::int64_t integer) noexcept : data_(integer) {}
Value::Value(double real) noexcept : data_(real) {}
Value::Value(std::string text) noexcept : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(Array items) noexcept : data_(std::move(items)) {}
Value::Value(Object members) noexcept : data_(std::move(members)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

std::optional<double> Value::number() const noexcept {
    if (const auto* integer = get<std::int64_t>()) {
        return static_cast<double>(*integer);
    }
    const auto* real = get<double>();
    return real != nullptr ? std::optional(*real) : std::nullopt;
}

const std::string& Value::text() const noexcept { return or_empty(get<std::string>()); }
const Value::Array& Value::items() const noexcept { return or_empty(get<Array>()); }
const Value::Object& Value::members() const noexcept { return or_empty(get<Object>()); }

bool Value::truthy() const noexcept {
    if (const auto* flag = get<bool>()) {
        return *flag;
    }
    return number().value_or(0) != 0 || !text().empty() || !items().empty() || !members().empty();
}

const Value* Value::find(std::string_view key) const noexcept {
    const Object& all = members();
    for (std::size_t index = all.size(); index-- > 0;) {
        if (all[index].first == key) {
            return &all[index].second;
        }
    }
    return nullptr;
}

Value* Value::find(std::string_view key) noexcept {
    return const_cast<Value*>(std::as_const(*this).find(key));
}

const Value& Value::operator[](std::string_view key) const noexcept { return or_empty(find(key)); }

Value& Value::set(std::string_view key, Value value) {
    if (Value* existing = find(key)) {
        return *existing = std::move(value);
    }
    Object& all = get<Object>() != nullptr ? *get<Object>() : data_.emplace<Object>();
    return all.emplace_back(key, std::move(value)).second;
}

void Value::erase(std::string_view key) {
    if (auto* all = get<Object>()) {
        std::erase_if(*all, [&](const auto& member) { return member.first == key; });
    }
}

Value& Value::push_back(Value item) {
    Array& all = get<Array>() != nullptr ? *get<Array>() : data_.emplace<Array>();
    return all.emplace_back(std::move(item));
}

bool Value::operator==(const Value& other) const { return data_ == other.data_; }

}  // namespace tilereel
