#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace tilereel {

/// A JSON value whose objects keep their key order. It holds properties, and the keys of a file
/// that Tilereel does not interpret.
class Value {
public:
    using Array = std::vector<Value>;
    using Object = std::vector<std::pair<std::string, Value>>;

    Value() noexcept;  ///< Null.
    Value(bool flag) noexcept;
    Value(std::int64_t integer) noexcept;
    template <std::integral Integer>
    Value(Integer integer) noexcept : Value(static_cast<std::int64_t>(integer)) {}
    Value(double real) noexcept;
    Value(std::string text) noexcept;
    Value(std::string_view text);
    Value(const char* text);
    Value(Array items) noexcept;
    Value(Object members) noexcept;
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    /// A number that remembers its text, so that it is saved as it was written. `text` is a JSON
    /// number of any size, "NaN", "Infinity" or "-Infinity"; anything else gives no value.
    /// An integer beyond 64 bits reads as the nearest that fits, and a number beyond the range of
    /// a double as infinite.
    [[nodiscard]] static std::optional<Value> from_number_text(std::string_view text);

    [[nodiscard]] bool is_null() const noexcept { return data_.index() == 0; }

    /// The content if it is a T (bool, std::int64_t, double, std::string, Array or Object).
    template <typename T>
    [[nodiscard]] const T* get() const noexcept {
        return content<T>(data_);
    }
    template <typename T>
    [[nodiscard]] T* get() noexcept {
        return content<T>(data_);
    }

    /// An integer or a real number.
    [[nodiscard]] std::optional<double> number() const noexcept;
    /// The number as it was written or, if it was computed or has changed, the shortest JSON for
    /// it. Empty for any other type, and for a computed NaN, which JSON cannot hold.
    [[nodiscard]] std::string number_text() const;
    /// The string, items or members; empty for a value of any other type.
    [[nodiscard]] const std::string& text() const noexcept;
    [[nodiscard]] const Array& items() const noexcept;
    [[nodiscard]] const Object& members() const noexcept;
    /// False for null, false, 0, "", [] and {}.
    [[nodiscard]] bool truthy() const noexcept;

    /// The member named `key` (the last, if it repeats), or null.
    [[nodiscard]] const Value* find(std::string_view key) const noexcept;
    [[nodiscard]] Value* find(std::string_view key) noexcept;
    /// Like find(), but a missing member reads as a null value.
    [[nodiscard]] const Value& operator[](std::string_view key) const noexcept;
    /// Replaces the member in place, or adds it last. Any other type becomes an object first.
    Value& set(std::string_view key, Value value);
    void erase(std::string_view key);
    /// Adds an item last. Any other type becomes an array first.
    Value& push_back(Value item);

    /// Same type, content and key order; 1 and 1.0 differ, but 1.5 and 1.50 do not. NaN equals
    /// NaN, and integers are compared exactly, however long they are.
    bool operator==(const Value& other) const;

private:
    struct Spelling;
    /// A number whose text is not the one that number_text() would choose.
    template <typename Number>
    struct Spelled {
        Number number;
        std::shared_ptr<const Spelling> spelling;
    };

    template <typename T, typename Data>
    static auto* content(Data& data) noexcept {
        if constexpr (std::same_as<T, std::int64_t> || std::same_as<T, double>) {
            if (auto* spelled = std::get_if<Spelled<T>>(&data)) {
                return &spelled->number;
            }
        }
        return std::get_if<T>(&data);
    }

    /// Null if there is none, or if the number has changed since.
    [[nodiscard]] const Spelling* spelling() const noexcept;

    std::variant<std::monostate, bool, std::int64_t, double, std::string, Array, Object,
                 Spelled<std::int64_t>, Spelled<double>>
        data_;
};

}  // namespace tilereel
