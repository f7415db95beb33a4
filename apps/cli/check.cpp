#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <system_error>

#include "console.hpp"
#include "opening.hpp"
#include "tilereel/check.hpp"
#include "tilereel/json.hpp"
#include "words.hpp"

namespace fs = std::filesystem;

namespace tilereel::cli {
namespace {

FolderCheck check_input(const fs::path& input, const Arguments& arguments) {
    Progress progress("checking");
    if (std::error_code error; !fs::is_directory(input, error)) {
        return {1, check_file(input, clips_for(input, arguments))};
    }
    const bool nearby = arguments.clips.empty() && !arguments.no_clips;
    return check_folder(input, {nearby ? arguments.binding : clips_for(input, arguments), nearby,
                                [&](double share) { progress.set(share); }});
}

}  // namespace

int run_check(const Arguments& arguments) {
    Diagnostics found;
    std::int64_t files = 0;
    for (const fs::path& input : arguments.inputs) {
        const FolderCheck own = check_input(input, arguments);
        files += static_cast<std::int64_t>(own.files);
        found.insert(found.end(), own.diagnostics.begin(), own.diagnostics.end());
    }
    const auto errors = std::count_if(found.begin(), found.end(), [](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::error;
    });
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
