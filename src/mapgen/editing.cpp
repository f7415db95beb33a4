#include "mapgen/editing.hpp"

#include "mapgen/state/ownership.hpp"
#include "mapgen/state/state_animations.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel {
namespace {

Value animations_tree(const StateTileset& tileset, WarningList& warnings) {
    Diagnostics repeated;
    WarningList quiet(repeated);
    const std::vector<Node> nodes = Fields(tileset.node).items("tileAnimations");
    Value::Array list;
    for (const StateAnimation& animation : resolve_animations(tileset, warnings)) {
        const Node& node = nodes[list.size()];
        const std::int64_t usual = usual_duration(node, tileset, quiet);
        Value::Array durations;
        for (const Value& frame : node.value()["frames"].items()) {
            durations.emplace_back(frame_duration(node.child(frame), usual, quiet));
        }
        Value::Array track;
        for (const TileFrame& frame : animation.frames) {
            track.emplace_back(Value::Array{frame.tile, frame.duration_ms});
        }
        list.emplace_back(Value::Object{{"usual", usual},
                                        {"durations", std::move(durations)},
                                        {"track", std::move(track)},
                                        {"dropped", animation.dropped},
                                        {"remedy", animation.remedy}});
    }
    return list;
}

}  // namespace

Value analyze_tilesets(const EditorState& state,
                       const std::function<std::string(const std::filesystem::path&)>& name_sheet,
                       Diagnostics& warnings) {
    const Source source{&state.document, &state.file};
    WarningList listed(warnings);
    std::vector<StateTileset> tilesets = read_state_tilesets(Node(source), state, listed);
    settle_ownership(tilesets, SharedLists::variations, listed);
    complete_roles(tilesets, Node(source), listed);

    Value::Array list;
    for (const StateTileset& tileset : tilesets) {
        const std::set<TileId> used = tileset.used_tiles();
        list.emplace_back(
            Value::Object{{"sheet", tileset.sheet->image ? name_sheet(tileset.sheet->file) : ""},
                          {"used", Value::Array(used.begin(), used.end())},
                          {"animations", animations_tree(tileset, listed)}});
    }
    erase_warnings(warnings, "dropped-animation");
    return list;
}

}  // namespace tilereel
