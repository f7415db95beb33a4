#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace tilereel::editor {

/// Serves the editor for `folder` on 127.0.0.1 until the process ends. Port 0 takes any that is
/// free. `ready` gets the address once it can be opened. Throws Error if the port is busy.
void serve(const std::filesystem::path& folder, int port,
           const std::function<void(const std::string&)>& ready);

}  // namespace tilereel::editor
