#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "opening.hpp"
#include "tilereel/check.hpp"
#include "tilereel/json.hpp"
#include "words.hpp"

namespace fs = std::filesystem;

namespace tilereel::cli {

int run_check(const Arguments& arguments) {
    Diagnostics found;
    for (const fs::path& file : arguments.inputs) {
        const Diagnostics own =
            with_progress("checking", [&] { return check_file(file, clips_for(file, arguments)); });
        found.insert(found.end(), own.begin(), own.end());
    }
    const auto errors = std::count_if(found.begin(), found.end(), [](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::error;
    });
    if (arguments.json) {
        fmt::print("{}", to_json(Value::Object{{"diagnostics", diagnostics_tree(found)}}));
    } else {
        report(found);
        say(fmt::format("{} checked: {}, {}", count_of(std::ssize(arguments.inputs), "file"),
                        count_of(errors, "error"),
                        count_of(std::ssize(found) - errors, "warning")));
    }
    return errors > 0 || (arguments.strict && !found.empty()) ? exit_failed : exit_done;
}

}  // namespace tilereel::cli
