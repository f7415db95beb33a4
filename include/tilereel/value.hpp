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

/// A JSON value: null, a boolean, an integer, a real number, a string, an array or an object.
/// It holds the values of properties, and the keys of a file that Tilereel does not interpret.
///
/// A Value that is loaded and saved again stays as it was written: objects keep the order of their
/// keys, and numbers keep their text. Reading the wrong type never throws. Copies are deep.
///
///     Value door = Value::Object{{"locked", true}, {"keys", Value::Array{3, 7}}};
///     door.set("name", "cellar");
///     double first = door["keys"].items().at(0).number().value_or(0);
class Value {
public:
    using Array = std::vector<Value>;
    /// An object's members as (key, value), in order. A key may occur more than once.
    using Object = std::vector<std::pair<std::string, Value>>;

    /// Makes a null value.
    Value() noexcept;
    // Each of these converts implicitly. Any integer is stored as std::int64_t. Strings are UTF-8.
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

    /// Makes a number that is saved exactly as `text`, such as "1.50". `text` must be a JSON number
    /// of any size, "NaN", "Infinity" or "-Infinity"; for any other text the result is unset.
    /// An integer beyond 64 bits reads as the nearest std::int64_t. A number beyond the range of a
    /// double reads as an infinite double.
    [[nodiscard]] static std::optional<Value> from_number_text(std::string_view text);

    [[nodiscard]] bool is_null() const noexcept { return data_.index() == 0; }

    /// A pointer to the content if its type is T, or else nullptr. T is bool, std::int64_t, double,
    /// std::string, Array or Object. Nothing is converted: get<double>() of the integer 1 is
    /// nullptr.
    template <typename T>
    [[nodiscard]] const T* get() const noexcept {
        return content<T>(data_);
    }
    /// As above, and the content can be changed through the pointer.
    template <typename T>
    [[nodiscard]] T* get() noexcept {
        return content<T>(data_);
    }

    /// The value as a double if it is an integer or a real number. Unset for any other type.
    [[nodiscard]] std::optional<double> number() const noexcept;
    /// The text of a number. One that was parsed and is unchanged gives its original text; any
    /// other gives the shortest JSON that reads back as the same number. The result is empty if the
    /// value is not a number, or is a NaN that was computed rather than parsed.
    [[nodiscard]] std::string number_text() const;
    /// The content of a string. Empty for any other type.
    [[nodiscard]] const std::string& text() const noexcept;
    /// The items of an array. Empty for any other type.
    [[nodiscard]] const Array& items() const noexcept;
    /// The members of an object. Empty for any other type.
    [[nodiscard]] const Object& members() const noexcept;
    /// False for null, false, 0, "", [] and {}, as in Python. True for any other value.
    [[nodiscard]] bool truthy() const noexcept;

    /// The member named `key`, or nullptr if there is none or this is not an object. If the key
    /// repeats, the last one counts. The search takes time in proportion to the number of members.
    [[nodiscard]] const Value* find(std::string_view key) const noexcept;
    [[nodiscard]] Value* find(std::string_view key) noexcept;
    /// As find(), but a missing member reads as a null Value, so value["a"]["b"] is always safe.
    [[nodiscard]] const Value& operator[](std::string_view key) const noexcept;
    /// Sets the member named `key`, and returns a reference to it. An existing member keeps its
    /// position, and a new one goes last. If this is not an object, it first becomes an empty one.
    /// Adding or erasing a member invalidates references to the others.
    Value& set(std::string_view key, Value value);
    /// Removes every member named `key`. Does nothing if this is not an object.
    void erase(std::string_view key);
    /// Appends an item, and returns a reference to it; references to the other items become
    /// invalid. If this is not an array, it first becomes an empty one.
    Value& push_back(Value item);

    /// Two values are equal if they have the same type, content and key order. So the integer 1 and
    /// the real number 1.0 differ, but 1.5 equals 1.50. NaN equals NaN. Integers beyond 64 bits are
    /// compared by all their digits.
    bool operator==(const Value& other) const;

private:
    struct Spelling;
    /// A number with its original text, kept only where that is not the shortest form.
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

    /// The original text of a number. Null if none was kept, or if the number has changed since.
    [[nodiscard]] const Spelling* spelling() const noexcept;

    std::variant<std::monostate, bool, std::int64_t, double, std::string, Array, Object,
                 Spelled<std::int64_t>, Spelled<double>>
        data_;
};

/// An object of some keys that fields hold, in the form that their file gave them, such as 100 for
/// the duration 100.0. Saving uses that form for as long as it means what the field does. Leave it
/// null in an element that you make.
using Spellings = Value;

}  // namespace tilereel
