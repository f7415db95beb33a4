#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace tilereel {

enum class Severity : std::uint8_t {
    warning,  ///< The work went on, but something was dropped, repaired or approximated.
    error,    ///< The input could not be used, or the output could not be written.
};

/// Where in a file a problem is. A field that is not known is empty or 0.
struct Location {
    std::filesystem::path file{};
    std::string pointer{};   ///< JSON pointer to the value, such as "/data/layers/0".
    std::size_t line = 0;    ///< The first line is 1.
    std::size_t column = 0;  ///< The first column is 1. Columns count bytes.
};

/// A warning or an error, as data. The library never prints one; to_string() formats it.
struct Diagnostic {
    Severity severity = Severity::warning;
    std::string code{};  ///< Stable, unlike the wording. See docs/reference/diagnostics.md.
    Location where{};
    std::string message{};  ///< What is wrong, in English. The wording may change.
    std::string hint{};     ///< What the user can do about it. May be empty.
};

/// Warnings and errors, in the order in which they were found.
using Diagnostics = std::vector<Diagnostic>;

/// Formats a diagnostic as one line, "FILE:PLACE: SEVERITY: MESSAGE [CODE]; HINT". PLACE is
/// "LINE:COLUMN" or else the JSON pointer. Unknown parts are left out, and control characters are
/// escaped.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);

/// The exception for input that cannot be used and output that cannot be written.
/// what() is to_string(diagnostic()).
class Error : public std::runtime_error {
public:
    /// The arguments become the fields of a Diagnostic whose severity is `error`.
    Error(std::string code, Location where, std::string message, std::string hint = {});
    /// The error as data, for code that tells errors apart or shows their place.
    [[nodiscard]] const Diagnostic& diagnostic() const noexcept { return *diagnostic_; }

private:
    explicit Error(std::shared_ptr<const Diagnostic> diagnostic);
    std::shared_ptr<const Diagnostic> diagnostic_;  // Shared, so that copying cannot throw.
};

}  // namespace tilereel
