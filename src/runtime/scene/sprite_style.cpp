#include "runtime/scene/sprite_style.hpp"

#include <cstring>
#include <functional>
#include <numbers>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pixel.hpp"

namespace tilereel {
namespace {

/// Just short of a pixel's centre, so that a tie goes up and left, as it does in Tiled.
constexpr double centre = 0.5 - 1e-6;

/// The source pixel at `share` of the way along a side.
Coord source_index(double share, Coord length, Coord prescaled) noexcept {
    const Coord steps = prescaled == 0 ? length : prescaled;
    const Coord step = std::min(steps - 1, static_cast<Coord>(share * static_cast<double>(steps)));
    return prescaled == 0 ? step : step * length / prescaled;
}

bool is_one_to_one(const SpriteStyle& style, Size picture) noexcept {
    const Vec2 size = to_vec(picture);
    return style.across == Vec2{size.x, 0} && style.down == Vec2{0, size.y} &&
           (style.prescaled == Size{} || style.prescaled == picture) &&
           style.origin == Vec2{std::trunc(style.origin.x), std::trunc(style.origin.y)};
}

void copy_row(const TilePicture& picture, Point start, std::span<Color> row) noexcept {
    const Rect part =
        intersect(rect_at(start, {std::ssize(row), 1}), rect_at({}, picture.source.size()));
    if (part.width < std::ssize(row)) {
        std::fill(row.begin(), row.end(), Color{});
    }
    if (!part.empty()) {
        std::memcpy(&row[part.x - start.x],
                    picture.image->row(picture.source.y + part.y) + picture.source.x + part.x,
                    part.width * sizeof(Color));
    }
}

/// Fills `row` with the pixels that lie column(index) to the right of `start`. Its arguments are
/// copies, since a store to a Color may alias anything.
template <typename Column>
void resample_row(const TilePicture picture, const SpriteStyle style, Point start,
                  const Column column, std::span<Color> row) noexcept {
    const double per_area = 1 / (style.across.x * style.down.y - style.across.y * style.down.x);
    const Rect source = picture.source;
    const Color* const pixels = picture.image->row(source.y) + source.x;
    const Coord stride = picture.image->size().width;
    Vec2 at = to_vec(start) + Vec2{centre, centre} - style.origin;
    const double first_x = at.x;
    for (Coord index = 0; index < std::ssize(row); ++index) {
        at.x = first_x + static_cast<double>(column(index));
        const double u = (at.x * style.down.y - at.y * style.down.x) * per_area;
        const double v = (at.y * style.across.x - at.x * style.across.y) * per_area;
        row[index] = u >= 0 && u < 1 && v >= 0 && v < 1
                         ? pixels[source_index(v, source.height, style.prescaled.height) * stride +
                                  source_index(u, source.width, style.prescaled.width)]
                         : Color{};
    }
}

}  // namespace

SpriteStyle SpriteStyle::filling(Vec2 corner, Vec2 size) noexcept {
    return {corner, {size.x, 0}, {0, size.y}};
}

void SpriteStyle::mirror(Flips flips) noexcept {
    if (flips.horizontal) {
        origin.x += across.x + down.x;
        across.x = -across.x;
        down.x = -down.x;
    }
    if (flips.vertical) {
        origin.y += across.y + down.y;
        across.y = -across.y;
        down.y = -down.y;
    }
}

void SpriteStyle::turn(double degrees_clockwise, Vec2 pivot) noexcept {
    const double degrees = std::fmod(degrees_clockwise, 360);
    const double radians = degrees * std::numbers::pi / 180;
    const bool square = std::fmod(degrees, 90) == 0;
    const double cosine = square ? std::round(std::cos(radians)) : std::cos(radians);
    const double sine = square ? std::round(std::sin(radians)) : std::sin(radians);
    const auto turned = [&](Vec2 v) {
        return Vec2{v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
    };
    origin = pivot + turned(origin - pivot);
    across = turned(across);
    down = turned(down);
}

void SpriteStyle::snap() noexcept {
    const auto is_whole = [](Vec2 edge) {
        return edge.x * edge.y == 0 && std::trunc(edge.x + edge.y) == edge.x + edge.y;
    };
    if (!keeps_aspect && is_whole(across) && is_whole(down)) {
        origin = to_vec(Point{round_coord(origin.x), round_coord(origin.y)});
    }
}

SpriteStyle SpriteStyle::fitted_to(Size picture) const noexcept {
    if (!keeps_aspect) {
        return *this;
    }
    const Vec2 box{std::hypot(across.x, across.y), std::hypot(down.x, down.y)};
    const Vec2 own = to_vec(picture);
    const Vec2 size{std::min(box.x, box.y * own.x / own.y), std::min(box.y, box.x * own.y / own.x)};
    SpriteStyle fitted = *this;
    fitted.keeps_aspect = false;
    fitted.across = {across.x / box.x * size.x, across.y / box.x * size.x};
    fitted.down = {down.x / box.y * size.y, down.y / box.y * size.y};
    const Vec2 slack = (across - fitted.across) + (down - fitted.down);
    fitted.origin = origin + Vec2{slack.x / 2, slack.y / 2};
    fitted.snap();
    return fitted;
}

Rect SpriteStyle::bounds() const noexcept {
    const auto [left, right] = std::minmax({0.0, across.x, down.x, across.x + down.x});
    const auto [top, bottom] = std::minmax({0.0, across.y, down.y, across.y + down.y});
    const Point first{ceil_coord(origin.x + left - centre), ceil_coord(origin.y + top - centre)};
    const double short_by = keeps_aspect ? 0 : centre;  // A fitted picture may yet be snapped.
    return {first.x, first.y, ceil_coord(origin.x + right - short_by) - first.x,
            ceil_coord(origin.y + bottom - short_by) - first.y};
}

void sample_straight_row(const TilePicture& picture, const SpriteStyle& laid_out, Point start,
                         std::span<Color> row) noexcept {
    const SpriteStyle style = laid_out.fitted_to(picture.source.size());
    if (is_one_to_one(style, picture.source.size())) {
        copy_row(picture, start - Point{to_coord(style.origin.x), to_coord(style.origin.y)}, row);
    } else {
        resample_row(picture, style, start, std::identity(), row);
    }
    if (style.tint != SpriteStyle{}.tint) {
        for (Color& pixel : row) {
            pixel = multiplied(pixel, style.tint);
        }
    }
}

void sample_columns(const TilePicture& picture, const SpriteStyle& laid_out,
                    std::span<const Coord> columns, Coord y, Color* pixels) noexcept {
    const SpriteStyle style = laid_out.fitted_to(picture.source.size());
    const std::span row(pixels, columns.size());
    resample_row(picture, style, {0, y}, [columns](Coord index) { return columns[index]; }, row);
    for (Color& pixel : row) {
        pixel = premultiplied(multiplied(pixel, style.tint));
    }
}

void sample_straight(const TilePicture& picture, const SpriteStyle& laid_out, const Rect& area,
                     Image& target, Point at) noexcept {
    for (Coord y = 0; y < area.height && area.width > 0; ++y) {
        sample_straight_row(picture, laid_out, {area.x, area.y + y},
                            std::span(target.row(at.y + y) + at.x, area.width));
    }
}

void sample_row(const TilePicture& picture, const SpriteStyle& laid_out, Point start,
                std::span<Color> row) noexcept {
    sample_straight_row(picture, laid_out, start, row);
    for (Color& pixel : row) {
        pixel = premultiplied(pixel);
    }
}

}  // namespace tilereel
