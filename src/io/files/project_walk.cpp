#include "io/files/project_walk.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "io/files/folder_walk.hpp"
#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// Whether the folder holds much besides any one project: a drive, a home, or temporary files.
bool is_above_projects(const fs::path& folder) {
    static const std::set<std::string> tops{"home",  "media", "mnt",    "private",
                                            "users", "var",   "volumes"};
    std::vector<std::string> parts;
    for (const fs::path& part : folder.relative_path()) {
        // Node on Windows shows C:\art as /C:/art.
        if (std::string name = ascii_lower(to_utf8(part)); !name.empty() && !name.ends_with(':')) {
            parts.push_back(std::move(name));
        }
    }
    std::error_code error;
    return parts.empty() || (parts.size() <= 2 && tops.contains(parts[0])) ||
           (parts.size() == 1 && (parts[0] == "root" || parts[0] == "tmp")) ||
           same_file(folder, fs::temp_directory_path(error));
}

bool holds_any(const fs::path& folder, std::initializer_list<const char*> names) {
    return std::ranges::any_of(names, [&](const char* name) {
        std::error_code error;
        return fs::exists(folder / name, error);
    });
}

bool starts_with_folder(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

}  // namespace

fs::path project_around(const fs::path& folder, const std::vector<fs::path>& related) {
    std::set<fs::path> folders{"."};
    for (const fs::path& file : related) {
        folders.insert(file.parent_path());
    }
    std::vector<fs::path> apart(folders.size());
    std::ranges::transform(folders, apart.begin(),
                           [](const fs::path& each) { return real_path(each); });

    const fs::path start = (real_path(folder) / "").parent_path();
    fs::path project = start;
    for (fs::path at = start; !is_above_projects(at); at = at.parent_path()) {
        if (holds_any(at, {".git", ".hg", ".svn", "project.godot"})) {
            return at;
        }
        const auto joined = std::erase_if(
            apart, [&](const fs::path& each) { return starts_with_folder(each, at); });
        if (joined > 0 || at == start.parent_path()) {
            project = at;
        }
    }
    return project;
}

void walk_project(const fs::path& project,
                  const std::function<void(const fs::path&, bool)>& visit) {
    static const std::set<fs::path> of_tools{"CMakeFiles", "site-packages", "__pycache__"};
    const bool goes_down = !is_above_projects(project);
    walk_folder(project, visit, {}, [&](const fs::path& folder) {
        return goes_down && !of_tools.contains(folder.filename()) &&
               !holds_any(folder, {"CACHEDIR.TAG", "conda-meta"});
    });
}

}  // namespace tilereel
