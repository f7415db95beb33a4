#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/json/json_tokens.hpp"
#include "tilereel/json.hpp"
#include "tilereel/value.hpp"

namespace tilereel {

/// The object keys on the way from the root to a value. Array indexes are left out.
using KeyPath = std::span<const std::string_view>;

/// Parsed JSON. The bulk of a map, its cells, can be read without building a Value for each.
class ParsedJson {
public:
    /// Throws Error, with the line and column of a syntax error.
    ParsedJson(std::string text, const std::filesystem::path& file);

    /// The root object, with null in place of every array and object in it. This is cheap, and is
    /// enough to tell which kind of file the document is.
    [[nodiscard]] Value outline() const;

    /// Builds the whole document. A member for which `defer` returns true is not built. It holds an
    /// integer instead, which is the `handle` that the functions below take.
    [[nodiscard]] Value tree(const std::function<bool(KeyPath)>& defer = {}) const;

    /// Builds a deferred member.
    [[nodiscard]] Value deferred(const Value& handle) const;
    /// A deferred array as integers. Unset unless every item is a whole number from 0 to 2^32 - 1.
    [[nodiscard]] std::optional<std::vector<std::uint32_t>> integers(const Value& handle) const;
    /// The number of members of a deferred object; 0 for any other type.
    [[nodiscard]] std::size_t member_count(const Value& handle) const;
    /// Calls visit(key, value) for each member of a deferred object, and returns false for any
    /// other type. The value is reused, so it is valid only during the call.
    bool for_each_member(const Value& handle,
                         const std::function<void(std::string_view, const Value&)>& visit) const;

private:
    [[nodiscard]] std::size_t index_of(const Value& handle) const;

    std::string text_;
    std::vector<JsonToken> tokens_;
};

}  // namespace tilereel
