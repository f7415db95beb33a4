#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "io/aseprite/blending.hpp"
#include "tilereel/tileset.hpp"

// The content of an .aseprite file, as Aseprite's published specification lays it out.
namespace tilereel::aseprite {

inline constexpr std::uint16_t file_magic = 0xA5E0;
inline constexpr std::uint16_t frame_magic = 0xF1FA;
inline constexpr std::size_t header_bytes = 128;

enum class ChunkType : std::uint16_t {
    old_palette = 0x0004,
    old_palette_of_6_bits = 0x0011,
    layer = 0x2004,
    cel = 0x2005,
    tags = 0x2018,
    palette = 0x2019,
    tileset = 0x2023,
};

enum class CelType : std::uint8_t { raw, linked, compressed, tilemap };

using Palette = std::array<Color, 256>;

/// A grid of pixels or of tile numbers, as it lies in the file.
struct StoredGrid {
    Size size{};
    int bytes_each = 0;
    std::string_view data{};
    bool is_compressed = false;
    /// For tile numbers: the bits of the number, and of the horizontal, vertical and diagonal flip.
    std::array<std::uint32_t, 4> masks{};

    [[nodiscard]] std::int64_t bytes() const noexcept {
        return size.width * size.height * bytes_each;
    }
};

struct DrawingLayer {
    std::string name{};
    bool is_shown = false;  ///< Whether it and its groups are visible, and it is no reference.
    bool is_background = false;
    bool is_group = false;
    bool is_tilemap = false;
    int parent = -1;  ///< The index of its group, or -1.
    Blend blend = Blend::normal;
    std::uint8_t opacity = 255;
    std::uint32_t tileset = 0;
};

/// What one layer shows in one frame.
struct Cel {
    int layer = 0;
    Point position{};
    std::uint8_t opacity = 255;
    int z_index = 0;       ///< The number of layers by which it is drawn higher.
    std::size_t grid = 0;  ///< An index into Drawing::grids. Linked cels share one.
    friend bool operator==(const Cel&, const Cel&) = default;
};

struct DrawingFrame {
    int duration_ms = 0;
    std::shared_ptr<const Palette> palette{};
    std::vector<Cel> cels{};  ///< Those of the layers that are shown.
};

struct DrawingTileset {
    Size tile_size{};
    std::size_t grid = 0;  ///< The index of its tiles, which lie one below the other.
    bool has_empty_tile_0 = false;
};

struct Drawing {
    Size size{};
    int bytes_per_pixel = 4;  ///< 1 is indexed, 2 is grey with alpha, and 4 is RGBA.
    std::uint8_t clear_index = 0;
    /// Whether a group is composed by itself, and then blended with its own mode and opacity.
    bool isolates_groups = false;
    std::vector<DrawingLayer> layers{};  ///< Bottom first, with each group before its layers.
    std::vector<DrawingFrame> frames{};
    std::vector<StoredGrid> grids{};
    std::map<std::uint32_t, DrawingTileset> tilesets{};  ///< Those whose tiles are in the file.
    std::vector<SheetTag> tags{};
};

/// Reads the file's structure, and unpacks no pixel. The result points into `bytes`. Throws Error.
[[nodiscard]] Drawing parse_drawing(std::string_view bytes, const std::filesystem::path& file);

}  // namespace tilereel::aseprite
