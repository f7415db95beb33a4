#include "editing/page_trees.hpp"

#include <fmt/format.h>

#include <numeric>

#include "check/marks.hpp"
#include "editing/animation_text.hpp"
#include "editing/edited_documents.hpp"
#include "io/clips/sidecar.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "tilereel/description.hpp"

namespace tilereel {
namespace {

Value playing_clip_tree(const Value& written, const SheetLookup& sheets) {
    const auto sheet_of = [&](const std::string& name) {
        const std::optional<int> index = sheets.find(name);
        return index ? Value(*index) : Value();
    };
    Value::Array frames;
    std::vector<std::int64_t> kept;  // The index of each frame that is read.
    for (const Value& frame : written["frames"].items()) {
        const std::string fault = frame_fault(frame);
        if (fault.empty()) {
            kept.push_back(std::ssize(frames));
        }
        frames.emplace_back(
            Value::Object{{"sheet", sheet_of(frame["sheet"].text())}, {"fault", fault}});
    }
    const TileAnimFile read =
        read_sidecar(Value::Object{{"clips", Value::Object{{"clip", written}}}}, {});
    Value tree = Value::Object{{"frames", std::move(frames)}};
    for (const TileAnimClip& clip : read.clips) {
        std::vector<std::int64_t> order;
        for (const std::size_t index : playing_order(clip)) {
            order.push_back(kept.at(index));
        }
        tree.set("timing", order.empty() ? Value() : timing_tree(timeline_of(clip), order));
        tree.set("loop", clip.loop);
        tree.set("mode", word_for(clip.mode));
        tree.set("direction", word_for(clip.direction));
    }
    return tree;
}

MovingTile moving_tile(const Track& track) {
    const Sequence& sequence = *track.sequence;
    MovingTile moving{track.base.tile, sequence.frames};
    for (std::int64_t frame = 0; frame < track.size(); ++frame) {
        moving.durations.push_back(sequence.timeline.duration(frame));
    }
    moving.manner = fmt::format("{} {} {}", word_for(track.rule), word_for(sequence.mode),
                                sequence.timeline.loops());
    return moving;
}

}  // namespace

Value timing_tree(const Timeline& timeline, const std::vector<std::int64_t>& frames) {
    constexpr double rest_ms = 1000;
    Value::Array starts;
    double start = 0;
    for (std::int64_t step = 0; step < timeline.size(); ++step) {
        starts.emplace_back(std::exchange(start, start + timeline.duration(step)));
    }
    return Value::Object{{"frames", Value::Array(frames.begin(), frames.end())},
                         {"starts", std::move(starts)},
                         {"period", timeline.total() + (timeline.loops() ? 0 : rest_ms)}};
}

Value timing_tree(const Timeline& timeline) {
    std::vector<std::int64_t> frames(static_cast<std::size_t>(timeline.size()));
    std::iota(frames.begin(), frames.end(), 0);
    return timing_tree(timeline, frames);
}

Value blocks_tree(const std::vector<Tileset>& tilesets, int index,
                  const std::vector<MovingTile>& moving) {
    return array_of(find_blocks(tilesets, index, moving), [](const std::vector<TileId>& block) {
        return Value::Array(block.begin(), block.end());
    });
}

Value playing_clips_tree(const Value& sidecar, const std::vector<std::string>& sheets) {
    const SheetLookup lookup(sheets);
    Value::Array list;
    for (const Value& entry : sidecar["clips"].items()) {
        const bool is_hidden = clip_named(sidecar, entry["name"].text()) != list.size();
        list.emplace_back(playing_clip_tree(entry["clip"], lookup)).set("isHidden", is_hidden);
    }
    return list;
}

Value::Array moving_tiles_trees(const Scene& scene) {
    const std::vector<Tileset>& tilesets = scene.map().tilesets;
    const TileCatalog catalog(tilesets);
    Binder binder(catalog, scene.clips(), {});
    Value::Array trees;
    for (int index = 0; index < std::ssize(tilesets); ++index) {
        Value::Array animations;
        std::vector<MovingTile> moving;
        for (const Tile& tile : tilesets[index].tiles) {
            const Value clip = clip_in(tile.properties);
            if (tile.animation.empty() && clip.is_null()) {
                continue;
            }
            const Track track = binder.bind({index, tile.id}, true);
            const bool is_own = track.rule == AnimationRule::tile_animation;
            animations.emplace_back(
                Value::Object{{"tile", tile.id},
                              {"frames", animation_value(tile.animation)},
                              {"timing", is_own ? timing_tree(track.sequence->timeline) : Value()},
                              {"clip", clip}});
            if (is_own || track.rule == AnimationRule::clip) {
                moving.push_back(moving_tile(track));
            }
        }
        trees.emplace_back(Value::Object{{"animations", std::move(animations)},
                                         {"blocks", blocks_tree(tilesets, index, moving)}});
    }
    return trees;
}

}  // namespace tilereel
