#include "runtime/gpu/atlas_pages.hpp"

#include <algorithm>
#include <utility>

#include "runtime/model/sorting.hpp"

namespace tilereel {

void AtlasPages::add_kept(SpriteBank& bank) {
    const PreparedSprite* const prepared = bank.prepared_sprites(false);
    std::vector<SpriteId> added;
    for (auto id = static_cast<SpriteId>(whole_.size()); id < bank.size(); ++id) {
        const Rect area = prepared[id].area();
        if (prepared[id].is_kept && std::max(area.width, area.height) <= side() - 2) {
            added.push_back(id);
        }
    }
    whole_.resize(bank.size());
    sort_compactly(added, [&](SpriteId a, SpriteId b) {
        return std::pair(-prepared[a].height, a) < std::pair(-prepared[b].height, b);
    });
    for (const SpriteId id : added) {
        whole_[id] = add(bank, id, intersect(prepared[id].area(), bank.sprite_bounds(id)));
    }
}

const std::vector<const AtlasPiece*>& AtlasPages::pieces_in(const SpriteBank& bank,
                                                            const DrawItem& item,
                                                            const Rect& view) {
    found_.clear();
    const Rect bounds = bank.sprite_bounds(item.sprite);
    const Rect shown = intersect(bounds, moved(view, Point{} - Point{item.x, item.y}));
    const Coord side = part_side();
    if (shown.empty()) {
        return found_;
    }
    if (std::max(bounds.width, bounds.height) <= side) {
        found_.push_back(&(whole_[item.sprite] = add(bank, item.sprite, bounds)));
        return found_;
    }
    const Rect indexes = cells_touching(moved(shown, Point{} - corner(bounds)), {side, side});
    for_each_point(indexes, [&](Point index) {
        AtlasPiece& piece = parts_[{item.sprite, index.x, index.y}];
        if (piece.area.empty()) {
            piece = add(bank, item.sprite,
                        intersect(rect_at(corner(bounds) + index * side, {side, side}), bounds));
        }
        found_.push_back(&piece);
    });
    return found_;
}

AtlasPiece AtlasPages::add(const SpriteBank& bank, SpriteId id, const Rect& area) {
    const auto [page, inner] = put(bank, id, area);
    AtlasPiece piece{
        {},
        area,
        {static_cast<std::uint32_t>(page), bank.use_of(id).layer.value_or(Material::no_layer),
         bank.style_of(id).blend.mode}};
    const auto texels = static_cast<float>(side());
    std::size_t index = 0;
    for (const Point at : {Point{}, {area.width, 0}, {area.width, area.height}, {0, area.height}}) {
        piece.corners[index++] = static_cast<float>(at.x);
        piece.corners[index++] = static_cast<float>(at.y);
        piece.corners[index++] = static_cast<float>(inner.x + at.x) / texels;
        piece.corners[index++] = static_cast<float>(inner.y + at.y) / texels;
    }
    return piece;
}

}  // namespace tilereel
