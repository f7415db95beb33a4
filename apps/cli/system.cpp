#include "system.hpp"

#include <cstdlib>

#ifdef _WIN32

#include <windows.h>
// It needs windows.h first.
#include <shellapi.h>
#include <winternl.h>

#include <filesystem>

namespace tilereel::cli {
namespace {

/// tilereel.manifest asks for paths of over 260 characters, but Windows grants them only where the
/// setting LongPathsEnabled is on, and by default it is off. Windows notes the grant in one bit of
/// the process's environment block, which has no documented setter.
void allow_long_paths() {
    constexpr BYTE is_long_path_aware = 0x80;
    reinterpret_cast<TEB*>(NtCurrentTeb())->ProcessEnvironmentBlock->Reserved2[0] |=
        is_long_path_aware;
}

}  // namespace

std::vector<std::string> start_program(int count, char** /*words*/) {
    allow_long_paths();

    // The console outlives the program, so it gets its code page back.
    static const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(code_page); });

    // What main() got is in a code page that lacks most letters.
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> words;
    for (int index = 0; index < count; ++index) {
        const std::u8string word = std::filesystem::path(wide[index]).u8string();
        words.emplace_back(word.begin(), word.end());
    }
    LocalFree(wide);
    return words;
}

bool open_browser(const std::string& address) {
    constexpr INT_PTR last_error_code = 32;
    return reinterpret_cast<INT_PTR>(ShellExecuteA(nullptr, "open", address.c_str(), nullptr,
                                                   nullptr, SW_SHOWNORMAL)) > last_error_code;
}

}  // namespace tilereel::cli

#else

#include <csignal>

namespace tilereel::cli {

std::vector<std::string> start_program(int count, char** words) {
    std::signal(SIGXFSZ, SIG_IGN);  // A write past the size limit then fails like any other.
    return {words, words + count};
}

bool open_browser(const std::string& address) {
#ifdef __APPLE__
    const std::string command = "open " + address;
#else
    const std::string command = "xdg-open " + address + " >/dev/null 2>&1 &";
#endif
    // NOLINTNEXTLINE(bugprone-command-processor): the address is our own, with no text of a user's.
    return std::system(command.c_str()) == 0;
}

}  // namespace tilereel::cli

#endif
