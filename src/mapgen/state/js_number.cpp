#include "mapgen/state/js_number.hpp"

#include <limits>

#include "runtime/model/text.hpp"

namespace tilereel {

double js_number(const Value& value) {
    constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
    if (const auto* text = value.get<std::string>()) {
        return trim(*text).empty() ? 0 : parse_real(*text).value_or(not_a_number);
    }
    if (value.is_null() || value.get<bool>() != nullptr) {
        return value.truthy() ? 1 : 0;
    }
    return value.number().value_or(not_a_number);
}

}  // namespace tilereel
