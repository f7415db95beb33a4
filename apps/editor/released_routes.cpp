// The requests about clips and maps in the forms of the first release, which scripts may send.

#include <utility>

#include "editing/editing.hpp"
#include "routes.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

std::vector<TileAnimClip> clips_in(Fields& request, const fs::path& name) {
    return parse_tile_anim_file(to_json(request.any("sidecar")), name).clips;
}

/// Of the map's own file and its external tilesets together.
std::string version_of_map(const Map& map) {
    std::string versions = Workspace::version_of(map.files.read(map.file));
    for (const Tileset& tileset : map.tilesets) {
        versions +=
            tileset.source.empty() ? "" : Workspace::version_of(map.files.read(tileset.source));
    }
    return Workspace::version_of(versions);
}

/// The sidecars near the map, with the one that is being edited as it is in the page.
ClipSet clips_from(const Workspace& workspace, Fields& request, const Map& map,
                   Diagnostics& warnings) {
    ClipOptions clips{.searched = true};
    const fs::path edited =
        request.text("sidecarPath").empty() ? "" : workspace.resolve(request.text("sidecarPath"));

    bool is_near = false;
    for (const fs::path& file : sidecars_near(map.file)) {
        if (same_file(file, edited)) {
            is_near = true;
        } else if (is_within(workspace.root(), file)) {
            clips.tile_clips.push_back(file);
        }
    }
    if (!is_near && is_file(edited)) {
        warnings.push_back({Severity::warning,
                            "sidecar-elsewhere",
                            {edited},
                            "this sidecar is not where commands look for the map's clips",
                            "give it with --clips"});
    }
    ClipSet loaded = load_clips_for(map, clips);
    if (!edited.empty()) {
        const std::vector<TileAnimClip> own = clips_in(request, edited);
        loaded.clips.insert(loaded.clips.begin(), own.begin(), own.end());
    }
    return loaded;
}

Value sheets_tree(const Workspace& workspace, const Map& map) {
    Value::Array sheets;
    for (const Tileset& tileset : map.tilesets) {
        if (tileset.sheet && !tileset.sheet->embedded) {
            if (Value tree = map_sheet_tree(workspace, map, tileset); !tree.is_null()) {
                tree.set("name", tileset.sheet->path);
                sheets.push_back(std::move(tree));
            }
        }
    }
    return sheets;
}

/// Here a figure names its layer by the id, or by -1 unless it is a tile layer.
Value scene_with_layer_ids(const Map& map, TileLayerRenderer& renderer) {
    Value scene = scene_tree(map, renderer);
    const auto& layers = renderer.layers();
    for (Value& figure : *scene.find("figures")->get<Value::Array>()) {
        Value& place = figure.get<Value::Array>()->at(3);
        const LayerInfo& layer = layers[static_cast<std::size_t>(place.number().value_or(0))];
        place = layer.kind == LayerKind::tile ? layer.id : -1;
    }
    return scene;
}

}  // namespace

Value list_clip_frames(const Workspace& /*workspace*/, Fields& request) {
    Value::Array clips;
    for (const TileAnimClip& clip : clips_in(request, {})) {
        Value::Array frames;
        for (const std::size_t index : playing_order(clip)) {
            const TileClipFrame& frame = clip.frames[index];
            frames.emplace_back(Value::Array{frame.sheet, frame.variant, frame.duration_ms});
        }
        clips.emplace_back(Value::Object{{"name", clip.name}, {"frames", std::move(frames)}});
    }
    return Value::Object{{"clips", std::move(clips)}};
}

Value describe_scene(const Workspace& workspace, Fields& request) {
    Map map = load_map(workspace.resolve(request.require("path").text()), workspace.load_options());
    apply_assignments(read_assignments(request, map), map);
    Diagnostics warnings = map.warnings;
    TileLayerRenderer renderer(map, clips_from(workspace, request, map, warnings), whole_map);
    append(warnings, renderer.warnings());

    Value reply = scene_with_layer_ids(map, renderer);
    Value::Array layers;
    for (const LayerInfo& layer : renderer.layers()) {
        if (layer.kind == LayerKind::tile && layer.visible) {
            layers.emplace_back(Value::Object{{"id", layer.id}, {"name", layer.name}});
        }
    }
    Value::Array sidecars;
    for (const fs::path& file : sidecars_near(map.file)) {
        if (is_within(workspace.root(), file)) {
            sidecars.emplace_back(workspace.name_of(file));
        }
    }
    const Size cell = renderer.cell_rect({}).size();
    reply.set("cell", Value::Array{cell.width, cell.height});
    reply.set("layers", std::move(layers));
    reply.set("sidecars", std::move(sidecars));
    reply.set("sheets", sheets_tree(workspace, map));
    reply.set("isClipMap", map.kind == MapKind::clip_map);
    reply.set("version", version_of_map(map));
    reply.set("warnings", workspace.tree_of(warnings));
    return reply;
}

Value save_assignments(const Workspace& workspace, Fields& request) {
    const Map map =
        load_map(workspace.resolve(request.require("path").text()), workspace.load_options());
    std::vector<fs::path> documents{map.file};
    for (const Tileset& tileset : map.tilesets) {
        documents.push_back(tileset.source.empty() ? map.file : tileset.source);
    }
    Outputs outputs = workspace.outputs_for(documents);
    if (version_of_map(map) != request.text("version")) {
        refuse_conflict(map.file);
    }
    const std::vector<IndexedAssignment> assignments = read_assignments(request, map);
    Map after = map;
    Value inverses = Value::Array{};
    for (const IndexedAssignment& assignment : assignments) {
        inverses.push_back(inverse_of(assignment, after));
        apply_assignments({assignment}, after);
    }
    for (const auto& [file, marks] : marks_between(map, after)) {
        workspace.check(file);
        outputs.add_bytes(with_marks(map.files.read(file), marks, file).text, file);
    }
    outputs.commit();
    return Value::Object{{"version", version_of_map(map)}, {"inverses", inverses}};
}

}  // namespace tilereel::editor
