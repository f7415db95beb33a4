#include <cstdio>

#include "arguments.hpp"
#include "console.hpp"
#include "server.hpp"
#include "system.hpp"

namespace tilereel::cli {

int run_edit(const Arguments& arguments) {
    editor::serve(arguments.inputs.empty() ? "." : arguments.inputs[0], arguments.port,
                  [&](const std::string& address) {
                      say("The editor is at " + address + " until you press Ctrl+C.");
                      std::fflush(stdout);
                      if (!arguments.no_browser && !open_browser(address)) {
                          say("open that address in a browser");
                      }
                  });
    return exit_done;
}

}  // namespace tilereel::cli
