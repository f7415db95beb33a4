#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "runtime/render/raster.hpp"
#include "runtime/render/sprite_style.hpp"

namespace tilereel {

/// A sprite's id, and whether it hides the whole of its cell.
struct SpriteRef {
    std::uint32_t bits = 0;

    static constexpr SpriteId no_picture = 0;
    static constexpr SpriteId blank = 1;

    [[nodiscard]] SpriteId id() const noexcept { return bits >> 1U; }
    [[nodiscard]] bool fills_cell() const noexcept { return (bits & 1U) != 0; }
    [[nodiscard]] bool shows() const noexcept { return id() > blank; }
};

using StyleId = std::uint32_t;

/// Every distinct picture in every distinct style, prepared once.
class SpriteBank {
public:
    /// Prepared pixels for each channel order. Sprites beyond it are sampled as they are drawn.
    static constexpr std::int64_t budget_bytes = std::int64_t{256} << 20;

    explicit SpriteBank(Size cell);

    [[nodiscard]] StyleId intern(const SpriteStyle& style);
    [[nodiscard]] const Rect& bounds(StyleId style) const noexcept { return styles_[style].bounds; }
    [[nodiscard]] const SpriteStyle& style(StyleId id) const noexcept { return styles_[id].style; }
    [[nodiscard]] Blend blend(StyleId style) const noexcept { return styles_[style].style.blend; }
    /// The picture's image must outlive the bank.
    [[nodiscard]] SpriteRef find(const TilePicture& picture, StyleId style);

    [[nodiscard]] std::size_t size() const noexcept { return sprites_.size(); }
    /// Throws std::out_of_range.
    [[nodiscard]] Sprite describe(SpriteId id) const;
    [[nodiscard]] const Rect& sprite_bounds(SpriteId id) const noexcept {
        return bounds(sprites_[id].style);
    }
    [[nodiscard]] Blend sprite_blend(SpriteId id) const noexcept {
        return blend(sprites_[id].style);
    }
    /// Premultiplied RGBA, whether or not the sprite was prepared.
    void sample(SpriteId id, Point start, std::span<Color> row) const noexcept;

    /// By sprite id. A sprite that shows but was not prepared has no pixels.
    [[nodiscard]] const PreparedSprite* prepared_sprites(bool blue_first);
    [[nodiscard]] bool all_prepared() const noexcept { return all_prepared_; }

private:
    struct Key {
        const Image* image = nullptr;
        Rect source{};
        StyleId style = 0;
        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept;
        std::size_t operator()(const SpriteStyle& style) const noexcept;
    };
    struct Style {
        SpriteStyle style;
        Rect bounds;
    };
    /// Hands out pixels that start on a cache line and never move.
    class Arena {
    public:
        [[nodiscard]] Color* take(std::size_t pixels);

    private:
        struct alignas(64) Line {
            std::array<Color, 16> pixels;
        };
        std::vector<std::vector<Line>> blocks_;
        std::size_t used_ = 0;
    };

    [[nodiscard]] PreparedSprite prepare(const Key& key);

    Size cell_;
    std::vector<Style> styles_;
    std::unordered_map<SpriteStyle, StyleId, Hash> style_ids_;
    std::vector<Key> sprites_;
    std::unordered_map<Key, SpriteRef, Hash> known_;
    std::array<std::vector<PreparedSprite>, 2>
        prepared_;  // Red first; blue first, made when first needed.
    Arena arena_;
    std::vector<Color> scratch_;
    std::int64_t sampled_bytes_ = 0;
    bool all_prepared_ = true;
};

}  // namespace tilereel
