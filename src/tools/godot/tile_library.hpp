#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/godot/recipes.hpp"
#include "tools/godot/sheets.hpp"

namespace tilereel::godot {

/// A tile of an atlas source, with its alternatives.
struct AtlasTile {
    /// The recipe of each alternative. Empty for a tile that no map has any more, whose number
    /// stays unused.
    std::vector<TileRecipe> recipes{};
    Rect window{};  ///< What its picture covers, from a cell's corner.
    Reel reel{};
    Coord source = -1;
    Point at{};
};

/// An atlas source: tiles of one size on one sheet.
struct AtlasSource {
    Size picture{};
    std::size_t sheet = 0;
    std::vector<const AtlasTile*> tiles{};
};

/// Names an alternative of a tile, before the tile has its number.
struct TileHandle {
    std::size_t tile = 0;
    std::size_t alternative = 0;
    friend auto operator<=>(const TileHandle&, const TileHandle&) = default;
};

/// The tiles of the TileSet. It starts with those of earlier conversions, which keep their numbers
/// and stay in the set even if no cell has them now, since a game may paint with them.
class TileLibrary {
public:
    TileLibrary(std::span<Level* const> levels, bool by_content, Record& record, ReelMaker& reels);

    [[nodiscard]] TileHandle add(const TileRecipe& recipe);
    /// Numbers the new tiles, puts all on sheets, and brings the record up to date. Call it once,
    /// after every add().
    void number(Sheets& sheets);

    [[nodiscard]] const AtlasTile& operator[](TileHandle handle) const {
        return entries_[handle.tile].tile;
    }
    /// The atlas sources, keyed by their ids.
    [[nodiscard]] const std::map<Coord, AtlasSource>& sources() const noexcept { return sources_; }

private:
    struct Entry {
        AtlasTile tile;
        Value picture_key;
        Value::Array alternative_keys{};  // From alternative 1 on.
        std::map<std::string, std::size_t> alternatives{};
    };

    void draw(Entry& entry, TileRecipe recipe);
    static std::size_t add_alternative(Entry& entry, Value key, const TileRecipe& recipe);
    void keep_numbers();
    void choose_sources(const std::vector<AtlasTile*>& fresh);
    void choose_places(Coord id, const std::vector<AtlasTile*>& fresh);

    Record& record_;
    ReelMaker& reels_;
    RecipeKeys keys_;
    std::deque<Entry> entries_;
    // The tiles that show each picture. A picture needs a second tile once the first has as many
    // alternatives as Godot allows.
    std::map<std::string, std::vector<std::size_t>> by_picture_;
    std::map<Coord, AtlasSource> sources_;
};

}  // namespace tilereel::godot
