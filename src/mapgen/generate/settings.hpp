#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/json/fields.hpp"
#include "tilereel/pipeline.hpp"

namespace tilereel::generator {

/// How the edge of a path or a spot is drawn. Suffixes end the names of layers.
struct EdgeSettings {
    bool ring = false;
    bool split = false;         ///< The ring has a layer of its own.
    std::string inner_walls{};  ///< The name of a wang set; empty for none.
    std::string outer_walls{};
    std::string ring_suffix{};
    std::string inner_suffix{};
    std::string outer_suffix{};
};

/// How copies of an element or a spot are placed.
struct Placing {
    Coord quantity = 0;
    Coord free_space = 0;
    bool allow_paths = true;  ///< Whether paths may cross the free space.
    Coord centred = 0;        ///< Above 0, its rank among the items that are placed at the centre.
};

struct SpotSettings {
    std::string key;
    std::string layer_name;
    std::string tiles_key;
    Size size;
    Placing placing;
    EdgeSettings edges;
    double filled_percent = 100;
    double variation_percent = 0;
    Coord outer_padding = 4;
    TileId fill_gid = 0;
    bool walkable = true;
    bool is_element = false;
    bool opening = false;
    Value depth;
};

enum class PlaceOrder : std::uint8_t { random, in_order, near_borders };

/// A gap in the border.
struct Entry {
    bool top = false;
    int third = 1;  ///< Left, middle or right.
    Coord width = 0;
    std::string leads_to;
};

/// How much ground is kept free so that a player can walk to the doors.
enum class Clearance : std::uint8_t {
    none,
    fronts,    ///< The cells before each door.
    walkways,  ///< Also a way from each of those to all the others.
};

/// How a map is linked to the others of its world. WorldPlan sets these; a config cannot.
struct Wiring {
    bool has_neighbours = false;  ///< If so, every door must be reachable on foot.
    bool indoors = false;
    std::string entered_from{};  ///< Arriving from this map is the default.
    Clearance clearance = Clearance::none;
    /// For each element's name, the map that the door of each copy leads to. The element gets that
    /// many copies. If this is set, no other element's door leads anywhere.
    std::optional<std::map<std::string, std::vector<std::string>>> targets{};
    std::string size_name = "mapSize";  ///< What messages call the setting that fixes the size.
    std::optional<Location> where{};    ///< What an error points to, if not to the config.
};

/// The settings of one map; docs/reference/generator.md lists their keys.
struct Settings {
    std::string name;
    std::string title;
    int factor = 1;
    Size fixed_size;  ///< A side of 0 is automatic.
    Coord padding = 0;
    Coord free_space_multiplier = 1;
    Coord edge_gap = 1;
    Placing element_defaults;
    Coord element_padding = 0;
    PlaceOrder order = PlaceOrder::random;
    bool largest_first = true;
    bool shuffle_copies = false;

    bool border = false;
    bool walkable_border = false;
    TileId border_gid = 0;
    Entry entry;

    bool join_anchors = true;
    Coord entrance_size = 0;
    Coord path_size = 1;
    std::vector<std::string> collision_fragments;
    bool paths_in_boxes = false;
    bool central_anchors_first = true;
    bool clear_ring_under_elements = false;
    bool ground_as_path = false;
    EdgeSettings path_edges;

    double variation_percent = 0;
    bool remove_ground = false;
    std::vector<SpotSettings> spots;
    std::vector<std::string> merge_fragments;
    /// The animations' names, keyed by the tileset's name and the base tile's id.
    std::map<std::pair<std::string, TileId>, std::string> animation_names;
    std::string background;
    Coord compression_level = 0;
    Wiring wiring;
};

/// Reads a config's settings. Throws Error for a value of the wrong type or range. Unknown keys
/// give warnings.
[[nodiscard]] Settings read_settings(const Node& config, Diagnostics& warnings);

}  // namespace tilereel::generator
