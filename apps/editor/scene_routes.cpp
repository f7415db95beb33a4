#include "assignments.hpp"
#include "io/base64.hpp"
#include "io/clips/sidecar.hpp"
#include "io/files/paths.hpp"
#include "routes.hpp"
#include "runtime/anim/unroll.hpp"
#include "runtime/render/renderer_state.hpp"
#include "tilereel/json.hpp"
#include "tools/diff/appearance.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

constexpr std::int64_t most_figures = 1'000'000;
constexpr std::int64_t most_sprite_pixels = std::int64_t{1} << 24;

[[noreturn]] void refuse_scene(const fs::path& file) {
    throw Error("limit", {file}, "the map is too large to show in the editor", "use tilereel play");
}

/// The sidecars near the map, with the one that is being edited as it is in the page.
ClipOptions clips_from(const Workspace& workspace, Fields& request, const fs::path& map,
                       Diagnostics& warnings) {
    ClipOptions clips;
    const fs::path edited =
        request.text("sidecarPath").empty() ? "" : workspace.resolve(request.text("sidecarPath"));
    if (!edited.empty()) {
        clips.parsed_clips = read_sidecar(request.any("sidecar"), edited).clips;
    }
    bool is_near = false;
    for (const fs::path& file : sidecars_near(map)) {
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
    return clips;
}

/// Numbers the distinct tracks and sprites of a scene.
class SceneWriter {
public:
    explicit SceneWriter(TileLayerRenderer& renderer)
        : renderer_(renderer), scene_(RendererState::of(renderer).scene) {}

    Value write() {
        Value::Array figures;
        for (const Figure& figure : Appearance(scene_).figures_in(rect_at({}, renderer_.size()))) {
            const TileRef base = scene_.bound_tiles.get(figure.bound).track.base;
            const LayerInfo& layer = scene_.layers[figure.layer];
            const bool is_cell = layer.kind == LayerKind::tile;
            figures.emplace_back(Value::Array{
                figure.position.x, figure.position.y, track_of(figure), is_cell ? layer.id : -1,
                figure.cell.x, figure.cell.y, base.tileset, base.tile});
        }
        return Value::Object{{"width", renderer_.size().width},
                             {"height", renderer_.size().height},
                             {"sprites", std::move(sprites_)},
                             {"tracks", std::move(tracks_)},
                             {"figures", std::move(figures)}};
    }

private:
    /// [[sprite or -1, milliseconds], ...]; a last duration of 0 holds.
    std::size_t track_of(const Figure& figure) {
        const auto [known, added] =
            track_ids_.try_emplace({figure.bound, figure.phase}, tracks_.size());
        if (added) {
            BoundTiles& bound_tiles = scene_.bound_tiles;
            const BoundTile& bound = bound_tiles.get(figure.bound);
            Value& steps = tracks_.emplace_back();
            for (const Unrolled::Step& step : unroll(bound.track, figure.phase).steps) {
                const SpriteRef sprite =
                    bound.cell
                        ? bound_tiles.bank().find(scene_.catalog.picture(step.tile), bound.style)
                        : bound_tiles.sprite_of(figure.bound, 0);
                steps.push_back(
                    Value::Array{sprite.shows() ? sprite_of(sprite.id()) : -1, step.duration_ms});
            }
        }
        return known->second;
    }

    /// [x, y, width, height, RGBA in base64].
    std::int64_t sprite_of(SpriteId id) {
        const auto [known, added] = sprite_ids_.try_emplace(id, sprites_.size());
        if (added) {
            const Rect bounds = renderer_.sprite(id).bounds;
            pixels_ += bounds.width * bounds.height;
            if (pixels_ > most_sprite_pixels) {
                refuse_scene(scene_.file);
            }
            const Image image = renderer_.sprite_image(id);
            const std::string_view bytes(reinterpret_cast<const char*>(image.row(0)),
                                         sizeof(Color) * bounds.width * bounds.height);
            sprites_.emplace_back(
                Value::Array{bounds.x, bounds.y, bounds.width, bounds.height, to_base64(bytes)});
        }
        return known->second;
    }

    TileLayerRenderer& renderer_;
    Scene& scene_;
    Value::Array tracks_;
    Value::Array sprites_;
    std::map<std::pair<BoundId, Phase>, std::size_t> track_ids_;
    std::map<SpriteId, std::int64_t> sprite_ids_;
    std::int64_t pixels_ = 0;
};

Value sheets_tree(const Workspace& workspace, const Map& map) {
    Value::Array sheets;
    for (const Tileset& tileset : map.tilesets) {
        if (const std::optional<Sheet>& sheet = tileset.sheet; sheet && sheet->image) {
            sheets.emplace_back(Value::Object{{"name", sheet->path},
                                              {"path", workspace.name_of(sheet->file)},
                                              {"tileWidth", tileset.tile_size.width},
                                              {"tileHeight", tileset.tile_size.height},
                                              {"margin", tileset.margin},
                                              {"spacing", tileset.spacing},
                                              {"columns", tileset.grid().width},
                                              {"rows", tileset.grid().height},
                                              {"width", sheet->size.width},
                                              {"height", sheet->size.height}});
        }
    }
    return sheets;
}

}  // namespace

Value play_clips(const Workspace& /*workspace*/, Fields& request) {
    Value::Array clips;
    for (const TileAnimClip& clip : read_sidecar(request.any("sidecar"), {}).clips) {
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
    std::int64_t cells = 0;
    for_each_used_cell(map, [&](const Cell& /*cell*/, std::int64_t count) { cells += count; });
    Diagnostics warnings = map.warnings;
    TileLayerRenderer renderer(map, clips_from(workspace, request, map.file, warnings));
    const Vec2 size = to_vec(renderer.size());
    if (cells > most_figures || size.x * size.y > 0x1p31) {
        refuse_scene(map.file);
    }
    for (Diagnostic& warning : renderer.warnings()) {
        warnings.push_back(std::move(warning));
    }
    Value reply = SceneWriter(renderer).write();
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
    reply.set("warnings", diagnostics_tree(warnings));
    return reply;
}

}  // namespace tilereel::editor
