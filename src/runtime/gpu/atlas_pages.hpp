#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "runtime/gpu/pages.hpp"
#include "runtime/gpu/quads.hpp"
#include "runtime/model/arithmetic.hpp"
#include "tilereel/mesh.hpp"

namespace tilereel {

/// Puts the sprites of one bank on pages.
class AtlasPages : public Pages {
public:
    using Pages::Pages;

    /// Adds the sprites that the bank keeps, and that are new since the last call.
    void add_kept(SpriteBank& bank);

    /// Calls visit(AtlasPiece) for what an item has in `view`, and adds what is missing.
    template <typename Visit>
    void for_each_piece(const SpriteBank& bank, const DrawItem& item, const Rect& view,
                        const Visit& visit) {
        if (const AtlasPiece& whole = whole_[item.sprite]; whole.area.width > 0) [[likely]] {
            return visit(whole);
        }
        for (const AtlasPiece* piece : pieces_in(bank, item, view)) {
            visit(*piece);
        }
    }

    /// The piece of each sprite, by id. A sprite that is in parts, or on no page yet, has an empty
    /// area.
    [[nodiscard]] const AtlasPiece* whole_sprites() const noexcept { return whole_.data(); }

private:
    [[nodiscard]] const std::vector<const AtlasPiece*>& pieces_in(const SpriteBank& bank,
                                                                  const DrawItem& item,
                                                                  const Rect& view);
    [[nodiscard]] AtlasPiece add(const SpriteBank& bank, SpriteId id, const Rect& area);

    std::vector<AtlasPiece> whole_;
    std::map<std::tuple<SpriteId, Coord, Coord>, AtlasPiece> parts_;
    std::vector<const AtlasPiece*> found_;
};

}  // namespace tilereel
