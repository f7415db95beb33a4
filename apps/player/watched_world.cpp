#include "watched_world.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "console.hpp"

namespace fs = std::filesystem;

namespace tilereel::player {
namespace {

/// The later of the times at which a world was saved, and at which its folder gained or lost a
/// file.
fs::file_time_type stamp_of_world(const fs::path& file) {
    std::error_code error;
    return std::max(fs::last_write_time(file, error),
                    fs::last_write_time(file.parent_path() / ".", error));
}

bool have_same_maps(const TiledWorld& a, const TiledWorld& b) {
    return std::ranges::equal(a.maps, b.maps, {}, &PlacedMap::file, &PlacedMap::file);
}

}  // namespace

WatchedWorld::WatchedWorld(fs::path file, SourceOf source_of)
    : source_of_(std::move(source_of)), world_{std::move(file)} {
    if (is_world()) {
        load_world();
    } else {
        world_.maps = {{world_.file}};
        slots_[0].map.emplace(source_of_(world_.file));
        shown_ = {0};
    }
}

void WatchedWorld::load_world() {
    world_stamp_ = stamp_of_world(world_.file);
    TiledWorld next = load_tiled_world(world_.file);
    cli::report(next.warnings);
    if (next.maps.empty()) {
        throw Error("bad-value", {next.file}, "the world has no maps");
    }
    if (!have_same_maps(world_, next)) {
        slots_.clear();
        shown_.clear();
    }
    world_ = std::move(next);
}

void WatchedWorld::load_map(std::size_t index, Slot& slot) {
    try {
        WatchedMap& map = slot.map.emplace(source_of_(world_.maps[index].file));
        slot.fault.clear();
        for (const auto& [name, visible] : toggled_) {
            map.show_layers(name, visible);
        }
    } catch (const Error& error) {
        if (std::exchange(slot.fault, error.what()) != error.what()) {
            std::fprintf(stderr, "%s\n", error.what());
        }
    }
}

Rect WatchedWorld::bounds() {
    Size size;
    if (!is_world()) {
        for_each_shown([&](const TileLayerRenderer& only, Point) { size = only.size(); });
    }
    return is_world() ? world_.bounds() : Rect{0, 0, size.width, size.height};
}

void WatchedWorld::follow(const Rect& view) {
    if (!is_world()) {
        return;
    }
    const Rect around{view.x - view.width, view.y - view.height, view.width * 3, view.height * 3};
    std::erase_if(slots_, [&](const auto& slot) {
        return intersect(world_.maps[slot.first].area, around).empty();
    });
    shown_ = world_.maps_in(view);
    for (const std::size_t index : shown_) {
        if (Slot& slot = slots_[index]; !slot.map && slot.fault.empty()) {
            load_map(index, slot);
        }
    }
}

bool WatchedWorld::shows_any() const {
    return std::ranges::any_of(shown_,
                               [&](std::size_t index) { return slots_.at(index).map.has_value(); });
}

void WatchedWorld::for_each_shown(const std::function<void(TileLayerRenderer&, Point)>& visit) {
    for (const std::size_t index : shown_) {
        if (std::optional<WatchedMap>& map = slots_.at(index).map) {
            TileLayerRenderer& renderer = map->renderer();
            visit(renderer, is_world()
                                ? world_.maps[index].corner(renderer.scene().index().origin())
                                : Point{});
        }
    }
}

std::string WatchedWorld::fault() const {
    for (const std::size_t index : shown_) {
        const Slot& slot = slots_.at(index);
        if (const std::string& own = slot.map ? slot.map->fault() : slot.fault; !own.empty()) {
            return own;
        }
    }
    return world_fault_;
}

bool WatchedWorld::poll() {
    bool changed = is_world() && stamp_of_world(world_.file) != world_stamp_;
    if (changed) {
        try {
            load_world();
            world_fault_.clear();
        } catch (const Error& error) {
            world_fault_ = error.what();
            std::fprintf(stderr, "%s\nkeeping the last good world\n", error.what());
        }
    }
    // Each map lists its folders for sidecars, so in a wide view they take turns.
    constexpr std::size_t maps_per_poll = 8;
    for (std::size_t turn = 0; turn < std::min(maps_per_poll, shown_.size()); ++turn) {
        const std::size_t index = shown_[next_polled_++ % shown_.size()];
        if (Slot& slot = slots_.at(index); slot.map) {
            changed |= slot.map->poll();
        } else {
            load_map(index, slot);
            changed |= slot.map.has_value();
        }
    }
    return changed;
}

std::vector<const LayerInfo*> WatchedWorld::drawn_layers() const {
    std::vector<const LayerInfo*> layers;
    for (const std::size_t index : shown_) {
        const std::optional<WatchedMap>& map = slots_.at(index).map;
        for (const LayerInfo* layer : map ? map->drawn_layers() : std::vector<const LayerInfo*>()) {
            if (!is_world() || std::ranges::count(layers, layer->name, &LayerInfo::name) == 0) {
                layers.push_back(layer);
            }
        }
    }
    return layers;
}

void WatchedWorld::toggle_layer(std::size_t number) {
    const std::vector<const LayerInfo*> layers = drawn_layers();
    if (number >= layers.size()) {
        return;
    }
    const std::string name = layers[number]->name;
    const bool visible = toggled_[name] = !layers[number]->visible;
    for (auto& [index, slot] : slots_) {
        if (slot.map && is_world()) {
            slot.map->show_layers(name, visible);
        } else if (slot.map) {
            slot.map->toggle_layer(number);
        }
    }
}

}  // namespace tilereel::player
