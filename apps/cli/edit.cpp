#include <cstdio>
#include <cstdlib>

#include "arguments.hpp"
#include "console.hpp"
#include "server.hpp"

namespace tilereel::cli {
namespace {

void open_browser(const std::string& address) {
#if defined(_WIN32)
    const std::string command = "start " + address;
#elif defined(__APPLE__)
    const std::string command = "open " + address;
#else
    const std::string command = "xdg-open " + address + " >/dev/null 2>&1 &";
#endif
    // NOLINTNEXTLINE(bugprone-command-processor): the address is our own, with no text of a user's.
    if (std::system(command.c_str()) != 0) {
        say("open that address in a browser");
    }
}

}  // namespace

int run_edit(const Arguments& arguments) {
    editor::serve(arguments.inputs.empty() ? "." : arguments.inputs[0], arguments.port,
                  [&](const std::string& address) {
                      say("The editor is at " + address + " until you press Ctrl+C.");
                      std::fflush(stdout);
                      if (!arguments.no_browser) {
                          open_browser(address);
                      }
                  });
    return exit_done;
}

}  // namespace tilereel::cli
