#include <fmt/format.h>

#include "arguments.hpp"
#include "console.hpp"
#include "words.hpp"

namespace tilereel::cli {
namespace {

void say_sheets(std::string_view when, const jobs::SheetTotals& totals) {
    say(fmt::format("{}: {} on {}, {} bytes", when, count_of(totals.tiles, "tile"),
                    count_of(totals.images, "image"), totals.bytes));
}

std::string what_was_proved(const jobs::Packed& result, int scale) {
    if (result.resampled) {
        return "checked only at the source's size, where it looks the same; enlarged, it may not";
    }
    return fmt::format("verified: it looks like the source{} at every instant",
                       scale > 1 ? fmt::format(", {} times as large,", scale) : "");
}

}  // namespace

int run_optimize(const Arguments& arguments) {
    const jobs::Packed result = run_reporting(arguments.settings, [&](const auto& settings) {
        return jobs::optimize(arguments.inputs[0], arguments.output, arguments.optimize, settings);
    });
    if (arguments.optimize.verify) {
        say(what_was_proved(result, arguments.optimize.scale));
    }
    say_sheets("before", result.before);
    say_sheets("after", result.after);
    for (const std::filesystem::path& file : result.files) {
        say("wrote " + as_text(file));
    }
    return exit_done;
}

int run_convert(const Arguments& arguments) {
    const Saved result = run_reporting(arguments.settings, [&](const auto& settings) {
        return jobs::convert(arguments.inputs[0], arguments.output, arguments.conversion, settings);
    });
    for (const std::filesystem::path& file : result.files) {
        say("wrote " + as_text(file));
    }
    return exit_done;
}

}  // namespace tilereel::cli
