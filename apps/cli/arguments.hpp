#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tilereel/jobs.hpp"

namespace tilereel::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_failed = 1;
inline constexpr int exit_usage = 2;

/// The command line. Each command reads the members that are its own.
struct Arguments {
    std::vector<std::string> words;  ///< In UTF-8, the program's name first.
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;

    jobs::Settings settings;
    jobs::Layers layers;

    ExportOptions picture;
    std::optional<Point> cell;
    bool json = false;
    bool strict = false;

    OptimizeOptions optimize;
    MergeOptions merge;
    jobs::Generation generation{.picks_seed = true};
    std::filesystem::path config;
    jobs::Conversion conversion;

    int port = 0;
    bool no_browser = false;
};

/// Returns the exit status.
using Command = int (*)(const Arguments&);

/// Fills `arguments` from its words, and returns the command to run. If there is none, because help
/// was asked for or the usage is wrong, it has said so and set `status`.
Command parse_arguments(Arguments& arguments, int& status);

int run_render(const Arguments& arguments);
int run_play(const Arguments& arguments);
int run_check(const Arguments& arguments);
int run_info(const Arguments& arguments);
int run_composite(const Arguments& arguments);
int run_merge(const Arguments& arguments);
int run_optimize(const Arguments& arguments);
int run_generate(const Arguments& arguments);
int run_build(const Arguments& arguments);
int run_convert(const Arguments& arguments);
int run_diff(const Arguments& arguments);
int run_edit(const Arguments& arguments);

}  // namespace tilereel::cli
