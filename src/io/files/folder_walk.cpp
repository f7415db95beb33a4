#include "io/files/folder_walk.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <system_error>
#include <utility>
#include <vector>

#include "io/files/paths.hpp"
#include "io/files/system.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/diagnostics.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// Calls visit(entry) for what lies directly in `folder`. Returns why that cannot be read.
template <typename Visit>
std::error_code for_each_entry(const fs::path& folder, const FileSource& files,
                               const Visit& visit) {
    if (!files.is_disk()) {
        for (const std::string& name : files.list(folder)) {
            const fs::path path = folder / path_from_utf8(name);
            const bool has_content = is_folder(path, files);
            visit(FolderEntry{path, !has_content, has_content});
        }
        return {};
    }
    std::error_code error;
    for (const FolderEntry& entry : list_folder(folder, error)) {
        visit(entry);
    }
    return error;
}

}  // namespace

void walk_folder(const fs::path& folder, const std::function<void(const fs::path&, bool)>& visit,
                 const FileSource& files, const std::function<bool(const fs::path&)>& enters) {
    constexpr int most_entries = 500'000;
    int entries = 0;
    for (std::vector<fs::path> waiting{folder}; !waiting.empty();) {
        const fs::path next = std::move(waiting.back());
        waiting.pop_back();
        const std::error_code error = for_each_entry(next, files, [&](const FolderEntry& entry) {
            if (++entries > most_entries) {
                throw Error("limit", {folder}, "the folder is over the limit of 500,000 files",
                            "give the folder that holds the maps and their art");
            }
            const std::string name = to_utf8(entry.path.filename());
            if (name.starts_with('.') || name == "node_modules") {
                return;
            }
            if (entry.is_file) {
                visit(entry.path, entry.is_link);
            } else if (entry.is_folder && !entry.is_link && (!enters || enters(entry.path))) {
                waiting.push_back(entry.path);
            }
        });
        if (error && entries == 0) {
            throw Error("cannot-read", {folder}, "cannot read the folder: " + error.message());
        }
    }
}

std::string stamp_of(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    return error ? "" : fmt::format("{:x}-{:x}", time_of_writing(file), size);
}

}  // namespace tilereel
