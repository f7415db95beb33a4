// Turns maps, tilesets, sidecars and images into the files of an Outputs.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "io/aseprite/writer.hpp"
#include "io/clips/sidecar.hpp"
#include "io/clips/sidecar_names.hpp"
#include "io/files/paths.hpp"
#include "io/image/png_writer.hpp"
#include "io/saving/companions.hpp"
#include "io/saving/shared_sidecars.hpp"
#include "io/saving/written_text.hpp"
#include "io/tiled/automap_tiles.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

bool is_off_disk(const Sheet& sheet, const Map& map) {
    return sheet.image && !is_automap_image(sheet.path) &&
           (sheet.file.empty() || !map.files.is_disk());
}

/// The files that a map needs, less its own: saving it in place is no fault.
std::vector<fs::path> inputs_of(const Map& map) {
    std::vector<fs::path> files = map.sources;
    std::erase(files, map.file);
    for_each_sheet(map, [&](const Sheet& sheet) {
        if (!sheet.file.empty() && map.files.is_disk()) {
            files.push_back(sheet.file);
        }
    });
    return files;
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

/// The bytes of each sheet's file. They are encoded before the folder is locked.
using EncodedSheets = std::map<const Image*, std::string>;

EncodedSheets encode(const std::set<const Sheet*>& sheets) {
    EncodedSheets encoded;
    for (const Sheet* sheet : sheets) {
        if (std::string& bytes = encoded[sheet->image.get()]; bytes.empty()) {
            bytes = sheet_bytes(*sheet);
        }
    }
    return encoded;
}

/// Writes `sheets` beside `file`, and points the map at the new files.
void write_sheets(Companions& companions, Map& map, const std::set<const Sheet*>& sheets,
                  const EncodedSheets& encoded, const fs::path& file) {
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
                name = safe_file_name(to_utf8(file.stem())) +
                       (written.size() > 1 ? fmt::format("-{}.png", written.size()) : ".png");
            }
            if (extension_for(sheet) != ".png") {
                name = to_utf8(path_from_utf8(name).replace_extension(extension_for(sheet)));
            }
            target = companions.add(file.parent_path() / path_from_utf8(name),
                                    encoded.at(sheet.image.get()));
        }
        sheet.file = target;
    });
}

/// Updates the sidecar's frames for the sheets that were saved under another name.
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

/// The clips of a map that is being saved, and where they go.
struct ClipsToSave {
    const TileAnimFile* sidecar;
    std::string_view clip_property;
    std::optional<fs::path> shared_folder{};  ///< Unset gives them a sidecar beside the map.
};

void add_own_sidecar(OutputSet& set, Companions& companions, Map& map, const fs::path& file,
                     TileAnimFile sidecar, std::string_view clip_property) {
    const fs::path wanted =
        file.parent_path() /
        path_from_utf8(safe_file_name(to_utf8(file.stem())).append(sidecar_extension));
    std::vector<fs::path> others = sidecars_near(file);
    // is_leaving() searches the project, so it is called only if a name clashes.
    TileAnimFile trial = sidecar;
    if (!avoid_clip_names(trial, map, clip_property, others).empty()) {
        std::erase_if(others, [&](const fs::path& other) { return companions.is_leaving(other); });
        const RenamedClips renamed = avoid_clip_names(sidecar, map, clip_property, others);
        rename_clips_in(map, clip_property, renamed);
        for (const auto& [old_name, name] : renamed) {
            add_warning(set.warnings, "name-taken", {file},
                        fmt::format("another sidecar has a clip named {}, so this one is {}",
                                    quote(old_name), quote(name)));
        }
    }
    name_sidecars(map, file, {companions.add(wanted, sidecar_text(sidecar_tree(sidecar), wanted))});
}

void add_map_files(OutputSet& set, const Map& map, const fs::path& file, const ClipsToSave& clips) {
    const bool has_clips = !clips.sidecar->clips.empty();
    set.protect(inputs_of(map));
    Companions::Plan plan = Companions::beside(file);
    plan.new_map = has_clips ? nullptr : &map;
    const EncodedSheets encoded = encode(sheets_to_write(map, file));
    if (!has_clips && map.files.is_disk() && encoded.empty()) {
        const std::string text = map_text(set, map, file);
        Companions companions(set, std::move(plan));
        companions.add_main(text);
        return companions.finish();
    }

    plan.shared_sidecars = clips.shared_folder ? or_current(*clips.shared_folder) : fs::path();
    Companions companions(set, std::move(plan));
    Map placed = map;
    write_sheets(companions, placed, sheets_to_write(placed, file), encoded, file);
    if (!map.files.is_disk()) {  // There are no tileset files and templates to refer to.
        detach_templates(placed);
        for (Tileset& tileset : placed.tilesets) {
            tileset.source.clear();
        }
    }
    if (has_clips && clips.shared_folder) {
        const SharedClips shared =
            add_to_shared_sidecars(set, placed, file, *clips.sidecar, *clips.shared_folder);
        rename_clips_in(placed, clips.clip_property, shared.renamed);
        name_sidecars(placed, file, shared.sidecars);
    } else if (has_clips) {
        TileAnimFile sidecar = *clips.sidecar;
        follow_sheets(sidecar, map, placed);
        add_own_sidecar(set, companions, placed, file, std::move(sidecar), clips.clip_property);
    }
    companions.add_main(map_text(set, placed, file));
    companions.finish();
}

}  // namespace

void Outputs::add_map(const Map& map, const fs::path& file, const TileAnimFile& sidecar,
                      std::string_view clip_property) {
    add_map_files(*set_, map, file, {&sidecar, clip_property});
}

void Outputs::add_map_sharing_sidecars(const Map& map, const fs::path& file,
                                       const TileAnimFile& clips, const fs::path& sidecar_dir,
                                       std::string_view clip_property) {
    add_map_files(*set_, map, file, {&clips, clip_property, sidecar_dir});
}

void Outputs::add_tileset(const Tileset& tileset, const fs::path& file) {
    Map holder{.tilesets = {tileset}};
    holder.tilesets[0].source.clear();
    set_->protect(inputs_of(holder));
    std::set<const Sheet*> sheets = sheets_to_write(holder, file);
    std::erase_if(sheets, [](const Sheet* sheet) { return !sheet->embedded; });
    const EncodedSheets encoded = encode(sheets);
    Companions companions(*set_, Companions::beside(file));
    write_sheets(companions, holder, sheets, encoded, file);
    companions.add_main(tileset_text(*set_, holder.tilesets[0], file));
    companions.finish();
}

void Outputs::add_sidecar(const TileAnimFile& sidecar, const fs::path& file) {
    set_->expect_extension(file, "a sidecar of clips", {sidecar_extension, ".json"});
    add_bytes(sidecar_text(sidecar_tree(sidecar), file), file);
}

void Outputs::add_png(const Image& image, const fs::path& file) {
    set_->expect_extension(file, "a PNG picture", {".png"});
    write_png(set_->open(file), image);
}

Saved save_map(const Map& map, const fs::path& file) {
    Outputs outputs;
    outputs.add_map(map, file);
    return outputs.commit();
}

Saved save_png(const Image& image, const fs::path& file) {
    Outputs outputs;
    outputs.add_png(image, file);
    return outputs.commit();
}

}  // namespace tilereel
