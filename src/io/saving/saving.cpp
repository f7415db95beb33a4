// Turns maps, tilesets, sidecars and images into the files of an Outputs.

#include <fmt/format.h>

#include <map>
#include <optional>
#include <set>
#include <utility>

#include "io/clips/clip_map.hpp"
#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "io/image/png_writer.hpp"
#include "io/saving/companions.hpp"
#include "io/saving/shared_sidecars.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

bool is_off_disk(const Sheet& sheet, const Map& map) {
    return sheet.image && (sheet.file.empty() || !map.files.is_disk());
}

/// The files that a map needs, less its own: saving it in place is no fault.
std::vector<fs::path> inputs_of(const Map& map) {
    std::vector<fs::path> files = map.sources;
    std::erase(files, map.file);
    return files;
}

void check_images(const Map& map, const fs::path& file) {
    std::set<const Image*> images;
    std::int64_t pixels = 0;
    for_each_sheet(map, [&](const Sheet& sheet) {
        if (sheet.image && images.insert(sheet.image.get()).second) {
            pixels += sheet.image->size().width * sheet.image->size().height;
        }
    });
    limits::check_all_pixels(pixels, {file});
}

/// The sheets that need a file beside `file`. An embedded one needs none if it stays in XML, or
/// in a tileset file that is only referred to.
std::set<const Sheet*> sheets_to_write(const Map& map, const fs::path& file) {
    std::set<const Sheet*> sheets;
    for_each_sheet(map, [&](const Sheet& sheet) {
        if (is_off_disk(sheet, map) && !(sheet.embedded && wants_xml(file))) {
            sheets.insert(&sheet);
        }
    });
    const auto spare = [&](const std::optional<Sheet>& sheet) {
        if (sheet && sheet->embedded) {
            sheets.erase(&*sheet);
        }
    };
    for (const Tileset& tileset : map.tilesets) {
        if (!tileset.source.empty() && map.files.is_disk()) {
            spare(tileset.sheet);
            for (const Tile& tile : tileset.tiles) {
                spare(tile.sheet);
            }
        }
    }
    return sheets;
}

/// Writes those sheets of the map, and points it at them.
void write_sheets(OutputSet& set, Companions& companions, Map& map,
                  const std::set<const Sheet*>& sheets, const fs::path& file) {
    std::map<const Image*, fs::path> written;
    for_each_sheet(map, [&](Sheet& sheet) {
        if (!sheets.contains(&sheet)) {
            return;
        }
        fs::path& target = written[sheet.image.get()];
        if (target.empty()) {
            std::string name = safe_file_name(sheet.path);
            if (!sheet.file.empty()) {
                name = safe_file_name(to_utf8(sheet.file.stem())) + ".png";
            } else if (sheet.path.empty()) {
                name = to_utf8(file.stem()) +
                       (written.size() > 1 ? fmt::format("-{}.png", written.size()) : ".png");
            }
            target = companions.place_sheet(file.parent_path() / path_from_utf8(name));
            write_png(set.open(target), *sheet.image);
        }
        sheet.file = target;
    });
}

/// Clip frames name a sheet as text, which must follow if the sheet was given another name.
void follow_sheets(TileAnimFile& sidecar, const Map& before, const Map& after) {
    const SheetLookup sheets(sheet_paths(before.tilesets));
    const auto follow = [&](std::string& name) {
        const int index = sheets.find(name).value_or(-1);
        if (index >= 0 && is_off_disk(before.tilesets[index].sheet.value_or(Sheet{}), before)) {
            name = to_utf8(after.tilesets[index].sheet.value_or(Sheet{}).file.filename());
        }
    };
    follow(sidecar.tileset);
    for (TileAnimClip& clip : sidecar.clips) {
        for (TileClipFrame& frame : clip.frames) {
            follow(frame.sheet);
        }
    }
}

void rename_clips_in(Map& map, const std::map<std::string, std::string>& renamed) {
    if (renamed.empty()) {
        return;
    }
    const auto rename = [&](Properties& properties) {
        for (Property& property : properties) {
            if (const auto found = renamed.find(property.value.text()); found != renamed.end()) {
                property.value = found->second;
            }
        }
    };
    for (Tileset& tileset : map.tilesets) {
        for (Tile& tile : tileset.tiles) {
            rename(tile.properties);
        }
    }
    replace_cells(map, [&](Cell cell) {
        rename(cell.properties);
        return cell;
    });
}

/// Every sidecar near a map is loaded for it, so a new clip must not share a name with one that
/// stays: it would hide that clip from its map, or be hidden by it.
void avoid_taken_clip_names(Map& map, TileAnimFile& sidecar, const fs::path& file,
                            Diagnostics& warnings) {
    std::set<std::string> taken;
    for (const fs::path& other : sidecars_near(file)) {
        for (const TileAnimClip& clip :
             (same_file(other, file) ? TileAnimFile{} : load_tile_anim_file(other)).clips) {
            taken.insert(clip.name);
        }
    }
    std::map<std::string, std::string> renamed;
    for (TileAnimClip& clip : sidecar.clips) {
        if (!taken.contains(clip.name)) {
            continue;
        }
        std::string name = clip.name;
        for (int number = 2; taken.contains(name) || sidecar.by_name(name) != nullptr; ++number) {
            name = fmt::format("{}-{}", clip.name, number);
        }
        add_warning(warnings, {Severity::warning,
                               "name-taken",
                               {file},
                               fmt::format("another sidecar has a clip named {}, so this one is {}",
                                           quote(clip.name), quote(name))});
        renamed[std::exchange(clip.name, name)] = name;
    }
    rename_clips_in(map, renamed);
}

void add_map_document(OutputSet& set, const Map& map, const fs::path& file) {
    set.add_document(file,
                     map.kind == MapKind::clip_map ? write_clip_map(map, file)
                                                   : write_tiled_map(map, file, set.warnings),
                     [&](std::string text) {
                         Loading loading = Loading::without_images();
                         static_cast<void>(read_map(std::move(text), file, loading));
                     });
}

void expect_map_extension(OutputSet& set, const Map& map, const fs::path& file) {
    if (map.kind == MapKind::clip_map) {
        set.expect_extension(file, "a clip map", {".json"});
    } else if (wants_xml(file)) {
        set.expect_extension(file, "a Tiled map in XML", {".tmx", ".xml"});
    } else {
        set.expect_extension(file, "a Tiled map in JSON", {".tmj", ".json"});
    }
}

/// Without `shared_folder`, the clips get a sidecar of their own beside the map.
void add_map_files(Outputs& outputs, const Map& map, const fs::path& file,
                   const TileAnimFile& sidecar, const std::optional<fs::path>& shared_folder) {
    OutputSet& set = OutputSet::of(outputs);
    if (map.kind == MapKind::clip_map && wants_xml(file)) {
        throw Error("wrong-kind", {file}, "a clip map is JSON, and cannot be saved as TMX",
                    "convert it to a Tiled map first");
    }
    expect_map_extension(set, map, file);
    check_images(map, file);
    set.protect(inputs_of(map));
    if (sidecar.clips.empty() && map.files.is_disk() && sheets_to_write(map, file).empty()) {
        return add_map_document(set, map, file);
    }

    Companions companions(set, {file});
    Map placed = map;
    write_sheets(set, companions, placed, sheets_to_write(placed, file), file);
    if (!map.files.is_disk()) {  // There are no tileset files and templates to refer to.
        detach_templates(placed);
        for (Tileset& tileset : placed.tilesets) {
            tileset.source.clear();
        }
    }
    if (!sidecar.clips.empty() && shared_folder) {
        rename_clips_in(placed, add_to_shared_sidecars(set, placed, file, sidecar, *shared_folder));
    } else if (!sidecar.clips.empty()) {
        const fs::path target =
            companions.place_sidecar(fs::path(file).replace_extension(sidecar_extension));
        TileAnimFile clips = sidecar;
        follow_sheets(clips, map, placed);
        avoid_taken_clip_names(placed, clips, target, set.warnings);
        outputs.add_sidecar(clips, target);
    }
    add_map_document(set, placed, file);
}

}  // namespace

void Outputs::add_map(const Map& map, const fs::path& file, const TileAnimFile& sidecar) {
    add_map_files(*this, map, file, sidecar, std::nullopt);
}

void Outputs::add_map_sharing_sidecars(const Map& map, const fs::path& file,
                                       const TileAnimFile& clips, const fs::path& sidecar_dir) {
    add_map_files(*this, map, file, clips, sidecar_dir);
}

void Outputs::add_tileset(const Tileset& tileset, const fs::path& file) {
    if (wants_xml(file)) {
        set_->expect_extension(file, "a Tiled tileset in XML", {".tsx", ".xml"});
    } else {
        set_->expect_extension(file, "a Tiled tileset in JSON", {".tsj", ".json"});
    }
    Map holder{.tilesets = {tileset}};
    holder.tilesets[0].source.clear();
    for_each_sheet(holder, [&](const Sheet& sheet) { set_->protect({sheet.file}); });
    std::set<const Sheet*> sheets = sheets_to_write(holder, file);
    std::erase_if(sheets, [](const Sheet* sheet) { return !sheet->embedded; });
    Companions companions(*set_, {file});
    write_sheets(*set_, companions, holder, sheets, file);
    set_->add_document(file, write_tiled_tileset(holder.tilesets[0], file), [&](std::string text) {
        Loading loading = Loading::without_images();
        static_cast<void>(read_tileset_document(std::move(text), file, loading));
    });
}

void Outputs::add_sidecar(const TileAnimFile& sidecar, const fs::path& file) {
    set_->expect_extension(file, "a sidecar of clips", {sidecar_extension, ".json"});
    add_sidecar_document(*set_, sidecar_tree(sidecar), file);
}

void Outputs::add_png(const Image& image, const fs::path& file) {
    set_->expect_extension(file, "a PNG picture", {".png"});
    write_png(set_->open(file), image);
}

Diagnostics save_map(const Map& map, const fs::path& file) {
    Outputs outputs;
    outputs.add_map(map, file);
    return outputs.commit().warnings;
}

void save_tileset(const Tileset& tileset, const fs::path& file) {
    Outputs outputs;
    outputs.add_tileset(tileset, file);
    outputs.commit();
}

void save_tile_anim_file(const TileAnimFile& content, const fs::path& file) {
    Outputs outputs;
    outputs.add_sidecar(content, file);
    outputs.commit();
}

void save_png(const Image& image, const fs::path& file) {
    Outputs outputs;
    outputs.add_png(image, file);
    outputs.commit();
}

}  // namespace tilereel
