#include "io/clips/needed_clips.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/clips/clip_choice.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

bool has_tag(const Sheet* sheet, const std::string& name) {
    return sheet != nullptr && timeline_in(*sheet) != nullptr &&
           std::ranges::count(sheet->timeline->tags, name, &SheetTag::name) > 0;
}

}  // namespace

std::set<std::string> clips_asked_for(const Map& map, std::string_view clip_property) {
    std::set<std::string> names;
    const TileCatalog catalog(map.tilesets);
    for_each_used_cell(map, [&](const Cell& cell) {
        const Value* name = catalog.property(cell, clip_property);
        if (name != nullptr && !has_tag(catalog.sheet_of(tile_of(cell)), name->text())) {
            const Value* own = catalog.property(cell, std::string(own_clip_prefix) + name->text());
            names.insert((own != nullptr ? own : name)->text());
        }
    });
    names.erase("");
    return clip_property.empty() ? std::set<std::string>() : names;
}

void require_clips(const Map& map, const ClipSet& clips, ClipsWritten written) {
    if (clips.broken.empty()) {
        return;
    }
    const auto own = std::ranges::find_if(clips.broken, [&](const Diagnostic& fault) {
        return is_named_after(fault.where.file, map.file);
    });
    const auto refuse = [&](const std::string& what) {
        const Diagnostic& fault = own != clips.broken.end() ? *own : clips.broken[0];
        throw Error("broken-sidecar", fault.where,
                    fmt::format("nothing is written, since {}, and {}", what, fault.message),
                    "mend the sidecar, or go without its clips by --clips or --no-clips");
    };
    for (const std::string& name : clips_asked_for(map, clips.clip_property)) {
        // A neighbour's clip of that name is no stand-in for the map's own.
        const auto found = std::ranges::find(clips.clips, name, &TileAnimClip::name);
        if (found == clips.clips.end() || (clips.searched && own != clips.broken.end() &&
                                           !is_named_after(found->where.file, map.file))) {
            refuse("the map asks for the clip " + quote(name));
        }
    }
    if (written == ClipsWritten::all && (own != clips.broken.end() || !clips.searched)) {
        refuse("the map's clips go with it");
    }
}

}  // namespace tilereel
