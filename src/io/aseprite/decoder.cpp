// Composes the frames of an Aseprite file.

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "io/aseprite/drawing.hpp"
#include "io/image/decoders.hpp"
#include "io/little_endian.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/sorting.hpp"
#include "runtime/model/text.hpp"

namespace tilereel::aseprite {
namespace {

class FrameComposer {
public:
    FrameComposer(const Drawing& drawing, const std::filesystem::path& file)
        : drawing_(drawing),
          file_(file),
          unpacked_(drawing.grids.size()),
          last_uses_(drawing.grids.size(), drawing.frames.size()),
          row_(drawing.size.width) {
        for (std::size_t index = 0; index < drawing.frames.size(); ++index) {
            for (const Cel& cel : drawing.frames[index].cels) {
                last_uses_[cel.grid] = index;
            }
        }
    }

    /// Whether a frame is made of just what the one before it is.
    [[nodiscard]] bool repeats(std::size_t index) const {
        const DrawingFrame& frame = drawing_.frames[index];
        return index > 0 && frame.cels == drawing_.frames[index - 1].cels &&
               frame.palette == drawing_.frames[index - 1].palette;
    }

    /// Refuses a file that would take too much memory, or far more work than its length suggests.
    void check_size(std::size_t file_bytes) const {
        constexpr std::int64_t never_doubted = 1 << 26;
        constexpr std::int64_t most_work_per_byte = 1 << 16;
        const Coord canvas = drawing_.size.width * drawing_.size.height;
        std::int64_t kept = 0;
        std::int64_t work = 0;
        for (std::size_t index = 0; index < drawing_.frames.size(); ++index) {
            if (repeats(index)) {
                continue;
            }
            kept += canvas;
            work += canvas;
            for (const Cel& cel : drawing_.frames[index].cels) {
                const Rect area = area_of(cel);
                work += area.width * area.height * (1 + std::ssize(isolated_groups(cel.layer)));
            }
        }
        if (kept > limits::pixels || work > 16 * limits::pixels) {
            throw Error(
                "limit", {file_},
                fmt::format("{} frames of {}x{} are over the limit of 2^29 pixels, or of "
                            "2^33 in all their layers",
                            drawing_.frames.size(), drawing_.size.width, drawing_.size.height));
        }
        if (work > never_doubted + static_cast<std::int64_t>(file_bytes) * most_work_per_byte) {
            refuse_image(file_, fmt::format("it declares {} frames of {}x{} pixels, far more than "
                                            "{} bytes can hold",
                                            drawing_.frames.size(), drawing_.size.width,
                                            drawing_.size.height, file_bytes));
        }
    }

    /// Frames must be composed in order.
    Image compose(std::size_t index) {
        const DrawingFrame& frame = drawing_.frames[index];
        palette_ = frame.palette.get();
        std::vector<Stacked> stack;
        stack.reserve(frame.cels.size());
        for (const Cel& cel : frame.cels) {
            stack.push_back({isolated_groups(cel.layer), &cel});
        }
        sort_compactly(stack,
                       [](const Stacked& a, const Stacked& b) { return a.order() < b.order(); });
        Image image(drawing_.size);
        draw(stack, 0, image, {});
        for (const Cel& cel : frame.cels) {
            if (last_uses_[cel.grid] == index) {
                std::string().swap(unpacked_[cel.grid]);
            }
        }
        return image;
    }

private:
    struct Stacked {
        std::vector<int> groups;  ///< Outermost first.
        const Cel* cel;

        /// A z-index moves a cel among the layers with which it is composed, and settles ties.
        [[nodiscard]] std::vector<std::pair<int, int>> order() const {
            std::vector<std::pair<int, int>> key;
            key.reserve(groups.size() + 1);
            for (const int group : groups) {
                key.emplace_back(group, 0);
            }
            key.emplace_back(cel->layer + cel->z_index, cel->z_index);
            return key;
        }
    };

    [[nodiscard]] std::vector<int> isolated_groups(int layer) const {
        std::vector<int> groups;
        while (drawing_.isolates_groups && (layer = drawing_.layers[layer].parent) >= 0) {
            groups.insert(groups.begin(), layer);
        }
        return groups;
    }

    [[nodiscard]] const DrawingTileset& tileset_of(const DrawingLayer& layer) const {
        const auto found = drawing_.tilesets.find(layer.tileset);
        if (found == drawing_.tilesets.end()) {
            refuse_image(
                file_, fmt::format("the tiles of layer {} are not in the file", quote(layer.name)));
        }
        return found->second;
    }

    /// The part of the canvas that a cel covers.
    [[nodiscard]] Rect area_of(const Cel& cel) const {
        const DrawingLayer& layer = drawing_.layers[cel.layer];
        const Size count = drawing_.grids[cel.grid].size;
        const Size each = layer.is_tilemap ? tileset_of(layer).tile_size : Size{1, 1};
        return intersect(
            rect_at(cel.position, {count.width * each.width, count.height * each.height}),
            rect_at({}, drawing_.size));
    }

    /// Draws cels that share their first `depth` groups on `target`, which lies at `origin`.
    void draw(std::span<const Stacked> stack, std::size_t depth, Image& target, Point origin) {
        while (!stack.empty()) {
            std::size_t count = 1;
            if (stack[0].groups.size() == depth) {
                draw_cel(*stack[0].cel, target, origin);
            } else {
                while (count < stack.size() && stack[count].groups.size() > depth &&
                       stack[count].groups[depth] == stack[0].groups[depth]) {
                    ++count;
                }
                draw_group(stack.first(count), depth, target, origin);
            }
            stack = stack.subspan(count);
        }
    }

    void draw_group(std::span<const Stacked> stack, std::size_t depth, Image& target,
                    Point origin) {
        Rect area;
        for (const Stacked& each : stack) {
            area = unite(area, area_of(*each.cel));
        }
        // Two small cels far apart make a large group, which check_size() does not foresee.
        group_pixels_ += area.width * area.height;
        if (group_pixels_ > 4 * limits::pixels) {
            throw Error("limit", {file_}, "the groups of layers are over the limit of 2^31 pixels");
        }
        Image composed(area.size());
        draw(stack, depth + 1, composed, corner(area));
        const DrawingLayer& group = drawing_.layers[stack[0].groups[depth]];
        for (Coord y = 0; y < area.height; ++y) {
            blend_row({composed.row(y), static_cast<std::size_t>(area.width)},
                      target.row(area.y + y - origin.y) + (area.x - origin.x), mode_of(group),
                      group.opacity);
        }
    }

    /// Aseprite draws the modes of hue, saturation, colour and luminosity as normal in greys.
    [[nodiscard]] Blend mode_of(const DrawingLayer& layer) const noexcept {
        const bool needs_color = layer.blend >= Blend::hue && layer.blend <= Blend::luminosity;
        return needs_color && drawing_.bytes_per_pixel == 2 ? Blend::normal : layer.blend;
    }

    void draw_cel(const Cel& cel, Image& target, Point origin) {
        const DrawingLayer& layer = drawing_.layers[cel.layer];
        const Rect area = area_of(cel);
        const std::span row(row_.data(), static_cast<std::size_t>(area.width));
        for (Coord y = area.y; y < area.bottom() && !area.empty(); ++y) {
            const Point from = Point{area.x, y} - cel.position;
            if (layer.is_tilemap) {
                read_tilemap_row(cel.grid, from, layer, row);
            } else {
                read_pixels(item_at(cel.grid, from), layer, row);
            }
            blend_row(row, target.row(y - origin.y) + (area.x - origin.x), mode_of(layer),
                      scaled_by(cel.opacity, layer.opacity));
        }
    }

    void read_tilemap_row(std::size_t cells, Point from, const DrawingLayer& layer,
                          std::span<Color> row) {
        const DrawingTileset& tileset = tileset_of(layer);
        const Size tile = tileset.tile_size;
        const Coord count = drawing_.grids[tileset.grid].size.height / tile.height;
        const StoredGrid& grid = drawing_.grids[cells];
        for (Color& pixel : row) {
            const std::uint32_t cell = little_endian(
                item_at(cells, {from.x / tile.width, from.y / tile.height}), grid.bytes_each);
            const Coord number = cell & grid.masks[0];
            Point at{from.x++ % tile.width, from.y % tile.height};
            at.x = (cell & grid.masks[1]) != 0 ? tile.width - 1 - at.x : at.x;
            at.y = (cell & grid.masks[2]) != 0 ? tile.height - 1 - at.y : at.y;
            at = (cell & grid.masks[3]) != 0 ? Point{at.y, at.x} : at;
            pixel = {};
            if (number < count && (number > 0 || !tileset.has_empty_tile_0) &&
                rect_at({}, tile).contains(at)) {
                read_pixels(item_at(tileset.grid, {at.x, number * tile.height + at.y}), layer,
                            {&pixel, 1});
            }
        }
    }

    void read_pixels(const char* stored, const DrawingLayer& layer, std::span<Color> row) const {
        if (drawing_.bytes_per_pixel == 4) {
            std::memcpy(static_cast<void*>(row.data()), stored, row.size_bytes());
            return;
        }
        for (Color& pixel : row) {
            const auto value = static_cast<std::uint8_t>(*stored++);
            if (drawing_.bytes_per_pixel == 2) {
                pixel = {value, value, value, static_cast<std::uint8_t>(*stored++)};
            } else {
                const bool is_clear = value == drawing_.clear_index && !layer.is_background;
                pixel = is_clear ? Color{} : (*palette_)[value];
            }
        }
    }

    /// The bytes of one pixel or tile number of a grid, which is unpacked if need be.
    const char* item_at(std::size_t index, Point at) {
        const StoredGrid& grid = drawing_.grids[index];
        std::string& bytes = unpacked_[index];
        if (grid.is_compressed && bytes.empty()) {
            bytes.resize(static_cast<std::size_t>(grid.bytes()));
            auto length = static_cast<uLongf>(bytes.size());
            if (uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length,
                           reinterpret_cast<const Bytef*>(grid.data.data()),
                           static_cast<uLong>(grid.data.size())) != Z_OK ||
                length != bytes.size()) {
                refuse_image(file_, "the compressed pixels of a cel or a tileset are damaged");
            }
        }
        return (grid.is_compressed ? bytes.data() : grid.data.data()) +
               (at.y * grid.size.width + at.x) * grid.bytes_each;
    }

    const Drawing& drawing_;
    const std::filesystem::path& file_;
    std::vector<std::string> unpacked_;   // By grid. Each is kept until its last use.
    std::vector<std::size_t> last_uses_;  // By grid: the last frame with a cel of it.
    std::vector<Color> row_;
    const Palette* palette_ = nullptr;
    std::int64_t group_pixels_ = 0;
};

}  // namespace
}  // namespace tilereel::aseprite

tilereel::DecodedImage tilereel::decode_aseprite(std::string_view bytes,
                                                 const std::filesystem::path& file) {
    const aseprite::Drawing drawing = aseprite::parse_drawing(bytes, file);
    aseprite::FrameComposer composer(drawing, file);
    composer.check_size(bytes.size());
    auto timeline = std::make_shared<SheetTimeline>();
    timeline->tags = drawing.tags;
    std::shared_ptr<const Image> image;
    for (std::size_t index = 0; index < drawing.frames.size(); ++index) {
        if (!composer.repeats(index)) {
            Image composed = composer.compose(index);
            image = image && composed == *image
                        ? image
                        : std::make_shared<const Image>(std::move(composed));
        }
        timeline->frames.push_back({image, drawing.frames[index].duration_ms});
    }
    return {.image = *timeline->frames[0].image, .timeline = std::move(timeline)};
}
