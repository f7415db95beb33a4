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

    /// The root's members with null in place of every array and object: enough to tell its kind.
    [[nodiscard]] Value outline() const;

    /// The whole document. Each member for which `defer` is true holds an integer instead, which
    /// is a handle for the functions below.
    [[nodiscard]] Value tree(const std::function<bool(KeyPath)>& defer = {}) const;

    [[nodiscard]] Value deferred(const Value& handle) const;
    /// Unset unless it is an array of whole numbers that fit.
    [[nodiscard]] std::optional<std::vector<std::uint32_t>> integers(const Value& handle) const;
    /// 0 if it is not an object.
    [[nodiscard]] std::size_t member_count(const Value& handle) const;
    /// False if it is not an object. The Value is valid during the call only.
    bool for_each_member(const Value& handle,
                         const std::function<void(std::string_view, const Value&)>& visit) const;

private:
    [[nodiscard]] std::size_t index_of(const Value& handle) const;

    std::string text_;
    std::vector<JsonToken> tokens_;
};

}  // namespace tilereel
