#include "editing/sheet_repair.hpp"

#include <algorithm>
#include <utility>

#include "editing/edited_documents.hpp"
#include "editing/frame_repair.hpp"
#include "editing/recut.hpp"
#include "editing/renumbered_text.hpp"
#include "io/clips/sidecar.hpp"
#include "io/files/paths.hpp"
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
            if (entry.is_loaded || entry.kind == FileKind::sidecar) {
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
            entry.is_loaded ? repair_tiles(file, entry, repair) : repair_sidecar(file, repair);
        } catch (const Error&) {
            return;
        }
        if (repair.before != repair.after) {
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
            is_guessed_ = before->grid != after->grid;
            moves = moves_to_corner(before->grid, after->grid, corner_);
            moves->pixels = after->pixels;
        }
        return moves->renumbers() ? moves : std::nullopt;
    }

    void repair_tiles(const fs::path& file, const Survey::Entry& entry, FileRepair& repair) {
        std::vector<MovedTileset> tilesets;
        tilesets.reserve(entry.tilesets.size());
        for (const Survey::Painted& tileset : entry.tilesets) {
            tilesets.push_back({entry.sheets[tilesets.size()], tileset.first_gid,
                                moves_for(image_of(tileset), repair.fit.version)});
        }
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
    bool is_unknown_ = false;  // The latest image cannot be decoded.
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

SheetRepair plan_sheet_repair(const Survey& survey, const Drafts& drafts, SheetHistory& history,
                              const fs::path& image, Point corner_taken) {
    return RepairPlanner(survey, drafts, history, image, corner_taken).plan();
}

}  // namespace tilereel
