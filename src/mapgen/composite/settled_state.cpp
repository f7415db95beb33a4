#include "mapgen/composite/settled_state.hpp"

#include <fmt/format.h>

namespace tilereel {
namespace {

/// Resolves a tileset's animations. If another tileset took a base tile's role, that is reported,
/// and not "the tile has no role".
std::vector<StateAnimation> animations_of(const StateTileset& tileset, WarningList& warnings) {
    StateTileset as_claimed = tileset;
    as_claimed.rooms.push_back({tileset.node, "", tileset.lost_roles});
    std::vector<StateAnimation> animations = resolve_animations(as_claimed, warnings);
    const std::set<TileId> used = tileset.used_tiles();
    const std::vector<Node> nodes = Fields(tileset.node).items("tileAnimations");
    for (std::size_t index = 0; index < animations.size(); ++index) {
        StateAnimation& animation = animations[index];
        const TileId base = animation.base.value_or(-1);
        if (animation.dropped.empty() && !used.contains(base)) {
            animation.dropped =
                fmt::format("the role of its base tile, {}, went to another tile", base);
            animation.remedy = "give that role to this tile alone";
            warn_of_dropped(animation, nodes[index], warnings);
        }
    }
    return animations;
}

}  // namespace

SettledState::SettledState(const EditorState& state, SharedLists shared, Diagnostics& warnings)
    : state_(&state), source_{&state.document, &state.file} {
    const Node root(source_);
    WarningList listed(warnings);
    tilesets_ = read_state_tilesets(root, state, listed);
    settle_ownership(tilesets_, shared, listed);
    complete_roles(tilesets_, root, listed);
    for (const StateTileset& tileset : tilesets_) {
        animations_.push_back(animations_of(tileset, listed));
    }
}

}  // namespace tilereel
