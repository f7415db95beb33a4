#pragma once

#include <string>
#include <vector>

// What each operating system does in its own way.
namespace tilereel::cli {

/// The command line in UTF-8, the program's name first. It also makes the console show UTF-8.
[[nodiscard]] std::vector<std::string> start_program(int count, char** words);
/// `address` must be our own, since a shell may see it. False if there is nothing to open it with.
[[nodiscard]] bool open_browser(const std::string& address);

}  // namespace tilereel::cli
