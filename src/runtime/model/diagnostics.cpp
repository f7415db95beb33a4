#include "tilereel/diagnostics.hpp"

#include <fmt/format.h>

#include "runtime/model/text.hpp"

namespace tilereel {

std::string to_string(const Diagnostic& diagnostic) {
    const Location& where = diagnostic.where;
    std::string line = to_utf8(where.file);
    if (where.line > 0) {
        line += fmt::format(":{}:{}", where.line, where.column);
    } else if (!where.pointer.empty()) {
        line += ":" + where.pointer;
    }
    line += fmt::format("{}{}: {} [{}]", line.empty() ? "" : ": ",
                        diagnostic.severity == Severity::error ? "error" : "warning",
                        diagnostic.message, diagnostic.code);
    if (!diagnostic.hint.empty()) {
        line += "; " + diagnostic.hint;
    }
    return printable(line);
}

Error::Error(std::string code, Location where, std::string message, std::string hint)
    : Error(std::make_shared<const Diagnostic>(Diagnostic{Severity::error, std::move(code),
                                                          std::move(where), std::move(message),
                                                          std::move(hint)})) {}

Error::Error(std::shared_ptr<const Diagnostic> diagnostic)
    : std::runtime_error(to_string(*diagnostic)), diagnostic_(std::move(diagnostic)) {}

}  // namespace tilereel
