#include "batcher.hpp"

#include <utility>

namespace tilereel {

void Batcher::Batch::add(const Atlas::Piece& piece, const Rect& area) {
    texture = piece.texture;
    blend_mode = piece.blend_mode;
    const auto first = static_cast<int>(vertices.size());
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        indices.push_back(first + corner);
    }
    constexpr SDL_Color white{255, 255, 255, 255};
    const SDL_FPoint top_left{static_cast<float>(area.x), static_cast<float>(area.y)};
    const SDL_FPoint bottom_right{static_cast<float>(area.right()),
                                  static_cast<float>(area.bottom())};
    const SDL_FPoint from = piece.top_left;
    const SDL_FPoint to = piece.bottom_right;
    vertices.push_back({top_left, white, from});
    vertices.push_back({{bottom_right.x, top_left.y}, white, {to.x, from.y}});
    vertices.push_back({bottom_right, white, to});
    vertices.push_back({{top_left.x, bottom_right.y}, white, {from.x, to.y}});
}

void Batcher::add(const Atlas::Piece& piece, const Rect& area) {
    Batch& batch = piece.is_second_pass ? second_ : first_;
    const bool covers_waiting =
        !second_.vertices.empty() && !piece.is_second_pass &&
        !(intersect(area, last_row_).empty() && intersect(area, rows_above_).empty());
    if (covers_waiting || !batch.takes(piece)) {
        flush();
    }
    batch.add(piece, area);
    if (piece.is_second_pass) {
        if (area.y != last_row_.y) {
            rows_above_ = unite(rows_above_, std::exchange(last_row_, {}));
        }
        last_row_ = unite(last_row_, area);
    }
}

int Batcher::finish() {
    flush();
    return std::exchange(calls_, 0);
}

void Batcher::flush() {
    bool succeeded = true;
    for (Batch* batch : {&first_, &second_}) {
        if (succeeded && !batch->vertices.empty()) {
            succeeded =
                SDL_SetTextureBlendMode(batch->texture, batch->blend_mode) == 0 &&
                SDL_RenderGeometry(sdl_, batch->texture, batch->vertices.data(),
                                   static_cast<int>(batch->vertices.size()), batch->indices.data(),
                                   static_cast<int>(batch->indices.size())) == 0;
            ++calls_;
        }
        batch->vertices.clear();
        batch->indices.clear();
    }
    last_row_ = rows_above_ = {};
    check_sdl(succeeded);
}

}  // namespace tilereel
