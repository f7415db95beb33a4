#include "runtime/drawlist/grid_sampler.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/drawlist/room.hpp"

namespace tilereel {
namespace {

/// The runs of the pixels [first, end) of the screen. `shown` has each one's pixel of the view.
void find_cell_runs(std::span<const std::int32_t> shown, Coord first, Coord end, Coord origin,
                    Coord side, std::vector<CellRun>& runs) {
    runs.clear();
    for (auto pixel = static_cast<std::int32_t>(first); pixel < end;) {
        CellRun run{floor_div(shown[pixel] - origin, side), pixel};
        const Coord next_cell = origin + (run.cell + 1) * side;
        while (pixel < end && shown[pixel] < next_cell) {
            run.end = ++pixel;
        }
        runs.push_back(run);
    }
}

/// A view of many cells reads each once, so they are seldom in the cache.
void prefetch_row(const BoundGrid::Chunk* chunk, Coord y) {
    for (Coord x = 0; chunk != nullptr && x < BoundGrid::columns; x += 16) {
        hwy::Prefetch(&chunk->bound_ids[y & 3][x]);
    }
}

}  // namespace

void GridSampler::begin() {
    grid_count_ = 0;
    uses_.assign(sprites_->bank().size(), 0);
    known_.assign(scene_->bound_tiles.size(), {});
}

SampledGrid* GridSampler::open_grid(Size cell, Point origin, const Rect& area,
                                    std::size_t next_item) {
    const Rect pixels = zoomed_->on_screen(area);
    if (pixels.empty()) {
        return nullptr;
    }
    grids_.resize(std::max(grids_.size(), ++grid_count_));
    SampledGrid& grid = grids_[grid_count_ - 1];
    grid.next_item = next_item;
    grid.is_repeat = false;
    grid.cell = cell;
    grid.origin = origin;
    grid.pixels = pixels;
    grid.columns.reserve(pixels.width);
    grid.rows.reserve(pixels.height);
    grid.grounds.reserve(pixels.height);
    find_cell_runs(zoomed_->columns(), pixels.x, pixels.right(), origin.x, cell.width,
                   grid.columns);
    find_cell_runs(zoomed_->rows(), pixels.y, pixels.bottom(), origin.y, cell.height, grid.rows);
    grid.grounds.assign(grid.rows.size(), SampledGrid::Ground::none);
    return &grid;
}

void GridSampler::add_repeat(SpriteId sprite, Point at, const Rect& area, std::size_t next_item) {
    const Size size = sprites_->bank().sprite_bounds(sprite).size();
    if (SampledGrid* const grid = open_grid(size, at, area, next_item)) {
        const auto count = static_cast<std::uint32_t>(grid->columns.size());
        grid->is_repeat = true;
        grid->courses.reserve(grid->pixels.height);
        grid->courses.assign(grid->rows.size(), {0, count});
        grid->laid.resize(std::max<std::size_t>(grid->laid.size(), grid->pixels.width));
        for (std::uint32_t column = 0; column < count; ++column) {
            grid->laid[column] = {column, sprite};
        }
    }
}

bool GridSampler::add(std::span<const ShownLayer> layers, const Rect& area, bool is_on_background,
                      std::size_t next_item) {
    const Size cell = scene_->layout.cell_size();
    const Point origin = layers.front().origin;
    Rect painted;
    for (const ShownLayer& shown : layers) {
        painted = unite(painted, scene_->bound_layers[shown.layer].grid.extent());
    }
    const Rect own{origin.x + painted.x * cell.width, origin.y + painted.y * cell.height,
                   painted.width * cell.width, painted.height * cell.height};
    SampledGrid* const grid = open_grid(cell, origin, intersect(area, own), next_item);
    if (grid == nullptr) {
        return false;
    }
    // A later frame of this size may touch one more column and row.
    const std::size_t most_cells = (grid->columns.size() + 1) * (grid->rows.size() + 1);
    grid->ground.resize(std::max(grid->ground.size(), most_cells));
    grid->laid.resize(std::max(grid->laid.size(), most_cells));
    make_room_in(grid->courses, grid->rows.size() * (layers.size() + 1));
    grid->courses.resize(grid->rows.size() * (layers.size() + 1));
    laid_count_ = 0;

    chunk_columns_.clear();
    std::uint32_t place = 0;
    for (const CellRun& run : grid->columns) {
        const Coord key = BoundGrid::chunk_of({run.cell, 0}).x;
        if (chunk_columns_.empty() || chunk_columns_.back().key != key) {
            make_room_in(chunk_columns_, chunk_columns_.size() + 2);
            chunk_columns_.push_back({.key = key, .first = place});
        }
        ChunkColumn& column = chunk_columns_.back();
        column.sampled |= std::uint64_t{1} << (run.cell & 63);
        column.places[run.cell & 63] = static_cast<std::uint8_t>(place++ - column.first);
    }
    for (std::size_t row = 0; row < grid->rows.size(); ++row) {
        const Coord key_y = BoundGrid::chunk_of({0, grid->rows[row].cell}).y;
        if (row == 0 || BoundGrid::chunk_of({0, grid->rows[row - 1].cell}).y != key_y) {
            find_chunks(layers, key_y);
        }
        add_row(layers, *grid, row, is_on_background);
    }
    const bool covers =
        grid->pixels == zoomed_->on_screen(area) &&
        std::ranges::count(grid->grounds, SampledGrid::Ground::opaque) == std::ssize(grid->rows);
    if (covers) {
        grid->next_item = 0;
        std::swap(*grid, grids_[0]);
        grid_count_ = 1;
    }
    return covers;
}

void GridSampler::find_chunks(std::span<const ShownLayer> layers, Coord key_y) {
    make_room_in(chunks_, layers.size() * chunk_columns_.size());
    chunks_.clear();
    for (const ShownLayer& shown : layers) {
        const BoundGrid& painted = scene_->bound_layers[shown.layer].grid;
        for (const ChunkColumn& column : chunk_columns_) {
            const Point key{column.key, key_y};
            chunks_.push_back({painted.chunk(key), overlay_->chunk(shown.layer, key)});
        }
    }
}

void GridSampler::add_row(std::span<const ShownLayer> layers, SampledGrid& grid, std::size_t row,
                          bool is_on_background) {
    const std::size_t width = grid.columns.size();
    SpriteId* const ground = &grid.ground[row * width];
    SampledGrid::Course* const courses = &grid.courses[row * (layers.size() + 1)];
    const auto lay_course = [&](std::size_t index, const auto& lay) {
        if (laid_count_ + width > grid.laid.size()) {
            grid.laid.resize(2 * grid.laid.size());
        }
        const auto end =
            static_cast<std::uint32_t>(lay(&grid.laid[laid_count_]) - grid.laid.data());
        courses[index] = {std::exchange(laid_count_, end), end};
    };
    const bool is_dense =
        grid.columns.back().cell - grid.columns[0].cell < std::ssize(grid.columns);
    const Coord y = grid.rows[row].cell;
    std::fill_n(ground, width, SampledGrid::background);
    for (ChunkColumn& column : chunk_columns_) {
        column.open = column.sampled;
    }
    for (std::size_t layer = layers.size(); layer-- > 0;) {
        lay_course(1 + layer, [&](LaidSprite* next) {
            const Chunks* chunks = &chunks_[layer * chunk_columns_.size()];
            for (ChunkColumn& column : chunk_columns_) {
                const Chunks own = *chunks++;
                if (chunks != chunks_.data() + chunks_.size()) {
                    prefetch_row(chunks->painted, y);
                }
                if (const bool hides = layers[layer].hides; own.painted != nullptr) {
                    next = is_dense ? add_cells<true>(own, column, y, hides, ground, next)
                                    : add_cells<false>(own, column, y, hides, ground, next);
                }
            }
            return next;
        });
    }
    courses[0] = {};
    if (std::ranges::all_of(chunk_columns_, [](const auto& column) { return column.open == 0; })) {
        grid.grounds[row] = SampledGrid::Ground::opaque;
    } else if (is_on_background) {
        grid.grounds[row] = SampledGrid::Ground::with_background;
    } else {
        lay_course(0, [&](LaidSprite* next) {
            for (const ChunkColumn& column : chunk_columns_) {
                for (std::uint64_t mask = column.sampled ^ column.open; mask != 0;
                     mask &= mask - 1) {
                    const std::uint32_t place =
                        column.first + column.places[std::countr_zero(mask)];
                    *next++ = {place, ground[place]};
                }
            }
            return next;
        });
    }
}

SpriteRef GridSampler::find_sprite(Chunks chunks, Point cell) {
    const Coord row = cell.y & 3;
    const Coord x = cell.x & 63;
    const BoundId bound = chunks.painted->bound_ids[row][x];
    const bool is_triggered =
        chunks.triggered != nullptr && (chunks.triggered->covered[row] >> x & 1U) != 0;
    const SpriteRef sprite =
        is_triggered ? chunks.triggered->sprites[row][x] : sprites_->sprite_at(bound, cell);
    if (!is_triggered && sprites_->slots()[bound].valid_until >= sprites_->frame_number()) {
        known_[bound] = sprite;
    }
    if (sprite.id() >= uses_.size()) {
        uses_.resize(sprites_->bank().size());
    }
    uses_[sprite.id()] = 1;
    return sprite;
}

// Some processors let no load pass a store whose address is still unknown. So in the usual cases no
// store's address here depends on a load.
template <bool is_dense>
LaidSprite* GridSampler::add_cells(Chunks chunks, ChunkColumn& column, Coord y, bool hides,
                                   SpriteId* ground, LaidSprite* laid) {
    const Coord row = y & 3;
    const BoundId* const bound_ids = chunks.painted->bound_ids[row].data();
    const SpriteRef* const known = known_.data();
    const std::uint64_t triggered =
        chunks.triggered != nullptr ? chunks.triggered->covered[row] : 0;
    const std::uint32_t hiding_bit = hides ? 1U : 0U;
    const std::uint32_t first = column.first - (is_dense ? std::countr_zero(column.sampled) : 0);
    std::uint64_t mask = chunks.painted->painted[row] & column.open;
    std::uint64_t hidden = mask;
    if (is_dense && hides && mask == ~std::uint64_t{0} && triggered == 0) {
        // Most rows of the lowest layer are whole, and all their tiles are opaque.
        std::uint32_t common = 1;
        HWY_UNROLL(8)
        for (std::size_t x = 0; x < BoundGrid::columns; ++x) {
            const SpriteRef sprite = known[bound_ids[x]];
            common &= sprite.bits;
            ground[first + x] = sprite.id();
        }
        if (common != 0) {
            column.open = 0;
            return laid;
        }
        std::fill_n(ground + first, BoundGrid::columns, SampledGrid::background);
    }
    for (; mask != 0; mask &= mask - 1) {
        const auto x = static_cast<std::uint32_t>(std::countr_zero(mask));
        SpriteRef sprite = known[bound_ids[x]];
        if (sprite.bits == 0 || (triggered >> x & 1U) != 0) [[unlikely]] {
            sprite = find_sprite(chunks, {column.key * BoundGrid::columns + x, y});
        }
        const std::uint32_t place = first + (is_dense ? x : column.places[x]);
        if ((sprite.bits & hiding_bit) != 0) {
            ground[place] = sprite.id();
            continue;
        }
        hidden ^= mask & (0 - mask);
        if (sprite.shows()) [[likely]] {
            *laid++ = {place, sprite.id()};
        }
    }
    column.open ^= hidden;
    return laid;
}

}  // namespace tilereel
