// A program that checks a folder. It must keep compiling and passing, unedited.
//
// usage: compat-folder-client FOLDER_OF_SAVED_FILES

#include <algorithm>
#include <cstdio>
#include <tilereel/check.hpp>
#include <vector>

int main(int count, char** arguments) {
    using namespace tilereel;
    if (count != 2) {
        return 2;
    }
    std::vector<double> shares;
    const FolderCheck alone = check_folder(
        arguments[1], {.clips = {}, .nearby_sidecars = false, .progress = [&](double share) {
                           shares.push_back(share);
                       }});
    const FolderCheck usual = check_folder(arguments[1]);
    const FolderCheck absent = check_folder(std::filesystem::path(arguments[1]) / "absent");
    const auto has = [](const FolderCheck& check, const char* code) {
        return std::ranges::any_of(check.diagnostics,
                                   [&](const Diagnostic& found) { return found.code == code; });
    };
    const bool passes = usual.files >= 11 && has(alone, "unknown-clip") &&
                        !has(usual, "unknown-clip") && has(absent, "cannot-read") &&
                        shares.size() > 1 && std::ranges::is_sorted(shares) && shares.back() == 1;
    std::puts(passes ? "passed" : "failed");
    return passes ? 0 : 1;
}
