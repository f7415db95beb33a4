#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "tilereel/gpu.hpp"

// A GpuFrame as the list of numbers that js/src/webgl.js reads. The editor's server gives that
// painter its frames too.
namespace tilereel::js {

/// Gives draws that differ only in their quads as one batch, with a list of ranges.
template <typename Give>
void give_batches(std::span<const GpuDraw> draws, const Give& give) {
    // The first number of a batch, unless it is a sprite's index.
    constexpr int quads_follow = -1;
    constexpr int no_more = -2;
    for (auto next = draws.begin(); next != draws.end();) {
        const GpuDraw& first = *next;
        if (first.sprite) {
            give(*first.sprite);
            ++next;
            continue;
        }
        give(quads_follow, first.buffer, first.offset.x, first.offset.y, first.page,
             static_cast<int>(first.blend_mode), std::bit_cast<std::uint32_t>(first.tint));
        const auto is_alike = [&] {
            return next != draws.end() && !next->sprite && next->buffer == first.buffer &&
                   next->offset == first.offset && next->page == first.page &&
                   next->blend_mode == first.blend_mode && next->tint == first.tint;
        };
        while (is_alike()) {
            const std::size_t start = next->first_quad;
            std::size_t end = start;
            for (; is_alike() && next->first_quad == end; ++next) {
                end += next->quad_count;
            }
            give(start, end - start);
        }
        give(no_more);
    }
    give(no_more);
}

/// Calls give(numbers...). address(bytes) says where the painter will find vertices or pixels.
template <typename Give, typename Address>
void give_frame(const GpuFrame& frame, const Give& give, const Address& address) {
    give(frame.zoom, frame.shift.x, frame.shift.y, frame.buffers.size(), frame.textures.size());
    for (const auto& [buffer, capacity, first, vertices] : frame.buffers) {
        give(buffer, capacity, first, vertices.size(), address(std::as_bytes(vertices)));
    }
    for (const auto& [texture, size, area, pixels] : frame.textures) {
        give(texture, size.width, size.height, area.x, area.y, area.width, area.height,
             address(std::as_bytes(pixels)));
    }
    give_batches(frame.draws, give);
}

}  // namespace tilereel::js
