// In place of the function behind fmt::format(), which holds every style of every type.

#include <fmt/format.h>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace {

/// Appends an argument. Of a field's style it knows only x, X and a width after a 0, as in {:08x}.
struct FieldWriter {
    std::string& text;
    std::string_view style;

    void whole(bool is_negative, std::uint64_t size) const {
        const unsigned base = style.ends_with('x') || style.ends_with('X') ? 16 : 10;
        const char* digits = style.ends_with('X') ? "0123456789ABCDEF" : "0123456789abcdef";
        int width = style.size() > 1 && style[0] == '0' ? style[1] - '0' : 1;
        if (is_negative) {
            text += '-';
            --width;
        }
        const std::size_t start = text.size();
        do {
            text += digits[size % base];
            size /= base;
        } while (--width > 0 || size > 0);
        std::reverse(text.data() + start, text.data() + text.size());
    }

    template <typename T>
    void operator()([[maybe_unused]] T value) const {
        if constexpr (std::same_as<T, bool>) {
            text += value ? "true" : "false";
        } else if constexpr (std::same_as<T, char> || std::same_as<T, const char*>) {
            text += value;
        } else if constexpr (std::same_as<T, fmt::string_view>) {
            text.append(value.data(), value.size());
        } else if constexpr (std::signed_integral<T>) {
            const auto bits = static_cast<std::uint64_t>(value);
            whole(value < 0, value < 0 ? 0 - bits : bits);
        } else if constexpr (std::unsigned_integral<T>) {
            whole(false, static_cast<std::uint64_t>(value));
        } else if constexpr (std::floating_point<T>) {
            text += fmt::to_string(static_cast<double>(value));
        } else {
            text += '?';
        }
    }
};

}  // namespace

/// The compiler has checked `fmt`, so it is well formed.
std::string fmt::vformat(string_view fmt, format_args args) {
    std::string text;
    int next = 0;
    for (const char* at = fmt.begin(); at != fmt.end(); ++at) {
        if (*at != '{' && *at != '}') {
            text += *at;
        } else if (at[1] == *at) {
            text += *++at;
        } else {
            const char* const end = std::find(++at, fmt.end(), '}');
            const char* const colon = std::find(at, end, ':');
            int index = at == colon ? next++ : 0;
            for (; at != colon; ++at) {
                index = 10 * index + *at - '0';
            }
            visit_format_arg(FieldWriter{text, {std::min(colon + 1, end), end}}, args.get(index));
            at = end;
        }
    }
    return text;
}
