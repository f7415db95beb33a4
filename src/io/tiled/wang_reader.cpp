#include <array>
#include <utility>

#include "io/optional_keys.hpp"
#include "io/tiled/properties.hpp"
#include "io/tiled/reader.hpp"

namespace tilereel {
namespace {

/// Adds colours to a wang set, and returns how many it had before.
int add_wang_colors(WangSet& set, const std::vector<Node>& colors) {
    const auto before = static_cast<int>(set.colors.size());
    for (WangColor& color : read_wang_colors(colors)) {
        set.colors.push_back(std::move(color));
    }
    return before;
}

/// Whether an old set's corner colours are numbered before its edge colours. Tiled follows the
/// file's order in XML, and always takes the edges first in JSON.
bool corners_come_first(const Node& set) {
    for (const auto& [key, member] : set.members()) {
        if (key == "edgecolors" || key == "cornercolors") {
            return key == "cornercolors" && is_from_xml(set);
        }
    }
    return false;
}

}  // namespace

std::vector<WangColor> read_wang_colors(const std::vector<Node>& nodes) {
    std::vector<WangColor> colors;
    for (const Node& node : nodes) {
        Fields fields(node);
        colors.push_back({.name = take_text(fields, "name"),
                          .color = take_color(fields, "color"),
                          .tile = fields.integer("tile", -1),
                          .probability = take_number(fields, "probability").value_or(1),
                          .class_name = take_text(fields, "class"),
                          .properties = read_properties(fields),
                          .extra = fields.rest()});
    }
    return colors;
}

WangSet read_wang_set(const Node& node, WarningList& warnings) {
    Fields fields(node);
    WangSet set{.name = fields.text("name"), .tile = fields.integer("tile", -1)};
    add_wang_colors(set, fields.items("colors"));

    // Before Tiled 1.5, edges and corners each numbered their own colours, and a set had no type.
    const std::array old{fields.items("edgecolors"), fields.items("cornercolors")};
    std::array<int, 2> before{};
    const std::size_t first = corners_come_first(node) ? 1 : 0;
    for (const std::size_t kind : {first, 1 - first}) {
        before.at(kind) = old.at(kind).empty() ? 0 : add_wang_colors(set, old.at(kind));
    }

    for (const Node& item : fields.items("wangtiles")) {
        Fields entry(item);
        const std::vector<Node> colors = entry.items("wangid");
        const std::optional<Node> id = entry.find("tileid");
        if (!id || colors.size() != 8) {
            warnings.add(item, "bad-wang-tile",
                         "the wang tile is dropped: it needs a 'tileid' and eight colours");
        } else if (entry.any("hflip").truthy() || entry.any("vflip").truthy() ||
                   entry.any("dflip").truthy()) {
            warnings.add(item, "bad-wang-tile",
                         "the wang tile is dropped: it is flipped, which Tiled gave up in 1.5",
                         "allow flips in the tileset's transformations instead");
        } else {
            WangTile& tile = set.tiles.emplace_back(WangTile{id->integer(0, gid_mask)});
            for (std::size_t side = 0; side < colors.size(); ++side) {
                const auto color = static_cast<int>(colors[side].integer(0, 255));
                tile.colors.at(side) = color > 0 ? color + before.at(side % 2) : 0;
            }
        }
    }
    if (old[0].empty() != old[1].empty()) {
        set.type = old[0].empty() ? WangType::corner : WangType::edge;
    }
    set.type = take_word<WangType>(fields, "type", wang_type_names).value_or(set.type);
    set.class_name = take_text(fields, "class");
    set.properties = read_properties(fields);
    set.extra = fields.rest();
    return set;
}

}  // namespace tilereel
