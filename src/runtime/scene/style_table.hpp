#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/scene/sprite_style.hpp"

namespace tilereel {

/// An index into a StyleTable.
using StyleId = std::uint32_t;

/// The tint and the opacity with which a layer is drawn.
struct LayerColor {
    Color tint{255, 255, 255, 255};
    double opacity = 1;
    friend bool operator==(const LayerColor&, const LayerColor&) = default;

    /// Gives `style` this colour, times an object's own opacity. It keeps its blend mode.
    void paint(SpriteStyle& style, double own_opacity) const noexcept;
};

/// How a style is used, which decides what a renderer may keep of its sprites.
struct StyleUse {
    /// Set if the style serves only this layer, which a game has moved or coloured.
    std::optional<std::uint32_t> layer{};
    /// The layer's colour may change in any frame. The style's own tint holds only `own_opacity`.
    bool varies = false;
    /// It was made for an object that a game turns, resizes or fades, and may soon be unused.
    bool is_passing = false;
    double own_opacity = 1;  ///< 1 unless it varies.
    friend bool operator==(const StyleUse&, const StyleUse&) = default;
};

/// Numbers the distinct styles of a scene. Style 0 covers no pixels.
class StyleTable {
public:
    [[nodiscard]] StyleId intern(const SpriteStyle& style, const StyleUse& use = {});
    [[nodiscard]] const SpriteStyle& operator[](StyleId id) const noexcept {
        return entries_[id].key.style;
    }
    [[nodiscard]] const StyleUse& use(StyleId id) const noexcept { return entries_[id].key.use; }
    /// The style with the colour that its layer has now.
    [[nodiscard]] SpriteStyle colored(StyleId id) const noexcept;
    /// The pixels that a style may cover. Empty for one that reaches too far to be drawn.
    [[nodiscard]] const Rect& bounds(StyleId id) const noexcept { return entries_[id].bounds; }
    [[nodiscard]] std::size_t size() const noexcept { return entries_.size(); }

    /// Sets the colour of a layer's varying styles.
    void set_color(std::size_t layer, const LayerColor& color);
    /// Grows with each call of set_color().
    [[nodiscard]] std::uint64_t colors_revision() const noexcept { return colors_revision_; }

    /// The number of passing styles that were added since the last sweep().
    [[nodiscard]] std::size_t unswept() const noexcept { return unswept_; }
    /// Frees the passing styles that are not marked, by id, as used. Their ids are given out again.
    void sweep(const std::vector<std::uint8_t>& is_used);
    [[nodiscard]] std::uint64_t sweeps() const noexcept { return sweeps_; }

private:
    struct Key {
        SpriteStyle style;
        StyleUse use;
        friend bool operator==(const Key&, const Key&) = default;
    };
    struct Entry {
        Key key;
        Rect bounds;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept;
    };

    std::vector<Entry> entries_{1};
    std::unordered_map<Key, StyleId, Hash> ids_;
    std::vector<StyleId> freed_;
    std::vector<LayerColor> colors_;  // By layer.
    std::uint64_t colors_revision_ = 0;
    std::size_t unswept_ = 0;
    std::uint64_t sweeps_ = 0;
};

}  // namespace tilereel
