#include "io/json/json_tokens.hpp"

#include <rapidjson/reader.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "io/files/encoding.hpp"
#include "io/json/json_faults.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/number_text.hpp"

namespace tilereel {
namespace {

constexpr std::uint64_t most_place = (std::uint64_t{1} << 30U) - 1;
constexpr std::uint64_t most_size = (std::uint64_t{1} << 31U) - 1;
constexpr std::size_t small_integer_digits = 9;
static_assert(limits::file_bytes <= most_place + 1);

// RapidJSON's Stream and Handler concepts set the names of these classes' functions.
// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

/// A stream for in-situ parsing that holds its writes back until write_strings(). So an error's
/// line and column are counted in the original text, and the text can be parsed a second time.
class JsonStream {
public:
    using Ch = char;

    explicit JsonStream(std::string& text)
        : text_(text), read_(text.data()), next_escape_(text.find('\\')) {}

    [[nodiscard]] char Peek() const { return *read_; }
    char Take() { return *read_++; }
    [[nodiscard]] std::size_t Tell() const { return offset_of(read_); }

    char* PutBegin() {
        write_ = Tell();
        return read_;
    }
    /// Up to its first escape, a decoded string equals the text, so only the rest is stored.
    void Put(char letter) {
        if (write_++ >= next_escape_) [[unlikely]] {
            tails_ += letter;
        }
    }
    std::size_t PutEnd(const char* start) {
        if (write_ > next_escape_) [[unlikely]] {
            tail_offsets_.push_back(next_escape_);
            tail_sizes_.push_back(write_ - next_escape_);
            next_escape_ = text_.find('\\', Tell());
        }
        return write_ - offset_of(start);
    }

    [[nodiscard]] std::size_t offset_of(const char* letter) const {
        return static_cast<std::size_t>(letter - text_.data());
    }

    /// Writes each decoded string over its source, which is never shorter.
    void write_strings(std::string& text) const {
        const char* tail = tails_.data();
        for (std::size_t index = 0; index < tail_offsets_.size(); ++index) {
            std::copy_n(tail, tail_sizes_[index], &text[tail_offsets_[index]]);
            tail += tail_sizes_[index];
        }
    }

private:
    std::string_view text_;
    char* read_;
    std::size_t write_ = 0;
    std::size_t next_escape_;
    std::string tails_;  ///< Each decoded string from its first escape on, one after another.
    std::vector<std::size_t> tail_offsets_;
    std::vector<std::size_t> tail_sizes_;
};

/// Collects RapidJSON's events as tokens. Numbers are read from `text`, not from the stream.
class TokenList : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TokenList> {
public:
    TokenList(const std::string& text, const JsonStream& stream, const std::filesystem::path& file)
        : text_(text), stream_(stream), file_(file) {}

    bool Null() { return add(JsonToken::null, 0, 0); }
    bool Bool(bool flag) { return add(JsonToken::boolean, flag ? 1 : 0, 0); }
    /// Refuses a number that runs into a word, as in 12px, and RapidJSON's own Inf and -NaN.
    bool RawNumber(const char* /*letters*/, rapidjson::SizeType size, bool /*copy*/) {
        const std::size_t end = stream_.Tell();
        const std::string_view number(&text_[end - size], size);
        if (is_json_word_letter(text_[end])) {
            return false;
        }
        if (const std::optional<std::uint32_t> value = small_integer(number)) {
            return add(JsonToken::small_integer, *value, 0);
        }
        return number_form(number) != NumberForm::none && add(JsonToken::number, end - size, size);
    }
    /// RapidJSON calls this for keys too.
    bool String(const char* letters, rapidjson::SizeType size, bool /*copy*/) {
        return add(JsonToken::string, stream_.offset_of(letters), size);
    }
    bool StartArray() { return open(JsonToken::array); }
    bool EndArray(rapidjson::SizeType size) { return close(size); }
    bool StartObject() { return open(JsonToken::object); }
    bool EndObject(rapidjson::SizeType size) { return close(size); }

    [[nodiscard]] std::vector<JsonToken> take() { return std::move(tokens_); }

private:
    static std::optional<std::uint32_t> small_integer(std::string_view number) {
        std::uint32_t value = 0;
        for (const char letter : number) {
            if (letter < '0' || letter > '9') {
                return std::nullopt;
            }
            value = value * 10 + static_cast<std::uint32_t>(letter - '0');
        }
        return number.size() <= small_integer_digits ? std::optional(value) : std::nullopt;
    }

    bool add(JsonToken::Kind kind, std::uint64_t place, std::uint64_t size) {
        if (tokens_.size() == tokens_.capacity()) [[unlikely]] {
            make_room();
        }
        tokens_.push_back({kind & 7U, place & most_place, size & most_size});
        return true;
    }

    /// Assumes that the rest of the text is as dense as the part read, which avoids most copying.
    void make_room() {
        constexpr std::uint64_t sample = 1U << 16U;
        const std::uint64_t count = tokens_.size();
        const std::uint64_t expected = count < sample ? 0 : count * text_.size() / stream_.Tell();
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

    const std::string& text_;
    const JsonStream& stream_;
    const std::filesystem::path& file_;
    std::vector<JsonToken> tokens_;
    std::vector<std::size_t> open_;  ///< Indexes of the arrays and objects that are not closed yet.
};

// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

/// A copy of `text` in which each number of five letters or more is "0.000...", of the same length.
/// The shortest number beyond the range of a double, 2e308, has five.
std::string with_long_numbers_zeroed(std::string text) {
    bool in_string = false;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::string_view word = in_string ? "" : json_word_at(text, offset);
        if (word.size() >= 5 && number_form(word) != NumberForm::none) {
            std::fill_n(&text[offset], word.size(), '0');
            text[offset + 1] = '.';
        }
        in_string = in_string != (text[offset] == '"');
        offset += std::max<std::size_t>(word.size(), text[offset] == '\\' ? 2 : 1);
    }
    return text;
}

}  // namespace

std::vector<JsonToken> read_json_tokens(std::string& text, const std::filesystem::path& file) {
    if (std::ssize(text) > limits::file_bytes) {
        throw Error("limit", {file}, "the JSON is over the limit of 1 GiB");
    }
    text.erase(0, text.size() - utf8_content(text, file).size());

    // RapidJSON refuses a number beyond the range of a double, even when asked only for its text.
    // So after that error it is shown a copy in which such numbers are zero.
    for (std::string zeroed;; zeroed = with_long_numbers_zeroed(text)) {
        constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNanAndInfFlag |
                                   rapidjson::kParseNumbersAsStringsFlag;
        JsonStream stream(zeroed.empty() ? text : zeroed);
        TokenList list(text, stream, file);
        const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, list);
        if (result.Code() != rapidjson::kParseErrorNumberTooBig || !zeroed.empty()) {
            refuse_json_faults(text, result, stream.Tell(), file);
            stream.write_strings(text);
            return list.take();
        }
    }
}

}  // namespace tilereel
