#include "runtime/drawlist/grid_sampler.hpp"

#include <algorithm>
#include <bit>
#include <utility>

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

}  // namespace

void GridSampler::begin() {
    constexpr std::size_t most_kept_stacks = 1 << 18;
    grid_count_ = 0;
    const std::uint64_t revision = sprites_->bank().revision();
    if (std::exchange(sprites_revision_, revision) != revision || stacks_.empty() ||
        stacks_.size() > most_kept_stacks) {
        ++generation_;
        stacks_.assign(2, {});
        on_background_.clear();
        others_.clear();
    }
}

inline StackId GridSampler::stack_of(StackId below, SpriteId top) {
    const auto add_stack = [&] {
        stacks_.push_back({below, top});
        return static_cast<StackId>(stacks_.size() - 1);
    };
    if (below != SpriteStack::background) {
        return others_.find({std::uint64_t{below} << 32U | top}, add_stack);
    }
    if (top >= on_background_.size() || on_background_[top] == 0) [[unlikely]] {
        on_background_.resize(sprites_->bank().size());
        on_background_[top] = add_stack();
    }
    return on_background_[top];
}

bool GridSampler::add(std::span<const ShownLayer> layers, const ZoomedView& zoomed,
                      const Rect& area, StackId root, std::size_t next_item) {
    const Size cell = scene_->layout.cell_size();
    const Point origin = layers.front().origin;
    Rect painted;
    for (const ShownLayer& shown : layers) {
        painted = unite(painted, scene_->bound_layers[shown.layer].grid.extent());
    }
    const Rect pixels = zoomed.on_screen(
        intersect(area, {origin.x + painted.x * cell.width, origin.y + painted.y * cell.height,
                         painted.width * cell.width, painted.height * cell.height}));
    if (pixels.empty()) {
        return false;
    }
    grids_.resize(std::max(grids_.size(), ++grid_count_));
    SampledGrid& grid = grids_[grid_count_ - 1];
    grid.next_item = next_item;
    grid.origin = origin;
    grid.pixels = pixels;
    grid.columns.reserve(pixels.width);
    grid.rows.reserve(pixels.height);
    find_cell_runs(zoomed.columns(), pixels.x, pixels.right(), origin.x, cell.width, grid.columns);
    find_cell_runs(zoomed.rows(), pixels.y, pixels.bottom(), origin.y, cell.height, grid.rows);
    grid.stacks.reserve((grid.columns.size() + 1) * (grid.rows.size() + 1));
    grid.stacks.resize(grid.columns.size() * grid.rows.size());

    chunk_columns_.clear();
    std::uint32_t place = 0;
    for (const CellRun& run : grid.columns) {
        const Coord key = BoundGrid::chunk_of({run.cell, 0}).x;
        if (chunk_columns_.empty() || chunk_columns_.back().key != key) {
            chunk_columns_.push_back({key});
        }
        chunk_columns_.back().sampled |= std::uint64_t{1} << (run.cell & 63);
        chunk_columns_.back().places[run.cell & 63] = place++;
    }
    bool covers = pixels == zoomed.on_screen(area);
    for (auto first = grid.rows.cbegin(), last = first; first != grid.rows.cend(); first = last) {
        last = std::find_if(first, grid.rows.cend(),
                            [&](const CellRun& row) { return row.cell >> 2 != first->cell >> 2; });
        std::fill_n(&grid.stacks[(first - grid.rows.cbegin()) * grid.columns.size()],
                    (last - first) * grid.columns.size(), root);
        for (const ChunkColumn& column : chunk_columns_) {
            std::array<std::uint64_t, BoundGrid::rows> covered{};
            for (const ShownLayer& shown : layers) {
                add_chunk(shown, column, {first, last}, grid, covered.data());
            }
            covers = covers && std::ranges::count(covered, column.sampled) == last - first;
        }
    }
    if (covers) {
        grid.next_item = 0;
        std::swap(grid, grids_[0]);
        grid_count_ = 1;
    }
    return covers;
}

void GridSampler::add_chunk(const ShownLayer& shown, const ChunkColumn& column,
                            std::span<const CellRun> rows, SampledGrid& grid,
                            std::uint64_t* covered) {
    const Point key{column.key, rows[0].cell >> 2};
    const BoundGrid::Chunk* const painted = scene_->bound_layers[shown.layer].grid.chunk(key);
    if (painted == nullptr) {
        return;
    }
    const TriggerOverlay::Chunk* const triggered = overlay_->chunk(shown.layer, key);
    const TileSprites::Slot* const slots = sprites_->slots();
    const std::uint32_t now = sprites_->frame_number();
    const std::uint32_t hides = shown.hides ? 1U : 0U;
    for (const CellRun& run : rows) {
        const Coord row = run.cell & 3;
        StackId* const stacks = &grid.stacks[(&run - grid.rows.data()) * grid.columns.size()];
        const std::uint64_t overlaid = triggered != nullptr ? triggered->covered[row] : 0;
        std::uint64_t hidden = 0;
        for (std::uint64_t mask = painted->painted[row] & column.sampled; mask != 0;
             mask &= mask - 1) {
            const int x = std::countr_zero(mask);
            const std::uint64_t bit = mask & (0 - mask);
            const BoundId bound = painted->bound_ids[row][x];
            SpriteRef sprite = slots[bound].sprite;
            if ((overlaid & bit) != 0) [[unlikely]] {
                sprite = triggered->sprites[row][x];
            } else if (slots[bound].valid_until < now) [[unlikely]] {
                sprite = sprites_->evaluate(bound, {key.x * BoundGrid::columns + x, run.cell});
            }
            StackId& stack = stacks[column.places[x]];
            if ((sprite.bits & hides) != 0) {
                hidden |= bit;
                stack = stack_of(SpriteStack::background, sprite.id());
            } else if (sprite.shows()) {
                stack = stack_of(stack, sprite.id());
            }
        }
        *covered++ |= hidden;
    }
}

}  // namespace tilereel
