// Reads the JSON that Aseprite exports with a sheet.

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "io/aseprite/export_tags.hpp"
#include "io/aseprite/to_sidecar.hpp"
#include "io/image/decoders.hpp"
#include "io/json/fields.hpp"
#include "io/json/json_parser.hpp"
#include "runtime/anim/sheet_sequences.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/files.hpp"
#include "tilereel/transform.hpp"

namespace tilereel {
namespace {

enum class TagDirection : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };
constexpr std::array<std::string_view, 4> tag_directions{"forward", "reverse", "pingpong",
                                                         "pingpong_reverse"};

struct SheetFrames {
    std::vector<TileClipFrame> frames;
    std::vector<std::string> names;

    [[nodiscard]] std::vector<TileClipFrame> part(std::int64_t first, std::int64_t end) const {
        return {frames.begin() + first, frames.begin() + end};
    }
};

/// With inner padding, a frame is larger than its picture by the same amount on every side.
void warn_of_padding(Fields& frame, Size cell, WarningList& warnings) {
    std::optional<Node> source = frame.find("spriteSourceSize");
    source = source ? source : frame.find("sourceSize");
    if (!source) {
        return;
    }
    Fields box(*source);
    const Size picture{box.integer("w", cell.width), box.integer("h", cell.height)};
    if (const Coord gap = std::max(cell.width - picture.width, cell.height - picture.height);
        gap > 0) {
        warnings.add(frame.node(), "padded-sheet",
                     fmt::format("the frames have inner padding, so the clips fit only a Tiled "
                                 "tileset of {}x{} tiles with margin {} and spacing {}",
                                 picture.width, picture.height, gap / 2, gap),
                     "for a clip map, export the sheet without padding");
    }
}

SheetFrames read_sheet_frames(const Node& list, const std::string& sheet, Coord sheet_width,
                              WarningList& warnings) {
    SheetFrames read;
    std::vector<Node> nodes;
    for (const auto& [name, frame] : list.value().members()) {
        nodes.push_back(list.child(frame));
        read.names.push_back(name);
    }
    if (nodes.empty()) {
        nodes = list.items();
        for (const Node& node : nodes) {
            read.names.push_back(node.value()["filename"].text());
        }
    }
    Size tile;
    for (const Node& node : nodes) {
        Fields fields(node);
        Fields box(fields.require("frame"));
        const Rect rect{box.require("x").integer(0), box.require("y").integer(0),
                        box.require("w").integer(1), box.require("h").integer(1)};
        tile = read.frames.empty() ? rect.size() : tile;
        if (tile.width < 1 || tile.height < 1 || rect.size() != tile || rect.x % tile.width != 0 ||
            rect.y % tile.height != 0 || rect.right() > sheet_width ||
            fields.boolean("rotated", false) || fields.boolean("trimmed", false)) {
            throw Error("cannot-convert", node.location(),
                        fmt::format("this frame is not a cell of a plain {}x{} grid", tile.width,
                                    tile.height),
                        "export the sheet without trimming, padding or packing");
        }
        if (read.frames.empty()) {
            warn_of_padding(fields, tile, warnings);
        }
        read.frames.push_back(
            {sheet, rect.y / tile.height * (sheet_width / tile.width) + rect.x / tile.width,
             static_cast<double>(fields.integer("duration", 100, 1))});
    }
    if (read.frames.empty()) {
        list.fail("there are no frames");
    }
    return read;
}

std::vector<TagRange> read_ranges(const std::vector<Node>& tags) {
    std::vector<TagRange> ranges;
    for (const Node& node : tags) {
        Fields tag(node);
        const std::int64_t from = tag.require("from").integer(0);
        ranges.push_back({tag.text("name"), from, tag.require("to").integer(from)});
    }
    return ranges;
}

void check_place(const Node& tag, const TagRange& range, const PlacedTag& place,
                 const SheetFrames& sheet, WarningList& warnings) {
    const std::int64_t wanted = range.to - range.from + 1;
    const std::int64_t missing = wanted - (place.end - place.first);
    const std::string fault = fmt::format("the sheet lacks {} of the {} of tag {}", missing,
                                          counted(wanted, "frame"), quote(range.name));
    const char* const hint = "export all frames, the empty ones too";
    if (missing == wanted || place.overruns) {
        tag.fail(fault, hint);
    }
    if (missing > 0) {
        warnings.add(tag, "unsure-tag", fault + ", so its clip is shorter", hint);
    }
    if (place.is_guess) {
        warnings.add(tag, "unsure-tag",
                     fmt::format("the JSON does not say to which file or layer tag {} belongs, so "
                                 "it is taken to start at {}",
                                 quote(range.name), quote(sheet.names[place.first])),
                     "export each by itself, or add --tagname-format \"{title}-{tag}\"");
    }
}

TileAnimClip read_tag(const Node& node, std::vector<TileClipFrame> frames) {
    Fields tag(node);
    const std::optional<Node> word = tag.find("direction");
    const auto direction =
        word ? word->choice<TagDirection>(tag_directions) : TagDirection::forward;
    const std::int64_t repeats = tag.integer("repeat", 0, 0);
    if (repeats > limits::clip_frames / std::ssize(frames)) {
        throw Error("limit", node.location(),
                    fmt::format("the tag is over the limit of {} frames", limits::clip_frames));
    }
    return clip_of_tag({.name = tag.text("name"),
                        .reverse = direction == TagDirection::reverse ||
                                   direction == TagDirection::ping_pong_reverse,
                        .ping_pong = direction >= TagDirection::ping_pong,
                        .repeats = static_cast<int>(repeats)},
                       std::move(frames));
}

}  // namespace

TileAnimFile import_aseprite(const std::filesystem::path& file, const FileSource& files) {
    std::string text = files.read(file);
    if (looks_like_aseprite(text)) {
        throw Error("wrong-kind", {file}, "the JSON of an export is needed, not an Aseprite file",
                    "convert makes a sidecar and a sheet of it");
    }
    const Value document = parse_json(std::move(text), file);
    const Source source{&document, &file};
    Fields root{Node(source)};
    Fields meta(root.require("meta"));
    // Clip frames find a sheet by its file name, so a folder of the artist's machine is of no use.
    const std::string image = meta.text("image", to_utf8(file.stem()) + ".png");
    TileAnimFile result{.tileset = image.substr(image.find_last_of("/\\") + 1)};
    WarningList warnings(result.warnings);
    const SheetFrames sheet =
        read_sheet_frames(root.require("frames"), result.tileset,
                          Fields(meta.require("size")).require("w").integer(1), warnings);
    const std::vector<TitledRun> runs = runs_of(sheet.names);
    std::set<std::string> names;
    const auto add = [&](TileAnimClip clip, const Node& node) {
        add_named_clip(result, std::move(clip), node.location(), names);
    };
    const std::vector<Node> tags = meta.items("frameTags");
    const std::vector<TagRange> ranges = read_ranges(tags);
    const std::vector<PlacedTag> places = place_tags(ranges, runs);
    for (std::size_t index = 0; index < tags.size(); ++index) {
        check_place(tags[index], ranges[index], places[index], sheet, warnings);
        add(read_tag(tags[index], sheet.part(places[index].first, places[index].end)), tags[index]);
        for (const auto& [layer, place] : places[index].other_layers) {
            TileAnimClip clip = read_tag(tags[index], sheet.part(place.first, place.second));
            clip.name += "-" + layer;
            add(std::move(clip), tags[index]);
        }
    }
    if (tags.empty() && (runs.size() == 1 || runs.size() == sheet.frames.size())) {
        add({.name = to_utf8(file.stem()), .frames = sheet.frames}, meta.node());
    } else if (tags.empty()) {
        for (const TitledRun& run : runs) {
            add({.name = run.title,
                 .frames = sheet.part(run.first, run.first + std::ssize(run.numbers))},
                meta.node());
        }
    }
    return result;
}

}  // namespace tilereel
