#include "mapgen/generate/elements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "mapgen/element_names.hpp"
#include "mapgen/generate/grid.hpp"
#include "mapgen/links.hpp"
#include "mapgen/roles.hpp"
#include "mapgen/state/js_number.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel::generator {
namespace {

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
    element.origin = corner(box);
    element.size = box.size();
    for (Element::Part& part : element.parts) {
        part.layer->cells.for_each([&](Point at, CellGrid::Id id) {
            part.cells.emplace_back(at - corner(box), part.layer->cells.palette()[id]);
        });
    }
}

bool has_cell_on(const Element& element, std::string_view fragment, Point at) {
    return std::ranges::any_of(element.parts, [&](const Element::Part& part) {
        return !part.anchors && is_named(*part.layer, fragment) &&
               part.layer->cells.at(element.origin + at) != nullptr;
    });
}

/// The cell in front of an element's door: its marked return point, or else a free cell beside the
/// door, preferably an anchor. Unset if the element has no door.
std::optional<Doorstep> find_doorstep(const Element& element) {
    std::vector<Point> doors;
    std::unordered_set<Point, PointHash> anchors;
    std::vector<std::pair<Point, const Layer*>> marks;
    for (const Element::Part& part : element.parts) {
        for (const auto& cell : part.cells) {
            if (part.anchors) {
                anchors.insert(cell.first);
            } else if (is_named(*part.layer, door_fragment)) {
                doors.push_back(cell.first);
            } else if (is_named(*part.layer, arrival_fragment)) {
                marks.emplace_back(cell.first, part.layer);
            }
        }
    }
    if (doors.empty()) {
        return std::nullopt;
    }
    const auto is_free = [&](Point at) {
        return !has_cell_on(element, wall_fragment, at) && !has_cell_on(element, door_fragment, at);
    };
    if (!marks.empty() && is_free(marks[0].first)) {
        const Point away = marks[0].first - doors[0];
        const Point facing =
            away.y != 0 ? Point{0, away.y > 0 ? 1 : -1} : Point{away.x > 0 ? 1 : -1, 0};
        return Doorstep{marks[0].first, facing, arrival_position(*marks[0].second)};
    }
    for (const bool only_anchors : {true, false}) {
        for (const Point way : four_ways) {
            for (const Point door : doors) {
                const Point at = door + way;
                if ((!only_anchors || anchors.contains(at)) && is_free(at)) {
                    return Doorstep{at, way, way.y < 0 ? "up" : "down"};
                }
            }
        }
    }
    // The door is walled in, which why_not_walkable() will report.
    return Doorstep{doors[0], four_ways[0], "down"};
}

bool is_list_of_tiles(const Layer& layer) {
    constexpr std::array<std::string_view, 5> names{"ground", "path", "borders", role_tiles_layer,
                                                    ground_variations_layer};
    return find_property(layer.properties, element_property) == nullptr &&
           (std::ranges::count(names, layer.name) > 0 ||
            layer.name.starts_with(spot_variations_layer("")));
}

Element::Part part_of(const std::string& element, const Layer& layer, std::size_t order,
                      const Settings& settings) {
    const std::string room =
        layer.name.starts_with(element + "-") ? layer.name : element + "-" + layer.name;
    const std::vector<std::string_view> type =
        split(std::string_view(room).substr(element.size() + 1), '-');
    return {&layer, order, room, std::ranges::count(type, "path") > 0,
            std::ranges::any_of(settings.collision_fragments, [&](const std::string& fragment) {
                return is_named(layer, fragment);
            })};
}

}  // namespace

std::string arrival_position(const Layer& layer) {
    const Value* position = find_property(layer.properties, "position");
    return position != nullptr && !position->text().empty() ? position->text() : "down";
}

std::vector<Element> read_elements(const Map& composite, const Settings& settings,
                                   Diagnostics& warnings) {
    std::vector<const Layer*> layers;
    for_each_layer(composite.layers, [&](const Layer& layer) {
        if (layer.kind == LayerKind::tile && !is_list_of_tiles(layer)) {
            layers.push_back(&layer);
        }
    });
    const std::vector<std::string> names = element_names(layers);
    std::vector<Element> elements;
    std::map<std::string, std::size_t> indexes;
    std::map<std::string, std::size_t> shared_orders;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Layer& layer = *layers[index];
        const std::string& name = names[index];
        if (name.empty()) {
            add_warning(
                warnings, "bad-layer-name", {composite.file},
                fmt::format("layer {} belongs to no element, and is not used", quote(layer.name)),
                "name it like tree-001-collisions");
            continue;
        }
        const auto [known, added] = indexes.try_emplace(name, elements.size());
        Element& element = added ? elements.emplace_back(Element{name, settings.element_defaults})
                                 : elements[known->second];
        read_placing(layer.properties, element.placing);
        const std::size_t order = layer.name.starts_with(name + "-")
                                      ? index
                                      : shared_orders.try_emplace(layer.name, index).first->second;
        element.parts.push_back(part_of(name, layer, order, settings));
    }
    const auto& targets = settings.wiring.targets;
    for (Element& element : elements) {
        crop(element);
        element.doorstep = find_doorstep(element);
        if (targets && targets->contains(element.name)) {
            element.placing.quantity = std::ssize(targets->at(element.name));
        }
    }
    std::erase_if(elements, [](const Element& element) { return element.size.empty(); });
    return elements;
}

}  // namespace tilereel::generator
