#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "runtime/drawlist/sprite_preparer.hpp"
#include "runtime/scene/layout.hpp"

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

/// A scene that is made only for its warnings prepares no pixels.
enum class Purpose : std::uint8_t { drawing, checking };

/// Every distinct picture in every distinct style. Tiles, and some other small sprites, are
/// prepared at once and kept. The rest are left to a PatchCache.
class SpriteBank {
public:
    SpriteBank(const Layout& layout, Purpose purpose);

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
    /// Until it is called with null, a sprite that is not kept has these pixels.
    void lend(SpriteId id, bool blue_first, const PreparedSprite* pixels) noexcept;
    /// For all of a sprite.
    [[nodiscard]] SpritePreparer::Request request(SpriteId id, bool blue_first) const {
        return request_for(sprites_[id], blue_first);
    }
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
    /// Hands out memory that never moves.
    class Arena {
    public:
        [[nodiscard]] CacheLine* take(std::size_t lines);

    private:
        std::vector<std::vector<CacheLine>> blocks_;
        std::size_t used_ = 0;
    };

    [[nodiscard]] SpritePreparer::Request request_for(const Key& key, bool blue_first) const;
    [[nodiscard]] PreparedSprite prepare(const Key& key, bool blue_first);
    [[nodiscard]] PreparedSprite unprepared(const Key& key) const noexcept;
    [[nodiscard]] PreparedSprite prepare_if_kept(const Key& key);

    Size cell_;
    bool cells_overlap_;
    std::vector<Style> styles_;
    std::unordered_map<SpriteStyle, StyleId, Hash> style_ids_;
    std::vector<Key> sprites_;
    std::unordered_map<Key, SpriteRef, Hash> known_;
    std::array<std::vector<PreparedSprite>, 2>
        prepared_;  // Red first; blue first, made when first needed.
    Arena arena_;
    SpritePreparer preparer_;
    // In bytes. They are apart, so that objects cannot crowd out the tiles.
    std::int64_t room_for_tiles_ = std::int64_t{256} << 20;
    std::int64_t room_for_others_ = std::int64_t{16} << 20;
    bool all_prepared_ = true;
};

}  // namespace tilereel
