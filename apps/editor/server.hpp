#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace tilereel::editor {

struct ServerEvents {
    /// Gets the address, with its secret token, once it can be opened.
    std::function<void(const std::string&)> ready;
    /// Called on any thread, for each request that has the token.
    std::function<void()> visited;
};

/// Serves the editor for `folder` on 127.0.0.1 until the process ends. Port 0 takes any that is
/// free. Throws Error if the port is busy.
void serve(const std::filesystem::path& folder, int port, ServerEvents events);

}  // namespace tilereel::editor
