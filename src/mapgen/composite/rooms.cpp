#include "mapgen/composite/rooms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/files/paths.hpp"
#include "mapgen/links.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {

const StateElement::Part* door_of(const StateElement& element) {
    const auto found = std::ranges::find_if(element.layers, [](const StateElement::Part& part) {
        return part.type.find(door_fragment) != std::string::npos && !part.tiles.empty();
    });
    return found == element.layers.end() ? nullptr : &*found;
}

Rooms::Rooms(std::vector<const StateTileset*> tilesets, std::string suffix, Diagnostics& faults)
    : tilesets_(std::move(tilesets)), suffix_(std::move(suffix)), faults_(faults) {
    for (std::size_t index = 0; index < tilesets_.size(); ++index) {
        for (const StateRoom& room : tilesets_[index]->rooms) {
            by_name_.emplace(room.name, Entered{&room, index, ""});
        }
    }
}

void Rooms::add_fault(const Node& at, std::string message, std::string hint) {
    faults_.push_back(
        {Severity::error, "bad-world", at.location(), std::move(message), std::move(hint)});
}

const Rooms::Entered* Rooms::enter(const Node& name) {
    if (const std::size_t count = by_name_.count(name.text()); count != 1) {
        add_fault(name,
                  fmt::format("{} is named {}",
                              count == 0 ? "no room with this tile size" : "more than one room",
                              quote(name.text())),
                  count == 0 ? "add that room, or choose another" : "rename one of them");
        return nullptr;
    }
    Entered& found = by_name_.find(name.text())->second;
    const Roles& roles = found.room->roles;
    if (roles[StateRole::ground].empty() && roles[StateRole::grounds].empty()) {
        add_fault(found.room->node, fmt::format("room {} has no floor", quote(name.text())),
                  "pick its ground tile");
        return nullptr;
    }
    if (found.file.empty()) {
        std::string stem = safe_file_name(trim(name.text()));
        std::ranges::replace(stem, ',', '_');  // A door lists its composites with commas.
        found.file = stem + "-composite" + suffix_;
        const auto is_alike = [&](const Entered& other) {
            return ascii_lower(other.file) == ascii_lower(found.file);
        };
        for (int number = 2; std::ranges::any_of(entered_, is_alike); ++number) {
            found.file = fmt::format("{}-{}-composite{}", stem, number, suffix_);
        }
        entered_.push_back(found);
    }
    return &found;
}

Properties Rooms::door_properties(const StateElement& element) {
    const std::optional<Node> stated = Fields(element.node).find("interior");
    if (!stated) {
        return {};
    }
    if (door_of(element) == nullptr) {
        add_fault(*stated,
                  fmt::format("element {} has an interior, but no door", quote(element.name)),
                  "put its door's tile on a layer of the type change-points");
        return {};
    }
    Fields interior(*stated);
    const Entered* entered = enter(interior.require("room"));
    if (entered == nullptr) {
        return {};
    }
    Properties properties{
        {"compositeFileNames", entered->file, "string"},
        {"entryPosition", interior.text("entryPosition", "down-middle"), "string"},
        {"entryPositionSize", interior.integer("entryPositionSize", 1, 1), "int"}};
    if (const std::string title = interior.text("title"); !title.empty()) {
        properties.push_back({"elementTitle", title, "string"});
    }
    const auto add_count = [&](const char* name, Coord count) {
        if (count > 0) {
            properties.push_back({name, count, "int"});
        }
    };
    Fields room(entered->room->node);
    add_count("upperFloors", interior.integer("upperFloors", 0, 0));
    add_count("downFloors", interior.integer("downFloors", 0, 0));
    add_count("mapWidth", room.integer("width", 0, 0));
    add_count("mapHeight", room.integer("height", 0, 0));
    return properties;
}

void Rooms::check_furniture(WarningList& warnings) const {
    for (const StateTileset* tileset : tilesets_) {
        for (const StateElement& element : tileset->elements) {
            for (const Node& name : Fields(element.node).items("rooms")) {
                if (!by_name_.contains(name.text())) {
                    warnings.add(name, "bad-world",
                                 fmt::format("element {} furnishes {}, but no room with this tile "
                                             "size has that name",
                                             quote(element.name), quote(name.text())),
                                 "add that room, or choose another");
                }
            }
        }
    }
}

}  // namespace tilereel
