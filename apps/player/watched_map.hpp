#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>

#include "tilereel/renderer.hpp"

namespace tilereel::player {

struct LoadedMap {
    TileLayerRenderer renderer;
    std::vector<std::filesystem::path> files;  ///< The map's own and its sheets and tilesets.
    Diagnostics warnings;                      ///< Of loading.
};

/// How to load the map, and where its sidecars are at the moment.
struct MapSource {
    std::function<LoadedMap()> load;
    std::function<std::vector<std::filesystem::path>()> sidecars;
};

/// A map that is loaded again whenever one of its files changes. A broken save leaves it as it was.
class WatchedMap {
public:
    /// Throws Error if it cannot be loaded the first time.
    explicit WatchedMap(MapSource source);

    /// It keeps its address.
    [[nodiscard]] TileLayerRenderer& renderer() noexcept { return loaded_.renderer; }
    /// Why the last save could not be used; empty if it could.
    [[nodiscard]] const std::string& fault() const noexcept { return fault_; }
    /// True if a file changed.
    bool poll();
    /// The layers that are drawn, which leaves out groups.
    [[nodiscard]] std::vector<const LayerInfo*> drawn_layers() const;
    /// Shows or hides one of those, also after reloading. A number past the last does nothing.
    void toggle_layer(std::size_t number);
    /// Shows or hides each of those that has this name.
    void show_layers(const std::string& name, bool visible);

private:
    using Stamps =
        std::map<std::filesystem::path, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;
    [[nodiscard]] Stamps read_stamps() const;
    void reload();

    MapSource source_;
    LoadedMap loaded_;
    Diagnostics known_faults_;
    Stamps stamps_;
    std::set<std::string> toggled_;
    std::string fault_;
};

}  // namespace tilereel::player
