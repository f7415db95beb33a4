#include "io/clips/clip_choice.hpp"

#include <algorithm>
#include <unordered_map>

#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// How surely a sidecar is the map's own; the lowest is the surest.
enum class Kinship : std::uint8_t { same_stem, numbered_stem, of_a_sheet, none };

Kinship kinship_of(const fs::path& sidecar, const fs::path& map,
                   const std::vector<std::string>& sheets) {
    const auto stem_of = [](const fs::path& file) { return ascii_lower(to_utf8(file.stem())); };
    const std::string name = stem_of(sidecar.stem());
    const std::string stem = stem_of(map);
    if (name == stem) {
        return Kinship::same_stem;
    }
    if (name.size() > stem.size() + 1 && name.starts_with(stem + '-') &&
        name.find_last_not_of("0123456789") == stem.size()) {
        return Kinship::numbered_stem;
    }
    const auto names_it = [&](const std::string& sheet) {
        return stem_of(path_from_written(sheet)) == name;
    };
    return std::ranges::any_of(sheets, names_it) ? Kinship::of_a_sheet : Kinship::none;
}

}  // namespace

bool is_named_after(const fs::path& sidecar, const fs::path& map) {
    return kinship_of(sidecar, map, {}) != Kinship::none;
}

bool fits(const TileAnimClip& clip, const SheetLookup& sheets) {
    return std::ranges::any_of(clip.frames, [&](const TileClipFrame& frame) {
        return sheets.find(frame.sheet).has_value();
    });
}

std::vector<fs::path> closest_first(const std::vector<fs::path>& sidecars, const fs::path& map,
                                    const std::vector<std::string>& sheets) {
    std::vector<fs::path> sorted;
    for (const Kinship wanted :
         {Kinship::same_stem, Kinship::numbered_stem, Kinship::of_a_sheet, Kinship::none}) {
        for (const fs::path& sidecar : sidecars) {
            if (kinship_of(sidecar, map, sheets) == wanted) {
                sorted.push_back(sidecar);
            }
        }
    }
    return sorted;
}

void choose_own_clips(ClipSet& set, const fs::path& map, const std::vector<std::string>& sheets) {
    const SheetLookup lookup(sheets);
    const auto rank_of = [&](const TileAnimClip& clip) {
        // A clip that was given in memory comes before those of the sidecars.
        const bool was_read = !clip.where.file.empty();
        Kinship kinship = was_read ? kinship_of(clip.where.file, map, sheets) : Kinship::same_stem;
        // Two maps may have one stem, and their sheets one file name, but not one path too.
        if (was_read && kinship < Kinship::of_a_sheet) {
            const bool is_exact = std::ranges::count(sheets, clip.frames[0].sheet) > 0;
            kinship = is_exact ? Kinship::same_stem : Kinship::numbered_stem;
        }
        return std::pair(!fits(clip, lookup), kinship);
    };
    std::vector<TileAnimClip> all = std::move(set.clips);
    set.clips.clear();
    set.searched = true;
    std::unordered_map<std::string, int> places;
    for (TileAnimClip& clip : all) {
        const auto [place, is_new] = places.emplace(clip.name, static_cast<int>(set.clips.size()));
        if (!is_new) {
            TileAnimClip& winner = set.clips[place->second];
            if (rank_of(clip) < rank_of(winner)) {
                std::swap(clip, winner);
            }
            if (!fits(clip, lookup) || is_named_after(winner.where.file, map)) {
                continue;
            }
        }
        set.clips.push_back(std::move(clip));
    }
}

}  // namespace tilereel
