#pragma once

#include <array>
#include <span>
#include <unordered_map>

#include "runtime/drawlist/list_builder.hpp"
#include "runtime/model/arithmetic.hpp"

namespace tilereel {

/// Prepares the sprites that a bank does not keep, a square at a time, as views come to show them.
/// Those that were shown longest ago make room. A sprite of one patch is lent to the bank, unless
/// it is untinted.
class PatchCache {
public:
    static constexpr Size patch_size{256, 256};

    explicit PatchCache(std::size_t budget_bytes = std::size_t{256} << 20U)
        : budget_bytes_(budget_bytes) {}

    /// Makes ready what a frame shows, as far as the budget goes. Returns whether any of its items
    /// may still have no pixels in the bank, which must be the same each time. Sprites of up to
    /// `skipped` pixels get no new patch.
    bool prepare(SpriteBank& bank, const Frame& frame, bool blue_first, Coord skipped);

    /// Calls visit(part of `area`, its patch) for an item whose sprite has these `bounds`. A patch
    /// that found no room is null, and one that is clear is passed over.
    template <typename Visit>
    void for_each_patch(const DrawItem& item, const Rect& bounds, const Rect& area,
                        const Visit& visit) const {
        const Point at{item.x, item.y};
        for_each_point(patches_touching(moved(bounds, at), area), [&](Point index) {
            const auto found = patches_.find({item.sprite, blue_first_, index});
            if (found == patches_.end()) {
                visit(intersect(moved(area_of(index, bounds), at), area), nullptr);
            } else if (const PreparedSprite& patch = found->second.prepared;
                       patch.pixels != nullptr) {
                visit(intersect(moved(patch.area(), at), area), &patch);
            }
        });
    }

    [[nodiscard]] std::size_t bytes() const noexcept { return bytes_; }

private:
    struct Key {
        SpriteId sprite;
        bool blue_first;
        Point index;
        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept {
            return mix(PointHash{}(key.index), key.sprite);
        }
    };
    struct Patch {
        std::uint64_t last_shown = 0;  ///< The number of the last frame that showed it.
        std::vector<CacheLine> memory{};
        PreparedSprite prepared{};
        bool is_passing = false;  ///< Whether it goes when the bank is swept.

        [[nodiscard]] std::size_t bytes() const noexcept {
            return sizeof(Patch) + memory.size() * sizeof(CacheLine);
        }
    };

    [[nodiscard]] static Rect patches_touching(const Rect& bounds, const Rect& area) noexcept {
        const Rect shown = intersect(bounds, area);
        return shown.empty() ? Rect{}
                             : cells_touching(moved(shown, Point{} - corner(bounds)), patch_size);
    }
    [[nodiscard]] static Rect area_of(Point index, const Rect& bounds) noexcept {
        return intersect(rect_at(corner(bounds) + index * patch_size.width, patch_size), bounds);
    }
    /// Frees the patches of the sprites that the bank has dropped.
    void follow(const SpriteBank& bank);
    /// `grid_origin` is a corner of the frame's blocks, from the item that shows the patch.
    void add(SpriteBank& bank, const Key& key, Point grid_origin);
    /// Frees a quarter of the budget, but nothing that this frame shows.
    void make_room(SpriteBank& bank);

    std::size_t budget_bytes_;
    std::size_t bytes_ = 0;
    std::uint64_t frame_ = 0;
    std::uint64_t sweeps_ = 0;  // Of the bank, as of the last frame.
    bool blue_first_ = false;
    std::unordered_map<Key, Patch, Hash> patches_;
    std::array<std::vector<Patch*>, 2> lent_;     // By channel order, and then by sprite id.
    std::vector<std::pair<Key, Point>> missing_;  // Each with the arguments of add().
    SpritePreparer preparer_;
};

}  // namespace tilereel
