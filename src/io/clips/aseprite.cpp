#include <fmt/format.h>

#include <algorithm>

#include "io/json/fields.hpp"
#include "io/json/json_parser.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/files.hpp"
#include "tilereel/transform.hpp"

namespace tilereel {
namespace {

enum class TagDirection : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };
constexpr std::array<std::string_view, 4> tag_directions{"forward", "reverse", "pingpong",
                                                         "pingpong_reverse"};

std::vector<TileClipFrame> read_frames(const Node& list, const std::string& sheet,
                                       Coord sheet_width) {
    std::vector<Node> nodes;
    for (const auto& member : list.value().members()) {
        nodes.push_back(list.child(member.second));
    }
    if (nodes.empty()) {
        nodes = list.items();
    }
    std::vector<TileClipFrame> frames;
    Size tile;
    for (const Node& node : nodes) {
        Fields fields(node);
        Fields box(fields.require("frame"));
        const Rect rect{box.require("x").integer(0), box.require("y").integer(0),
                        box.require("w").integer(1), box.require("h").integer(1)};
        tile = frames.empty() ? rect.size() : tile;
        if (tile.width < 1 || tile.height < 1 || rect.size() != tile || rect.x % tile.width != 0 ||
            rect.y % tile.height != 0 || rect.right() > sheet_width ||
            fields.boolean("rotated", false) || fields.boolean("trimmed", false)) {
            throw Error("cannot-convert", node.location(),
                        fmt::format("this frame is not a cell of a plain {}x{} grid", tile.width,
                                    tile.height),
                        "export the sheet without trimming, padding or packing");
        }
        frames.push_back({sheet,
                          rect.y / tile.height * (sheet_width / tile.width) + rect.x / tile.width,
                          static_cast<double>(fields.integer("duration", 100, 1))});
    }
    if (frames.empty()) {
        list.fail("there are no frames");
    }
    return frames;
}

/// Writes out a tag that plays a set number of times. Each way of a ping-pong counts as one.
void repeat_frames(TileAnimClip& clip, std::int64_t times, const Node& tag) {
    std::vector<TileClipFrame> pass = std::exchange(clip.frames, {});
    if (times * std::ssize(pass) > limits::clip_frames) {
        throw Error("limit", tag.location(),
                    fmt::format("the tag is over the limit of {} frames", limits::clip_frames));
    }
    const bool turns = clip.direction == ClipDirection::ping_pong;
    for (std::int64_t count = 0; count < times; ++count) {
        clip.frames.insert(clip.frames.end(), pass.begin() + (turns && count > 0 ? 1 : 0),
                           pass.end());
        if (turns) {
            std::reverse(pass.begin(), pass.end());
        }
    }
    clip.direction = turns ? ClipDirection::forward : clip.direction;
    clip.loop = false;
}

TileAnimClip read_tag(const Node& node, const std::vector<TileClipFrame>& frames) {
    Fields tag(node);
    const std::int64_t from = tag.require("from").integer(0, std::ssize(frames) - 1);
    const std::int64_t to = tag.require("to").integer(from, std::ssize(frames) - 1);
    TileAnimClip clip{.name = tag.text("name"),
                      .frames = {frames.begin() + from, frames.begin() + to + 1}};
    const std::optional<Node> word = tag.find("direction");
    const auto direction =
        word ? word->choice<TagDirection>(tag_directions) : TagDirection::forward;
    if (direction == TagDirection::ping_pong_reverse) {
        std::reverse(clip.frames.begin(), clip.frames.end());
    }
    clip.direction = static_cast<ClipDirection>(std::min(direction, TagDirection::ping_pong));
    if (const std::int64_t times = tag.integer("repeat", 0, 0); times > 0) {
        repeat_frames(clip, times, node);
    }
    return clip;
}

}  // namespace

TileAnimFile import_aseprite(const std::filesystem::path& file) {
    return import_aseprite_from({}, file);
}

TileAnimFile import_aseprite_from(const FileSource& files, const std::filesystem::path& file) {
    const Value document = parse_json(files.read(file), file);
    const Source source{&document, &file};
    Fields root{Node(source)};
    Fields meta(root.require("meta"));
    // Clip frames find a sheet by its file name, so a folder of the artist's machine is of no use.
    const std::string image = meta.text("image", to_utf8(file.stem()) + ".png");
    TileAnimFile result{.tileset = image.substr(image.find_last_of("/\\") + 1)};
    const std::vector<TileClipFrame> frames =
        read_frames(root.require("frames"), result.tileset,
                    Fields(meta.require("size")).require("w").integer(1));
    WarningList warnings(result.warnings);
    for (const Node& node : meta.items("frameTags")) {
        TileAnimClip clip = read_tag(node, frames);
        if (clip.name.empty() || result.by_name(clip.name) != nullptr) {
            const std::string name = fmt::format("{}-{}", clip.name, result.clips.size() + 1);
            warnings.add(
                node, "duplicate-clip",
                fmt::format("the tag's name is empty or taken, so its clip is {}", quote(name)));
            clip.name = name;
        }
        result.clips.push_back(std::move(clip));
    }
    if (result.clips.empty()) {
        result.clips.push_back({.name = to_utf8(file.stem()), .frames = frames});
    }
    return result;
}

}  // namespace tilereel
