#include "io/saving/clip_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/clips/needed_clips.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/anim/timeline.hpp"
#include "runtime/model/map_queries.hpp"

namespace fs = std::filesystem;

namespace tilereel {

bool plays_alike(const TileAnimClip& a, const TileAnimClip& b) {
    const std::vector<std::size_t> order_a = playing_order(a);
    const std::vector<std::size_t> order_b = playing_order(b);
    return a.loop == b.loop && a.mode == b.mode &&
           std::equal(order_a.begin(), order_a.end(), order_b.begin(), order_b.end(),
                      [&](std::size_t in_a, std::size_t in_b) {
                          const TileClipFrame& x = a.frames[in_a];
                          const TileClipFrame& y = b.frames[in_b];
                          return x.sheet == y.sheet && x.variant == y.variant &&
                                 x.duration_ms == y.duration_ms;
                      });
}

RenamedClips avoid_clip_names(TileAnimFile& sidecar, const Map& map, std::string_view clip_property,
                              const std::vector<fs::path>& others) {
    const std::set<std::string> asked_for = clips_asked_for(map, clip_property);
    std::multimap<std::string, TileAnimClip> taken;
    for (const fs::path& other : asked_for.empty() ? std::vector<fs::path>() : others) {
        for (const TileAnimClip& clip : load_tile_anim_file(other).clips) {
            taken.emplace(clip.name, clip);
        }
    }
    RenamedClips renamed;
    for (TileAnimClip& clip : sidecar.clips) {
        const auto clashes = [&](const std::string& name) {
            const auto [first, last] = taken.equal_range(name);
            return std::any_of(first, last,
                               [&](const auto& other) { return !plays_alike(other.second, clip); });
        };
        if (!asked_for.contains(clip.name) || !clashes(clip.name)) {
            continue;
        }
        std::string name = clip.name;
        for (int number = 2; clashes(name) || sidecar.by_name(name) != nullptr; ++number) {
            name = fmt::format("{}-{}", clip.name, number);
        }
        renamed[std::exchange(clip.name, name)] = name;
    }
    return renamed;
}

void rename_clips_in(Map& map, std::string_view clip_property, const RenamedClips& renamed) {
    if (renamed.empty()) {
        return;
    }
    const auto rename = [&](Properties& properties) {
        for (Property& property : properties) {
            const auto found = renamed.find(property.value.text());
            if ((property.name == clip_property || property.name.starts_with(own_clip_prefix)) &&
                found != renamed.end()) {
                property.value = found->second;
            }
        }
    };
    for_each_tile(map.tilesets, [&](Tile& tile) { rename(tile.properties); });
    replace_cells(map, [&](Cell cell) {
        rename(cell.properties);
        return cell;
    });
}

}  // namespace tilereel
