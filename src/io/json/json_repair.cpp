#include "io/json/json_repair.hpp"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "io/files/files.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

// Doubles at the very end of the range, which no map has a use for.
constexpr double infinity_stand_in = 1.7976931348623151e308;
constexpr double nan_stand_in = 1.7976931348623141e308;

/// What to write for a word outside strings; empty if it is fine or beyond repair.
std::string stand_in_for(std::string_view word) {
    const bool negative = word.starts_with('-');
    const std::string_view digits = word.substr(negative ? 1 : 0);
    const double infinity = negative ? -infinity_stand_in : infinity_stand_in;
    if (word == "NaN") {
        return format_real(nan_stand_in);
    }
    if (digits == "Infinity") {
        return format_real(infinity);
    }
    if (digits.empty() || digits[0] < '1' || digits[0] > '9' || parse_integer(word)) {
        return {};
    }
    const bool is_integer = digits.find_first_not_of("0123456789") == std::string_view::npos;
    if (parse_real(word)) {
        using Limits = std::numeric_limits<std::int64_t>;
        return is_integer ? std::to_string(negative ? Limits::min() : Limits::max()) : "";
    }
    const std::size_t mark = digits.find_first_of("eE");
    const bool overflows =
        is_integer || (mark != std::string_view::npos && parse_real(digits.substr(0, mark)) &&
                       parse_integer(digits.substr(mark + 1)).value_or(0) > 0);
    return overflows ? format_real(infinity) : "";
}

/// With `same_length`, stand-ins are zeros padded with blanks, so that positions stay true.
std::string rewrite_numbers(std::string_view text, bool same_length) {
    constexpr std::string_view word_ends = "\",:[]{} \t\r\n";
    std::string result;
    result.reserve(text.size() + read_padding);
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
        end = start + 1;
        std::string stand_in;
        if (text[start] == '"') {
            while (end < text.size() && text[end] != '"') {
                end += text[end] == '\\' ? 2 : 1;
            }
            ++end;
        } else if (word_ends.find(text[start]) == std::string_view::npos) {
            end = std::min(text.find_first_of(word_ends, start), text.size());
            stand_in = stand_in_for(text.substr(start, end - start));
        }
        if (stand_in.empty()) {
            result += text.substr(start, end - start);
        } else {
            result += same_length ? "0" + std::string(end - start - 1, ' ') : stand_in;
        }
    }
    return result;
}

/// Walks a text only to learn where, and why, it stops being JSON.
class ErrorFinder final : public nlohmann::json_sax<nlohmann::json> {
public:
    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool key(string_t& /*value*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return ++depth <= limits::nesting; }
    bool end_object() override { return --depth >= 0; }
    bool start_array(std::size_t /*size*/) override { return ++depth <= limits::nesting; }
    bool end_array() override { return --depth >= 0; }
    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        offset = position == 0 ? 0 : position - 1;
        const std::string_view what = error.what();
        const std::size_t dash = what.find(" - ");
        cause = what.substr(dash == std::string_view::npos ? 0 : dash + 3);
        cause = cause.substr(0, cause.find("; last read"));
        return false;
    }

    int depth = 0;
    std::size_t offset = std::string_view::npos;
    std::string cause = "there is a stray byte after the content";
};

}  // namespace

std::string replace_odd_numbers(std::string_view text) { return rewrite_numbers(text, false); }

double restore_number(double parsed) noexcept {
    if (std::abs(parsed) == infinity_stand_in) {
        return std::copysign(std::numeric_limits<double>::infinity(), parsed);
    }
    return parsed == nan_stand_in ? std::numeric_limits<double>::quiet_NaN() : parsed;
}

void throw_syntax_error(std::string_view text, const std::filesystem::path& file) {
    if (trim(text).empty()) {
        throw Error("syntax", {file, "", 1, 1}, "the file is empty");
    }
    ErrorFinder finder;
    nlohmann::json::sax_parse(rewrite_numbers(text, true), &finder);
    if (finder.depth > limits::nesting) {
        limits::refuse_nesting({file});
    }
    const std::size_t offset = std::min({finder.offset, text.find('\0'), text.size()});
    const Location where = locate_offset(text, offset, file);
    const std::string_view rest = text.substr(offset);
    if (finder.cause.find("UTF-8") != std::string::npos) {
        throw Error("encoding", where, "the text is not valid UTF-8", "save it as UTF-8");
    }
    if (rest.empty()) {
        throw Error("syntax", where, "the JSON ends too soon", "the file may have been cut off");
    }
    if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
        throw Error("syntax", where, "JSON does not allow comments", "remove the comment");
    }
    if ((rest[0] == '}' || rest[0] == ']') && trim(text.substr(0, offset)).ends_with(',')) {
        throw Error("syntax", locate_offset(text, text.rfind(',', offset), file),
                    "JSON does not allow a trailing comma", "remove the comma");
    }
    throw Error("syntax", where, "this is not valid JSON: " + finder.cause,
                rest[0] == '\'' ? "JSON strings take double quotes" : "");
}

}  // namespace tilereel
