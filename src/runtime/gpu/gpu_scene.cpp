#include <algorithm>
#include <bit>
#include <memory>
#include <stdexcept>
#include <utility>

#include "runtime/gpu/chunk_store.hpp"
#include "runtime/gpu/quads.hpp"

namespace tilereel {

/// Turns the chunks in view into draws.
class GpuScene::State {
public:
    explicit State(const GpuOptions& options) : options_(options) {}

    GpuFrame frame(const std::shared_ptr<const SceneState>& scene, Size screen,
                   const RenderOptions& options);

private:
    /// The quads of a chunk that are in view and not drawn yet.
    struct Rest {
        const Chunk* chunk;
        std::size_t first;
        std::size_t end;
        /// One bit for each page to draw the quads from in turn, or 0 if they must go run by run.
        std::uint64_t pages;
    };

    void add_layers(LayerRange range, const Stage* stage, const RenderOptions& options);
    [[nodiscard]] Rest rest_of(const Chunk& chunk, const Rect& view) const;
    /// Draws up to the quad before `end`.
    void draw(Rest& rest, std::size_t end);
    void add_draw(const Chunk& chunk, std::size_t layer, std::size_t page, std::size_t first,
                  std::size_t end);
    void take_textures();

    GpuOptions options_;
    VertexBuffers buffers_;
    std::unique_ptr<ChunkStore> store_;
    SpriteStages stages_;
    std::vector<GpuTextureChange> textures_;
    std::size_t page_count_ = 0;  // The pages that the engine has.
    std::vector<GpuDraw> draws_;

    Size view_;
    Vec2 camera_;
    // These describe the layers that are being drawn.
    std::vector<ChunkLayer> layers_;
    Point origin_;            // Of the first one, in the view.
    bool are_alike_ = false;  // Whether they have one tint and one blend mode.
    Color tint_;              // Of the first one.
    std::vector<Rest> rests_;
};

GpuFrame GpuScene::State::frame(const std::shared_ptr<const SceneState>& scene, Size screen,
                                const RenderOptions& options) {
    const Camera camera = options.camera_for(screen);
    const Rect visible = camera.visible();
    if (!std::isfinite(options.time.count())) {
        throw std::invalid_argument("the time must be finite");
    }
    view_ = visible.size();
    camera_ = camera.zoom == 1 ? camera.position : to_vec(corner(visible));
    if (!store_ || &store_->scene() != scene.get()) {
        if (store_) {
            store_->release_older_than(0);
        }
        store_ = std::make_unique<ChunkStore>(scene, options_, buffers_);
    }
    store_->begin(options.time.count(), PlaybackState::of(options.playback));

    draws_.clear();
    const std::size_t last = std::min(options.layers.last, scene->layers.size());
    std::size_t next = options.layers.first;
    const auto add_until = [&](std::size_t end) {
        for (; next < std::min(end, last); ++next) {
            add_layers({next, next + 1}, nullptr, options);
        }
    };
    for (const Stage& stage :
         stages_.arrange(options, scene->layers.size(), scene->sorted_layers, std::nullopt, {})) {
        add_until(stage.layers.first);
        add_layers(stage.layers, &stage, options);
        next = std::max(next, stage.layers.last);
    }
    add_until(last);

    take_textures();
    const ToScreen to_screen = to_screen_of(camera);
    return {buffers_.take_changes(),
            textures_,
            draws_,
            camera.zoom,
            {to_screen.shift[0], to_screen.shift[1]}};
}

void GpuScene::State::add_layers(LayerRange range, const Stage* stage,
                                 const RenderOptions& options) {
    const SceneState& scene = store_->scene();
    layers_.clear();
    are_alike_ = true;
    for (std::size_t layer = range.first; layer < range.last; ++layer) {
        const Color tint = scene.varying_tint(layer);
        if (!scene.shows(layer) || (stage == nullptr && tint.a == 0)) {
            continue;
        }
        const Point origin = scene.origin_in_view(layer, view_, camera_, options.parallax);
        origin_ = layers_.empty() ? origin : origin_;
        tint_ = layers_.empty() ? tint : tint_;
        layers_.push_back({layer, origin - origin_});
        const std::size_t first = layers_.front().index;
        are_alike_ &= tint == tint_ &&
                      scene.bound_layers[layer].blend_mode == scene.bound_layers[first].blend_mode;
    }
    rests_.clear();
    const Rect view = rect_at(Point{} - origin_, view_);
    for (const Chunk* chunk : store_->chunks_in(layers_, stage != nullptr, view)) {
        rests_.push_back(rest_of(*chunk, view));
    }
    const double top = to_vec(origin_).y + std::ceil(camera_.y);
    for (const Standing& sprite : stage != nullptr ? stage->sprites : std::span<const Standing>()) {
        for (Rest& rest : rests_) {
            const double* const feet = rest.chunk->feet.data();
            const auto is_behind = [&](double foot) { return foot + top <= sprite.foot; };
            draw(rest, std::partition_point(feet + rest.first, feet + rest.end, is_behind) - feet);
        }
        draws_.push_back({.sprite = sprite.order});
    }
    for (Rest& rest : rests_) {
        draw(rest, rest.end);
    }
}

GpuScene::State::Rest GpuScene::State::rest_of(const Chunk& chunk, const Rect& view) const {
    const std::size_t first = chunk.firsts[chunk.band_of(view.y - chunk.area.y)];
    const std::size_t end = chunk.ends[chunk.band_of(view.bottom() - 1 - chunk.area.y)];
    Rest rest{&chunk, first, std::max(first, end), 0};
    const FrameTable& table = store_->table();
    if (const std::size_t count = table.pages().images.size(); count == 1 && are_alike_) {
        rest.pages = 1;
    } else if (count <= 64 && are_alike_) {
        for (const TrackId track : chunk.tracks) {
            const std::optional<std::size_t> page = table.page_of(track);
            rest.pages |= page ? std::uint64_t{1} << *page : 0;
        }
        const bool is_order_free =
            layers_.size() == 1 && store_->scene().is_plain_grid(layers_[0].index);
        rest.pages = is_order_free || std::has_single_bit(rest.pages) ? rest.pages : 0;
    }
    return rest;
}

void GpuScene::State::add_draw(const Chunk& chunk, std::size_t layer, std::size_t page,
                               std::size_t first, std::size_t end) {
    const SceneState& scene = store_->scene();
    draws_.push_back({.buffer = chunk.run.buffer,
                      .first_quad = chunk.run.first + first,
                      .quad_count = end - first,
                      .offset = origin_ + chunk.base,
                      .page = page,
                      .blend_mode = scene.bound_layers[layer].blend_mode,
                      .tint = are_alike_ ? tint_ : scene.varying_tint(layer)});
}

void GpuScene::State::draw(Rest& rest, std::size_t end) {
    const Chunk& chunk = *rest.chunk;
    const std::size_t first = std::exchange(rest.first, end);
    for (std::uint64_t pages = rest.pages; pages != 0 && end > first; pages &= pages - 1) {
        add_draw(chunk, layers_[0].index, std::countr_zero(pages), first, end);
    }
    const FrameTable& table = store_->table();
    std::optional<std::pair<std::size_t, std::size_t>> run;  // Its layer and its page.
    for (std::size_t quad = first; quad < end && rest.pages == 0; ++quad) {
        const TrackId track = chunk.run.quads[quad].track;
        if (const std::optional<std::size_t> page = table.page_of(track)) {
            const std::size_t layer = are_alike_ ? layers_[0].index : table.layer_of(track);
            if (std::exchange(run, std::pair(layer, *page)) != std::pair(layer, *page)) {
                add_draw(chunk, layer, *page, quad, quad);
            }
            draws_.back().quad_count = chunk.run.first + quad + 1 - draws_.back().first_quad;
        }
    }
}

void GpuScene::State::take_textures() {
    textures_.clear();
    store_->table().take_changes(textures_);
    const std::size_t count = store_->table().pages().images.size();
    for (std::size_t page = count; page < page_count_; ++page) {
        textures_.push_back({1 + page});
    }
    page_count_ = count;
}

GpuScene::GpuScene(const GpuOptions& options) : state_(std::make_unique<State>(options)) {
    const Coord chunk_side = options.chunk_side.value_or(8);
    if (options.page_side < 16 || options.page_side > 4096 || chunk_side < 8 ||
        chunk_side > 16384) {
        throw std::invalid_argument(
            "a page's side must be from 16 to 4096 pixels, and a chunk's from 8 to 16384");
    }
}

GpuScene::GpuScene(GpuScene&& other) noexcept = default;
GpuScene& GpuScene::operator=(GpuScene&& other) noexcept = default;
GpuScene::~GpuScene() = default;

GpuFrame GpuScene::frame(const Scene& scene, Size screen, const RenderOptions& options) {
    return state_->frame(SceneState::of(scene), screen, options);
}

}  // namespace tilereel
