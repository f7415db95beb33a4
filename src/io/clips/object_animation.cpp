#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "io/clips/clip_map.hpp"
#include "runtime/anim/object_track.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

std::vector<TileId> read_frame_list(const std::optional<Node>& list, std::int64_t count) {
    std::vector<TileId> frames;
    if (list) {
        for (const Node& frame : list->items()) {
            frames.push_back(frame.integer(0, std::numeric_limits<TileId>::max()));
        }
        if (std::ssize(frames) != count) {
            list->fail(
                fmt::format("'frame_count' is {}, but 'frames' lists {}", count, frames.size()));
        }
    }
    return frames;
}

ObjectAnimation read_own_animation(const Node& node, WarningList& warnings) {
    Fields fields(node);
    ObjectAnimation animation{
        .frame_count = fields.require("frame_count").integer(1, limits::clip_frames),
        .loop = fields.boolean("loop", true)};
    const Node duration = fields.require("frame_duration_ms");
    const double speed = fields.number("speed", 1);
    if (duration.number() <= 0) {
        duration.expected("above 0");
    }
    if (speed < 0) {
        fields.require("speed").expected("0 or more");
    }
    animation.frames = read_frame_list(fields.find("frames"), animation.frame_count);
    animation.random_start_times =
        is_mode(fields, "animation_mode", "random_start_times", "default", warnings);
    animation.random_start_times |= fields.boolean("random_phase", false);
    if (speed > 0 && std::isfinite(duration.number() / speed)) {
        animation.frame_duration_ms = duration.number() / speed;
    } else {  // It never leaves its first frame.
        animation.frame_count = 1;
        animation.frames.resize(std::min<std::size_t>(1, animation.frames.size()));
    }
    return animation;
}

bool leaves_sheet(const Sequence& sequence) {
    const std::vector<TileRef>& listed = sequence.frames;
    return listed.empty() ? (sequence.timeline.size() - 1) * sequence.stride >= sequence.tile_count
                          : std::find(listed.begin(), listed.end(), TileRef{}) != listed.end();
}

Value object_animation_tree(const ObjectAnimation& animation) {
    Value::Array frames(animation.frames.begin(), animation.frames.end());
    if (frames.empty() && animation.frame_stride != 1) {
        for (TileId step = 0; step < std::min(animation.frame_count, limits::clip_frames); ++step) {
            frames.emplace_back(step * animation.frame_stride);
        }
    }
    Value tree = Value::Object{
        {"frame_count", frames.empty() ? animation.frame_count : std::int64_t{std::ssize(frames)}},
        {"frame_duration_ms", animation.frame_duration_ms},
        {"loop", animation.loop},
        {"animation_mode", animation.random_start_times ? "random_start_times" : "default"}};
    if (!frames.empty()) {
        tree.set("frames", std::move(frames));
    }
    return tree;
}

}  // namespace

std::optional<ObjectAnimation> read_object_animation(const Node& node, const Tileset* tileset,
                                                     WarningList& warnings) {
    const std::optional<Node> own = Fields(node).find("animation");
    if (!own) {
        return inherited_animation(tileset);
    }
    // The animation is read as a document of its own, since each fault would otherwise search the
    // whole map for its place.
    const Source alone{&own->value(), &own->file()};
    Diagnostics faults;
    std::optional<ObjectAnimation> animation;
    try {
        WarningList list(faults);
        animation = read_own_animation(Node(alone), list);
    } catch (const Error& error) {
        warnings.add(*own, "bad-object-animation",
                     "the object stands still: " + error.diagnostic().message);
    }
    for (const Diagnostic& fault : faults) {
        warnings.add(*own, fault.code, fault.message, fault.hint);
    }
    return animation;
}

void check_object_frames(const Node& node, const MapObject& object, const TileCatalog& catalog,
                         WarningList& warnings) {
    const Tileset* tileset = object.tile ? catalog.tileset(object.tile->tileset) : nullptr;
    if (!object.animation || tileset == nullptr || !tileset->sheet || !tileset->sheet->image) {
        return;
    }
    const Track track = object_track(object, catalog);
    if (!track.sequence) {
        warnings.add(node, "frame-out-of-range",
                     "the object stands still: a frame would be larger than its sheet");
    } else if (leaves_sheet(*track.sequence)) {
        const Size frame = track.sequence->frame_size;
        warnings.add(
            node, "frame-out-of-range",
            fmt::format("the object's sheet holds only {} of {}x{} pixels, so frame 0 shows in "
                        "place of any other",
                        counted(track.sequence->tile_count, "frame"), frame.width, frame.height),
            "a frame is as large as the object's area");
    }
}

void write_object_animation(const MapObject& object, const Tileset* tileset, Value& tree) {
    const std::filesystem::path no_file;
    const Source source{&tree, &no_file};
    Diagnostics repeated;
    WarningList warnings(repeated);
    if (read_object_animation(Node(source), tileset, warnings) == object.animation) {
        return;
    }
    if (object.animation) {
        tree.set("animation", object_animation_tree(*object.animation));
    } else if (tileset == nullptr || !tileset->stride) {
        tree.erase("animation");
    }
}

}  // namespace tilereel
