#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "tilereel/image.hpp"

namespace tilereel {

/// How a PNG stores a pixel, without loss: as a number in a palette, as RGB, or as RGBA.
class PngColors {
public:
    /// An empty palette, which add() fills. `known_opaque` only lets settled() come sooner.
    explicit PngColors(bool known_opaque = false) : known_opaque_(known_opaque) {}
    /// RGB or RGBA, for pixels that cannot be seen beforehand.
    [[nodiscard]] static PngColors direct(bool opaque) noexcept;

    /// Makes room for these RGBA pixels. Past 256 colours, the palette is given up.
    void add(const ImageView& pixels);
    /// Whether further pixels can change nothing.
    [[nodiscard]] bool settled() const noexcept { return !indexed_ && (known_opaque_ || !opaque_); }
    /// Puts the colours that are not opaque first, and each group from dark to light.
    void sort_palette();

    [[nodiscard]] bool indexed() const noexcept { return indexed_; }
    [[nodiscard]] bool opaque() const noexcept { return opaque_; }
    [[nodiscard]] const std::vector<Color>& palette() const noexcept { return palette_; }
    [[nodiscard]] int bits_per_pixel() const noexcept;
    [[nodiscard]] std::size_t row_bytes(Coord width) const noexcept {
        return static_cast<std::size_t>((width * bits_per_pixel() + 7) / 8);
    }
    /// Writes row_bytes(width) bytes, for pixels that were added.
    void pack_row(const Color* row, Coord width, char* into) const noexcept;

private:
    /// Of a hash table that is never over an eighth full.
    struct Slot {
        std::uint32_t color = 0;
        std::int32_t index = -1;
    };
    static constexpr int slot_bits = 11;

    /// The slot that holds `color`, or else the free one where it belongs.
    [[nodiscard]] std::size_t slot_of(std::uint32_t color) const noexcept;
    void add_to_palette(const Color* row, Coord width);
    void pack_indexes(const Color* row, Coord width, char* into) const noexcept;

    bool known_opaque_;
    bool opaque_ = true;
    bool indexed_ = true;
    std::vector<Color> palette_;
    std::array<Slot, 1U << slot_bits> slots_{};
};

}  // namespace tilereel
