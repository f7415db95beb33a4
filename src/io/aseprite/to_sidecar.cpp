#include "io/aseprite/to_sidecar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/clips/sidecar.hpp"
#include "io/image/png_writer.hpp"
#include "io/saving/companions.hpp"
#include "io/saving/written_text.hpp"
#include "runtime/anim/sheet_sequences.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel {
namespace {

/// The frames in one row, or in a square if a row would be wider than every GPU takes.
Image frames_side_by_side(const SheetTimeline& timeline) {
    constexpr Coord widest_row = 4096;
    const Size frame = timeline.frames[0].image->size();
    const Coord count = std::ssize(timeline.frames);
    const Coord columns = count * frame.width <= widest_row
                              ? count
                              : ceil_coord(std::sqrt(static_cast<double>(count)));
    Image sheet({columns * frame.width, ceil_div(count, columns) * frame.height});
    for (Coord index = 0; index < count; ++index) {
        copy_enlarged(*timeline.frames[index].image, rect_at({}, frame), sheet,
                      {index % columns * frame.width, index / columns * frame.height});
    }
    return sheet;
}

}  // namespace

void add_named_clip(TileAnimFile& sidecar, TileAnimClip clip, const Location& where,
                    std::set<std::string>& names) {
    const std::string wanted = clip.name;
    for (auto number = sidecar.clips.size() + 1;
         clip.name.empty() || !names.insert(clip.name).second;) {
        clip.name = fmt::format("{}-{}", wanted, number++);
    }
    if (clip.name != wanted) {
        add_warning(sidecar.warnings, "duplicate-clip", where,
                    fmt::format("the name is empty or taken, so its clip is {}", quote(clip.name)));
    }
    sidecar.clips.push_back(std::move(clip));
}

void add_timeline_as_sidecar(OutputSet& set, const SheetTimeline& timeline,
                             const std::filesystem::path& source,
                             const std::filesystem::path& output) {
    set.expect_extension(output, "a sidecar of clips", {sidecar_extension, ".json"});
    const std::string png = png_bytes(frames_side_by_side(timeline));
    std::filesystem::path stem = is_sidecar_name(output) ? output.stem().stem() : output.stem();
    Companions companions(set, Companions::beside(output));
    TileAnimFile sidecar{
        .tileset =
            to_utf8(companions.add(output.parent_path() / (stem += ".png"), png).filename())};
    std::vector<SheetTag> tags = timeline.tags;
    if (tags.empty()) {
        tags.push_back({to_utf8(source.stem()), 0, static_cast<int>(timeline.frames.size()) - 1});
    }
    std::set<std::string> names;
    for (const SheetTag& tag : tags) {
        TileAnimClip clip = clip_of_tag(tag, timeline);
        for (TileClipFrame& frame : clip.frames) {
            frame.sheet = sidecar.tileset;
        }
        add_named_clip(sidecar, std::move(clip), {source}, names);
    }
    append(set.warnings, sidecar.warnings);
    companions.add_main(sidecar_text(sidecar_tree(sidecar), output));
    companions.finish();
}

}  // namespace tilereel
