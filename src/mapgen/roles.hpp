#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

// A tile's role says what the generator uses it for. The composite stores roles as tile properties.
namespace tilereel {

/// A place in the 3 x 3 ring of tiles that edges a path, a spot or the map.
enum class RingPlace : std::uint8_t {
    top_left,
    top_center,
    top_right,
    middle_left,
    middle_center,
    middle_right,
    bottom_left,
    bottom_center,
    bottom_right,
};

struct RingPiece {
    RingPlace place;
    std::string_view grid_key;
    std::string_view name;
    std::string_view wang_id;
    std::string_view corner_wang_id;  ///< Empty where there is no concave corner.
};

/// The nine places of a ring, row by row.
inline constexpr std::array<RingPiece, 9> ring_pieces{{
    {RingPlace::top_left, "-1,-1", "top-left", "00010000", "01010100"},
    {RingPlace::top_center, "-1,0", "top-center", "00010100", ""},
    {RingPlace::top_right, "-1,1", "top-right", "00000100", "00010101"},
    {RingPlace::middle_left, "0,-1", "middle-left", "01010000", ""},
    {RingPlace::middle_center, "0,0", "middle-center", "01010101", ""},
    {RingPlace::middle_right, "0,1", "middle-right", "00000101", ""},
    {RingPlace::bottom_left, "1,-1", "bottom-left", "01000000", "01010001"},
    {RingPlace::bottom_center, "1,0", "bottom-center", "01000001", ""},
    {RingPlace::bottom_right, "1,1", "bottom-right", "00000001", "01000101"},
}};

struct BorderSide {
    std::string_view name;
    RingPlace place;
};

inline constexpr std::array<BorderSide, 4> sides_of_border{{{"top", RingPlace::top_center},
                                                            {"right", RingPlace::middle_right},
                                                            {"bottom", RingPlace::bottom_center},
                                                            {"left", RingPlace::middle_left}}};

/// Finds a ring's piece by its grid key or its name. Returns null for any other text.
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

struct TileRole {
    enum class Kind : std::uint8_t {
        ground,
        path,
        ring,
        concave_corner,  ///< A concave corner of a ring.
        border,          ///< A side or a corner of the map's border.
        inner_border_corner,
    };

    Kind kind;
    RingPlace place = RingPlace::middle_center;  ///< Not used for ground and path.
    std::string spot{};  ///< The key of the spot whose ring it is; empty for that of the paths.
};

/// The tile property that holds a role. A tile with several roles has it several times.
inline constexpr std::string_view role_property = "key";
/// The value of role_property for a role, such as "border-top" or "pond-corner-top-left".
[[nodiscard]] std::string key_of(const TileRole& role);

// The names of a composite's layers that only list tiles, and belong to no element.
inline constexpr std::string_view ground_variations_layer = "ground-variations";
inline constexpr std::string_view role_tiles_layer = "tileset-ref";
[[nodiscard]] std::string spot_variations_layer(const std::string& spot);

}  // namespace tilereel
