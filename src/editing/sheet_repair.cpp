#include "editing/sheet_repair.hpp"

#include <algorithm>
#include <utility>

#include "editing/edited_documents.hpp"
#include "editing/frame_repair.hpp"
#include "editing/json_matching.hpp"
#include "editing/map_probe.hpp"
#include "editing/recut.hpp"
#include "editing/renumbered_text.hpp"
#include "io/clips/sidecar.hpp"
#include "io/files/paths.hpp"
#include "io/tiled/document.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

CutImage image_of(const Survey::Painted& tileset) {
    return {tileset.image.empty() ? fs::path() : real_path(tileset.image),
            {tileset.tile_size, tileset.margin, tileset.spacing}};
}

std::optional<CutImage> sheet_in_state(const fs::path& file, const std::string& name,
                                       const FileSource& files) try {
    const Value state = parse_json(files.read(file), file);
    for (const Value& tileset : state["tilesets"].items()) {
        if (SheetLookup({tileset["filename"].text()}).find(name)) {
            return state_image(tileset, file, files);
        }
    }
    return std::nullopt;
} catch (const Error&) {
    return std::nullopt;
}

/// The tileset that an object template takes its tile from.
struct TemplateTileset {
    const Survey::Entry* entry = nullptr;  ///< Null if it has none that can be read.
    std::uint32_t first_gid = 0;
};

TemplateTileset tileset_of_template(const Survey& survey, const fs::path& file) try {
    const Value tileset = parse_tiled(survey.files().read(file), file).root["tileset"];
    const fs::path source =
        real_path(resolve_reference(file.parent_path(), tileset["source"].text(), survey.files()));
    for (const auto& [listed, entry] : survey.entries()) {
        if (entry.kind == FileKind::tileset && entry.is_loaded && entry.real_file == source) {
            return {&entry, static_cast<std::uint32_t>(id_in(tileset["firstgid"]).value_or(1))};
        }
    }
    return {};
} catch (const Error&) {
    return {};
}

/// Notes each tileset of `owner` whose stated size is that of no image that `history` has seen.
void note_stated_sizes(const Survey& survey, SheetHistory& history, const fs::path& file,
                       const Survey::Entry& owner) try {
    constexpr Coord most_tiles = Coord{1} << 22;
    const Map map =
        load_map_or_tileset({}, owner.real_file, {.files = survey.files(), .read_images = false});
    for (std::size_t index = 0; index < std::min(map.tilesets.size(), owner.tilesets.size());
         ++index) {
        const Tileset& tileset = map.tilesets[index];
        const auto [image, cut] = image_of(owner.tilesets[index]);
        const auto seen = history.art(image, history.fit_of(file, image).version, cut);
        const Size stated = tileset.grid();
        if (!seen || !tileset.sheet || stated.empty() || stated.width == seen->grid.width ||
            stated.width * stated.height > most_tiles) {
            continue;
        }
        const SheetArt art(tileset.sheet->size, cut);
        if (history.note_unseen_version(file, image, art, false)) {
            // These state no size, so they may or may not be as old.
            for (const auto& [other, entry] : survey.entries()) {
                if (entry.kind == FileKind::sidecar || entry.kind == FileKind::clip_map) {
                    history.note_unseen_version(real_path(other), image, art, true);
                }
            }
        }
    }
} catch (const Error&) {
    return;  // The survey reports why the file cannot be read.
}

class RepairPlanner {
public:
    RepairPlanner(const Survey& survey, const Drafts& drafts, SheetHistory& history,
                  const fs::path& image, Point corner_taken)
        : survey_(survey),
          drafts_(drafts),
          history_(history),
          image_(image),
          corner_(corner_taken) {}

    SheetRepair plan() {
        for (const auto& [file, entry] : survey_.entries()) {
            if (entry.is_loaded || entry.kind == FileKind::sidecar ||
                entry.kind == FileKind::object_template) {
                plan_file(real_path(file), entry);
            }
        }
        for (const auto& [file, text] : drafts_.texts) {
            if (is_sidecar_name(file) && !is_file(file)) {
                plan_file(file, {});
            }
        }
        return std::move(planned_);
    }

private:
    void plan_file(const fs::path& file, const Survey::Entry& entry) {
        FileRepair repair{.fit = history_.fit_of(file, image_)};
        if (repair.fit.version == latest_) {
            return;
        }
        is_unknown_ = false;
        is_guessed_ = false;
        try {
            if (entry.is_loaded) {
                repair_tiles(file, tilesets_of(entry, repair.fit.version), repair);
            } else if (entry.kind == FileKind::object_template) {
                repair_template(file, repair);
            } else {
                repair_sidecar(file, repair);
            }
        } catch (const Error&) {
            return;
        }
        // A file that one corner leaves as it is may need a repair for another.
        if (repair.before != repair.after || is_guessed_) {
            planned_.files[file] = std::move(repair);
            planned_.is_guessed |= is_guessed_;
        } else if (!is_unknown_) {
            history_.set_fit(file, image_, latest_);
        }
    }

    /// Unset if the sheet is another, or if no tile has a new number.
    std::optional<TileMoves> moves_for(const CutImage& sheet, SheetHistory::Version from) {
        if (sheet.image != image_) {
            return std::nullopt;
        }
        const auto before = history_.art(image_, from, sheet.cut);
        const auto after = history_.art(image_, latest_, sheet.cut);
        if (!before || !after) {
            is_unknown_ = !after;
            return std::nullopt;
        }
        std::optional<TileMoves> moves = moves_by_art(*before, *after);
        if (!moves) {
            is_guessed_ |= before->grid != after->grid;
            moves = moves_to_corner(before->grid, after->grid, corner_);
            moves->pixels = after->pixels;
        }
        return moves->renumbers() || is_guessed_ ? moves : std::nullopt;
    }

    std::vector<MovedTileset> tilesets_of(const Survey::Entry& entry, SheetHistory::Version from) {
        std::vector<MovedTileset> tilesets;
        tilesets.reserve(entry.tilesets.size());
        for (const Survey::Painted& tileset : entry.tilesets) {
            // A tileset that only a template brings along has no gids in the map's own text.
            const bool is_listed = entry.kind != FileKind::tiled_map || tileset.first_gid > 0;
            tilesets.push_back({entry.sheets[tilesets.size()], tileset.first_gid,
                                is_listed ? moves_for(image_of(tileset), from) : std::nullopt});
        }
        return tilesets;
    }

    void repair_template(const fs::path& file, FileRepair& repair) {
        const auto [entry, first_gid] = tileset_of_template(survey_, file);
        is_unknown_ = entry == nullptr;
        if (entry != nullptr) {
            std::vector<MovedTileset> tilesets = tilesets_of(*entry, repair.fit.version);
            tilesets.at(0).first_gid = first_gid;
            repair_tiles(file, tilesets, repair);
        }
    }

    void repair_tiles(const fs::path& file, const std::vector<MovedTileset>& tilesets,
                      FileRepair& repair) {
        if (std::ranges::any_of(tilesets,
                                [](const auto& each) { return each.moves.has_value(); })) {
            repair.before = survey_.files().read(file);
            Renumbered renumbered = renumbered_text(repair.before, tilesets, file);
            repair.after = std::move(renumbered.text);
            repair.lost = renumbered.lost;
        }
    }

    void repair_sidecar(const fs::path& file, FileRepair& repair) {
        repair.before = drafts_.over(survey_.files()).read(file);
        const DocumentKind& kind = document_kind("sidecar");
        const Value was = kind.tree_of(repair.before, file);
        Value sidecar = was;
        for (const std::string& name : sheets_named_in(was)) {
            const std::optional<CutImage> sheet = sheet_meant(survey_, file, name);
            if (const auto moves = sheet ? moves_for(*sheet, repair.fit.version) : std::nullopt) {
                repair.lost += repair_frames(sidecar, name, *moves);
            }
        }
        repair.after = kind.text_for(repair.before, was, sidecar, file);
    }

    const Survey& survey_;
    const Drafts& drafts_;
    SheetHistory& history_;
    const fs::path& image_;
    Point corner_;
    SheetHistory::Version latest_ = history_.latest(image_);
    SheetRepair planned_;
    // These two describe the file that is being planned.
    bool is_unknown_ = false;  // The latest image, or a template's tileset, cannot be read.
    bool is_guessed_ = false;
};

}  // namespace

std::optional<CutImage> sheet_meant(const Survey& survey, const fs::path& sidecar,
                                    const std::string& name) {
    std::optional<CutImage> elsewhere;
    for (const auto& [file, entry] : survey.entries()) {
        const std::optional<int> index = SheetLookup(entry.sheets).find(name);
        if (index && std::ranges::any_of(entry.sidecars, [&](const fs::path& each) {
                return real_path(each) == sidecar;
            })) {
            return image_of(entry.tilesets[*index]);
        }
        if (index && !elsewhere) {
            elsewhere = image_of(entry.tilesets[*index]);
        } else if (entry.kind == FileKind::editor_state && !elsewhere) {
            elsewhere = sheet_in_state(file, name, survey.files());
        }
    }
    return elsewhere;
}

void note_unseen_changes(const Survey& survey, SheetHistory& history) {
    const auto states_other_size = [](const Survey::Entry& entry) {
        return std::ranges::any_of(entry.findings, [](const Finding& finding) {
            return finding.diagnostic.code == "sheet-size";
        });
    };
    for (const auto& [listed, entry] : survey.entries()) {
        const bool is_template = entry.kind == FileKind::object_template;
        if (!is_template && !(entry.is_loaded && states_other_size(entry))) {
            continue;
        }
        const fs::path file = real_path(listed);
        if (!history.is_first_look_at(file)) {
            continue;
        }
        const Survey::Entry* owner = is_template ? tileset_of_template(survey, file).entry : &entry;
        if (owner != nullptr && states_other_size(*owner)) {
            note_stated_sizes(survey, history, file, *owner);
        }
    }
}

SheetRepair plan_sheet_repair(const Survey& survey, const Drafts& drafts, SheetHistory& history,
                              const fs::path& image, Point corner_taken) {
    return RepairPlanner(survey, drafts, history, image, corner_taken).plan();
}

}  // namespace tilereel
