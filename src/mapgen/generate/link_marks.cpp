#include "mapgen/generate/link_marks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapgen/links.hpp"

namespace tilereel::generator {
namespace {

/// The name of the map that a door or a return point refers to, if that map is not generated.
std::string unmade_room(const Item& item, const Element::Part& part, std::string_view kind,
                        const Settings& settings) {
    std::string room = part.room;
    const std::string ending = "-" + std::string(kind);
    if (const std::size_t found = room.find(ending); found != std::string::npos) {
        room.erase(found, ending.size());
    }
    return fmt::format("{}-{}-n{}", settings.name, room, item.copy);
}

bool is_door(const Element::Part& part) {
    return !part.anchors && !part.cells.empty() && is_named(*part.layer, door_fragment);
}

const char* inward_position(const Entrance& entrance) { return entrance.at_bottom ? "up" : "down"; }

}  // namespace

void mark_entrance(Layer& path, const Plan& plan, const Settings& settings) {
    const Entrance& entrance = plan.entrance;
    if (!entrance.cells.empty() && !settings.wiring.indoors) {
        // A player must not arrive on the map's edge if that is an exit or a gap in the border.
        const bool is_edge_taken =
            settings.entry.width > 0 ? settings.wiring.has_neighbours : settings.border;
        const bool steps_in = is_edge_taken && entrance.on_edge.contains(entrance.arrival);
        add_own_arrival(path,
                        {settings.name, steps_in ? entrance.inside : entrance.arrival,
                         inward_position(entrance)},
                        plan.paths.size().width);
    }
}

void mark_exit(Layer& layer, const Plan& plan, const Settings& settings) {
    const std::string& target = settings.entry.leads_to;
    if (target.empty() || layer.cells.count() == 0) {
        return;
    }
    const Coord width = plan.paths.size().width;
    for_each_point(plan.entrance.on_edge, [&](Point at) { add_door(layer, {target, at}, width); });
    add_arrival(layer, {target, plan.entrance.inside, inward_position(plan.entrance), true}, width);
}

void mark_part(const Item& item, const Element::Part& part, Layer& layer, Layer& arrivals,
               const Plan& plan, const Settings& settings) {
    const Coord width = plan.paths.size().width;
    const Point origin = item.at + item.content;
    const auto add_doors = [&](const std::string& target) {
        for (const auto& cell : part.cells) {
            add_door(layer, {target, origin + cell.first}, width);
        }
    };
    const Element& element = *item.element;
    const auto& targets = settings.wiring.targets;
    if (!targets && is_door(part)) {
        add_doors(unmade_room(item, part, door_fragment, settings));
    } else if (!targets && is_named(layer, arrival_fragment) && !part.cells.empty()) {
        add_arrival(arrivals,
                    {unmade_room(item, part, arrival_fragment, settings),
                     origin + part.cells[0].first, arrival_position(*part.layer)},
                    width);
    } else if (targets && targets->contains(element.name) && element.doorstep && is_door(part)) {
        const std::string& target = targets->at(element.name).at(item.copy);
        add_doors(target);
        if (&part == &*std::ranges::find_if(element.parts, is_door)) {
            add_arrival(arrivals,
                        {target, origin + element.doorstep->cell, element.doorstep->position,
                         target == settings.wiring.entered_from},
                        width);
        }
    }
}

}  // namespace tilereel::generator
