#include "io/saving/shared_sidecars.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "io/clips/sidecar.hpp"
#include "io/files/paths.hpp"
#include "io/saving/written_text.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// Makes each frame name its sheet as seen from `folder`, which is how an editor opens it. Where
/// the map could not tell that path from another sheet's, the frame takes the map's own.
void aim_at_sheets(std::vector<TileAnimClip>& clips, const Map& map, const fs::path& file,
                   const fs::path& folder) {
    const SheetLookup given(sheet_paths(map.tilesets));
    std::vector<std::string> from_map = sheet_paths(map.tilesets);
    std::vector<std::string> from_folder = from_map;
    for (std::size_t index = 0; index < map.tilesets.size(); ++index) {
        if (const fs::path sheet = map.tilesets[index].sheet.value_or(Sheet{}).file;
            !sheet.empty()) {
            from_map[index] = reference_to_save(file.parent_path(), sheet);
            from_folder[index] = reference_to_save(folder, sheet);
        }
    }
    const SheetLookup saved(from_map);
    for (TileAnimClip& clip : clips) {
        for (TileClipFrame& frame : clip.frames) {
            if (const std::optional<int> index = given.find(frame.sheet)) {
                frame.sheet =
                    (saved.find(from_folder[*index]) == index ? from_folder : from_map)[*index];
            }
        }
    }
}

/// A sidecar as it is on the disk, and what is added to it.
struct SharedSidecar {
    SharedSidecar(fs::path path, const std::string& sheet) : file(std::move(path)) {
        if (!is_file(file)) {
            document = sidecar_tree({.tileset = sheet});
            return;
        }
        document = parse_json(FileSource().read(file), file);
        if (document["clips"].get<Value::Object>() == nullptr) {
            throw Error("wrong-kind", {file}, "clips cannot be added to this: it has no 'clips'",
                        "mend it, or move it away");
        }
        for (const auto& [name, clip] : document["clips"].members()) {
            names.insert(name);
        }
        for (TileAnimClip& clip : read_sidecar(document, file).clips) {
            usable.emplace(clip.name, std::move(clip));
        }
    }

    fs::path file;
    Value document;
    std::set<std::string> names;  ///< Those of malformed clips too.
    std::map<std::string, TileAnimClip> usable;
    std::vector<TileAnimClip> added;
};

class SidecarMerger {
public:
    SidecarMerger(OutputSet& set, const fs::path& map, fs::path folder)
        : set_(set), folder_(std::move(folder)) {
        for (const auto& files : {sidecars_near(map), find_tileanims(folder_)}) {
            for (const fs::path& file : files) {
                for (const TileAnimClip& clip : load_tile_anim_file(file).clips) {
                    holders_.emplace(clip.name, file);
                }
            }
        }
    }

    SharedClips merge(std::vector<TileAnimClip> clips) {
        SharedClips shared;
        for (const TileAnimClip& clip : clips) {
            own_names_.insert(clip.name);
        }
        for (TileAnimClip& clip : clips) {
            const std::string wanted = clip.name;
            if (const std::string name = add(std::move(clip)); name != wanted) {
                shared.renamed.emplace(wanted, name);
            }
        }
        for (auto& [name, sidecar] : sidecars_) {
            shared.sidecars.push_back(sidecar.file);
            if (!sidecar.added.empty()) {
                write(sidecar);
            }
        }
        return shared;
    }

private:
    SharedSidecar& sidecar_for(const TileAnimClip& clip) {
        const std::string sheet = clip.frames.empty() ? "" : clip.frames[0].sheet;
        const std::string name =
            safe_file_name(to_utf8(path_from_written(sheet).stem())).append(sidecar_extension);
        const fs::path file = folder_ / path_from_utf8(name);
        set_.watch(file);
        return sidecars_.try_emplace(ascii_lower(name), file, sheet).first->second;
    }

    /// Whether a sidecar other than `file` has a clip of this name. A map loads every sidecar near
    /// it, so a name must be free in all of them.
    [[nodiscard]] bool is_held_elsewhere(const std::string& name, const fs::path& file) const {
        const auto [first, last] = holders_.equal_range(name);
        return std::any_of(first, last,
                           [&](const auto& holder) { return !same_file(holder.second, file); });
    }

    /// Adds a clip to its sidecar unless it is there already, and returns its name there.
    std::string add(TileAnimClip clip) {
        SharedSidecar& sidecar = sidecar_for(clip);
        const std::string wanted = clip.name;
        for (int number = 2;; clip.name = fmt::format("{}-{}", wanted, number++)) {
            if (is_held_elsewhere(clip.name, sidecar.file)) {
                continue;
            }
            if (const auto there = sidecar.usable.find(clip.name);
                there != sidecar.usable.end() && plays_alike(there->second, clip)) {
                return clip.name;
            }
            if (!sidecar.names.contains(clip.name) &&
                (clip.name == wanted || own_names_.insert(clip.name).second)) {
                break;
            }
        }
        if (clip.name != wanted) {
            add_warning(set_.warnings, "name-taken", {sidecar.file},
                        fmt::format("another clip is named {} and is left alone, so this one is {}",
                                    quote(wanted), quote(clip.name)));
        }
        return sidecar.added.emplace_back(std::move(clip)).name;
    }

    void write(SharedSidecar& sidecar) {
        const Value more = sidecar_tree({.clips = std::move(sidecar.added)});
        Value::Object all = sidecar.document["clips"].members();
        all.insert(all.end(), more["clips"].members().begin(), more["clips"].members().end());
        sidecar.document.set("clips", std::move(all));
        set_.open(sidecar.file).write(sidecar_text(sidecar.document, sidecar.file));
    }

    OutputSet& set_;
    fs::path folder_;
    std::multimap<std::string, fs::path> holders_;  // Of each clip on the disk, by its name.
    std::set<std::string> own_names_;
    std::map<std::string, SharedSidecar> sidecars_;  // By name, in lower case.
};

bool is_searched(const fs::path& folder, const fs::path& map) {
    const auto real = [](const fs::path& path) {
        return (real_path(path) / "").lexically_normal();
    };
    return std::ranges::any_of(sidecar_places, [&](const char* place) {
        return real(map.parent_path() / place) == real(folder);
    });
}

}  // namespace

SharedClips add_to_shared_sidecars(OutputSet& set, const Map& map, const fs::path& file,
                                   const TileAnimFile& clips, const fs::path& folder) {
    if (!is_searched(folder, file)) {
        add_warning(set.warnings, "sidecar-elsewhere", {folder},
                    "this folder is not where commands look for the map's clips",
                    "give it with --clips");
    }
    std::vector<TileAnimClip> aimed = clips.clips;
    aim_at_sheets(aimed, map, file, folder);
    return SidecarMerger(set, file, folder).merge(std::move(aimed));
}

}  // namespace tilereel
