#include "tools/convert/to_clips_copy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "io/clips/needed_clips.hpp"
#include "io/files/paths.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tools/warn.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

std::set<std::string> clips_named_in(const Map& map, const std::string& clip_property) {
    std::set<std::string> names;
    const auto add = [&](const Properties& properties) {
        if (const Value* name = find_property(properties, clip_property)) {
            names.insert(name->text());
        }
    };
    for_each_tile(map.tilesets, [&](const Tile& tile) { add(tile.properties); });
    for_each_used_cell(map, [&](const Cell& cell) { add(cell.properties); });
    return names;
}

}  // namespace

void name_sheets_by_file(ClipMapFiles& files, const std::string& name) {
    std::vector<Tileset>& tilesets = files.map.tilesets;
    const std::vector<std::string> paths = sheet_paths(tilesets);
    const SheetLookup sheets(paths);
    std::vector<std::string> names(paths.size());
    std::ranges::transform(paths, names.begin(), [](const std::string& path) {
        return to_utf8(path_from_written(path).filename());
    });
    for (TileAnimClip& clip : files.sidecar.clips) {
        for (TileClipFrame& frame : clip.frames) {
            const std::optional<int> index = sheets.find(frame.sheet);
            if (!index) {
                continue;
            }
            std::optional<Sheet>& sheet = tilesets[*index].sheet;
            if (sheet && sheet->image && std::ranges::count(names, names[*index]) > 1) {
                names[*index] = sheet->path = fmt::format("{}-{}.png", name, *index + 1);
                sheet->file.clear();
                tilesets[*index].source.clear();
            }
            frame.sheet = names[*index];
            if (files.sidecar.tileset.empty()) {
                files.sidecar.tileset = frame.sheet;
            }
        }
    }
}

ClipMapFiles copy_clip_map(const Map& map, const std::string& name, const ClipSet& clips) {
    require_clips(map, clips, ClipsWritten::all);
    const TileCatalog catalog(map.tilesets);
    Binder binder(catalog, clips, map.file);
    for (const Layer& layer : map.layers) {
        for_each_used_cell(layer.cells, [&](const Cell& cell) {
            static_cast<void>(binder.bind(cell, !layer.visible));
        });
    }
    ClipMapFiles files{map};
    files.map.file.clear();  // The source is an input, which the copy must not replace.
    files.map.warnings = clips.warnings;
    append(files.map.warnings, binder.warnings());

    const std::set<std::string> named = clips_named_in(map, clips.clip_property);
    std::set<std::string> seen;
    std::vector<const TileAnimClip*> playable;
    std::set<fs::path> needed;
    std::set<fs::path> unread(clips.sidecars.begin(), clips.sidecars.end());
    for (const TileAnimClip& clip : clips.clips) {
        unread.erase(clip.where.file);
        if (seen.insert(clip.name).second && binder.clip(clip.name)) {
            playable.push_back(&clip);
            if (named.contains(clip.name)) {
                needed.insert(clip.where.file);
            }
        }
    }
    for (const TileAnimClip* clip : playable) {
        if (needed.contains(clip->where.file)) {
            files.sidecar.clips.push_back(*clip);
        }
    }
    std::ranges::copy_if(
        clips.sidecars, std::back_inserter(files.map.sources),
        [&](const fs::path& file) { return needed.contains(file) || unread.contains(file); });
    name_sheets_by_file(files, name);
    for (const fs::path& file : map.sources) {
        if (to_utf8(file).ends_with(".nodes.json")) {
            warn_once(files.map, file, "not-converted",
                      "a map's nodes are not copied with it, though they can move its origin",
                      fmt::format("copy this file to {}.nodes.json, beside the new map", name));
        }
    }
    return files;
}

}  // namespace tilereel
