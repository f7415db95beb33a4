#include "io/tiled/cell_reader.hpp"

#include <fmt/format.h>

#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

constexpr std::size_t recent_slots = 2048;

CellEncoding read_encoding(Fields& fields) {
    constexpr std::array<std::string_view, 3> names{"csv", "xml", "base64"};
    const std::optional<Node> word = fields.find("encoding");
    const auto encoding = word ? word->choice<CellEncoding>(names) : CellEncoding::csv;
    const std::optional<Node> compression = fields.find("compression");
    if (encoding != CellEncoding::base64 || !compression) {
        return encoding;
    }
    return static_cast<CellEncoding>(static_cast<int>(encoding) +
                                     compression->choice<int>(compression_names));
}

Rect read_area(Fields& fields, Size otherwise) {
    return {fields.integer("x", 0), fields.integer("y", 0),
            fields.integer("width", otherwise.width, 0),
            fields.integer("height", otherwise.height, 0)};
}

}  // namespace

std::optional<Cell> CellReader::cell(Gid gid, const Node& node) const {
    const Gid number = gid & gid_mask;
    if (number == 0) {
        return std::nullopt;
    }
    auto owner = tilesets_.upper_bound(number);
    if (owner == tilesets_.begin()) {
        throw Error("bad-layer-data", node.location(),
                    fmt::format("tile id {} belongs to no tileset", number));
    }
    --owner;
    return Cell{owner->second, number - owner->first, flips_from_bits(gid >> gid_flip_shift)};
}

void CellReader::read(Fields& fields, const Map& map, Layer& layer) {
    layer.encoding = read_encoding(fields);
    const Rect area = read_area(fields, map.size);
    fields.any("startx");
    fields.any("starty");
    recent_.assign(recent_slots, {});
    if (const std::optional<Node> data = fields.find("data")) {
        // An infinite map's empty layer has a <data> with no chunks, and a size that means nothing.
        bool empty = map.infinite;
        if (map.infinite) {
            try {
                document_->decode(data->value(), layer.encoding, [](std::span<const Gid> gids) {
                    if (!gids.empty()) {
                        throw BadLayerData("not empty");
                    }
                });
            } catch (const BadLayerData&) {
                empty = false;
            }
        }
        if (!empty) {
            read_block(*data, area, layer);
        }
    } else if (!map.infinite && !fields.find("chunks")) {
        fields.require("data");
    }
    for (const Node& node : fields.items("chunks")) {
        Fields chunk(node);
        read_block(chunk.require("data"), read_area(chunk, {}), layer);
    }
}

CellGrid::Id CellReader::intern(Gid gid, const Node& data, CellGrid& cells) {
    auto& [known, id] = recent_[(gid + (gid >> gid_flip_shift) * 131) % recent_slots];
    if (known != gid) {
        id = cells.intern(cell(gid, data).value_or(Cell{}));
        known = gid;
    }
    return id;
}

void CellReader::read_block(const Node& data, const Rect& area, Layer& layer) {
    const std::int64_t needed = area.width * area.height;
    total_ += needed;
    if (total_ > limits::cells) {
        limits::refuse_cells(data.location());
    }
    const auto wrong_count = [&](const std::string& count) {
        return BadLayerData(
            fmt::format("it has {}, but {}x{} needs {}", count, area.width, area.height, needed));
    };
    std::int64_t count = 0;
    Point next{area.x, area.y};
    const auto paint = [&](std::span<const Gid> gids) {
        count += std::ssize(gids);
        if (count > needed) {
            throw wrong_count("more than " + counted(needed, "cell"));
        }
        for (const Gid gid : gids) {
            if ((gid & gid_mask) != 0) {
                layer.cells.set(next, intern(gid, data, layer.cells));
            }
            if (++next.x == area.right()) {
                next = {area.x, next.y + 1};
            }
        }
    };
    try {
        document_->decode(data.value(), layer.encoding, paint);
        if (count < needed) {
            throw wrong_count(counted(count, "cell"));
        }
    } catch (const BadLayerData& fault) {
        throw Error(
            "bad-layer-data", data.location(),
            fmt::format("the data of layer {} is wrong: {}", quote(layer.name), fault.what()));
    }
}

}  // namespace tilereel
