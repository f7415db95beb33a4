#include "io/json/json_tokens.hpp"

#include <rapidjson/reader.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "io/files/encoding.hpp"
#include "io/json/utf8.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/number_text.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

constexpr std::uint64_t most_place = (std::uint64_t{1} << 30U) - 1;
constexpr std::uint64_t most_size = (std::uint64_t{1} << 31U) - 1;
constexpr std::size_t small_integer_digits = 9;
static_assert(limits::file_bytes <= most_place + 1);

/// What the cursor saw last.
struct Sighting {
    char* start = nullptr;  ///< Of the token that is being read.
    /// The token, if it looks like a number other than a small integer.
    std::string_view number{};
    NumberForm form = NumberForm::none;
    const char* lone_surrogate = nullptr;  ///< The first escape that is half a character.
};

/// RapidJSON's place in the text.
struct JsonCursor : rapidjson::InsituStringStream {
    JsonCursor(char* text, Sighting& sighting) : GenericInsituStringStream(text), seen(&sighting) {}
    Sighting* seen;
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool is_word_letter(char letter) {
    return is_digit(letter) || letter == '.' || letter == '-' || letter == '+' ||
           (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

/// RapidJSON refuses a number beyond the range of a double, even when asked only for its text. So
/// the text is noted here, and RapidJSON is shown just the last digit.
void note_number(JsonCursor& cursor) {
    char* end = cursor.src_;
    while (is_digit(*end)) {
        ++end;
    }
    const auto digits = static_cast<std::size_t>(end - cursor.src_);
    if (!is_word_letter(*end) && digits <= small_integer_digits &&
        (digits == 1 || *cursor.src_ != '0')) {
        return;
    }
    while (is_word_letter(*end)) {
        ++end;
    }
    Sighting& seen = *cursor.seen;
    seen.number = {cursor.src_, end};
    seen.form = number_form(seen.number);
    if (seen.form == NumberForm::integer || seen.form == NumberForm::real) {
        cursor.src_ = end - 1;
    }
}

// RapidJSON sets the names of the functions that it calls.
// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

/// Called before every token, in place of RapidJSON's function of this name.
inline void SkipWhitespace(JsonCursor& cursor) {
    char* next = cursor.src_;
    while (*next == ' ' || *next == '\n' || *next == '\r' || *next == '\t') {
        ++next;
    }
    const char first = *next;
    cursor.src_ = cursor.seen->start = next;
    cursor.seen->number = {};
    if (is_digit(first) || first == '-' || first == 'N' || first == 'I') {
        note_number(cursor);
    }
}

/// RapidJSON 1.1 refuses only the first half of a surrogate pair when it stands alone.
struct WholeCharacters : rapidjson::UTF8<> {
    using UTF8::Encode;
    static void Encode(JsonCursor& cursor, unsigned code_point) {
        if (code_point >= 0xDC00 && code_point <= 0xDFFF &&
            cursor.seen->lone_surrogate == nullptr) {
            cursor.seen->lone_surrogate = cursor.src_ - std::string_view("\\uDC00").size();
        }
        UTF8::Encode(cursor, code_point);
    }
};

class TokenList : public rapidjson::BaseReaderHandler<WholeCharacters, TokenList> {
public:
    TokenList(std::string_view text, const Sighting& seen, const std::filesystem::path& file)
        : text_(text), seen_(seen), file_(file) {}

    bool Null() { return add(JsonToken::null, 0, 0); }
    bool Bool(bool flag) { return add(JsonToken::boolean, flag ? 1 : 0, 0); }
    bool Uint(unsigned value) {
        return seen_.number.empty() ? add(JsonToken::small_integer, value, 0) : Default();
    }
    /// Every other number.
    bool Default() {
        return seen_.form != NumberForm::none &&
               add(JsonToken::number, seen_.start - text_.data(), seen_.number.size());
    }
    /// Keys too.
    bool String(const char* letters, rapidjson::SizeType size, bool /*copy*/) {
        return add(JsonToken::string, letters - text_.data(), size);
    }
    bool StartArray() { return open(JsonToken::array); }
    bool EndArray(rapidjson::SizeType size) { return close(size); }
    bool StartObject() { return open(JsonToken::object); }
    bool EndObject(rapidjson::SizeType size) { return close(size); }

    [[nodiscard]] std::vector<JsonToken> take() { return std::move(tokens_); }

private:
    bool add(JsonToken::Kind kind, std::uint64_t place, std::uint64_t size) {
        if (tokens_.size() == tokens_.capacity()) [[unlikely]] {
            make_room();
        }
        tokens_.push_back({kind & 7U, place & most_place, size & most_size});
        return true;
    }

    /// Expects the rest of the text to be as dense as what was read, which spares most copying.
    void make_room() {
        constexpr std::uint64_t sample = 1U << 16U;
        const std::uint64_t count = tokens_.size();
        const std::uint64_t bytes_read = seen_.start - text_.data() + 1;
        const std::uint64_t expected = count < sample ? 0 : count * text_.size() / bytes_read;
        tokens_.reserve(static_cast<std::size_t>(std::max(count * 2, expected + expected / 8)));
    }

    bool open(JsonToken::Kind kind) {
        if (std::ssize(open_) == limits::nesting) {
            limits::refuse_nesting({file_});
        }
        open_.push_back(tokens_.size());
        return add(kind, 0, 0);
    }

    bool close(std::uint64_t size) {
        JsonToken& token = tokens_[open_.back()];
        open_.pop_back();
        token.place = tokens_.size() & most_place;
        token.size = size & most_size;
        return true;
    }

    std::string_view text_;
    const Sighting& seen_;
    const std::filesystem::path& file_;
    std::vector<JsonToken> tokens_;
    std::vector<std::size_t> open_;
};

// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

}  // namespace
}  // namespace tilereel

/// Lets RapidJSON keep a copy of the cursor in registers.
template <>
struct rapidjson::StreamTraits<tilereel::JsonCursor> : StreamTraits<InsituStringStream> {};

namespace tilereel {
namespace {

struct JsonFault {
    rapidjson::ParseErrorCode code = rapidjson::kParseErrorNone;
    std::size_t offset = 0;
    std::string_view word{};  ///< What stands there, if it is a failed attempt at a number.
};

/// `stop` is how far the parser got.
std::optional<JsonFault> first_fault(rapidjson::ParseResult result, const Sighting& seen,
                                     std::string_view text, std::size_t stop) {
    const auto offset_of = [&](const char* place) {
        return static_cast<std::size_t>(place - text.data());
    };
    if (seen.lone_surrogate != nullptr) {
        return JsonFault{rapidjson::kParseErrorStringUnicodeSurrogateInvalid,
                         offset_of(seen.lone_surrogate)};
    }
    if (!result.IsError()) {  // The parser takes a NUL for the end.
        const JsonFault stray{rapidjson::kParseErrorDocumentRootNotSingular, stop};
        return stop == text.size() ? std::nullopt : std::optional(stray);
    }
    if (stop == text.size()) {
        return JsonFault{result.Code(), stop};
    }
    if (seen.number.empty()) {
        return JsonFault{result.Code(), result.Offset()};
    }
    return JsonFault{result.Code(), offset_of(seen.start),
                     seen.form == NumberForm::none ? seen.number : std::string_view()};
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

/// Decoding turned each \n in a string into a line break, which must not count as a line.
void blank_decoded_strings(std::string& text, const std::vector<JsonToken>& tokens,
                           const JsonCursor& cursor) {
    for (const JsonToken& token : tokens) {
        if (token.kind == JsonToken::string) {
            std::fill_n(&text[static_cast<std::size_t>(token.place)], token.size, '_');
        }
    }
    if (cursor.dst_ != nullptr && cursor.dst_ > cursor.seen->start) {  // An unfinished one.
        std::fill(cursor.seen->start, cursor.dst_, '_');
    }
}

}  // namespace

std::vector<JsonToken> read_json_tokens(std::string& text, const std::filesystem::path& file) {
    if (std::ssize(text) > limits::file_bytes) {
        throw Error("limit", {file}, "the JSON is over the limit of 1 GiB");
    }
    text.erase(0, text.size() - utf8_content(text, file).size());
    const std::optional<std::size_t> bad_byte = find_bad_utf8(text);

    Sighting seen;
    JsonCursor cursor(text.data(), seen);
    TokenList list(text, seen, file);
    const rapidjson::ParseResult result =
        rapidjson::GenericReader<WholeCharacters, WholeCharacters>()
            .Parse<rapidjson::kParseInsituFlag | rapidjson::kParseNanAndInfFlag>(cursor, list);
    std::vector<JsonToken> tokens = list.take();

    const std::optional<JsonFault> fault = first_fault(result, seen, text, cursor.Tell());
    if (!fault && !bad_byte) {
        return tokens;
    }
    blank_decoded_strings(text, tokens, cursor);
    if (fault && (!bad_byte || fault->offset < *bad_byte)) {
        refuse_syntax(*fault, text, file);
    }
    refuse_bad_utf8(locate_offset(text, bad_byte.value_or(0), file));
}

}  // namespace tilereel
