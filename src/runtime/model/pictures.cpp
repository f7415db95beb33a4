#include "runtime/model/pictures.hpp"

#include <cstring>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {

std::string_view pixel_bytes(const Image& image) noexcept {
    const auto count = static_cast<std::size_t>(image.size().width * image.size().height);
    return {reinterpret_cast<const char*>(image.row(0)), count * sizeof(Color)};
}

void copy_enlarged(const Image& source, const Rect& area, Image& target, Point at, Coord scale) {
    const Rect place = intersect(rect_at(at, {area.width * scale, area.height * scale}),
                                 rect_at({}, target.size()));
    for (Coord y = place.y; y < place.bottom(); ++y) {
        const Color* from = source.row(area.y + (y - at.y) / scale) + area.x;
        Color* into = target.row(y);
        if (scale == 1) {
            std::copy_n(from + (place.x - at.x), place.width, into + place.x);
        } else if (y > place.y && (y - at.y) % scale != 0) {
            std::copy_n(target.row(y - 1) + place.x, place.width, into + place.x);
        } else {
            for (Coord x = place.x; x < place.right(); ++x) {
                into[x] = from[(x - at.x) / scale];
            }
        }
    }
}

void copy_stretched(const Image& source, const Rect& area, Image& target, const Rect& place) {
    if (area.size() == place.size()) {
        return copy_enlarged(source, area, target, corner(place));
    }
    // A pixel's centre that falls on a boundary takes the earlier pixel, as in drawing.
    const auto nearest = [](Coord index, Coord from, Coord to) {
        return ((2 * index + 1) * from - 1) / (2 * to);
    };
    for_each_point(rect_at({}, place.size()), [&](Point at) {
        const Color* row = source.row(area.y + nearest(at.y, area.height, place.height));
        target.row(place.y + at.y)[place.x + at.x] =
            row[area.x + nearest(at.x, area.width, place.width)];
    });
}

Image repeated(const Image& image, Size size, Point from) {
    const Size copy = image.size();
    Image result(size);
    for_each_point(cells_touching(rect_at(from, size), copy), [&](Point at) {
        copy_enlarged(image, rect_at({}, copy), result,
                      Point{at.x * copy.width, at.y * copy.height} - from);
    });
    return result;
}

void extrude(Image& image, const Rect& area, Coord border) {
    for_each_point(border > 0 ? grown(area, border) : Rect{}, [&](Point at) {
        image.row(at.y)[at.x] = image.row(std::clamp(
            at.y, area.y, area.bottom() - 1))[std::clamp(at.x, area.x, area.right() - 1)];
    });
}

Rect differing_part(const Image& a, const Image& b, const Rect& area) {
    Rect box;
    for (Coord y = area.y; y < area.bottom(); ++y) {
        const Color* one = a.row(y);
        const Color* other = b.row(y);
        if (std::memcmp(one + area.x, other + area.x, area.width * sizeof(Color)) == 0) {
            continue;
        }
        Coord first = area.x;
        Coord last = area.right() - 1;
        while (one[first] == other[first]) {
            ++first;
        }
        while (one[last] == other[last]) {
            --last;
        }
        box = unite(box, {first, y, last - first + 1, 1});
    }
    return box;
}

}  // namespace tilereel
