#pragma once

#include <optional>

#include "tilereel/tiled_world.hpp"
#include "watched_map.hpp"

namespace tilereel::player {

/// What the player shows: one map, or a Tiled world, whose maps are loaded as they come into view.
/// Whatever is loaded is loaded again when its files change.
class WatchedWorld {
public:
    using SourceOf = std::function<MapSource(const std::filesystem::path& map)>;

    /// Throws Error if the map or the world's own file cannot be loaded.
    WatchedWorld(std::filesystem::path file, SourceOf source_of);

    [[nodiscard]] bool is_world() const noexcept { return is_tiled_world_name(world_.file); }
    /// The rectangle around all the maps.
    [[nodiscard]] Rect bounds();
    /// Loads the maps that `view` touches, and lets go of those that are far from it.
    void follow(const Rect& view);
    /// Whether any map in that view could be loaded.
    [[nodiscard]] bool shows_any() const;
    /// Calls visit(renderer, the top left of its whole picture) for each map in that view.
    void for_each_shown(const std::function<void(TileLayerRenderer&, Point)>& visit);

    /// Why a file cannot be used; empty if all can.
    [[nodiscard]] std::string fault() const;
    /// True if a file changed.
    bool poll();
    /// The drawn layers of the maps in view. A world lists each name once.
    [[nodiscard]] std::vector<const LayerInfo*> drawn_layers() const;
    /// Shows or hides one of those: in a world, in every map. A number past the last does nothing.
    void toggle_layer(std::size_t number);

private:
    /// A map that has been in view. It is unset if it could not be loaded.
    struct Slot {
        std::optional<WatchedMap> map;
        std::string fault;
    };

    void load_world();
    void load_map(std::size_t index, Slot& slot);

    SourceOf source_of_;
    TiledWorld world_;
    std::filesystem::file_time_type world_stamp_;
    std::string world_fault_;
    std::map<std::size_t, Slot> slots_;  // By index in the world's maps.
    std::vector<std::size_t> shown_;
    std::size_t next_polled_ = 0;
    std::map<std::string, bool> toggled_;  // Whether each layer that a key has set is visible.
};

}  // namespace tilereel::player
