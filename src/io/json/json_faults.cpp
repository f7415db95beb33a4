#include "io/json/json_faults.hpp"

#include <optional>
#include <string>

#include "io/files/encoding.hpp"
#include "io/json/utf8.hpp"
#include "runtime/model/number_text.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

struct JsonFault {
    rapidjson::ParseErrorCode code = rapidjson::kParseErrorNone;
    std::size_t offset = 0;
    std::string_view word{};  ///< The text at `offset`, if it starts like a number but is none.
};

/// Offset of the first escape from \uDC00 to \uDFFF that does not end a surrogate pair. RapidJSON
/// 1.1.0 accepts these. `text` must be JSON that the parser has accepted so far.
std::optional<std::size_t> find_lone_surrogate(std::string_view text) {
    constexpr std::size_t escape_size = 6;
    std::size_t offset = text.find('\\');
    while (offset < text.size() && text.size() - offset >= escape_size) {
        const std::string start = ascii_lower(text.substr(offset + 1, 3));
        const bool is_surrogate = start.starts_with("ud") && start[2] >= '8';
        if (is_surrogate && start[2] >= 'c') {
            return offset;
        }
        offset = text.find('\\', offset + (is_surrogate ? 2 * escape_size : 2));
    }
    return std::nullopt;
}

std::optional<JsonFault> first_fault(std::string_view text, rapidjson::ParseResult result,
                                     std::size_t stop) {
    if (const std::optional<std::size_t> offset = find_lone_surrogate(text.substr(0, stop))) {
        return JsonFault{rapidjson::kParseErrorStringUnicodeSurrogateInvalid, *offset};
    }
    if (!result.IsError()) {  // The parser takes a NUL for the end.
        const JsonFault stray{rapidjson::kParseErrorDocumentRootNotSingular, stop};
        return stop == text.size() ? std::nullopt : std::optional(stray);
    }
    if (stop == text.size()) {
        return JsonFault{result.Code(), stop};
    }
    // These errors point into a value, and the others at the start of one.
    const bool is_inside = result.Code() == rapidjson::kParseErrorValueInvalid ||
                           result.Code() == rapidjson::kParseErrorNumberMissFraction ||
                           result.Code() == rapidjson::kParseErrorNumberMissExponent;
    std::size_t start = result.Offset();
    while (is_inside && start > 0 && is_json_word_letter(text[start - 1])) {
        --start;
    }
    const std::string_view word = json_word_at(text, start);
    if (word.find_first_of("0123456789-NI") == 0 && number_form(word) == NumberForm::none) {
        return JsonFault{result.Code(), start, word};
    }
    return JsonFault{result.Code(), result.Offset()};
}

std::string cause_of(const JsonFault& fault, char letter) {
    if (letter == '\0') {
        return "there is a stray NUL byte";
    }
    if (!fault.word.empty()) {
        return quote(fault.word) + " is not a number, and a string needs double quotes";
    }
    switch (fault.code) {
        case rapidjson::kParseErrorDocumentRootNotSingular:
            return "there is more text after the content";
        case rapidjson::kParseErrorObjectMissName: return "a key in double quotes should come here";
        case rapidjson::kParseErrorObjectMissColon: return "a ':' should come here";
        case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
            return "a ',' or a '}' should come here";
        case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
            return "a ',' or a ']' should come here";
        case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
            return "\\u must be followed by four hexadecimal digits";
        case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
            return "this escape is only half of a surrogate pair";
        case rapidjson::kParseErrorStringEscapeInvalid:
        case rapidjson::kParseErrorStringInvalidEncoding:
            return letter == '\\' ? "this is no escape; a backslash is written \\\\"
                                  : "a line break or other control character must be escaped";
        default: return "a value should come here";
    }
}

[[noreturn]] void refuse_syntax(const JsonFault& fault, std::string_view text,
                                const std::filesystem::path& file) {
    if (trim(text).empty()) {
        throw Error("syntax", {file, "", 1, 1}, "the file is empty");
    }
    const Location where = locate_offset(text, fault.offset, file);
    const std::string_view rest = text.substr(fault.offset);
    if (rest.empty()) {
        throw Error("syntax", where, "the JSON ends too soon", "the file may have been cut off");
    }
    if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) {
        throw Error("syntax", where, "JSON does not allow comments", "remove the comment");
    }
    if ((rest[0] == '}' || rest[0] == ']') && trim(text.substr(0, fault.offset)).ends_with(',')) {
        throw Error("syntax", locate_offset(text, text.rfind(',', fault.offset), file),
                    "JSON does not allow a trailing comma", "remove the comma");
    }
    throw Error("syntax", where, "this is not valid JSON: " + cause_of(fault, rest[0]),
                rest[0] == '\'' ? "JSON strings take double quotes" : "");
}

}  // namespace

std::string_view json_word_at(std::string_view text, std::size_t offset) noexcept {
    std::size_t end = offset;
    while (end < text.size() && is_json_word_letter(text[end])) {
        ++end;
    }
    return {text.data() + offset, end - offset};
}

void refuse_json_faults(std::string_view text, rapidjson::ParseResult result, std::size_t stop,
                        const std::filesystem::path& file) {
    const std::optional<JsonFault> fault = first_fault(text, result, stop);
    const std::optional<std::size_t> bad_byte = find_bad_utf8(text);
    if (fault && (!bad_byte || fault->offset < *bad_byte)) {
        refuse_syntax(*fault, text, file);
    }
    if (bad_byte) {
        refuse_bad_utf8(locate_offset(text, *bad_byte, file));
    }
}

}  // namespace tilereel
