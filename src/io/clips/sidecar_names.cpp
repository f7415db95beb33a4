// A Tiled map names its sidecars in file properties, since Tiled drops keys that it does not know.
// A clip map has no properties, so it lists them under our own key.

#include "io/clips/sidecar_names.hpp"

#include <utility>

#include "io/clips/clip_map.hpp"
#include "io/files/paths.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

constexpr std::string_view sidecar_property = "tilereel_sidecar";

bool names_a_sidecar(const Property& property) {
    return property.name.starts_with(sidecar_property);
}

}  // namespace

std::optional<std::vector<fs::path>> named_sidecars(const Map& map) {
    std::vector<fs::path> files;
    const auto add = [&](const std::string& path, const fs::path& folder) {
        if (!path.empty()) {
            files.push_back(resolve_reference(folder.empty() ? map.file.parent_path() : folder,
                                              path, map.files));
        }
    };
    if (map.sidecar_paths) {
        for (const std::string& path : *map.sidecar_paths) {
            add(path, {});
        }
    }
    for (const Property& property : map.properties) {
        if (names_a_sidecar(property)) {
            add(property.value.text(), property.folder);
        }
    }
    if (files.empty() && !map.sidecar_paths) {
        return std::nullopt;
    }
    return files;
}

void forget_sidecars(Map& map) { std::erase_if(map.properties, names_a_sidecar); }

void name_sidecars(Map& map, const fs::path& file, std::vector<fs::path> sidecars) {
    const fs::path folder = file.parent_path();
    if (map.kind == MapKind::tiled) {
        forget_sidecars(map);
        for (std::size_t index = 0; index < sidecars.size(); ++index) {
            const std::string suffix = index == 0 ? "" : "_" + std::to_string(index + 1);
            map.properties.push_back({.name = std::string(sidecar_property) + suffix,
                                      .value = reference_to_save(folder, sidecars[index]),
                                      .type = "file",
                                      .folder = or_current(folder)});
        }
        return;
    }
    if (fs::path nodes = find_nodes_file(file, {}); !nodes.empty()) {
        sidecars.push_back(std::move(nodes));
    }
    std::vector<std::string>& list = map.sidecar_paths.emplace();
    for (const fs::path& sidecar : sidecars) {
        list.push_back(reference_to_save(folder, sidecar));
    }
}

}  // namespace tilereel
