#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/model/limits.hpp"
#include "tilereel/diagnostics.hpp"
#include "tilereel/value.hpp"

// Typed access to a parsed document, with errors that say where the wrong value is.
namespace tilereel {

/// In a tree made from XML, each object's member of this name holds its line and column.
inline constexpr std::string_view position_key = "@position";

/// Escapes a key for a JSON pointer, and puts the slash in front.
[[nodiscard]] std::string pointer_step(std::string_view key);

/// A tree and the file that it came from. Both must outlive every Node.
struct Source {
    const Value* root = nullptr;
    const std::filesystem::path* file = nullptr;
    /// For a tree that is one member of a larger document: its parent's pointer, and its key.
    std::string_view parent_pointer{};
    std::optional<std::string_view> key{};
};

/// A value within a Source. Each getter throws Error if the value has another type. Numbers may
/// also be written as strings.
class Node {
public:
    explicit Node(const Source& source) : source_(&source), value_(source.root) {}

    [[nodiscard]] const Value& value() const noexcept { return *value_; }
    [[nodiscard]] const std::filesystem::path& file() const noexcept { return *source_->file; }
    /// The Node for `part`, which must be a descendant of this node's value.
    [[nodiscard]] Node child(const Value& part) const noexcept { return {source_, &part}; }
    /// Where this value is in its file. It searches the whole tree, so call it only for a
    /// diagnostic.
    [[nodiscard]] Location location() const;

    [[noreturn]] void fail(const std::string& message, std::string hint = {}) const;
    [[noreturn]] void expected(std::string_view what) const;

    /// A whole number from `least` to `most`. It may be written as 1.0 or 1e2.
    [[nodiscard]] std::int64_t integer(std::int64_t least = -limits::coordinate,
                                       std::int64_t most = limits::coordinate) const;
    /// A finite number.
    [[nodiscard]] double number() const;
    /// A boolean. The numbers 0 and 1 are accepted too.
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] std::vector<Node> items() const;
    [[nodiscard]] const Value::Object& members() const;

    /// The enumerator whose index is that of this string in `names`.
    template <typename Enum, std::size_t count>
    [[nodiscard]] Enum choice(const std::array<std::string_view, count>& names) const {
        return static_cast<Enum>(index_in(names.data(), count));
    }

private:
    friend class Fields;
    Node(const Source* source, const Value* value) : source_(source), value_(value) {}
    [[nodiscard]] std::size_t index_in(const std::string_view* names, std::size_t count) const;

    const Source* source_;
    const Value* value_;
};

/// Reads the members of an object, and remembers which were asked for.
class Fields {
public:
    explicit Fields(const Node& node);

    [[nodiscard]] const Node& node() const noexcept { return node_; }
    /// The member named `key`. Unset if it is absent or null.
    std::optional<Node> find(std::string_view key);
    Node require(std::string_view key);

    // Each of these returns `otherwise` if the member is absent or null.
    std::int64_t integer(std::string_view key, std::int64_t otherwise,
                         std::int64_t least = -limits::coordinate,
                         std::int64_t most = limits::coordinate);
    double number(std::string_view key, double otherwise);
    bool boolean(std::string_view key, bool otherwise);
    std::string text(std::string_view key, std::string_view otherwise = {});
    std::vector<Node> items(std::string_view key);
    std::vector<std::string> texts(std::string_view key);
    /// The member of whatever type; a null Value if it is absent.
    const Value& any(std::string_view key);

    /// The members that were never asked for, in order; null if there are none.
    [[nodiscard]] Value rest() const;
    /// The members that `numbers` also has, but with different text, such as 100 for 100.0.
    [[nodiscard]] Spellings spellings(const Value::Object& numbers) const;

private:
    [[nodiscard]] bool was_read(std::size_t index) const;

    Node node_;
    const Value::Object* members_;
    std::uint64_t first_read_ = 0;  // One bit for each of the first 64 members.
    std::vector<bool> later_read_;
};

/// A copy of `value` without position_key at any depth.
[[nodiscard]] Value without_positions(const Value& value);

/// Appends warnings about nodes to a list, until the limit on warnings of one code is reached.
class WarningList {
public:
    explicit WarningList(Diagnostics& diagnostics) : diagnostics_(&diagnostics) {}
    void add(const Node& at, std::string code, std::string message, std::string hint = {});

private:
    Diagnostics* diagnostics_;
};

/// Names a value for a message, as in "the string 'x'", "an array" or "2.5".
[[nodiscard]] std::string describe(const Value& value);

}  // namespace tilereel
