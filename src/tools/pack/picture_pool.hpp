#pragma once

#include <deque>
#include <map>
#include <unordered_map>

#include "runtime/model/map_queries.hpp"

namespace tilereel {

/// Numbers the distinct pictures of tiles. The colour of a clear pixel counts, since linear
/// filtering mixes it into its neighbours.
class PicturePool {
public:
    using Id = std::size_t;

    explicit PicturePool(const TileCatalog& catalog) : catalog_(&catalog) {}

    /// The tile stretched to `size`; clear if it has no picture.
    [[nodiscard]] Id intern(TileRef tile, Size size);
    [[nodiscard]] const Image& operator[](Id id) const { return pictures_[id]; }

private:
    const TileCatalog* catalog_;
    std::deque<Image> pictures_;
    std::unordered_multimap<std::size_t, Id> by_hash_;
    std::map<std::tuple<TileRef, Coord, Coord>, Id> known_;
    std::int64_t pixels_ = 0;
};

}  // namespace tilereel
