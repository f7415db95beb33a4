#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "arguments.hpp"
#include "console.hpp"
#include "tilereel/json.hpp"
#include "words.hpp"

namespace tilereel::cli {

int run_check(const Arguments& arguments) {
    const FolderCheck checked = with_progress(arguments.settings, [&](const auto& settings) {
        return jobs::check(arguments.inputs, arguments.layers.parts, settings);
    });
    const Diagnostics& found = checked.diagnostics;
    const auto files = static_cast<std::int64_t>(checked.files);
    const auto errors = std::ranges::count_if(
        found, [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
    if (arguments.json) {
        fmt::print("{}", to_json(Value::Object{{"diagnostics", diagnostics_tree(found)}}));
    } else {
        report(found);
        say(fmt::format("{} checked: {}, {}", count_of(files, "file"), count_of(errors, "error"),
                        count_of(std::ssize(found) - errors, "warning")));
    }
    return errors > 0 || (arguments.strict && !found.empty()) ? exit_failed : exit_done;
}

}  // namespace tilereel::cli
