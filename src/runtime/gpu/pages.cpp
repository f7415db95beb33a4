#include "runtime/gpu/pages.hpp"

#include "runtime/model/pictures.hpp"

namespace tilereel {

ShelfPacker::Place Pages::put(const SpriteBank& bank, SpriteId id, const Rect& area) {
    const ShelfPacker::Place place = packer_.take(grown(area, 1).size());
    while (images.size() <= place.page) {
        images.emplace_back(Size{side_, side_});
    }
    changes.resize(images.size());
    Image& image = images[place.page];
    const Rect inner = rect_at(place.corner + Point{1, 1}, area.size());
    const SpritePreparer::Request source = bank.request(id, false);
    sample_straight(source.picture, source.style, area, image, corner(inner));
    extrude(image, inner, 1);
    changes[place.page] = unite(changes[place.page], grown(inner, 1));
    return {place.page, corner(inner)};
}

}  // namespace tilereel
