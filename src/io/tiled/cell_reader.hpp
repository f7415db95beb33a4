#pragma once

#include <map>

#include "io/json/fields.hpp"
#include "io/tiled/document.hpp"

namespace tilereel {

/// Reads the cells of a Tiled map's layers, and keeps them within the limit.
class CellReader {
public:
    explicit CellReader(const TiledDocument& document) : document_(&document) {}

    void add_tileset(Gid first_gid, int index) { tilesets_[first_gid] = index; }
    /// The cell of a gid, or nothing for an empty one. Throws Error at `node` if no tileset has it.
    [[nodiscard]] std::optional<Cell> cell(Gid gid, const Node& node) const;
    void read(Fields& fields, const Map& map, Layer& layer);

private:
    void read_block(const Node& data, const Rect& area, Layer& layer);
    [[nodiscard]] CellGrid::Id intern(Gid gid, const Node& data, CellGrid& cells);

    const TiledDocument* document_;
    std::map<Gid, int> tilesets_;
    std::int64_t total_ = 0;
    /// A cache of the current layer's recent gids, each with its palette id.
    std::vector<std::pair<Gid, CellGrid::Id>> recent_;
};

}  // namespace tilereel
