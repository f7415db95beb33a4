#include <cstdio>

#include "access.hpp"
#include "arguments.hpp"
#include "console.hpp"
#include "server.hpp"
#include "system.hpp"

namespace tilereel::cli {

int run_edit(const Arguments& arguments) {
    editor::LaunchPage launch_page;
    const auto launch = [&](const std::string& address) {
        const std::string page = launch_page.write(address);
        return !page.empty() && open_browser(page);
    };
    const auto ready = [&](const std::string& address) {
        say("The editor is at " + address + " until you press Ctrl+C.");
        std::fflush(stdout);
        if (!arguments.no_browser && !launch(address)) {
            say("open that address in a browser");
        }
    };
    editor::serve(arguments.inputs.empty() ? "." : arguments.inputs[0], arguments.port,
                  {ready, [&] { launch_page.remove(); }});
    return exit_done;
}

}  // namespace tilereel::cli
