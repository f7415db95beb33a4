#include "io/optional_keys.hpp"

#include <cmath>
#include <utility>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/number_text.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {

std::string take_text(Fields& fields, std::string_view key) {
    return fields.node().value()[key].get<std::string>() != nullptr ? fields.text(key) : "";
}

std::optional<double> take_number(Fields& fields, std::string_view key) {
    const std::optional<double> number = fields.node().value()[key].number();
    return number && std::isfinite(*number) ? fields.any(key).number() : std::nullopt;
}

std::optional<bool> take_flag(Fields& fields, std::string_view key) {
    const Value& value = fields.node().value()[key];
    const bool is_flag = value.get<bool>() != nullptr || value.number() == 0 || value.number() == 1;
    return is_flag ? std::optional(fields.any(key).truthy()) : std::nullopt;
}

std::optional<Color> take_color(Fields& fields, std::string_view key) {
    const std::optional<Color> color = parse_argb(fields.node().value()[key].text());
    if (color) {
        fields.any(key);
    }
    return color;
}

std::string take_name(Fields& fields, std::string_view key) {
    return fields.node().value()[key].text().empty() ? "" : fields.text(key);
}

std::optional<std::int64_t> take_count(Fields& fields, std::string_view key, std::int64_t least) {
    const std::optional<std::int64_t> count = whole_number(fields.node().value()[key]);
    if (!count || *count < least) {
        return std::nullopt;
    }
    fields.any(key);
    return count;
}

Coord take_length(Fields& fields, std::string_view key) {
    const Value& value = fields.node().value()[key];
    const Coord length = value.number() ? to_coord(value.number().value_or(0))
                                        : parse_integer(value.text()).value_or(0);
    if (length <= 0 || length > limits::coordinate) {
        return 0;
    }
    fields.any(key);
    return length;
}

StatedKeys key_bit(std::string_view key) noexcept {
    static constexpr auto keys = std::to_array<std::string_view>(
        {"type", "class", "opacity", "probability", "mode", "locked", "id", "name", "x", "y",
         "width", "height", "rotation", "visible"});
    const auto index = std::ranges::find(keys, key) - keys.begin();
    return static_cast<StatedKeys>(index < std::ssize(keys) ? 1U << index : 0U);
}

StatedKeys keys_read(const Fields& fields, const Value& extra) {
    StatedKeys stated = 0;
    for (const auto& [key, value] : fields.node().members()) {
        if (extra.find(key) == nullptr) {
            stated |= key_bit(key);
        }
    }
    return stated;
}

void set_optional(Value& tree, std::string_view key, Value value, const Value& usual,
                  StatedKeys stated) {
    if (value != usual || (stated & key_bit(key)) != 0) {
        tree.set(key, std::move(value));
    }
}

void set_if_any(Value& tree, std::string_view key, Value value) {
    if (value.truthy()) {
        tree.set(key, std::move(value));
    }
}

void set_count(Value& tree, std::string_view key, std::optional<std::int64_t> count) {
    if (count) {
        tree.set(key, *count);
    }
}

}  // namespace tilereel
