#include "mapgen/generate/layer_stack.hpp"

#include <algorithm>
#include <utility>

#include "runtime/model/arithmetic.hpp"

namespace tilereel::generator {

void add_cells(CellGrid& target, const CellGrid& more) {
    more.for_each([&](Point at, CellGrid::Id id) { target.set(at, more.palette()[id]); });
}

std::vector<Coord> spot_layer_numbers(const std::vector<const Item*>& copies, Size map) {
    constexpr Coord most_apart = 16;
    std::vector<Coord> numbers;
    for (auto first = copies.begin(); first != copies.end();) {
        const auto end = std::find_if(
            first, copies.end(), [&](const Item* item) { return item->spot != (*first)->spot; });
        const bool are_shared = end - first > most_apart;
        Grid<Coord> lowest_free(are_shared ? map : Size{});
        for (auto copy = first; copy != end; ++copy) {
            const Rect box = intersect((*copy)->box(), lowest_free.area());
            Coord number = are_shared ? 0 : copy - first;
            for_each_point(box, [&](Point at) { number = std::max(number, lowest_free[at]); });
            for_each_point(box, [&](Point at) { lowest_free[at] = number + 1; });
            numbers.push_back(number);
        }
        first = end;
    }
    return numbers;
}

bool apply_depth(std::vector<Layer>& layers, const std::string& name, const Value& depth,
                 Coord lowest) {
    const auto named = [&](const std::string& wanted) {
        return std::ranges::find_if(layers,
                                    [&](const Layer& layer) { return layer.name == wanted; });
    };
    if (!depth.truthy() || depth.text() == name) {
        return true;
    }
    if (!depth.text().empty() && named(depth.text()) == layers.end()) {
        return false;
    }
    const auto first = named(name);
    const Coord old_place = first - layers.begin();
    const auto last = std::find_if(first + 1, layers.end(), [&](const Layer& layer) {
        return !layer.name.starts_with(name + "-");
    });
    std::vector<Layer> own(std::make_move_iterator(first), std::make_move_iterator(last));
    layers.erase(first, last);
    const auto after = named(depth.text());
    const Coord wanted =
        after != layers.end() ? after - layers.begin() + 1 : to_coord(depth.number().value_or(1));
    const Coord place = std::min<Coord>(std::max(wanted, lowest), std::ssize(layers));
    layers.insert(layers.begin() + std::max(place, old_place),
                  std::make_move_iterator(own.begin() + 1), std::make_move_iterator(own.end()));
    layers.insert(layers.begin() + place, std::move(own[0]));
    return true;
}

void merge_layers(std::vector<Layer>& layers, const std::vector<std::string>& fragments) {
    for (const std::string& fragment : fragments) {
        const auto matches = [&](const Layer& layer) {
            return layer.name.find(fragment) != std::string::npos;
        };
        for (auto host = layers.begin(); host != layers.end(); ++host) {
            const std::string own_name = host->name;
            for (auto other = host + 1;
                 other != layers.end() && matches(*host) && host->cells.count() > 0; ++other) {
                bool overlaps = !matches(*other) || other->cells.count() == 0;
                if (!overlaps) {
                    other->cells.for_each(
                        [&](Point at, CellGrid::Id) { overlaps |= host->cells.at(at) != nullptr; });
                }
                if (!overlaps) {
                    add_cells(host->cells, std::exchange(other->cells, {}));
                    host->properties.insert(host->properties.end(), other->properties.begin(),
                                            other->properties.end());
                    host->name += "-" + other->name;
                }
            }
            host->name = host->name == own_name ? own_name : "merge-" + host->name;
        }
        std::erase_if(layers, [](const Layer& layer) { return layer.cells.count() == 0; });
    }
}

}  // namespace tilereel::generator
