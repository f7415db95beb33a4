#include <algorithm>
#include <cstdint>
#include <utility>

#include "page_work.hpp"
#include "routes.hpp"
#include "tilereel/scene.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

fs::path map_in(const Workspace& workspace, Fields& request) {
    return workspace.resolve(request.require("path").text());
}

std::vector<std::string> sheets_in(Fields& request) {
    std::vector<std::string> sheets;
    for (const Node& name : request.items("sheets")) {
        sheets.push_back(name.text());
    }
    return sheets;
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

/// The grid in which draw_collection() shows an image collection. Null if no tile has an image.
Value collection_tree(const Map& map, const Tileset& tileset) {
    const CollectionSheet sheet(tileset);
    if (sheet.tiles.empty()) {
        return {};
    }
    std::string stamps = stamp_of(tileset.source.empty() ? map.file : tileset.source);
    for (const Tile& tile : tileset.tiles) {
        stamps += tile.sheet ? stamp_of(tile.sheet->file) : "";
    }
    Value tree = grid_tree({sheet.grid.width * sheet.side, sheet.grid.height * sheet.side},
                           {sheet.side, sheet.side}, sheet.grid);
    tree.set("tiles", Value::Array(sheet.tiles.begin(), sheet.tiles.end()));
    tree.set("stamp", Workspace::version_of(stamps));
    return tree;
}

/// The size and grid of a tileset's sheet. Null if no tile can be picked from it.
Value map_sheet_tree(const Workspace& workspace, const Map& map, const Tileset& tileset) {
    if (!tileset.sheet) {
        return collection_tree(map, tileset);
    }
    if (!tileset.sheet->image || tileset.grid().empty()) {
        return {};
    }
    Value tree = grid_tree(tileset.sheet->size, tileset.tile_size, tileset.grid());
    tree.set("margin", tileset.margin);
    tree.set("spacing", tileset.spacing);
    tree.set("path", workspace.name_of(tileset.sheet->file));
    return tree;
}

Value tilesets_tree(const Workspace& workspace, const Map& map) {
    const std::vector<std::string> names = sheet_paths(map.tilesets);
    const SheetLookup lookup(names);
    Value::Array list;
    for (const MarkOwner& owner : tileset_owners(map)) {
        const std::size_t index = list.size();
        const bool can_be_named = lookup.find(names[index]) == static_cast<int>(index);
        list.emplace_back(Value::Object{
            {"name", names[index]},
            {"target", target_tree(workspace, owner.file, owner.target)},
            {"sheet",
             can_be_named ? map_sheet_tree(workspace, map, map.tilesets[index]) : Value()}});
    }
    return list;
}

Value layers_tree(const Workspace& workspace, const Scene& scene) {
    const Map& map = scene.map();
    const std::vector<MarkOwner> owners = layer_owners(map);
    Value::Array list;
    for (const LayerInfo& layer : scene.layers()) {
        // A clip map's objects take no clips.
        const bool has_tiles = layer.kind == LayerKind::tile ||
                               (layer.kind == LayerKind::object && map.kind == MapKind::tiled);
        Value& tree = list.emplace_back(
            Value::Object{{"name", layer.name}, {"hasTiles", layer.visible && has_tiles}});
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

Value map_tree(const Workspace& workspace, const Drafts& drafts, const Map& map,
               const ClipMapParts& parts, Diagnostics warnings) {
    const std::vector<fs::path> sidecars = drafts.sidecars_of(map.file, workspace.files());
    const Scene scene(
        borrowed(map),
        {.tile_clips = sidecars, .files = drafts.over(workspace.files()), .searched = true},
        {.parts = parts});
    append(warnings, scene.warnings());
    warn_of_sidecars_outside(workspace, map.file, warnings);

    Value reply = scene_tree(scene);
    Value& names = reply.set("sidecars", Value::Array{});
    for (const fs::path& file : sidecars) {
        names.push_back(workspace.name_of(file));
    }
    const Size cell = scene.cell_rect({}).size();
    reply.set("homeSidecar", workspace.name_of(home_sidecar_of(map.file, sidecars)));
    reply.set("cell", Value::Array{cell.width, cell.height});
    reply.set("originShift", Value::Array{map.origin_shift.x, map.origin_shift.y});
    reply.set("layers", layers_tree(workspace, scene));
    reply.set("tilesets", tilesets_tree(workspace, map));
    reply.set("lost", lost_marks(workspace, drafts, map.file));
    reply.set("warnings", workspace.tree_of(warnings));
    return reply;
}

}  // namespace

Value play_clips(const Workspace& /*workspace*/, Fields& request) {
    return Value::Object{{"clips", playing_clips_tree(request.any("sidecar"), sheets_in(request))},
                         {"usualDuration", TileClipFrame().duration_ms}};
}

Value describe_map(const Workspace& workspace, Fields& request) {
    const Drafts drafts = drafts_in(workspace, request);
    const Map map = drafts.load(map_in(workspace, request), workspace.load_options());
    Value reply;
    try {
        reply = map_tree(workspace, drafts, map, {}, map.warnings);
    } catch (const Error& error) {
        if (error.diagnostic().code != "limit" || map.kind != MapKind::clip_map) {
            throw;
        }
        // A huge backdrop must not keep the map's tiles from being edited.
        Diagnostics warnings = map.warnings;
        warnings.push_back({Severity::warning,
                            "limit",
                            {map.file},
                            "the image layers are too large to show in the editor",
                            "use tilereel play to see them"});
        reply = map_tree(workspace, drafts, map, {.image_layers = false}, std::move(warnings));
    }
    reply.set("path", request.text("path"));
    return reply;
}

Value plan_assignment(const Workspace& workspace, Fields& request) {
    const Map map =
        drafts_in(workspace, request).load(map_in(workspace, request), workspace.load_options());
    const auto [file, target] = read_target(workspace, request.require("target"));
    return Value::Object{
        {"marks", marks_tree(workspace, assign_clip(map, file, target, request.text("clip")))}};
}

std::string draw_collection(const Workspace& workspace, const std::string& map_path,
                            const std::string& name) {
    const Map map = load_map(workspace.resolve(map_path), workspace.load_options());
    if (const std::optional<int> index = SheetLookup(sheet_paths(map.tilesets)).find(name)) {
        const Tileset& tileset = map.tilesets[*index];
        if (const CollectionSheet sheet(tileset); !sheet.tiles.empty()) {
            return sheet.png(tileset);
        }
    }
    throw Error("missing-file", {map.file}, "the map has no image collection named " + quote(name));
}

}  // namespace tilereel::editor
