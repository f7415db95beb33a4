#include "mapgen/generate/settings.hpp"

#include <fmt/format.h>

#include "mapgen/generate/composite_source.hpp"
#include "runtime/model/text.hpp"

namespace tilereel::generator {
namespace {

constexpr Coord longest = 16'384;
constexpr Coord most_copies = 1'000'000;

double percent(Fields& fields, std::string_view key, double otherwise) {
    const double value = fields.number(key, otherwise);
    if (value < 0 || value > 100) {
        fields.require(key).expected("from 0 to 100");
    }
    return value;
}

std::vector<std::string> texts(Fields& fields, std::string_view key) {
    std::vector<std::string> list = fields.texts(key);
    std::erase(list, "");
    return list;
}

void warn_of_rest(const Fields& fields, WarningList& warnings) {
    const Value rest = fields.rest();
    for (const auto& member : rest.members()) {
        warnings.add(
            fields.node().child(fields.node().value()[member.first]), "unknown-key",
            quote(member.first) + " is not a setting that Tilereel knows, and has no effect");
    }
}

SpotSettings read_spot(const std::string& key, const Node& node, const Settings& settings,
                       WarningList& warnings) {
    Fields fields(node);
    SpotSettings spot{key, fields.text("layerName", "ground-spot-" + key),
                      fields.text("tilesKey", key)};
    spot.size = {fields.integer("width", 5, 1, longest), fields.integer("height", 5, 1, longest)};
    spot.placing = {
        fields.integer("quantity", 1, 0, most_copies),
        fields.integer("freeSpaceAround", settings.element_defaults.free_space, 0, longest),
        fields.boolean("allowPathsInFreeSpace", settings.element_defaults.allow_paths),
        fields.integer("mapCentered", 0)};
    // Older configs give a wang set's name where a flag is meant.
    const auto walls = [&](std::string_view flag, const char* suffix) {
        const Value& value = fields.any(flag);
        return !value.truthy() || !value.text().empty() ? value.text() : spot.tiles_key + suffix;
    };
    EdgeSettings& edges = spot.edges;
    edges = {
        fields.boolean("applyCornersTiles", false), fields.boolean("splitBordersInLayers", false),
        walls("borderInnerWalls", "-inner-walls"),  walls("borderOuterWalls", "-outer-walls"),
        fields.text("borderLayerSuffix"),           fields.text("wallsLayerSuffix"),
        fields.text("outerWallsLayerSuffix")};
    spot.is_element = fields.boolean("isElement", false);
    if (!edges.split || !edges.ring || !spot.is_element) {
        if (!edges.inner_walls.empty() || !edges.outer_walls.empty()) {
            warnings.add(node, "no-walls", fmt::format("spot {} gets no walls", quote(key)),
                         "walls need isElement, applyCornersTiles and splitBordersInLayers");
        }
        edges = {edges.ring};
    }
    spot.filled_percent = percent(fields, "markPercentage", 100);
    spot.variation_percent = percent(fields, "variableTilesPercentage", 0);
    spot.outer_padding = fields.integer("borderOuterWallsIncreaseLayerSize", 4, 0, longest);
    spot.fill_gid = fields.integer("spotTile", 0, 0);
    spot.walkable = fields.boolean("walkable", true);
    spot.opening = fields.boolean("placeRandomPath", false) && spot.is_element;
    spot.depth = fields.any("depth");
    warn_of_rest(fields, warnings);
    return spot;
}

Entry read_entry(Fields& fields) {
    constexpr std::array<std::string_view, 7> places{
        "top-left", "top-middle", "top-right", "down-left", "down-middle", "down-right", ""};
    const std::optional<Node> position = fields.find("entryPosition");
    const int place = position ? position->choice<int>(places) : 6;
    const Coord width = std::max<Coord>(1, fields.integer("entryPositionSize", 0, 0, longest));
    return {place < 3, place % 3, place < 6 ? width : 0, fields.text("entryPositionFrom")};
}

void read_layout(Fields& fields, Settings& settings) {
    if (const std::optional<Node> size = fields.find("mapSize")) {
        Fields sides(*size);
        settings.fixed_size = {sides.integer("mapWidth", 0, 0), sides.integer("mapHeight", 0, 0)};
    }
    settings.padding = fields.integer("freeSpaceTilesQuantity", 0, 0, longest) *
                       fields.integer("freeTilesMultiplier", 1, 0, longest);
    settings.free_space_multiplier = fields.integer("freeSpaceMultiplier", 1, 0, longest);
    settings.edge_gap = fields.integer("minimumDistanceFromBorders", 1, 0, longest);
    settings.element_defaults.free_space =
        std::max(fields.integer("minimumElementsFreeSpaceAround", 0, 0, longest),
                 settings.path_size > 1 ? settings.path_size : 0);
    settings.element_defaults.allow_paths =
        fields.boolean("defaultElementsAllowPathsInFreeSpace", true);
    settings.element_padding = fields.integer("expandElementsSize", 0, 0, longest);
    if (const std::optional<Node> order = fields.find("placeElementsOrder")) {
        settings.order =
            order->choice<PlaceOrder>(std::array<std::string_view, 2>{"random", "inOrder"});
    }
    if (fields.boolean("placeElementsCloserToBorders", false)) {
        settings.order = PlaceOrder::near_borders;
    }
    settings.largest_first = fields.boolean("orderElementsBySize", true);
    settings.shuffle_copies = fields.boolean("randomizeQuantities", false);
    settings.border = fields.boolean("blockMapBorder", false);
    settings.walkable_border = fields.boolean("isBorderWalkable", false);
    settings.border_gid = fields.integer("borderTile", 0, 0);
    settings.entry = read_entry(fields);
}

void read_paths(Fields& fields, Settings& settings) {
    settings.join_anchors = fields.boolean("generateElementsPath", true);
    settings.entrance_size = fields.integer("mainPathSize", 0, 0, longest);
    settings.path_size = std::max<Coord>(1, fields.integer("pathSize", 1, 0, 256));
    settings.collision_fragments = texts(fields, "collisionLayersForPaths");
    settings.collision_fragments.emplace_back(
        "collisions");  // A game takes such a layer for a wall, whatever the config lists.
    settings.paths_in_boxes = fields.boolean("allowPlacePathOverElementsFreeArea", false);
    settings.central_anchors_first = fields.boolean("sortPositionsRelativeToTheMapCenter", true);
    settings.clear_ring_under_elements = fields.boolean("cleanPathBorderTilesFromElements", false);
    settings.ground_as_path = fields.boolean("applyGroundAsPathTilePostProcess", false);
    const bool ring = fields.boolean("applySurroundingPathTiles", true);
    const auto walls = [&](std::string_view flag, std::string_view key, const char* suffix) {
        const std::string name = fields.text(key, "path") + suffix;
        return fields.boolean(flag, false) && ring ? name : "";
    };
    const std::string suffix = fields.text("splitBordersLayerSuffix");
    settings.path_edges = {ring,
                           fields.boolean("splitBordersInLayers", false),
                           walls("applyPathsInnerWalls", "pathsInnerWallsTilesKey", "-inner-walls"),
                           walls("applyPathsOuterWalls", "pathsOuterWallsTilesKey", "-outer-walls"),
                           suffix,
                           suffix,
                           suffix};
}

void read_animation_names(Fields& fields, Settings& settings) {
    for (const Node& item : fields.items("animationNames")) {
        Fields entry(item);
        entry.require("tile");
        settings.animation_names[{entry.require("tileset").text(), entry.integer("tile", 0, 0)}] =
            entry.require("name").text();
    }
}

}  // namespace

Settings read_settings(const Node& config, Diagnostics& warnings) {
    Fields fields(config);
    WarningList listed(warnings);
    Settings settings{.name = fields.text("mapName")};
    if (const Value::Array& maps = fields.any("mapsInformation").items(); !maps.empty()) {
        settings.title = maps[0]["mapTitle"].text();
    }
    settings.title = fields.text("mapTitle", settings.title);
    settings.factor = static_cast<int>(fields.integer("factor", 1, 1, 64));
    read_paths(fields, settings);
    read_layout(fields, settings);
    read_animation_names(fields, settings);
    settings.variation_percent = percent(fields, "variableTilesPercentage", 0);
    settings.remove_ground = fields.boolean("removeGroundLayer", false);
    settings.merge_fragments = texts(fields, "autoMergeLayersByKeys");
    settings.background = fields.text("mapBackgroundColor", "#000000");
    settings.compression_level = fields.integer("mapCompressionLevel", 0);
    if (const std::optional<Node> spots = fields.find("groundSpots")) {
        for (const auto& [key, spot] : spots->members()) {
            settings.spots.push_back(read_spot(key, spots->child(spot), settings, listed));
        }
    }
    for (const char* key : {"tileOptions", "generatedFolder", "savedWizardConfig"}) {
        fields.any(key);  // The editor writes these for its own use.
    }
    for (const char* key : {"generatorType", "mapNames", "associationsProperties"}) {
        fields.any(key);  // read_towns() reads these.
    }
    accept_composite_keys(fields);
    warn_of_rest(fields, listed);
    return settings;
}

}  // namespace tilereel::generator
