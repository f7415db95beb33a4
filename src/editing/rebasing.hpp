#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "editing/sheet_history.hpp"
#include "editing/thing_merge.hpp"

namespace tilereel {

/// Carries edits of a document over to a newer version of its file. If either side has renumbered
/// the tiles of a sheet, the other side's are renumbered alike before the two are merged.
class Rebaser {
public:
    /// Finds the sheet for a tileset of a state, or for the name that a sidecar's frames give.
    using FindSheet = std::function<std::optional<CutImage>(const Value& sheet)>;

    /// `base` is the document that the edits were made on.
    Rebaser(const Value& base, const Value& newer, SheetHistory& history, FindSheet find_sheet);

    /// The newer document, with the serials of `base`.
    [[nodiscard]] const Value& newer() const noexcept { return newer_; }
    [[nodiscard]] MergedTree rebase(Value mine, const Value& answers);

private:
    using Renumbering = std::function<Value(const Value&)>;

    [[nodiscard]] const std::optional<CutImage>& image_for(const Value& sheet);
    /// The moves between each remembered version of the sheet and each other.
    const std::vector<TileMoves>& remembered_moves(const Value& sheet);
    [[nodiscard]] std::vector<Renumbering> renumberings(const std::string& sheet, const Value& from,
                                                        const Value& to);
    /// The one that makes `from` most like `to`. Null if none makes it more so.
    [[nodiscard]] Renumbering best_renumbering(const std::string& sheet, const Value& from,
                                               const Value& to);

    const Value& base_;
    Value newer_;
    SheetHistory& history_;
    FindSheet find_sheet_;
    // Both are by the sheet's name.
    std::map<std::string, std::optional<CutImage>> images_;
    std::map<std::string, std::vector<TileMoves>> moves_;
};

}  // namespace tilereel
