#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tilereel/cells.hpp"
#include "tilereel/description.hpp"
#include "tilereel/image.hpp"
#include "tilereel/shape.hpp"
#include "tilereel/value.hpp"

// JavaScript calls C++ by a name, with JSON both ways. Large arrays stay in memory, and go by their
// address. numbers.hpp has the faster way, for what a game calls in each frame.
namespace tilereel::js {

/// What JavaScript holds, by number, until it calls "release".
[[nodiscard]] std::map<std::int64_t, std::shared_ptr<void>>& held_objects();
/// Returns its number, which is never used again.
[[nodiscard]] Value hold(std::shared_ptr<void> object);
/// The number by which JavaScript reaches a place in the module's memory.
[[nodiscard]] inline Value address_of(const void* memory) {
    return reinterpret_cast<std::uintptr_t>(memory);
}

/// The arguments of a call, or one of them. A value of the wrong type throws std::invalid_argument.
class Request {
public:
    explicit Request(const Value& value, std::string_view name = "")
        : value_(&value), name_(name) {}

    [[nodiscard]] Request operator[](std::string_view key) const {
        return Request((*value_)[key], key);
    }
    [[nodiscard]] const Value& value() const noexcept { return *value_; }
    explicit operator bool() const noexcept { return !value_->is_null(); }
    /// Whether it has this key, even if that is null.
    [[nodiscard]] bool has(std::string_view key) const { return value_->find(key) != nullptr; }
    /// Refuses anything but an object whose keys are among these.
    void allow_only(std::initializer_list<std::string_view> keys) const;

    template <typename T>
    [[nodiscard]] T as() const {
        T result{};
        read(result);
        return result;
    }
    /// Leaves `target` alone if the value is null or missing.
    template <typename T>
    void read_if_given(T& target) const {
        if (*this) {
            read(target);
        }
    }
    /// The JavaScript classes see to it that the number is that of a T.
    template <typename T>
    [[nodiscard]] T& held() const {
        return *static_cast<T*>(held_objects().at(as<std::int64_t>()).get());
    }
    /// What the word stands for. The first is the default.
    template <typename T>
    [[nodiscard]] T one_of(std::initializer_list<std::pair<std::string_view, T>> choices) const {
        std::string words;
        for (const auto& [word, meaning] : choices) {
            if (!*this || value_->text() == word) {
                return meaning;
            }
            words.append(words.empty() ? "'" : " or '").append(word).append("'");
        }
        refuse(words);
    }

    [[noreturn]] void refuse(std::string_view expected) const;

private:
    void read(bool& flag) const;
    void read(double& number) const;
    void read(std::int64_t& number) const;
    void read(int& number) const;
    void read(std::string& text) const;
    void read(std::filesystem::path& path) const;
    void read(Milliseconds& time) const;
    void read(Color& color) const;
    void read(Point& point) const;
    void read(Vec2& point) const;
    void read(Size& size) const;
    void read(Rect& area) const;
    void read(ShapeKind& kind) const;
    void read(Properties& properties) const;
    template <typename T>
    void read(std::optional<T>& target) const {
        target = *this ? std::optional(as<T>()) : std::nullopt;
    }
    template <typename T>
    void read(std::vector<T>& items) const {
        if (value_->get<Value::Array>() == nullptr) {
            refuse("an array");
        }
        for (const Value& item : value_->items()) {
            items.push_back(Request(item, name_).as<T>());
        }
    }

    const Value* value_;
    std::string_view name_;
};

using Calls = std::map<std::string_view, Value (*)(const Request&)>;

void add_number_calls(Calls& calls);
void add_loading_calls(Calls& calls);
void add_game_data_calls(Calls& calls);
void add_edit_calls(Calls& calls);
void add_layer_calls(Calls& calls);
void add_renderer_calls(Calls& calls);
void add_drawing_calls(Calls& calls);
void add_value_calls(Calls& calls);
/// A page's build and Node's each have their own.
void add_host_calls(Calls& calls);

}  // namespace tilereel::js
