#pragma once

#include <chrono>
#include <cstdint>
#include <string>

// What tells one run of Tilereel from another, and a running one from one that was killed.
namespace tilereel {

[[nodiscard]] std::uint32_t this_process();
/// Equal for two processes if each can look the other up by its number.
[[nodiscard]] std::string this_machine();
[[nodiscard]] bool is_running(std::uint32_t process);
void pause_for(std::chrono::milliseconds time);

}  // namespace tilereel
