#include "tilereel/value.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "runtime/model/number_text.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

template <typename T>
const T& or_empty(const T* content) noexcept {
    static const T empty{};
    return content != nullptr ? *content : empty;
}

std::uint64_t bits_of(const Value& number) noexcept {
    const auto* integer = number.get<std::int64_t>();
    return integer != nullptr ? static_cast<std::uint64_t>(*integer)
                              : std::bit_cast<std::uint64_t>(number.number().value_or(0));
}

template <typename T>
bool same_content(const Value& a, const Value& b) {
    return a.get<T>() != nullptr && b.get<T>() != nullptr && *a.get<T>() == *b.get<T>();
}

}  // namespace

struct Value::Spelling {
    std::string text;
    /// The bits of the number when it was parsed. They show whether a caller has changed it through
    /// get().
    std::uint64_t bits = 0;
    /// True for an integer beyond 64 bits. Its stored value is clamped, so compare its text.
    bool long_integer = false;
};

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

std::optional<Value> Value::from_number_text(std::string_view text) {
    const NumberForm form = number_form(text);
    if (form == NumberForm::none) {
        return std::nullopt;
    }
    const std::optional<std::int64_t> exact =
        form == NumberForm::integer ? parse_integer(text) : std::nullopt;
    if (exact && text != "-0") {
        return Value(*exact);
    }
    const double real = nearest_double(text);
    Value value = real;
    if (form == NumberForm::integer && std::isfinite(real)) {
        value = exact.value_or(real < 0 ? INT64_MIN : INT64_MAX);
    }
    if (value.number_text() == text) {
        return value;
    }
    auto spelling = std::make_shared<const Spelling>(
        Spelling{std::string(text), bits_of(value), form == NumberForm::integer && !exact});
    if (const auto* integer = value.get<std::int64_t>()) {
        value.data_ = Spelled<std::int64_t>{*integer, std::move(spelling)};
    } else {
        value.data_ = Spelled<double>{real, std::move(spelling)};
    }
    return value;
}

const Value::Spelling* Value::spelling() const noexcept {
    const Spelling* found = nullptr;
    if (const auto* integer = std::get_if<Spelled<std::int64_t>>(&data_)) {
        found = integer->spelling.get();
    } else if (const auto* real = std::get_if<Spelled<double>>(&data_)) {
        found = real->spelling.get();
    }
    return found != nullptr && found->bits == bits_of(*this) ? found : nullptr;
}

std::string Value::number_text() const {
    if (const Spelling* written = spelling()) {
        return written->text;
    }
    if (const auto* integer = get<std::int64_t>()) {
        return std::to_string(*integer);
    }
    const auto* real = get<double>();
    if (real == nullptr || std::isnan(*real)) {
        return {};
    }
    if (std::isinf(*real)) {
        return *real > 0 ? "1e999" : "-1e999";
    }
    const std::string digits = format_real(*real);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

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

bool Value::operator==(const Value& other) const {
    if (!number()) {
        return (is_null() && other.is_null()) || same_content<bool>(*this, other) ||
               same_content<std::string>(*this, other) || same_content<Array>(*this, other) ||
               same_content<Object>(*this, other);
    }
    for (const Spelling* written : {spelling(), other.spelling()}) {
        if (written != nullptr && written->long_integer) {
            return number_text() == other.number_text();
        }
    }
    return same_content<std::int64_t>(*this, other) || same_content<double>(*this, other) ||
           (std::isnan(number().value_or(0)) && std::isnan(other.number().value_or(0)));
}

}  // namespace tilereel
