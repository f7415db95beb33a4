#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace tilereel {

enum class Severity : std::uint8_t { warning, error };

/// A place in a file. Parts that are not known are empty or 0.
struct Location {
    std::filesystem::path file{};
    std::string pointer{};   ///< A JSON pointer, such as "/data/layers/0".
    std::size_t line = 0;    ///< From 1.
    std::size_t column = 0;  ///< From 1, in bytes.
};

/// Something that was dropped, repaired, approximated or refused.
struct Diagnostic {
    Severity severity = Severity::warning;
    std::string code{};  ///< Stable: match this, never the wording. See docs/diagnostics.md.
    Location where{};
    std::string message{};
    std::string hint{};  ///< What to do about it; may be empty.
};

using Diagnostics = std::vector<Diagnostic>;

/// One line for people: "lake.json:/meta: error: the cause [code]; the hint".
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// Thrown for input that cannot be used and output that cannot be written.
class Error : public std::runtime_error {
public:
    Error(std::string code, Location where, std::string message, std::string hint = {});
    [[nodiscard]] const Diagnostic& diagnostic() const noexcept { return *diagnostic_; }

private:
    explicit Error(std::shared_ptr<const Diagnostic> diagnostic);
    std::shared_ptr<const Diagnostic> diagnostic_;  // Shared, so that copying cannot throw.
};

}  // namespace tilereel
