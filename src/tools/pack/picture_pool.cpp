#include "tools/pack/picture_pool.hpp"

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/pictures.hpp"

namespace tilereel {

PicturePool::Id PicturePool::intern(TileRef tile, Size size) {
    const auto [known, added] = known_.try_emplace({tile, size.width, size.height});
    if (!added) {
        return known->second;
    }
    pixels_ += size.width * size.height;
    if (pixels_ > limits::pixels) {
        throw Error("limit", {}, "the tiles to be packed are over the limit of 2^29 pixels");
    }
    Image picture(size);
    if (const TilePicture source = catalog_->picture(tile)) {
        copy_stretched(*source.image, source.source, picture, rect_at({}, size));
    }
    const std::size_t hash = std::hash<std::string_view>{}(pixel_bytes(picture));
    const auto [first, last] = by_hash_.equal_range(hash);
    const auto same = std::find_if(
        first, last, [&](const auto& entry) { return pictures_[entry.second] == picture; });
    known->second = same != last ? same->second : pictures_.size();
    if (same == last) {
        by_hash_.emplace(hash, pictures_.size());
        pictures_.push_back(std::move(picture));
    }
    return known->second;
}

}  // namespace tilereel
