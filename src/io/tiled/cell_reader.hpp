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
    /// Unset for an empty cell. Throws, naming `node`, if no tileset has the gid.
    [[nodiscard]] std::optional<Cell> cell(Gid gid, const Node& node) const;
    void read(Fields& fields, const Map& map, Layer& layer);

private:
    void read_block(const Node& data, const Rect& area, Layer& layer);
    [[nodiscard]] CellGrid::Id intern(Gid gid, const Node& data, CellGrid& cells);

    const TiledDocument* document_;
    std::map<Gid, int> tilesets_;
    std::int64_t total_ = 0;
    /// Recent gids of the current layer, with their palette ids.
    std::vector<std::pair<Gid, CellGrid::Id>> recent_;
};

}  // namespace tilereel
