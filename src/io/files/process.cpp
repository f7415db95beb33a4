#include "io/files/process.hpp"

#include <array>

#ifdef _WIN32

#include <windows.h>

namespace tilereel {

std::uint32_t this_process() { return GetCurrentProcessId(); }

std::string this_machine() {
    std::array<char, 256> name{};
    auto size = static_cast<DWORD>(name.size());
    GetComputerNameExA(ComputerNameDnsHostname, name.data(), &size);
    return name.data();
}

bool is_running(std::uint32_t process) {
    HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
    if (handle == nullptr) {
        return GetLastError() == ERROR_ACCESS_DENIED;
    }
    const bool runs = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
    CloseHandle(handle);
    return runs;
}

void pause_for(std::chrono::milliseconds time) { Sleep(static_cast<DWORD>(time.count())); }

}  // namespace tilereel

#else

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>

namespace tilereel {

std::uint32_t this_process() { return static_cast<std::uint32_t>(getpid()); }

/// On Linux, containers that share a host name may still number their processes apart.
std::string this_machine() {
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    std::error_code error;
    return name.data() + std::filesystem::read_symlink("/proc/self/ns/pid", error).string();
}

bool is_running(std::uint32_t process) {
    return kill(static_cast<pid_t>(process), 0) == 0 || errno != ESRCH;
}

void pause_for(std::chrono::milliseconds time) {
    usleep(static_cast<useconds_t>(std::chrono::microseconds(time).count()));
}

}  // namespace tilereel

#endif
