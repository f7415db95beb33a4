#include "editing/drafts.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "editing/marked_text.hpp"
#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {

FileSource Drafts::over(const FileSource& disk) const {
    const auto read = [this, disk](const std::string& path) -> std::optional<std::string> {
        const fs::path file = path_from_utf8(path);
        if (const auto draft = texts.find(real_path(file)); draft != texts.end()) {
            return draft->second;
        }
        return disk.has(file) ? std::optional(disk.read(file)) : std::nullopt;
    };
    const auto list = [this, disk](const std::string& path) {
        const std::vector<std::string> saved = disk.list(path_from_utf8(path));
        std::set<std::string> names(saved.begin(), saved.end());
        const fs::path folder = real_path(path_from_utf8(path));
        for (const auto& [file, text] : texts) {
            if (file.parent_path() == folder) {
                names.insert(to_utf8(file.filename()));
            }
        }
        return std::vector(names.begin(), names.end());
    };
    return FileSource(read, list);
}

std::vector<fs::path> Drafts::sidecars_of(const fs::path& map, const FileSource& disk) const {
    std::vector<fs::path> found;
    for (const fs::path& file : sidecars_near(map, texts.empty() ? disk : over(disk))) {
        if (fs::path real = real_path(file); std::ranges::count(found, real) == 0) {
            found.push_back(std::move(real));
        }
    }
    return found;
}

Map Drafts::load(const fs::path& map, const LoadOptions& options) const {
    SharedFiles shared;
    shared.revise = [this](const fs::path& file, std::string& text) {
        if (const auto draft = texts.find(real_path(file)); draft != texts.end()) {
            text = draft->second;
        }
        if (const auto held = marks.find(real_path(file)); held != marks.end()) {
            text = with_marks(text, held->second, file).text;
        }
    };
    return load_map_sharing(map, options, shared);
}

fs::path home_sidecar_of(const fs::path& map, const std::vector<fs::path>& sidecars) {
    const fs::path name = path_from_utf8(to_utf8(map.stem()).append(sidecar_extension));
    const auto own = std::ranges::find_if(
        sidecars, [&](const fs::path& file) { return file.filename() == name; });
    if (own != sidecars.end()) {
        return *own;
    }
    return sidecars.empty() ? real_path(map.parent_path()) / name : sidecars.front();
}

}  // namespace tilereel
