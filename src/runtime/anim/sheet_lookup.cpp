#include "runtime/anim/sheet_lookup.hpp"

#include <algorithm>

#include "tilereel/clip.hpp"

namespace tilereel {
namespace {

/// Forward slashes, and no "." or empty segments. ".." stays.
std::string tidy(std::string_view path) {
    const std::string root = path.starts_with('/') || path.starts_with('\\') ? "/" : "";
    std::string segments;
    for (std::size_t start = 0, end = 0; start < path.size(); start = end + 1) {
        end = std::min(path.find_first_of("/\\", start), path.size());
        const std::string_view segment = path.substr(start, end - start);
        if (!segment.empty() && segment != ".") {
            segments.append(segments.empty() ? "" : "/").append(segment);
        }
    }
    return root + segments;
}

std::string name_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }

std::string stem_of(const std::string& path) {
    const std::string name = name_of(path);
    const std::size_t dot = name.rfind('.');
    return dot == 0 || dot + 1 == name.size() ? name : name.substr(0, dot);
}

void add_unique(std::unordered_map<std::string, int>& table, const std::string& key, int index) {
    if (const auto [entry, added] = table.emplace(key, index); !added) {
        entry->second = -1;
    }
}

}  // namespace

std::vector<std::string> sheet_paths(const std::vector<Tileset>& tilesets) {
    std::vector<std::string> paths;
    paths.reserve(tilesets.size());
    for (const Tileset& tileset : tilesets) {
        const std::optional<Sheet>& sheet = tileset.sheet;
        paths.push_back(sheet && (sheet->embedded || !sheet->path.empty()) ? sheet->path
                                                                           : tileset.name);
    }
    return paths;
}

SheetLookup::SheetLookup(const std::vector<std::string>& paths) {
    for (int index = 0; index < std::ssize(paths); ++index) {
        if (const std::string path = tidy(paths[index]); !path.empty()) {
            by_path_.emplace(path, index);
            add_unique(by_name_, name_of(path), index);
            add_unique(by_stem_, stem_of(path), index);
        }
    }
}

std::optional<int> SheetLookup::find(std::string_view sheet) const {
    const std::string path = tidy(sheet);
    for (const auto& [table, key] :
         {std::pair{&by_path_, path}, std::pair{&by_name_, name_of(path)},
          std::pair{&by_stem_, stem_of(path)}}) {
        if (const auto found = table->find(key); found != table->end() && found->second >= 0) {
            return found->second;
        }
    }
    return std::nullopt;
}

std::optional<int> resolve_clip_sheet(const std::vector<std::string>& paths,
                                      std::string_view sheet) {
    return SheetLookup(paths).find(sheet);
}

}  // namespace tilereel
