#pragma once

#include <array>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/drawlist/sprite_preparer.hpp"
#include "runtime/scene/layout.hpp"
#include "runtime/scene/style_table.hpp"
#include "tilereel/renderer.hpp"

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

/// Whether sprites will be drawn on the CPU. If not, a bank finds out how they cover and what part
/// of them shows, but keeps no pixels.
enum class SpriteUse : std::uint8_t { drawing, measuring };

/// Every distinct picture in every distinct style. Tiles, and some other small sprites, are
/// prepared at once and kept. The rest are left to a PatchCache.
///
/// A sprite whose colour varies keeps its id as the colour changes. It is prepared untinted. If it
/// is kept, recolor() tints a copy of it; otherwise it is tinted as it is drawn.
class SpriteBank {
public:
    /// `styles` must outlive it.
    SpriteBank(const Layout& layout, const StyleTable& styles, SpriteUse use);

    /// The sprite of a picture in a style. The picture's image must outlive the bank.
    [[nodiscard]] SpriteRef find(const TilePicture& picture, StyleId style);

    /// Drops every sprite of a passing style if the styles were swept. Their ids are used again.
    void follow_styles();
    /// Gives the sprites of `items` the colours that their layers have now.
    void recolor(std::span<const DrawItem> items, bool blue_first);
    /// Grows whenever follow_styles() drops sprites.
    [[nodiscard]] std::uint64_t sweeps() const noexcept { return sweeps_; }
    /// Grows whenever an id has come to stand for other pixels.
    [[nodiscard]] std::uint64_t revision() const noexcept {
        return sweeps_ + styles_->colors_revision();
    }

    /// The blocks that its sprites are cut into, if they can be. Cells lie whole blocks apart.
    [[nodiscard]] Size block_size() const noexcept { return block_; }
    [[nodiscard]] std::size_t size() const noexcept { return sprites_.size(); }
    [[nodiscard]] const StyleUse& use_of(SpriteId id) const noexcept {
        return styles_->use(sprites_[id].style);
    }
    /// A sprite's style, with the colour that it has now.
    [[nodiscard]] SpriteStyle style_of(SpriteId id) const noexcept {
        return styles_->colored(sprites_[id].style);
    }
    // These two throw std::out_of_range for an id that is not a sprite's.
    [[nodiscard]] Sprite describe(SpriteId id) const;
    [[nodiscard]] Image image(SpriteId id) const;
    [[nodiscard]] const Rect& sprite_bounds(SpriteId id) const noexcept {
        return styles_->bounds(sprites_[id].style);
    }
    /// Fills `row` with premultiplied RGBA, whether or not the sprite was prepared.
    void sample(SpriteId id, Point start, std::span<Color> row) const noexcept;
    /// The same for some `columns` of one row.
    void sample(SpriteId id, std::span<const Coord> columns, Coord y, Color* pixels) const noexcept;

    /// All the sprites, by id. A sprite that shows but was not prepared has no pixels.
    [[nodiscard]] const PreparedSprite* prepared_sprites(bool blue_first);
    /// Until it is called with null, a sprite that is not kept has these pixels.
    void lend(SpriteId id, bool blue_first, const PreparedSprite* pixels) noexcept;
    /// What it takes to prepare the whole of a sprite. One whose colour varies has only its
    /// object's opacity.
    [[nodiscard]] SpritePreparer::Request request(SpriteId id, bool blue_first) const {
        return request_for(sprites_[id], blue_first);
    }
    [[nodiscard]] bool all_prepared() const noexcept { return largest_unprepared_ < 0; }
    /// No sprite that it has not prepared has more pixels.
    [[nodiscard]] Coord largest_unprepared() const noexcept { return largest_unprepared_; }

private:
    struct Key {
        const Image* image = nullptr;
        Rect source{};
        StyleId style = 0;
        bool is_passing = false;  ///< That of the style, which may since have been swept.
        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept;
    };
    /// A kept sprite whose colour varies, in one channel order.
    struct Varying {
        PreparedSprite untinted{};
        Color* tinted = nullptr;
        const Coverage* faded_blocks = nullptr;  ///< Its blocks while it is translucent.
        std::optional<Color> tint{};             ///< That of `tinted`.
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
    [[nodiscard]] SpriteId add(const Key& key, const PreparedSprite& prepared);
    void recolor(SpriteId id, bool blue_first);

    Size cell_;
    Size block_;
    const StyleTable* styles_;
    SpriteUse use_;
    std::vector<Key> sprites_;
    std::unordered_map<Key, SpriteRef, Hash> known_;
    std::array<std::vector<PreparedSprite>, 2>
        prepared_;  // Red first; blue first, made when first needed.
    Arena arena_;
    std::vector<CacheLine> scratch_;  // Takes the pixels that are not kept.
    SpritePreparer preparer_;
    // The bytes that are left. There are two budgets, so that objects cannot crowd out the tiles.
    std::int64_t room_for_tiles_ = std::int64_t{256} << 20;
    std::int64_t room_for_others_ = std::int64_t{16} << 20;
    Coord largest_unprepared_ = -1;

    std::uint64_t sweeps_;
    std::vector<SpriteId> dropped_;
    // These are by channel order, and then by sprite id.
    std::array<std::vector<std::uint32_t>, 2> colored_at_;  // The colours' revision, or 0.
    std::array<std::vector<Varying>, 2> varying_;
    std::pair<StyleId, SpriteStyle> last_recolored_{};  // Most tiles of a layer share a style.
};

}  // namespace tilereel
