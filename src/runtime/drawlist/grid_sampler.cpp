#include "runtime/drawlist/grid_sampler.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/drawlist/room.hpp"
#include "runtime/model/build.hpp"

namespace tilereel {
namespace {

/// Adds the runs of the pixels [first, end) of the screen. `shown` has each one's pixel of the
/// view. The box of cell n has `side` pixels from `origin` + n * `pitch` on.
void find_cell_runs(std::span<const std::int32_t> shown, Coord first, Coord end, Coord origin,
                    Coord pitch, Coord side, std::vector<CellRun>& runs) {
    auto pixel = static_cast<std::int32_t>(first);
    const auto first_cell_on_pixel = [&] {
        return floor_div(shown[pixel] - origin - side, pitch) + 1;
    };
    for (Coord cell = first_cell_on_pixel();; ++cell) {
        while (pixel < end && shown[pixel] < origin + cell * pitch) {
            ++pixel;
        }
        if (pixel == end) {
            return;
        }
        CellRun run{cell, origin + cell * pitch, pixel, pixel};
        while (run.end < end && shown[run.end] < run.start + side) {
            ++run.end;
        }
        if (run.end > run.first) {
            runs.push_back(run);
        } else {
            cell = first_cell_on_pixel() - 1;
        }
    }
}

/// A view of many cells reads each once, so they are seldom in the cache.
HWY_INLINE void prefetch_row(const BoundGrid::Chunk* chunk, Coord y) {
    if (chunk != nullptr) {
        hwy::Prefetch(&chunk->painted[y & 3]);
        HWY_UNROLL(5)
        for (const Coord x : {0, 16, 32, 48, 63}) {
            hwy::Prefetch(&chunk->bound_ids[y & 3][x]);
        }
    }
}

bool is_opaque(const SampledGrid& grid) {
    return grid.kind == SampledGrid::Kind::plain &&
           std::ranges::count(grid.grounds, SampledGrid::Ground::opaque) == std::ssize(grid.rows);
}

/// The same cells from left to right.
CellLine rightwards(const CellLine& line) {
    const Coord last = line.count - 1;
    return line.advance.x > 0
               ? line
               : CellLine{line.first + line.step * last, Point{} - line.step, line.count,
                          line.corner + line.advance * last, Point{} - line.advance};
}

}  // namespace

void GridSampler::begin() {
    constexpr Coord most_pixels = 64 << 20;
    constexpr std::size_t most_shelves = 64;
    grid_count_ = 0;
    Coord pixels = 0;
    for (const Shelf& shelf : shelves_) {
        pixels += (std::ssize(shelf.sprites) - Shelf::first) * shelf.box.width * shelf.box.height;
    }
    const std::uint64_t revision = sprites_->bank().revision();
    if (std::exchange(bank_revision_, revision) != revision || pixels > most_pixels ||
        shelves_.size() > most_shelves) {
        shelves_.resize(shelves_.size() > most_shelves ? 0 : shelves_.size());
        for (Shelf& shelf : shelves_) {
            shelf.sprites.resize(Shelf::first);
            shelf.numbers.clear();
        }
        ++shelves_revision_;
    }
    known_.assign(scene_->bound_tiles.size(), {});
}

SampledGrid* GridSampler::open_grid(SampledGrid::Kind kind, const Rect& box, const Rect& area,
                                    std::size_t next_item) {
    const Rect pixels = zoomed_->on_screen(area);
    if (pixels.empty()) {
        return nullptr;
    }
    grids_.resize(std::max(grids_.size(), ++grid_count_));
    laid_count_ = 0;
    SampledGrid& grid = grids_[grid_count_ - 1];
    grid.next_item = next_item;
    grid.kind = kind;
    grid.has_background = false;
    grid.box = box;
    const bool is_plain = kind == SampledGrid::Kind::plain;
    const auto fits = [&](const Shelf& shelf) {
        return shelf.box == box && shelf.is_plain == is_plain;
    };
    grid.shelf = std::ranges::find_if(shelves_, fits) - shelves_.begin();
    if (grid.shelf == shelves_.size()) {
        shelves_.push_back({box, is_plain});
    }
    make_room_in(shelves_[grid.shelf].sprites, sprites_->bank().size());
    grid.pixels = pixels;
    const auto start = [](auto& list, std::size_t usual) {
        list.clear();
        make_room_in(list, usual);
    };
    start(grid.columns, pixels.width);
    start(grid.rows, pixels.height);
    start(grid.grounds, pixels.height);
    start(grid.courses, pixels.height);
    return &grid;
}

template <typename Lay>
SampledGrid::Course GridSampler::lay_course(SampledGrid& grid, const Lay& lay) {
    if (laid_count_ + grid.columns.size() >= grid.laid.size()) {
        grid.laid.resize(2 * (laid_count_ + grid.columns.size() + 1));
    }
    const auto end = static_cast<std::uint32_t>(lay(&grid.laid[laid_count_]) - grid.laid.data());
    grid.laid[end] = {};  // A painter looks one ahead.
    return {std::exchange(laid_count_, end), end};
}

void GridSampler::add_repeat(SpriteId sprite, Point at, const Rect& area, std::size_t next_item) {
    const Rect& box = sprites_->bank().sprite_bounds(sprite);
    if (SampledGrid* const grid = open_grid(SampledGrid::Kind::repeat, box, area, next_item)) {
        const auto run = [](Coord start, Coord first, Coord end) {
            return CellRun{0, start, static_cast<std::int32_t>(first),
                           static_cast<std::int32_t>(end)};
        };
        grid->columns.push_back(run(at.x, grid->pixels.x, grid->pixels.right()));
        grid->rows.push_back(run(at.y, grid->pixels.y, grid->pixels.bottom()));
        grid->grounds.push_back(SampledGrid::Ground::none);
        grid->courses.push_back(lay_course(*grid, [&](LaidSprite* laid) {
            *laid = {0, shelve({sprite << 1U}).id()};
            return laid + 1;
        }));
    }
}

void GridSampler::add_lines(const ShownLayer& shown, const Rect& cells, const Rect& corners,
                            const Rect& area, std::size_t next_item) {
    const Layout& layout = scene_->layout;
    const BoundLayer& layer = scene_->bound_layers[shown.layer];
    const Rect& box = layer.reach;
    SampledGrid* const grid = open_grid(SampledGrid::Kind::lines, box, area, next_item);
    if (grid == nullptr) {
        return;
    }
    reader_.aim(layer.grid, cells);
    const Point origin = shown.origin + corner(box);
    /// The columns of the lines whose corners lie `shift` past a multiple of their advance.
    struct Columns {
        std::optional<Coord> shift;
        std::size_t first = 0;
        std::size_t count = 0;
    };
    std::array<Columns, 2> kinds;
    for (Coord number = 0, count = layout.line_count(cells).value_or(0); number < count; ++number) {
        const CellLine drawn = layout.line_of(cells, number).within(corners);
        const Rect rows = intersect(
            zoomed_->on_screen({area.x, origin.y + drawn.corner.y, area.width, box.height}),
            grid->pixels);
        if (drawn.count == 0 || rows.empty()) {
            continue;
        }
        const CellLine line = rightwards(drawn);
        const Coord shift = floor_mod(line.corner.x, line.advance.x);
        Columns& own = kinds[kinds[0].shift.value_or(shift) == shift ? 0 : 1];
        if (!own.shift) {
            own = {shift, grid->columns.size()};
            find_cell_runs(zoomed_->columns(), grid->pixels.x, grid->pixels.right(),
                           origin.x + shift, line.advance.x, box.width, grid->columns);
            own.count = grid->columns.size() - own.first;
        }
        grid->rows.push_back({number, origin.y + line.corner.y, static_cast<std::int32_t>(rows.y),
                              static_cast<std::int32_t>(rows.bottom())});
        grid->courses.push_back(lay_course(*grid, [&](LaidSprite* laid) {
            LaidSprite* const end =
                add_line(shown.layer, line, floor_div(line.corner.x, line.advance.x),
                         std::span(grid->columns).subspan(own.first, own.count), laid);
            if (drawn.advance.x < 0) {
                std::reverse(laid, end);
            }
            return end;
        }));
    }
    grid->grounds.assign(grid->rows.size(), SampledGrid::Ground::none);
}

LaidSprite* GridSampler::add_line(std::size_t layer, const CellLine& line, Coord first_cell,
                                  std::span<const CellRun> columns, LaidSprite* laid) {
    const SpriteRef* const known = known_.data();
    const bool has_triggers = overlay_->is_active(layer);
    auto from = std::ranges::lower_bound(columns, first_cell, {}, &CellRun::cell);
    const auto to = std::ranges::lower_bound(columns, first_cell + line.count, {}, &CellRun::cell);
    // Unless the screen skips none of the cells, they are looked up one by one.
    const Coord count = from != to && to[-1].cell - from->cell < to - from ? to - from : 1;
    for (; from != to; from += count) {
        const Point first = line.first + line.step * (from->cell - first_cell);
        const Coord place = &*from - grids_[grid_count_ - 1].columns.data();
        reader_.for_each(first, line.step, count, [&](Coord index, BoundId bound) {
            SpriteRef sprite = known[bound];
            if (!sprite.shows() || has_triggers) [[unlikely]] {
                sprite = find_sprite(layer, first + line.step * index, bound);
            }
            if (sprite.shows()) [[likely]] {
                *laid++ = {static_cast<std::uint32_t>(place + index), sprite.id()};
            }
        });
    }
    return laid;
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
    SampledGrid* const grid =
        open_grid(SampledGrid::Kind::plain, rect_at({}, cell), intersect(area, own), next_item);
    if (grid == nullptr) {
        return false;
    }
    grid->has_background = is_on_background;
    const Rect& pixels = grid->pixels;
    find_cell_runs(zoomed_->columns(), pixels.x, pixels.right(), origin.x, cell.width, cell.width,
                   grid->columns);
    find_cell_runs(zoomed_->rows(), pixels.y, pixels.bottom(), origin.y, cell.height, cell.height,
                   grid->rows);
    grid->grounds.assign(grid->rows.size(), SampledGrid::Ground::none);
    // A later frame of this size may touch one more column and row.
    const std::size_t most_cells = (grid->columns.size() + 1) * (grid->rows.size() + 1);
    grid->ground.resize(std::max(grid->ground.size(), most_cells + 16));
    grid->laid.resize(std::max(grid->laid.size(), most_cells));
    make_room_in(grid->courses, grid->rows.size() * (layers.size() + 1));
    grid->courses.resize(grid->rows.size() * (layers.size() + 1));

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
        column.places[run.cell & 63] = static_cast<std::uint8_t>(column.count);
        column.xs[column.count++] = static_cast<std::uint8_t>(run.cell & 63);
        ++place;
    }
    find_chunks(layers, grid->rows[0].cell, chunks_);
    for (std::size_t row = 0; row < grid->rows.size(); ++row) {
        const Coord later = grid->rows[std::min(row + 1, grid->rows.size() - 1)].cell;
        if (BoundGrid::chunk_of({0, later}) == BoundGrid::chunk_of({0, grid->rows[row].cell})) {
            add_row(layers, *grid, row, chunks_.data());
        } else {
            find_chunks(layers, later, later_chunks_);
            add_row(layers, *grid, row, later_chunks_.data());
            std::swap(chunks_, later_chunks_);
        }
    }
    const bool covers = grid->pixels == zoomed_->on_screen(area) && is_opaque(*grid);
    if (covers) {
        grid->next_item = 0;
        std::swap(*grid, grids_[0]);
        grid_count_ = 1;
    }
    return covers;
}

Rect GridSampler::opaque_pixels() const noexcept {
    const std::span all = grids();
    const auto found = std::ranges::find_if(all, is_opaque);
    return found != all.end() ? found->pixels : Rect{};
}

void GridSampler::find_chunks(std::span<const ShownLayer> layers, Coord y,
                              std::vector<Chunks>& found) {
    make_room_in(found, layers.size() * chunk_columns_.size());
    found.resize(layers.size() * chunk_columns_.size());
    for (const ShownLayer& shown : layers.first(is_built_small ? 0 : layers.size())) {
        for (const ChunkColumn& column : chunk_columns_) {
            hwy::Prefetch(static_cast<const char*>(scene_->bound_layers[shown.layer].grid.index_of(
                {column.key, BoundGrid::chunk_of({0, y}).y})));
        }
    }
    Chunks* next = found.data();
    for (const ShownLayer& shown : layers) {
        const BoundGrid& painted = scene_->bound_layers[shown.layer].grid;
        for (const ChunkColumn& column : chunk_columns_) {
            const Point key{column.key, BoundGrid::chunk_of({0, y}).y};
            next->painted = painted.chunk(key);
            next++->triggered = overlay_->chunk(shown.layer, key);
        }
    }
}

void GridSampler::add_row(std::span<const ShownLayer> layers, SampledGrid& grid, std::size_t row,
                          const Chunks* later) {
    const std::size_t width = grid.columns.size();
    SpriteRef* const ground = &grid.ground[row * width];
    SampledGrid::Course* const courses = &grid.courses[row * (layers.size() + 1)];
    const Coord y = grid.rows[row].cell;
    const Coord later_y = grid.rows[std::min(row + 1, grid.rows.size() - 1)].cell;
    for (ChunkColumn& column : chunk_columns_) {
        column.open = column.sampled;
    }
    for (std::size_t layer = layers.size(); layer-- > 0;) {
        courses[1 + layer] = lay_course(grid, [&](LaidSprite* next) {
            std::size_t index = layer * chunk_columns_.size();
            const bool hides = layers[layer].hides;
            for (ChunkColumn& column : chunk_columns_) {
                if (const Chunks& own = chunks_[index];
                    own.painted != nullptr && column.open != 0) {
                    prefetch_row(later[index].painted, later_y);
                    if (!hides || !add_ground(own, column, y, ground)) {
                        next = add_cells(own, column, y, layers[layer], ground, next);
                    }
                }
                ++index;
            }
            return next;
        });
    }
    courses[0] = {};
    if (std::ranges::all_of(chunk_columns_, [](const auto& column) { return column.open == 0; })) {
        grid.grounds[row] = SampledGrid::Ground::opaque;
    } else if (grid.has_background) {
        grid.grounds[row] = SampledGrid::Ground::with_background;
        for (const ChunkColumn& column : chunk_columns_) {
            for (std::uint64_t mask = column.open; mask != 0; mask &= mask - 1) {
                ground[column.first + column.places[std::countr_zero(mask)]] = {
                    SampledGrid::background};
            }
        }
    } else {
        courses[0] = lay_course(grid, [&](LaidSprite* next) {
            for (const ChunkColumn& column : chunk_columns_) {
                for (std::uint64_t mask = column.sampled ^ column.open; mask != 0;
                     mask &= mask - 1) {
                    const std::uint32_t place =
                        column.first + column.places[std::countr_zero(mask)];
                    *next++ = {place, ground[place].id()};
                }
            }
            return next;
        });
    }
}

SpriteRef GridSampler::shelve(SpriteRef sprite) {
    if (!sprite.shows()) {
        return sprite;
    }
    Shelf& shelf = shelves_[grids_[grid_count_ - 1].shelf];
    shelf.numbers.resize(sprites_->bank().size());
    ShelfId& number = shelf.numbers[sprite.id()];
    if (number == 0) {
        number = static_cast<ShelfId>(shelf.sprites.size());
        shelf.sprites.push_back(sprite.id());
    }
    return {number << 1U | (sprite.bits & 1U)};
}

SpriteRef GridSampler::find_sprite(std::size_t layer, Point cell, BoundId bound) {
    if (const SpriteRef* const triggered = overlay_->sprite_on(layer, cell)) {
        return shelve(*triggered);
    }
    const SpriteRef sprite = shelve(sprites_->sprite_at(bound, cell));
    if (sprites_->slots()[bound].valid_until >= sprites_->frame_number()) {
        known_[bound] = sprite;
    }
    return sprite;
}

HWY_FLATTEN bool GridSampler::add_ground(const Chunks& chunks, ChunkColumn& column, Coord y,
                                         SpriteRef* ground) const {
    if ((chunks.painted->painted[y & 3] & column.sampled) != column.sampled ||
        chunks.triggered != nullptr) {
        return false;
    }
    SpriteRef* const own = ground + column.first;
    const auto for_each_hidden = [&](const auto& visit) {
        for (std::uint64_t mask = column.sampled ^ column.open; mask != 0; mask &= mask - 1) {
            visit(column.places[std::countr_zero(mask)]);
        }
    };
    std::array<std::uint32_t, BoundGrid::columns> higher;
    for_each_hidden([&](std::size_t place) { higher[place] = own[place].bits; });
    const BoundId* const bound_ids = chunks.painted->bound_ids[y & 3].data();
    const SpriteRef* const known = known_.data();
    std::uint32_t common = 1;
    const auto put = [&](std::size_t place, std::size_t x) {
        const SpriteRef sprite = known[bound_ids[x]];
        common &= sprite.bits;
        own[place] = sprite;
    };
    if (const std::size_t count = column.count; count == BoundGrid::columns && !is_built_small) {
        HWY_UNROLL(16)
        for (std::size_t x = 0; x < BoundGrid::columns; ++x) {
            put(x, x);
        }
    } else {
        HWY_UNROLL(8)
        for (std::size_t place = 0; place < count; ++place) {
            put(place, column.xs[place]);
        }
    }
    for_each_hidden([&](std::size_t place) { own[place].bits = higher[place]; });
    column.open = common != 0 ? 0 : column.open;
    return common != 0;
}

inline LaidSprite* GridSampler::add_cells(const Chunks& chunks, ChunkColumn& column, Coord y,
                                          const ShownLayer& shown, SpriteRef* ground,
                                          LaidSprite* laid) {
    const Coord row = y & 3;
    const BoundId* const bound_ids = chunks.painted->bound_ids[row].data();
    const SpriteRef* const known = known_.data();
    const std::uint64_t triggered =
        chunks.triggered != nullptr ? chunks.triggered->covered[row] : 0;
    const std::uint32_t hiding_bit = shown.hides ? 1U : 0U;
    const std::uint32_t first = column.first;
    for (std::uint64_t mask = chunks.painted->painted[row] & column.open; mask != 0;
         mask &= mask - 1) {
        const auto x = static_cast<std::size_t>(static_cast<unsigned>(std::countr_zero(mask)));
        SpriteRef sprite = known[bound_ids[x]];
        if (!sprite.shows() || (triggered & mask & (0 - mask)) != 0) [[unlikely]] {
            sprite = find_sprite(shown.layer,
                                 {column.key * BoundGrid::columns + static_cast<Coord>(x), y},
                                 bound_ids[x]);
            if (!sprite.shows()) {
                continue;
            }
        }
        const std::uint32_t place = first + column.places[x];
        if ((sprite.bits & hiding_bit) != 0) {
            ground[place] = sprite;
            column.open ^= mask & (0 - mask);
        } else {
            *laid++ = {place, sprite.id()};
        }
    }
    return laid;
}

}  // namespace tilereel
