#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "runtime/gpu/batch_sorter.hpp"

namespace tilereel {
namespace {

std::span<const MeshVertex> vertices_of(std::span<const Quad> quads) {
    return {reinterpret_cast<const MeshVertex*>(quads.data()), 4 * quads.size()};
}

}  // namespace

struct TileAtlas::State {
    Coord page_side;
    std::unique_ptr<ListBuilder> lists{};  ///< For the scene whose sprites are on the pages.
    AtlasPages pages{page_side};
    std::uint64_t sweeps = 0;  ///< Of the bank, when the pages were begun.
    BatchSorter sorter{};
    std::vector<Quad> quads{};  ///< Those of the mesh, and then room.
    std::vector<Quad> sorted{};
    std::vector<std::uint32_t> indices{};
    std::vector<MeshBatch> batches{};

    void make_room(std::size_t count) {
        if (count <= quads.size()) {
            return;
        }
        quads.resize(2 * count);
        for (auto quad = static_cast<std::uint32_t>(indices.size() / 6); quad < 2 * count; ++quad) {
            for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) {
                indices.push_back(4 * quad + corner);
            }
        }
    }

    /// Fills `quads`, and `batches` with a batch for each run of one material. Returns the number
    /// of quads, and whether sorting them could save batches.
    std::pair<std::size_t, bool> add_quads(const Frame& frame, const SpriteBank& bank,
                                           const ToScreen& to_screen, bool has_sprites) {
        make_room(frame.items.size());
        batches.clear();
        std::size_t count = 0;
        std::size_t run_start = 0;
        Material last;
        bool is_mixed = false;
        const auto end_run = [&] {
            if (count > run_start && !is_mixed) {
                batches.push_back(last.batch(run_start, count - run_start));
            }
            run_start = count;
        };
        std::size_t tiles = has_sprites ? 0 : frame.items.size();  // Before the next sprite.
        for (std::span items = frame.items; !items.empty();) {
            if (is_placed(items[0].sprite)) {
                end_run();
                batches.push_back(
                    Material::of_sprite(placed_index(items[0].sprite)).batch(count, 0));
                items = items.subspan(1);
                continue;
            }
            if (tiles == 0) {
                tiles = std::ranges::find_if(items, is_placed, &DrawItem::sprite) - items.begin();
            }
            const DrawItem first{items[0].x, items[0].y, 0};
            pages.for_each_piece(bank, items[0], frame.area, [&](const AtlasPiece& piece) {
                make_room(count + items.size());
                if (piece.material != last) {
                    is_mixed |= count > 0 && piece.material.layer == last.layer;
                    end_run();
                    last = piece.material;
                }
                count += write_quads({&first, 1}, &piece, last, to_screen, &quads[count]);
            });
            const std::size_t alike =
                write_quads(items.subspan(1, tiles - 1), pages.whole_sprites(), last, to_screen,
                            quads.data() + count);
            count += alike;
            items = items.subspan(1 + alike);
            tiles -= 1 + alike;
        }
        end_run();
        return {count, is_mixed};
    }

    /// Gathers the quads into few batches, in `sorted`.
    void sort_quads(const Frame& frame, const SpriteBank& bank, std::size_t count) {
        sorter.begin(frame, lists->scene().layout.cell_size());
        for (const DrawItem& item : frame.items) {
            if (is_placed(item.sprite)) {
                sorter.add_sprite(placed_index(item.sprite));
                continue;
            }
            pages.for_each_piece(bank, item, frame.area, [&](const AtlasPiece& piece) {
                sorter.add(moved(piece.area, {item.x, item.y}), piece.material);
            });
        }
        sorter.finish({quads.data(), count}, sorted, batches);
    }
};

TileAtlas::TileAtlas(Coord page_side) : state_(std::make_unique<State>(State{page_side})) {
    if (page_side < 16 || page_side > 16384) {
        throw std::invalid_argument("the side of an atlas's page must be from 16 to 16384 pixels");
    }
}

TileAtlas::TileAtlas(TileAtlas&& other) noexcept = default;
TileAtlas& TileAtlas::operator=(TileAtlas&& other) noexcept = default;
TileAtlas::~TileAtlas() = default;

Mesh TileAtlas::mesh(const TileLayerRenderer& renderer, Size screen, const RenderOptions& options) {
    if (options.playback != nullptr) {
        renderer.check(*options.playback);
    }
    return mesh(renderer.scene(), screen, options);
}

Mesh TileAtlas::mesh(const Scene& scene, Size screen, const RenderOptions& options) {
    State& state = *state_;
    if (const auto& held = SceneState::of(scene);
        !state.lists || &state.lists->scene() != held.get()) {
        state.lists = std::make_unique<ListBuilder>(held, SpriteUse::measuring);
        state.pages = AtlasPages(state.page_side);
    }
    const Frame frame = state.lists->build_zoomed(screen, options);
    SpriteBank& bank = state.lists->bank();
    if (std::exchange(state.sweeps, bank.sweeps()) != bank.sweeps()) {
        state.pages = AtlasPages(state.page_side);
    }
    state.pages.add_kept(bank);
    const auto [count, is_mixed] = state.add_quads(
        frame, bank, to_screen_of(options.camera_for(screen)), !options.sprites.empty());
    if (is_mixed) {
        state.sort_quads(frame, bank, count);
    }
    for (MeshBatch& batch : state.batches) {
        batch.tint = batch.layer ? state.lists->scene().varying_tint(*batch.layer) : batch.tint;
    }
    return {vertices_of({(is_mixed ? state.sorted : state.quads).data(), count}),
            {state.indices.data(), 6 * count},
            state.batches,
            Milliseconds(frame.unchanged.end)};
}

std::span<const Image> TileAtlas::pages() const noexcept { return state_->pages.images; }

std::vector<AtlasChange> TileAtlas::take_changes() {
    std::vector<AtlasChange> taken;
    std::vector<Rect>& changes = state_->pages.changes;
    for (std::size_t page = 0; page < changes.size(); ++page) {
        if (!changes[page].empty()) {
            taken.push_back({page, std::exchange(changes[page], {})});
        }
    }
    return taken;
}

}  // namespace tilereel
