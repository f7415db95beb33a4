#include "tools/convert/growth.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/tiled/writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/scene/drawing_rules.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

constexpr double free_pixels = 0x1p24;
constexpr double least_cost = 64;
constexpr double pixels_per_source_pixel = 4;
/// A clip map's images count at the size at which they are drawn, up to this render scale.
constexpr double largest_counted_scale = 16;

/// A result is too large if it lists over `cells` cells, and over `growth` times the painted ones.
struct CellThreshold {
    double cells;
    double growth;
};
constexpr CellThreshold warning_threshold{0x1p21, 16};
constexpr CellThreshold refusal_threshold{0x1p24, 64};

}  // namespace

PixelBudget::PixelBudget(const Map& source) : file_(source.file) {
    const double scale = std::clamp(drawing_rules(source).scale, 1.0, largest_counted_scale);
    total_ = free_pixels +
             pixels_per_source_pixel * static_cast<double>(pixels_in(source)) * scale * scale;
}

double PixelBudget::cost(Size picture) noexcept {
    return std::max(least_cost, to_vec(picture).x * to_vec(picture).y);
}

bool PixelBudget::affords(Size picture, double count) const noexcept {
    return spent_ + cost(picture) * count <= total_;
}

void PixelBudget::spend(Size picture, double count) {
    spent_ += cost(picture) * count;
    check_total(spent_);
}

void PixelBudget::spend_on_packing(const Map& source) {
    const double scale = drawing_rules(source).scale;
    if (scale > 1) {
        check_total(static_cast<double>(pixels_in(source)) * scale * scale);
    }
    const TileCatalog catalog(source.tilesets);
    std::set<TileRef> seen;
    for_each_used_cell(source, [&](const Cell& cell) {
        const Tileset* tileset = catalog.tileset(cell.tileset);
        if (tileset == nullptr || !seen.insert(tile_of(cell)).second) {
            return;
        }
        const TilePicture own = catalog.picture(tile_of(cell));
        const Size size = own ? own.source.size() : tileset->tile_size;
        std::set<TileId> stretched;
        if (const Tile* entry = catalog.entry(tile_of(cell))) {
            for (const TileFrame& frame : entry->animation) {
                const TilePicture shown = catalog.picture({cell.tileset, frame.tile});
                if (shown && shown.source.size() != size) {
                    stretched.insert(frame.tile);
                }
            }
        }
        spend(size,
              static_cast<double>(stretched.size()) + (own ? 0 : std::max(1.0, scale * scale)));
    });
}

void PixelBudget::allow_image_layers(const Map& baked) {
    if (baked.tile_size.width * baked.tile_size.height < static_cast<Coord>(least_cost)) {
        return;
    }
    for (const Layer& layer : baked.layers) {
        if (layer.image && layer.image->image) {
            // The image is drawn twice: padded to the grid, and then cut into tiles.
            total_ += 2 * cost(layer.image->image->size());
        }
    }
}

void PixelBudget::check_total(double pixels) const {
    if (pixels > total_) {
        throw Error("limit", {file_},
                    fmt::format("the new tiles would be over the limit of {:.0f} pixels: 2^24, and "
                                "4 for each pixel of the map's images",
                                total_),
                    "look for a cell size, tile size, tile offset or scale that is far too large");
    }
}

void check_cell_growth(const Map& source, Map& result, bool for_phaser) {
    double painted = 0;
    for_each_layer(source.layers, [&](const Layer& layer) {
        painted += static_cast<double>(layer.cells.count());
    });
    double listed = 0;
    for_each_layer(result.layers, [&](const Layer& layer) {
        if (layer.kind == LayerKind::tile && layer.encoding < CellEncoding::zlib) {
            listed += cells_written(result, layer);
        }
    });
    const auto passes = [&](CellThreshold threshold) {
        return listed > threshold.cells && listed > threshold.growth * painted;
    };
    const std::string growth =
        fmt::format("the result lists {:.0f} cells, where the map paints {:.0f}", listed, painted);
    const char* hint = "crop the map, erase far cells, or use tiles that fit their cells";
    if (for_phaser && passes(refusal_threshold)) {
        throw Error(
            "limit", {source.file},
            growth +
                ": that is over the limit for Phaser of 2^24 cells, or 64 for each painted one",
            hint);
    }
    if (passes(warning_threshold)) {
        warn_once(result, source.file, "large-output", growth + ", so its file is large", hint);
    }
}

}  // namespace tilereel
