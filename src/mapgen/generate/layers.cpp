#include "mapgen/generate/layers.hpp"

#include <fmt/format.h>

#include "mapgen/element_names.hpp"
#include "mapgen/generate/edges.hpp"
#include "mapgen/generate/element_heights.hpp"
#include "mapgen/generate/feet.hpp"
#include "mapgen/generate/layer_stack.hpp"
#include "mapgen/generate/link_marks.hpp"
#include "runtime/model/text.hpp"
#include "tools/warn.hpp"

namespace tilereel::generator {
namespace {

/// Interns a part's cells in `grid`, and returns each offset with its id. The cells of a standing
/// part get their heights.
std::vector<std::pair<Point, CellGrid::Id>> interned(const Element::Part& part,
                                                     const Grid<Coord>& heights, CellGrid& grid) {
    const bool is_standing = stands(part);
    std::vector<std::pair<Point, CellGrid::Id>> cells;
    cells.reserve(part.cells.size());
    for (const auto& [offset, cell] : part.cells) {
        cells.emplace_back(offset,
                           grid.intern(is_standing ? standing_cell(cell, heights[offset]) : cell));
    }
    return cells;
}

struct SpotLayers {
    std::vector<Layer> low;   ///< The layers of spots that are no elements.
    std::vector<Layer> high;  ///< The layers of spots that are elements.
    /// The name of each spot's first layer.
    std::vector<std::pair<std::string, const SpotSettings*>> names;
};

class LayerPainter {
public:
    LayerPainter(const Plan& plan, const Materials& materials, const Settings& settings,
                 Random& random, Diagnostics& warnings)
        : plan_(plan),
          materials_(materials),
          settings_(settings),
          random_(random),
          warnings_(warnings),
          area_(plan.paths.area()),
          ground_(materials.grounds()[random.below(std::ssize(materials.grounds()))]),
          covered_(plan.paths) {}

    std::vector<Layer> paint() {
        for (const Item& item : plan_.items) {
            if (item.spot != nullptr) {
                spots_.push_back(&item);
            }
        }
        std::sort(spots_.begin(), spots_.end(), [](const Item* a, const Item* b) {
            return std::pair(a->spot, a->copy) < std::pair(b->spot, b->copy);
        });
        draw_all_edges();
        Layer path = path_layer();
        std::vector<Layer> elements = element_layers(path);
        SpotLayers spots = all_spot_layers();
        Layer border = border_layer();

        add(ground_layer());
        add_all(spots.low);
        add(std::move(border));
        add(variations_layer());
        add(std::move(path));
        Surface& edges = surfaces_[0];
        add({.name = "path-borders-inner-walls" + edges.settings.inner_suffix,
             .cells = std::move(edges.inner_cells)});
        add({.name = "path-borders-outer-walls" + edges.settings.outer_suffix,
             .cells = std::move(edges.outer_cells)});
        add({.name = "path-borders" + edges.settings.ring_suffix,
             .cells = std::move(edges.ring_cells)});
        add(exit_layer());
        add_all(elements);
        add_all(spots.high);
        for (const auto& [name, spot] : spots.names) {
            if (!apply_depth(layers_, name, spot->depth, settings_.remove_ground ? 0 : 1)) {
                warn(fmt::format("the depth of spot {} names no layer", quote(spot->key)),
                     "it stays where it is");
            }
        }
        return std::move(layers_);
    }

private:
    void warn(std::string message, std::string hint) {
        warn_once(warnings_, {}, "missing-role", std::move(message), std::move(hint));
    }

    void add(Layer layer) {
        if (layer.cells.count() > 0) {
            layers_.push_back(std::move(layer));
        }
    }

    void add_all(std::vector<Layer>& layers) {
        for (Layer& layer : layers) {
            add(std::move(layer));
        }
    }

    Surface surface_of(const EdgeSettings& edges, const Pieces& ring, const Rect& territory) {
        const auto walls = [&](const std::string& name, bool first) {
            Pieces pieces = name.empty() ? Pieces{} : materials_.wang_pieces(name, first);
            if (!name.empty() && pieces == Pieces{}) {
                warn(fmt::format("there is no wang set {}, so those walls have no face",
                                 quote(name)),
                     "pick the wall tiles");
            }
            return pieces;
        };
        Surface surface{
            edges, ring,     walls(edges.inner_walls, false), walls(edges.outer_walls, false),
            {},    territory};
        // Rock is the wall set's first full tile, if that differs from the wall's face. Otherwise
        // it is a corner of the ring, which is nearly plain.
        const std::optional<Cell> first = walls(edges.outer_walls, true)[all_corners];
        surface.rock = first != surface.outer_walls[all_corners] ? first : ring[south_east];
        return surface;
    }

    void draw_all_edges() {
        Grid<int> owners(area_.size());
        for_each_point(area_, [&](Point at) { owners[at] = plan_.paths[at]; });
        surfaces_.push_back(surface_of(settings_.path_edges, materials_.ring(), {}));
        std::map<const SpotSettings*, Surface> blank;
        for (const Item* item : spots_) {
            const SpotSettings& spot = *item->spot;
            if (!blank.contains(&spot)) {
                blank[&spot] = surface_of(spot.edges, materials_.ring(spot.tiles_key), {});
            }
            Surface& surface = surfaces_.emplace_back(blank[&spot]);
            Grid<int> alone(item->size);
            for_each_point(alone.area(), [&](Point at) {
                alone[at] = item->floor[at];
                if (item->floor[at] != 0 && item->takes_room()) {
                    owners[item->at + at] = static_cast<int>(surfaces_.size());
                }
            });
            if (item->takes_room()) {
                surface.territory = item->box();
            } else {
                draw_edges(alone, {&surface, 1}, item->at);
            }
        }
        draw_edges(owners, surfaces_);
        for (const Surface& surface : surfaces_) {
            for (const CellGrid* cells : {&surface.ring_cells, &surface.outer_cells}) {
                cells->for_each([&](Point at, CellGrid::Id) { covered_[at] = 1; });
            }
        }
    }

    [[nodiscard]] Layer ground_layer() const {
        Layer layer{.name = "ground"};
        const CellGrid::Id id = layer.cells.intern(ground_);
        for_each_point(settings_.remove_ground ? Rect{} : area_,
                       [&](Point at) { layer.cells.set(at, id); });
        return layer;
    }

    /// Paints `percent` of `cells` with random `tiles`. Each tile is used before any is repeated,
    /// so that all appear if there is room.
    CellGrid scatter(std::vector<Point> cells, std::vector<Cell> tiles, double percent) {
        CellGrid grid;
        const Coord count =
            tiles.empty() ? 0 : to_coord(percent * static_cast<double>(cells.size()) / 100);
        random_.shuffle(tiles);
        for (Coord index = 0; index < count; ++index) {
            std::swap(cells[index], cells[index + random_.below(std::ssize(cells) - index)]);
            grid.set(cells[index], tiles[index % std::ssize(tiles)]);
        }
        return grid;
    }

    Layer variations_layer() {
        std::vector<Point> bare;
        for_each_point(area_, [&](Point at) {
            if (covered_[at] == 0) {
                bare.push_back(at);
            }
        });
        return {.name = "ground-variations",
                .cells = scatter(std::move(bare), materials_.tiles_on(ground_variations_layer),
                                 settings_.variation_percent)};
    }

    Layer border_layer() {
        Layer layer{.name = "collisions-map-border"};
        if (!settings_.border) {
            return layer;
        }
        const Point last{area_.width - 1, area_.height - 1};
        const Cell plain = materials_.by_gid(settings_.border_gid).value_or(ground_);
        const auto draw = [&](const Rect& cells, const Cell& tile) {
            for_each_point(cells, [&](Point at) {
                if (!plan_.entrance.on_edge.contains(at)) {
                    layer.cells.set(at, tile);
                    covered_[at] = 1;
                }
            });
        };
        const auto piece = [&](RingPlace place) {
            return materials_.tile_for({TileRole::Kind::border, place});
        };
        draw({0, 0, 1, area_.height}, piece(RingPlace::middle_left).value_or(plain));
        draw({last.x, 0, 1, area_.height}, piece(RingPlace::middle_right).value_or(plain));
        draw({0, 0, area_.width, 1}, piece(RingPlace::top_center).value_or(plain));
        draw({0, last.y, area_.width, 1}, piece(RingPlace::bottom_center).value_or(plain));
        const std::array corners{piece(RingPlace::top_left), piece(RingPlace::top_right),
                                 piece(RingPlace::bottom_left), piece(RingPlace::bottom_right)};
        for (Coord index = 0;
             index < 4 && std::count(corners.begin(), corners.end(), std::nullopt) == 0; ++index) {
            draw({index % 2 * last.x, index / 2 * last.y, 1, 1}, corners.at(index).value_or(plain));
        }
        return layer;
    }

    /// The tile that fills paths. Unset if they have none of their own.
    [[nodiscard]] std::optional<Cell> path_tile() const {
        if (settings_.ground_as_path) {
            return ground_;
        }
        const std::optional<Cell> own = materials_.tile_for({TileRole::Kind::path});
        return own ? own : surfaces_[0].ring[all_corners];
    }

    Layer path_layer() {
        Layer layer{.name = "path"};
        Surface& edges = surfaces_[0];
        if (settings_.wiring.indoors && !path_tile() && !settings_.remove_ground) {
            return layer;  // A room needs no path layer.
        }
        const CellGrid::Id id = layer.cells.intern(path_tile().value_or(ground_));
        for_each_point(area_, [&](Point at) {
            if (plan_.paths[at] != 0) {
                layer.cells.set(at, id);
            }
        });
        for (const Point nook : edges.nooks) {
            layer.cells.set(nook, id);
        }
        if (layer.cells.count() > 0 && !path_tile()) {
            warn("there is no path tile, so paths are painted with the ground", "pick a path tile");
        }
        for (const Item& item : plan_.items) {
            if (settings_.clear_ring_under_elements && item.element != nullptr) {
                for_each_point(item.box(), [&](Point at) { edges.ring_cells.erase(at); });
            }
        }
        if (!edges.settings.split) {
            add_cells(layer.cells, std::exchange(edges.ring_cells, {}));
        }
        mark_entrance(layer, plan_, settings_);
        return layer;
    }

    [[nodiscard]] Layer exit_layer() const {
        Layer layer{.name = "return-to-main-map-change-points"};
        const auto path = std::ranges::find(layers_, "path", &Layer::name);
        for_each_point(settings_.entry.width > 0 ? plan_.entrance.on_edge : Rect{}, [&](Point at) {
            const Cell* paved = path != layers_.end() ? path->cells.at(at) : nullptr;
            layer.cells.set(at, paved != nullptr ? *paved : ground_);
        });
        mark_exit(layer, plan_, settings_);
        return layer;
    }

    std::vector<Layer> element_layers(Layer& path) const {
        std::map<const Element*, std::map<Coord, const Item*>> copies;
        for (const Item& item : plan_.items) {
            copies[item.element][item.copy] = &item;
        }
        std::map<std::size_t, Layer> made;  // In the composite's order.
        for (const Element& element : materials_.elements()) {
            const Grid<Coord> heights = heights_above_feet(element);
            for (const Element::Part& part : element.parts) {
                if (part.anchors) {
                    continue;
                }
                Layer& layer = made[part.order];
                layer.name = part.layer->name;
                std::ranges::copy_if(
                    part.layer->properties, std::back_inserter(layer.properties),
                    [](const Property& property) { return property.name != element_property; });
                const auto cells = interned(part, heights, layer.cells);
                for (const auto& copy : copies[&element]) {
                    const Item& item = *copy.second;
                    for (const auto& [offset, id] : cells) {
                        layer.cells.set(item.at + item.content + offset, id);
                    }
                    mark_part(item, part, layer, path.cells.count() > 0 ? path : layer, plan_,
                              settings_);
                }
            }
        }
        std::vector<Layer> layers;
        layers.reserve(made.size());
        for (auto& entry : made) {
            layers.push_back(std::move(entry.second));
        }
        return layers;
    }

    static std::string spot_name(const SpotSettings& spot, Coord number) {
        return fmt::format("{}{}-s{}", spot.layer_name, spot.walkable ? "" : "-collisions", number);
    }

    SpotLayers all_spot_layers() {
        SpotLayers made;
        const std::vector<Coord> numbers = spot_layer_numbers(spots_, area_.size());
        std::map<std::pair<const SpotSettings*, Coord>, std::size_t> first_layers;
        for (std::size_t index = 0; index < spots_.size(); ++index) {
            const SpotSettings& spot = *spots_[index]->spot;
            const std::string name = spot_name(spot, numbers[index]);
            auto own = spot_layers(*spots_[index], name, surfaces_[index + 1]);
            std::vector<Layer>& layers = spot.is_element ? made.high : made.low;
            const auto [first, is_new] =
                first_layers.try_emplace({&spot, numbers[index]}, layers.size());
            if (is_new) {
                made.names.emplace_back(name, &spot);
                std::ranges::move(own, std::back_inserter(layers));
                continue;
            }
            for (std::size_t part = 0; part < own.size(); ++part) {
                add_cells(layers[first->second + part].cells, own.at(part).cells);
            }
        }
        return made;
    }

    std::array<Layer, 5> spot_layers(const Item& item, const std::string& name, Surface& surface) {
        const SpotSettings& spot = *item.spot;
        const std::optional<Cell> own = surface.ring[all_corners]
                                            ? surface.ring[all_corners]
                                            : materials_.by_gid(spot.fill_gid);
        if (!own) {
            warn(fmt::format("spot {} has no tile of its own, and is filled with the ground",
                             quote(spot.key)),
                 fmt::format("pick its tile, or correct its tilesKey, {}", quote(spot.tiles_key)));
        }
        Layer fill{.name = name};
        const CellGrid::Id id = fill.cells.intern(own.value_or(ground_));
        std::vector<Point> bare;
        for_each_point(item.box(), [&](Point at) {
            if (item.floor[at - item.at] != 0) {
                fill.cells.set(at, id);
                covered_[at] = 1;
                if (surface.inner_cells.at(at) == nullptr) {
                    bare.push_back(at);
                }
            }
        });
        for (const Point nook : surface.nooks) {
            fill.cells.set(nook, id);
        }
        if (!spot.edges.split) {
            add_cells(fill.cells, std::exchange(surface.ring_cells, {}));
        }
        std::vector<Cell> variations = materials_.tiles_on(spot_variations_layer(spot.tiles_key));
        if (variations.empty()) {
            variations = materials_.tiles_on(spot_variations_layer(spot.key));
        }
        return {std::move(fill),
                Layer{.name = name + "-spot-variations",
                      .cells = scatter(std::move(bare), variations, spot.variation_percent)},
                Layer{.name = name + "-inner-walls" + spot.edges.inner_suffix,
                      .cells = std::move(surface.inner_cells)},
                Layer{.name = name + "-borders" + spot.edges.ring_suffix,
                      .cells = std::move(surface.ring_cells)},
                Layer{.name = name + "-outer-walls" + spot.edges.outer_suffix,
                      .cells = std::move(surface.outer_cells)}};
    }

    const Plan& plan_;
    const Materials& materials_;
    const Settings& settings_;
    Random& random_;
    Diagnostics& warnings_;
    Rect area_;
    Cell ground_;
    Mask covered_;  // The cells that get no ground variation.
    std::vector<const Item*> spots_;
    std::vector<Surface> surfaces_;  // That of the paths, and then one for each of spots_.
    std::vector<Layer> layers_;
};

}  // namespace

std::vector<Layer> paint_layers(const Plan& plan, const Materials& materials,
                                const Settings& settings, Random& random, Diagnostics& warnings) {
    return LayerPainter(plan, materials, settings, random, warnings).paint();
}

}  // namespace tilereel::generator
