#include "io/image/png_colors.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <tuple>

namespace tilereel {
namespace {

std::uint32_t bits_of(const Color& color) noexcept { return std::bit_cast<std::uint32_t>(color); }

}  // namespace

PngColors PngColors::direct(bool opaque) noexcept {
    PngColors colors(opaque);
    colors.opaque_ = opaque;
    colors.indexed_ = false;
    return colors;
}

std::size_t PngColors::slot_of(std::uint32_t color) const noexcept {
    std::size_t slot = (color * 0x9E3779B1U) >> (32 - slot_bits);
    while (slots_[slot].color != color && slots_[slot].index >= 0) {
        slot = (slot + 1) % slots_.size();
    }
    return slot;
}

void PngColors::add(const ImageView& pixels) {
    for (Coord y = 0; y < pixels.size.height && !settled(); ++y) {
        const auto* row = static_cast<const Color*>(pixels.crop({0, y, 1, 1}).pixels);
        if (indexed_) {
            add_to_palette(row, pixels.size.width);
        }
        if (!indexed_ && opaque_) {
            opaque_ = std::all_of(row, row + pixels.size.width,
                                  [](Color pixel) { return pixel.a == 255; });
        }
    }
}

void PngColors::add_to_palette(const Color* row, Coord width) {
    for (Coord x = 0; x < width; ++x) {
        Slot& slot = slots_[slot_of(bits_of(row[x]))];
        if (slot.index >= 0) {
            continue;
        }
        if (palette_.size() == 256) {
            indexed_ = false;
            return;
        }
        slot = {bits_of(row[x]), static_cast<std::int32_t>(palette_.size())};
        palette_.push_back(row[x]);
        opaque_ &= row[x].a == 255;
    }
}

void PngColors::sort_palette() {
    const auto rank = [](Color color) {
        return std::tuple(color.a, 3 * color.r + 6 * color.g + color.b, color.r, color.g);
    };
    std::sort(palette_.begin(), palette_.end(),
              [&](Color a, Color b) { return rank(a) < rank(b); });
    for (std::size_t index = 0; index < palette_.size(); ++index) {
        slots_[slot_of(bits_of(palette_[index]))].index = static_cast<std::int32_t>(index);
    }
}

int PngColors::bits_per_pixel() const noexcept {
    if (!indexed_) {
        return opaque_ ? 24 : 32;
    }
    int bits = 1;
    while (palette_.size() > std::size_t{1} << bits) {
        bits *= 2;
    }
    return bits;
}

void PngColors::pack_row(const Color* row, Coord width, char* into) const noexcept {
    if (indexed_) {
        pack_indexes(row, width, into);
    } else if (!opaque_) {
        std::memcpy(into, row, row_bytes(width));
    } else {
        for (Coord x = 0; x < width - 1; ++x) {
            std::memcpy(into + x * 3, row + x, 4);  // The next pixel overwrites the alpha.
        }
        std::memcpy(into + (width - 1) * 3, row + width - 1, 3);
    }
}

void PngColors::pack_indexes(const Color* row, Coord width, char* into) const noexcept {
    const int bits = bits_per_pixel();
    int byte = 0;
    int free_bits = 8;
    for (Coord x = 0; x < width; ++x) {
        free_bits -= bits;
        byte |= (slots_[slot_of(bits_of(row[x]))].index & 0xFF) << free_bits;
        if (free_bits == 0 || x == width - 1) {
            *into++ = static_cast<char>(byte);
            byte = 0;
            free_bits = 8;
        }
    }
}

}  // namespace tilereel
