#include "mapgen/generate/materials.hpp"

#include <fmt/format.h>

#include <set>

#include "mapgen/roles.hpp"
#include "mapgen/state/js_number.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel::generator {
namespace {

unsigned corners_of(const std::array<int, 8>& colors) {
    return (colors[1] != 0 ? north_east : 0) | (colors[3] != 0 ? south_east : 0) |
           (colors[5] != 0 ? south_west : 0) | (colors[7] != 0 ? north_west : 0);
}

bool is_number(std::string_view part) {
    return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
}

/// How many hyphenated parts name the element: up to its last leading number, or else two.
std::size_t name_length(const std::vector<std::string_view>& parts) {
    const auto number = std::find_if(parts.begin() + 1, parts.end(), is_number);
    const auto rest = std::find_if_not(number, parts.end(), is_number);
    return rest == parts.end() ? 2 : rest - parts.begin();
}

void read_placing(const Properties& properties, Placing& placing) {
    const auto read = [&](std::string_view key, Coord& value, Coord most) {
        if (const Value* found = find_property(properties, key)) {
            value = std::clamp<Coord>(to_coord(js_number(*found)), 0, most);
        }
    };
    read("quantity", placing.quantity, limits::coordinate);
    read("freeSpaceAround", placing.free_space, 1 << 16);
    read("mapCentered", placing.centred, limits::coordinate);
    if (const Value* allows = find_property(properties, "allowPathsInFreeSpace")) {
        placing.allow_paths = allows->truthy() && allows->text() != "false";
    }
}

void crop(Element& element) {
    Rect box;
    for (const Element::Part& part : element.parts) {
        box = unite(box, part.layer->cells.bounds());
    }
    element.size = box.size();
    for (Element::Part& part : element.parts) {
        part.layer->cells.for_each([&](Point at, CellGrid::Id id) {
            part.cells.emplace_back(at - corner(box), part.layer->cells.palette()[id]);
        });
    }
}

}  // namespace

Materials::Materials(const Map& composite, const Settings& settings, Diagnostics& warnings)
    : composite_(&composite) {
    for (int index = 0; index < std::ssize(composite.tilesets); ++index) {
        for (const Tile& tile : composite.tilesets[index].tiles) {
            for (const Property& property : tile.properties) {
                if (property.name == role_property) {
                    roles_[property.value.text()].push_back({index, tile.id});
                }
            }
        }
    }
    if (!roles_.contains(key_of({TileRole::Kind::ground}))) {
        throw Error("cannot-generate", {composite.file}, "there is no ground tile",
                    "pick one in the editor, or give a tile the property key = groundTile");
    }
    for_each_layer(composite.layers, [&](const Layer& layer) {
        const std::set<std::string_view> lists{"ground", "path", "borders", role_tiles_layer,
                                               ground_variations_layer};
        if (layer.kind == LayerKind::tile && !lists.contains(layer.name) &&
            !layer.name.starts_with(spot_variations_layer(""))) {
            add_part(layer, settings, warnings);
        }
    });
    std::for_each(elements_.begin(), elements_.end(), crop);
    std::erase_if(elements_, [](const Element& element) {
        return element.size.empty() || element.placing.quantity == 0;
    });
}

void Materials::add_part(const Layer& layer, const Settings& settings, Diagnostics& warnings) {
    const std::vector<std::string_view> parts = split(layer.name, '-');
    if (parts.size() < 3) {
        add_warning(warnings, {Severity::warning,
                               "bad-layer-name",
                               {composite_->file},
                               fmt::format("layer {} belongs to no element, and is not used",
                                           quote(layer.name)),
                               "name it like tree-001-collisions"});
        return;
    }
    const auto type = parts.begin() + static_cast<std::ptrdiff_t>(name_length(parts));
    const std::string name = layer.name.substr(0, type->data() - layer.name.data() - 1);
    const auto [known, added] = element_indexes_.try_emplace(name, elements_.size());
    if (added) {
        elements_.push_back({name, {}, settings.element_defaults, {}});
    }
    Element& element = elements_[known->second];
    read_placing(layer.properties, element.placing);
    const std::vector<std::string>& fragments = settings.collision_fragments;
    element.parts.push_back(
        {&layer,
         part_count_++,
         {},
         std::find(type, parts.end(), "path") != parts.end(),
         std::any_of(fragments.begin(), fragments.end(), [&](const std::string& fragment) {
             return layer.name.find(fragment) != std::string::npos;
         })});
}

std::optional<Cell> Materials::tile_for(const TileRole& role) const {
    const auto found = roles_.find(key_of(role));
    return found == roles_.end() ? std::nullopt : std::optional(found->second.back());
}

std::optional<Cell> Materials::by_gid(TileId gid) const {
    for (int index = 0; index < std::ssize(composite_->tilesets); ++index) {
        const Tileset& tileset = composite_->tilesets[index];
        if (gid > 0 && gid >= tileset.first_gid && gid - tileset.first_gid < id_range(tileset)) {
            return Cell{index, gid - tileset.first_gid};
        }
    }
    return std::nullopt;
}

Pieces Materials::ring(const std::string& spot) const {
    Pieces pieces;
    bool has_ring = false;
    bool has_corners = false;
    for (const RingPiece& piece : ring_pieces) {
        const unsigned corners = corners_of(wang_colors(piece.wang_id));
        pieces.at(corners) = tile_for({TileRole::Kind::ring, piece.place, spot});
        has_ring |= pieces.at(corners) && corners != all_corners;
        if (!piece.corner_wang_id.empty()) {
            std::optional<Cell>& concave = pieces.at(corners_of(wang_colors(piece.corner_wang_id)));
            concave = tile_for({TileRole::Kind::concave_corner, piece.place, spot});
            has_corners |= concave.has_value();
        }
    }
    const Pieces from_set = wang_pieces(spot.empty() ? "path" : spot);
    for (std::size_t corners = 0; corners < pieces.size(); ++corners) {
        if (from_set.at(corners) && (!has_ring || !has_corners || !pieces.at(corners))) {
            pieces.at(corners) = from_set.at(corners);
        }
    }
    return pieces;
}

Pieces Materials::wang_pieces(const std::string& name, bool first) const {
    Pieces pieces;
    for (int index = 0; index < std::ssize(composite_->tilesets); ++index) {
        for (const WangSet& set : composite_->tilesets[index].wang_sets) {
            for (const WangTile& tile : set.tiles) {
                std::optional<Cell>& piece = pieces.at(corners_of(tile.colors));
                if (set.name == name && !(first && piece)) {
                    piece = Cell{index, tile.tile};
                }
            }
        }
    }
    return pieces;
}

std::vector<Cell> Materials::tiles_on(std::string_view layer) const {
    CellGrid distinct;
    for_each_layer(composite_->layers, [&](const Layer& each) {
        if (each.name == layer) {
            each.cells.for_each(
                [&](Point, CellGrid::Id id) { distinct.intern(each.cells.palette()[id]); });
        }
    });
    return distinct.palette();
}

}  // namespace tilereel::generator
