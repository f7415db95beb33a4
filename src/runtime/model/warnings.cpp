#include "runtime/model/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace tilereel {
namespace {

constexpr const char* more_code = "more-warnings";

std::string more_message(std::string_view code) {
    return fmt::format("further '{}' warnings are not listed", code);
}

bool notes_more(const Diagnostic& warning, std::string_view code) {
    return warning.code == more_code && warning.message == more_message(code);
}

}  // namespace

bool admit_warning(Diagnostics& list, std::string_view code, const std::filesystem::path& file) {
    const auto has_code = [&](const Diagnostic& known) { return known.code == code; };
    if (std::ranges::count_if(list, has_code) < most_of_one_code) {
        return true;
    }
    if (std::none_of(list.rbegin(), list.rend(),
                     [&](const Diagnostic& known) { return notes_more(known, code); })) {
        list.push_back({Severity::warning, more_code, {file}, more_message(code)});
    }
    return false;
}

void add_warning(Diagnostics& list, Diagnostic warning) {
    if (admit_warning(list, warning.code, warning.where.file)) {
        list.push_back(std::move(warning));
    }
}

void add_warning(Diagnostics& list, std::string code, Location where, std::string message,
                 std::string hint) {
    add_warning(list, {Severity::warning, std::move(code), std::move(where), std::move(message),
                       std::move(hint)});
}

void erase_warnings(Diagnostics& list, std::string_view code) {
    std::erase_if(list, [&](const Diagnostic& known) {
        return known.code == code || notes_more(known, code);
    });
}

void append(Diagnostics& list, const Diagnostics& more) {
    list.insert(list.end(), more.begin(), more.end());
}

}  // namespace tilereel
