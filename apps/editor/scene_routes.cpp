#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "on_show.hpp"
#include "page_work.hpp"
#include "routes.hpp"
#include "tilereel/scene.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

fs::path map_in(const Workspace& workspace, Fields& request) {
    return workspace.resolve(request.require("path").text());
}

Value grid_tree(Size size, Size tile, Size grid) {
    return Value::Object{{"width", size.width},
                         {"height", size.height},
                         {"tileWidth", tile.width},
                         {"tileHeight", tile.height},
                         {"columns", grid.width},
                         {"rows", grid.height},
                         {"margin", 0},
                         {"spacing", 0}};
}

/// An image collection, shown as a sheet. Null if no tile has an image.
Value collection_tree(const Workspace& workspace, const Tileset& tileset) {
    const CollectionSheet sheet(tileset);
    if (sheet.tiles.empty()) {
        return {};
    }
    const auto image = std::make_shared<const Image>(sheet.image(tileset));
    Value tree = grid_tree(image->size(), {sheet.side, sheet.side}, sheet.grid);
    tree.set("tiles", Value::Array(sheet.tiles.begin(), sheet.tiles.end()));
    tree.set("pixels", workspace.on_show().hold(image));
    return tree;
}

/// The size and grid of a tileset's sheet. Null if no tile can be picked from it.
Value map_sheet_tree(const Workspace& workspace, const Tileset& tileset) {
    if (!tileset.sheet) {
        return collection_tree(workspace, tileset);
    }
    if (!tileset.sheet->image || tileset.grid().empty()) {
        return {};
    }
    Value tree = grid_tree(tileset.sheet->size, tileset.tile_size, tileset.grid());
    tree.set("margin", tileset.margin);
    tree.set("spacing", tileset.spacing);
    tree.set("path", workspace.name_of(tileset.sheet->file));
    tree.set("pixels", workspace.on_show().hold(tileset.sheet->image));
    return tree;
}

Value tilesets_tree(const Workspace& workspace, const Scene& scene) {
    const Map& map = scene.map();
    const std::vector<std::string> names = sheet_paths(map.tilesets);
    const SheetLookup lookup(names);
    const std::vector<MarkOwner> owners = tileset_owners(map);
    Value::Array list = moving_tiles_trees(scene);
    for (std::size_t index = 0; index < list.size(); ++index) {
        const Tileset& tileset = map.tilesets[index];
        Value& tree = list[index];
        tree.set("name", names[index]);
        const bool can_be_named = lookup.find(names[index]) == static_cast<int>(index);
        tree.set("canBeNamed", can_be_named);
        Value& sheet = tree.set("sheet", map_sheet_tree(workspace, tileset));
        if (!sheet.is_null()) {
            // The page tells sheets apart by name, so one that a clip cannot name gets its number.
            sheet.set("name", can_be_named ? names[index]
                                           : fmt::format("{} ({})", names[index], index + 1));
        }
        auto [file, target] = owners[index];
        tree.set("target", target_tree(workspace, file, target));
        if (map.kind == MapKind::tiled) {
            target.animation_columns = tileset.grid().width;
            tree.set("animationTarget", target_tree(workspace, file, target));
        }
    }
    return list;
}

Value layers_tree(const Workspace& workspace, const Scene& scene) {
    const Map& map = scene.map();
    const std::vector<MarkOwner> owners = layer_owners(map);
    Value::Array list;
    for (const LayerInfo& layer : scene.layers()) {
        Value& tree = list.emplace_back(
            Value::Object{{"name", layer.name}, {"hasTiles", has_tiles(scene, layer)}});
        if (!owners.empty() && layer.kind == LayerKind::tile) {
            const MarkOwner& owner = owners.at(static_cast<std::size_t>(layer.layer->id));
            tree.set("target", target_tree(workspace, owner.file, owner.target));
        }
    }
    return list;
}

/// Describes each unsaved mark whose tile or cell is no longer in the map's file.
Value lost_marks(const Workspace& workspace, const Drafts& drafts, const fs::path& map) {
    Value::Array lost;
    if (const auto held = drafts.marks.find(real_path(map)); held != drafts.marks.end()) {
        const Marks found = with_marks(workspace.files().read(map), held->second, map).replaced;
        for (const auto& [target, clip] : held->second) {
            if (!found.contains(target)) {
                lost.emplace_back(describe(target));
            }
        }
    }
    return lost;
}

void warn_of_sidecars_outside(const Workspace& workspace, const fs::path& map, Diagnostics& found) {
    if (std::ranges::any_of(sidecars_near(map), [&](const fs::path& file) {
            return !workspace.files().allows(file);
        })) {
        found.push_back({Severity::warning,
                         "outside-folder",
                         {map},
                         "commands also give this map a sidecar from outside the folder, whose "
                         "clips do not play here",
                         "start the editor in a folder that holds both"});
    }
}

/// [[name, sidecar], ...]: where each clip that the map gets comes from.
Value clip_sources_tree(const Workspace& workspace, const Scene& scene) {
    return array_of(scene.clips().clips, [&](const TileAnimClip& clip) {
        return Value::Array{clip.name, workspace.name_of(clip.where.file)};
    });
}

}  // namespace

Value play_clips(const Workspace& /*workspace*/, Fields& request) {
    return Value::Object{
        {"clips", playing_clips_tree(request.any("sidecar"), request.texts("sheets"))},
        {"usualDuration", TileClipFrame().duration_ms}};
}

Value describe_map(const Workspace& workspace, Fields& request) {
    const Drafts drafts = drafts_in(workspace, request);
    const auto map = std::make_shared<const Map>(
        load_map_or_tileset(drafts, map_in(workspace, request), workspace.load_options()));
    const std::vector<fs::path> sidecars = drafts.sidecars_of(map->file, workspace.files());
    ClipSet clips = load_clips_for(
        *map, {.tile_clips = sidecars, .files = drafts.over(workspace.files()), .searched = true});
    clips.files.reset();  // The scene outlives the drafts.
    const Scene scene(map, clips);
    Diagnostics warnings = map->warnings;
    append(warnings, scene.warnings());
    warn_of_sidecars_outside(workspace, map->file, warnings);

    const Size cell = scene.cell_rect({}).size();
    return Value::Object{{"path", request.text("path")},
                         {"width", scene.size().width},
                         {"height", scene.size().height},
                         {"largestView", largest_view(scene)},
                         {"longestPass", longest_pass(scene)},
                         {"cell", Value::Array{cell.width, cell.height}},
                         {"originShift", Value::Array{map->origin_shift.x, map->origin_shift.y}},
                         {"layers", layers_tree(workspace, scene)},
                         {"tilesets", tilesets_tree(workspace, scene)},
                         {"sidecars", workspace.names_of(sidecars)},
                         {"homeSidecar", workspace.name_of(home_sidecar_of(map->file, sidecars))},
                         {"clipSources", clip_sources_tree(workspace, scene)},
                         {"lost", lost_marks(workspace, drafts, map->file)},
                         {"warnings", workspace.tree_of(warnings)},
                         {"key", workspace.on_show().hold(scene)}};
}

Value plan_assignment(const Workspace& workspace, Fields& request) {
    const Map map = load_map_or_tileset(drafts_in(workspace, request), map_in(workspace, request),
                                        workspace.load_options());
    const auto [file, target] = read_target(workspace, request.require("target"));
    return Value::Object{
        {"marks", marks_tree(workspace, assign_clip(map, file, target, request.text("clip")))}};
}

}  // namespace tilereel::editor
