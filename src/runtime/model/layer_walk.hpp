#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace tilereel {

/// Visits every layer, each group before its children, without recursion: groups nest 256 deep, and
/// a thread may have a small stack.
///
/// Calls visit(siblings, index, inherited), which returns what that layer's children inherit. It
/// may insert siblings after `index`, and these are visited too.
template <typename Layers, typename Inherited, typename Visit>
void walk_layers(Layers& top, Inherited outermost, const Visit& visit) {
    struct Level {
        Layers* layers;
        Inherited inherited;
        std::size_t next = 0;
    };
    std::vector<Level> levels{{&top, std::move(outermost)}};
    while (!levels.empty()) {
        Level& level = levels.back();
        if (level.next == level.layers->size()) {
            levels.pop_back();
            continue;
        }
        const std::size_t index = level.next++;
        Inherited handed_down = visit(*level.layers, index, std::as_const(level.inherited));
        levels.push_back({&(*level.layers)[index].layers, std::move(handed_down)});
    }
}

}  // namespace tilereel
