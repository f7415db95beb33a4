#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace tilereel::editor {

struct ServerEvents {
    /// Called once the server is listening, with the page's address, which holds the secret token.
    std::function<void(const std::string&)> ready;
    /// Called on any thread, for each request that has the token.
    std::function<void()> visited;
};

/// Serves the editor for `folder` on 127.0.0.1 until the process ends. Port 0 means any free
/// port. Throws Error if the port is busy.
void serve(const std::filesystem::path& folder, int port, ServerEvents events);

}  // namespace tilereel::editor
