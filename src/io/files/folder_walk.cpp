#include "io/files/folder_walk.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <system_error>
#include <vector>

#include "io/files/system.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/diagnostics.hpp"

namespace fs = std::filesystem;

namespace tilereel {

void walk_folder(const fs::path& folder, const std::function<void(const fs::path&, bool)>& visit) {
    constexpr int most_entries = 500'000;
    int entries = 0;
    for (std::vector<fs::path> waiting{folder}; !waiting.empty();) {
        std::error_code error;
        fs::directory_iterator entry(waiting.back(), error);
        if (error && entries == 0) {
            throw Error("cannot-read", {folder}, "cannot read the folder: " + error.message());
        }
        waiting.pop_back();
        for (; entry != fs::directory_iterator(); entry.increment(error)) {
            if (++entries > most_entries) {
                throw Error("limit", {folder}, "the folder is over the limit of 500,000 files",
                            "give the folder that holds the maps and their art");
            }
            const std::string name = to_utf8(entry->path().filename());
            if (name.starts_with('.') || name == "node_modules") {
                continue;
            }
            if (entry->is_regular_file(error)) {
                visit(entry->path(), entry->is_symlink(error));
            } else if (entry->is_directory(error) && !entry->is_symlink(error)) {
                waiting.push_back(entry->path());
            }
        }
    }
}

std::string stamp_of(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    return error ? "" : fmt::format("{:x}-{:x}", time_of_writing(file), size);
}

}  // namespace tilereel
