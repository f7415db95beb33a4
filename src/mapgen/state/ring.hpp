#pragma once

#include <array>
#include <optional>
#include <string_view>

// The pieces that edge a path or a spot: a ring of 3 x 3, and four concave corners.
namespace tilereel {

struct RingPiece {
    std::string_view grid_key;
    std::string_view name;
    std::string_view wang_id;
    std::string_view corner_wang_id;  ///< Empty where there is no concave corner.
};

/// Row by row.
inline constexpr std::array<RingPiece, 9> ring_pieces{{
    {"-1,-1", "top-left", "00010000", "01010100"},
    {"-1,0", "top-center", "00010100", ""},
    {"-1,1", "top-right", "00000100", "00010101"},
    {"0,-1", "middle-left", "01010000", ""},
    {"0,0", "middle-center", "01010101", ""},
    {"0,1", "middle-right", "00000101", ""},
    {"1,-1", "bottom-left", "01000000", "01010001"},
    {"1,0", "bottom-center", "01000001", ""},
    {"1,1", "bottom-right", "00000001", "01000101"},
}};

/// The sides of a border, and the ring piece of each.
inline constexpr std::array<std::array<std::string_view, 2>, 4> ring_sides{
    {{"top", "top-center"},
     {"right", "middle-right"},
     {"bottom", "bottom-center"},
     {"left", "middle-left"}}};

/// By grid key or by name; null for anything else.
[[nodiscard]] constexpr const RingPiece* find_ring_piece(std::string_view key) noexcept {
    for (const RingPiece& piece : ring_pieces) {
        if (piece.grid_key == key || piece.name == key) {
            return &piece;
        }
    }
    return nullptr;
}

[[nodiscard]] constexpr std::array<int, 8> wang_colors(std::string_view id) noexcept {
    std::array<int, 8> colors{};
    for (std::size_t side = 0; side < id.size(); ++side) {
        colors[side] = id[side] - '0';
    }
    return colors;
}

}  // namespace tilereel
