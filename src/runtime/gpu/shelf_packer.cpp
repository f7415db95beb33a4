#include "runtime/gpu/shelf_packer.hpp"

#include <algorithm>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {

ShelfPacker::Place ShelfPacker::take(Size size) {
    constexpr std::size_t most_open_shelves = 256;
    Room* best = nullptr;
    for (Room& shelf : shelves_) {
        if (shelf.area.width >= size.width && shelf.area.height >= size.height &&
            (best == nullptr || shelf.area.height < best->area.height)) {
            best = &shelf;
        }
    }
    if (best == nullptr) {
        auto bottom =
            std::ranges::find_if(bottoms_, [&](Coord each) { return each + size.height <= side_; });
        bottom = bottom != bottoms_.end() ? bottom : bottoms_.insert(bottom, 0);
        shelves_.push_back({static_cast<std::size_t>(bottom - bottoms_.begin()),
                            {0, *bottom, side_, size.height}});
        *bottom += size.height;
        best = &shelves_.back();
    }
    const Room taken = *best;
    // A much higher shelf is cut in two, so that the room under this picture is not lost.
    const Coord below = taken.area.height - size.height;
    const bool cuts = below >= size.height;
    best->area = {taken.area.x + size.width, taken.area.y, taken.area.width - size.width,
                  cuts ? size.height : taken.area.height};
    if (cuts) {
        shelves_.push_back(
            {taken.page, {taken.area.x, taken.area.y + size.height, taken.area.width, below}});
    }
    if (shelves_.size() > most_open_shelves) {
        shelves_.erase(std::min_element(
            shelves_.begin(), shelves_.end(),
            [](const Room& a, const Room& b) { return a.area.width < b.area.width; }));
    }
    return {taken.page, corner(taken.area)};
}

}  // namespace tilereel
