#include "editing/page_trees.hpp"

#include <map>

#include "editing/edited_documents.hpp"
#include "io/base64.hpp"
#include "io/clips/sidecar.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/anim/unroll.hpp"
#include "runtime/drawlist/tile_sprites.hpp"
#include "runtime/model/pictures.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

constexpr std::int64_t most_figures = 1'000'000;
constexpr std::int64_t most_sprite_pixels = std::int64_t{1} << 24;

[[noreturn]] void refuse_scene(const fs::path& file) {
    throw Error("limit", {file}, "the map is too large to show in the editor", "use tilereel play");
}

/// Numbers the distinct tracks and sprites of a scene.
class SceneWriter {
public:
    explicit SceneWriter(const SceneState& scene)
        : scene_(scene), tiles_(scene, SpriteUse::measuring) {}

    Value write() {
        const Size size = scene_.layout.picture().size();
        Value::Array figures;
        for (const SceneItem& figure : scene_.items_in(rect_at({}, size))) {
            // Only a cell or a tile object can take a clip, so nothing else names a tile.
            const BoundTile& bound = scene_.bound_tiles[figure.bound];
            const TileRef base = bound.cell ? bound.track.base : TileRef{};
            figures.emplace_back(Value::Array{figure.position.x, figure.position.y,
                                              track_of(figure), figure.layer, figure.cell.x,
                                              figure.cell.y, base.tileset, base.tile});
        }
        return Value::Object{{"width", size.width},
                             {"height", size.height},
                             {"sprites", std::move(sprites_)},
                             {"tracks", std::move(tracks_)},
                             {"figures", std::move(figures)}};
    }

private:
    /// [[sprite or -1, milliseconds], ...]; a last duration of 0 holds.
    std::size_t track_of(const SceneItem& figure) {
        const auto [known, added] =
            track_ids_.try_emplace({figure.bound, figure.phase}, tracks_.size());
        if (added) {
            const Track& track = scene_.bound_tiles[figure.bound].track;
            Value& steps = tracks_.emplace_back();
            for (const Unrolled::Step& step : unroll(track, figure.phase).steps) {
                const SpriteRef sprite = tiles_.sprite_like(figure.bound, step.tile);
                steps.push_back(
                    Value::Array{sprite.shows() ? sprite_of(sprite.id()) : -1, step.duration_ms});
            }
        }
        return known->second;
    }

    /// [x, y, width, height, RGBA in base64, blend mode].
    std::int64_t sprite_of(SpriteId id) {
        const auto [known, added] = sprite_ids_.try_emplace(id, sprites_.size());
        if (added) {
            const Sprite sprite = tiles_.bank().describe(id);
            const Rect& bounds = sprite.bounds;
            pixels_ += bounds.width * bounds.height;
            if (pixels_ > most_sprite_pixels) {
                refuse_scene(scene_.map.file);
            }
            const std::string pixels = to_base64(pixel_bytes(tiles_.bank().image(id)));
            sprites_.emplace_back(Value::Array{bounds.x, bounds.y, bounds.width, bounds.height,
                                               pixels, word_for(sprite.blend_mode)});
        }
        return known->second;
    }

    const SceneState& scene_;
    TileSprites tiles_;
    Value::Array tracks_;
    Value::Array sprites_;
    std::map<std::pair<BoundId, Phase>, std::size_t> track_ids_;
    std::map<SpriteId, std::int64_t> sprite_ids_;
    std::int64_t pixels_ = 0;
};

Value playing_clip_tree(const Value& written, const SheetLookup& sheets) {
    const auto sheet_of = [&](const std::string& name) {
        const std::optional<int> index = sheets.find(name);
        return index ? Value(*index) : Value();
    };
    Value::Array frames;
    for (const Value& frame : written["frames"].items()) {
        frames.emplace_back(Value::Object{{"sheet", sheet_of(frame["sheet"].text())},
                                          {"fault", frame_fault(frame)}});
    }
    const TileAnimFile read =
        read_sidecar(Value::Object{{"clips", Value::Object{{"clip", written}}}}, {});
    Value::Array track;
    Value tree = Value::Object{{"frames", std::move(frames)}};
    for (const TileAnimClip& clip : read.clips) {
        for (const std::size_t index : playing_order(clip)) {
            const TileClipFrame& frame = clip.frames[index];
            track.emplace_back(
                Value::Array{sheet_of(frame.sheet), frame.variant, frame.duration_ms});
        }
        tree.set("loop", clip.loop);
        tree.set("mode", word_for(clip.mode));
        tree.set("direction", word_for(clip.direction));
    }
    tree.set("track", std::move(track));
    return tree;
}

}  // namespace

Value playing_clips_tree(const Value& sidecar, const std::vector<std::string>& sheets) {
    const SheetLookup lookup(sheets);
    Value::Array list;
    for (const Value& entry : sidecar["clips"].items()) {
        const bool is_hidden = clip_named(sidecar, entry["name"].text()) != list.size();
        list.emplace_back(playing_clip_tree(entry["clip"], lookup)).set("isHidden", is_hidden);
    }
    return list;
}

Value scene_tree(const Scene& scene) {
    const Map& map = scene.map();
    std::int64_t cells = 0;
    for_each_used_cell(map, [&](const Cell& /*cell*/, std::int64_t count) { cells += count; });
    const Vec2 size = to_vec(scene.size());
    if (cells > most_figures || size.x * size.y > 0x1p31) {
        refuse_scene(map.file);
    }
    return SceneWriter(*SceneState::of(scene)).write();
}

}  // namespace tilereel
