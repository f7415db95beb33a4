#include <fmt/format.h>

#include "io/aseprite/writer.hpp"
#include "io/files/paths.hpp"
#include "io/tiled/writer.hpp"
#include "mapgen/composite/composite_parts.hpp"
#include "mapgen/composite/rooms.hpp"
#include "mapgen/element_names.hpp"
#include "mapgen/roles.hpp"
#include "mapgen/state/js_number.hpp"
#include "mapgen/state/state_file.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

/// Hands out file names; one that is taken gains "-a", "-b" and so on.
class FileNames {
public:
    std::string take(const std::string& stem, const std::string& extension) {
        std::string name = stem + extension;
        for (int count = 0; !taken_.insert(ascii_lower(name)).second; ++count) {
            const std::string round = count < 26 ? "" : std::to_string(count / 26);
            name = fmt::format("{}-{}{}{}", stem, static_cast<char>('a' + count % 26), round,
                               extension);
        }
        return name;
    }

private:
    std::set<std::string> taken_;
};

std::string sheet_stem(const StateTileset& tileset) {
    const std::string& name = tileset.node.value()["mapName"].text();
    return safe_file_name(name.empty() ? to_utf8(path_from_written(tileset.filename).stem())
                                       : name);
}

struct PlacedElement {
    const StateElement* element;
    int tileset;
    std::string name;
    Point at{};
};

/// Lays the elements out in rows, one cell apart, and returns the size of the map that holds them.
Size arrange(std::vector<PlacedElement>& elements) {
    double area = 0;
    Coord widest = 0;
    for (const PlacedElement& placed : elements) {
        const Vec2 size = to_vec(placed.element->box.size());
        area += (size.x + 1) * (size.y + 1);
        widest = std::max(widest, placed.element->box.width);
    }
    const Coord limit = std::max(ceil_coord(std::sqrt(area)), widest) + 2;
    Size canvas{2, 2};
    Point next{1, 1};
    for (PlacedElement& placed : elements) {
        const Size size = placed.element->box.size();
        if (next.x > 1 && next.x + size.width > limit - 1) {
            next = {1, canvas.height};
        }
        placed.at = next;
        next.x += size.width + 1;
        canvas = {std::max(canvas.width, next.x),
                  std::max(canvas.height, next.y + size.height + 1)};
    }
    return canvas;
}

Properties element_properties(const StateElement& element) {
    const Value& stated = element.node.value();
    const Value& quantity = stated["quantity"];
    Properties properties{
        {"quantity", quantity.is_null() ? 1 : to_coord(js_number(quantity)), "int"}};
    if (const Value& free_space = stated["freeSpaceAround"]; !free_space.is_null()) {
        properties.push_back({"freeSpaceAround", to_coord(js_number(free_space)), "int"});
    }
    const bool has_path = std::ranges::any_of(
        element.layers, [](const StateElement::Part& part) { return part.type == "path"; });
    if (has_path || !stated["allowPathsInFreeSpace"].is_null()) {
        properties.push_back({"allowPathsInFreeSpace",
                              has_path || stated["allowPathsInFreeSpace"].truthy(), "bool"});
    }
    if (const Coord rank = to_coord(js_number(stated["mapCentered"])); rank > 0) {
        properties.push_back({"mapCentered", rank, "int"});
    }
    return properties;
}

/// A map of the element alone, on its whole sheet.
Map element_map(const StateElement& element, Coord columns, const Tileset& whole,
                const std::vector<StateAnimation>& animations, const std::string& file) {
    Map own{.size = element.box.size(),
            .tile_size = whole.tile_size,
            .tilesets = {{whole.name, whole.sheet, whole.tile_size, whole.margin, whole.spacing}},
            .file = path_from_utf8(file),
            .format_version = tiled_version};
    std::set<TileId> tiles;
    for (const StateElement::Part& part : element.layers) {
        own.layers.push_back({.name = part.type});
        for (const Point in_sheet : part.tiles) {
            const TileId tile = in_sheet.y * columns + in_sheet.x;
            own.layers.back().cells.set(in_sheet - corner(element.box), Cell{0, tile});
            tiles.insert(tile);
        }
    }
    for (const StateAnimation& animation : animations) {
        if (const TileId base = animation.base.value_or(-1);
            animation.dropped.empty() && tiles.contains(base)) {
            Tile& tile =
                own.tilesets[0].tiles.emplace_back(Tile{.id = base, .animation = animation.frames});
            if (!animation.name.empty()) {
                tile.properties = {{std::string(baked_clip_property), animation.name, "string"}};
            }
        }
    }
    return own;
}

/// Builds the composite of the tilesets of one tile size, and those of their rooms.
class CompositeBuilder {
public:
    CompositeBuilder(const SettledState& settled, const std::vector<const StateTileset*>& sources,
                     const std::string& suffix, FileNames& names, WarningList& warnings,
                     Diagnostics& faults)
        : settled_(settled),
          sources_(sources),
          suffix_(suffix),
          names_(names),
          warnings_(warnings),
          rooms_(sources, suffix, faults) {}

    [[nodiscard]] const Rooms& rooms() const noexcept { return rooms_; }

    Composite build() {
        name_sheets();
        name_elements();
        rooms_.check_furniture(warnings_);
        Composite result{build_map(sources_, nullptr, "composite" + suffix_)};
        while (result.rooms.size() < rooms_.entered().size()) {  // A room may lead to more.
            result.rooms.push_back(build_room(rooms_.entered()[result.rooms.size()]));
        }
        for (const PlacedElement& placed : elements_) {
            const Tileset& whole = result.map.tilesets[placed.tileset];
            result.elements.push_back(element_map(
                *placed.element, sources_[placed.tileset]->grid.width, whole,
                animations_of(placed.tileset),
                names_.take("elements/" + safe_file_name(whole.name + "-" + placed.name),
                            ".json")));
        }
        result.config = {composite_config(sources_, result, settled_.state().document),
                         "map-generator-config" + suffix_ + ".json"};
        if (Value::Array names = animation_names(result.map); !names.empty()) {
            result.config.document.set("animationNames", std::move(names));
        }
        return result;
    }

private:
    [[nodiscard]] const std::vector<StateAnimation>& animations_of(std::size_t tileset) const {
        return settled_.animations(sources_[tileset] - settled_.tilesets().data());
    }

    /// The config's list of animation names. They are not in the composite, so that it stays the
    /// file that Reldens writes.
    [[nodiscard]] Value::Array animation_names(const Map& composite) const {
        Value::Array names;
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            for (const StateAnimation& animation : animations_of(index)) {
                if (animation.dropped.empty() && !animation.name.empty()) {
                    names.emplace_back(Value::Object{{"tileset", composite.tilesets[index].name},
                                                     {"tile", animation.base.value_or(0)},
                                                     {"name", animation.name}});
                }
            }
        }
        return names;
    }

    /// The composite of a room. It has the town's tilesets, with the room's roles in place of
    /// theirs.
    Map build_room(const Rooms::Entered& entered) {
        std::vector<StateTileset> copies;
        copies.reserve(sources_.size());
        std::vector<const StateTileset*> sources;
        for (const StateTileset* source : sources_) {
            StateTileset& copy = copies.emplace_back(*source);
            copy.roles = sources.size() == entered.tileset ? entered.room->roles : Roles{};
            copy.spots.clear();
            sources.push_back(&copy);
        }
        return build_map(sources, entered.room, entered.file);
    }

    Map build_map(const std::vector<const StateTileset*>& sources, const StateRoom* room,
                  const std::string& stem) {
        const EditorState& state = settled_.state();
        map_ = {.tile_size = sources[0]->tile_size,

                .file = path_from_utf8(stem + ".json"),
                .sources = files_of(state),
                .files = state.files,
                .compression_level = -1};
        add_tilesets(sources);
        add_elements(room);
        add_lists(sources);
        const std::int64_t cells = map_.size.width * map_.size.height;
        if (cells > limits::cells / std::max<std::int64_t>(1, std::ssize(map_.layers))) {
            limits::refuse_cells({state.file});
        }
        return std::exchange(map_, {});
    }

    void name_sheets() {
        for (const StateTileset* source : sources_) {
            sheet_names_.push_back(
                names_.take(sheet_stem(*source), std::string(extension_for(*source->sheet))));
            const Coord columns = source->grid_of_image().width;
            if (source->grid.width > 0 && source->grid.width != columns) {
                warnings_.add(
                    source->node, "sheet-size",
                    fmt::format("{} is stored with {}, but Tiled will cut its image into {}",
                                quote(source->filename), counted(source->grid.width, "column"),
                                columns),
                    "check its tile size, margin and spacing");
            }
        }
    }

    void add_tilesets(const std::vector<const StateTileset*>& sources) {
        TileId first_gid = 1;
        path_tile_.reset();
        for (int index = 0; index < std::ssize(sources); ++index) {
            const StateTileset& source = *sources[index];
            Tileset& tileset =
                map_.tilesets.emplace_back(composite_tileset(source, animations_of(index)));
            const std::string& name = sheet_names_[index];
            tileset.sheet = *source.sheet;
            tileset.sheet->path = name;
            tileset.name = std::string(name).erase(name.rfind(extension_for(*source.sheet)),
                                                   extension_for(*source.sheet).size());
            tileset.first_gid = static_cast<std::uint32_t>(std::min<TileId>(first_gid, gid_mask));
            first_gid += source.tile_count;
            if (!path_tile_ && !source.roles[StateRole::path].empty()) {
                path_tile_ = Cell{index, source.roles[StateRole::path][0].tile};
            }
        }
    }

    Layer& add_layer(std::string name) {
        std::vector<Layer>& layers = map_.layers;
        return layers.emplace_back(Layer{.id = std::ssize(layers) + 1, .name = std::move(name)});
    }

    /// A name that no other element has, since the generator tells elements apart by name alone.
    std::string unique_name(const StateElement& element) {
        std::string name = element.name.empty() ? "element" : element.name;
        const std::string wanted = name;
        for (int number = 2; !element_names_.insert(name).second; ++number) {
            name = fmt::format("{}-{}", wanted, number);
        }
        if (name != wanted) {
            warnings_.add(element.node, "duplicate-element",
                          fmt::format("another element is named {}, so this one becomes {}",
                                      quote(element.name), quote(name)));
        }
        return name;
    }

    void name_elements() {
        for (int index = 0; index < std::ssize(sources_); ++index) {
            for (const StateElement& element : sources_[index]->elements) {
                if (!element.box.empty()) {
                    elements_.push_back({&element, index, unique_name(element)});
                }
            }
        }
    }

    /// Adds the furniture of `room`, or the outdoor elements if `room` is null.
    void add_elements(const StateRoom* room) {
        std::vector<PlacedElement> here;
        std::ranges::copy_if(elements_, std::back_inserter(here), [&](const PlacedElement& placed) {
            const std::vector<std::string>& rooms = placed.element->rooms;
            return room == nullptr ? rooms.empty() : std::ranges::count(rooms, room->name) > 0;
        });
        map_.size = arrange(here);
        for (const PlacedElement& placed : here) {
            add_element(placed);
        }
    }

    void add_element(const PlacedElement& placed) {
        const StateElement& element = *placed.element;
        const Properties interior = rooms_.door_properties(element);
        for (const StateElement::Part& part : element.layers) {
            Layer& layer = add_layer(placed.name + "-" + part.type);
            if (&part == element.layers.data()) {
                layer.properties = element_properties(element);
            }
            if (&part == door_of(element)) {
                layer.properties.insert(layer.properties.end(), interior.begin(), interior.end());
            }
            if (short_element_name(layer.name) != placed.name) {
                layer.properties.push_back({std::string(element_property), placed.name, "string"});
            }
            for (const Point in_sheet : part.tiles) {
                const Cell cell{placed.tileset,
                                in_sheet.y * sources_[placed.tileset]->grid.width + in_sheet.x};
                layer.cells.set(placed.at + in_sheet - corner(element.box),
                                part.type == "path" ? path_tile_.value_or(cell) : cell);
            }
        }
    }

    void add_list(std::string_view name, int tileset, const std::vector<TileId>& tiles) {
        if (tiles.empty()) {
            return;
        }
        Size& size = map_.size;
        size.height = std::max(size.height, ceil_div(std::ssize(tiles), size.width));
        Layer& layer = add_layer(std::string(name));
        for (Coord index = 0; index < std::ssize(tiles); ++index) {
            layer.cells.set({index % size.width, index / size.width}, Cell{tileset, tiles[index]});
        }
    }

    void add_lists(const std::vector<const StateTileset*>& sources) {
        const auto tiles_of = [](const Picks& picks) {
            std::vector<TileId> tiles(picks.size());
            std::transform(picks.begin(), picks.end(), tiles.begin(),
                           [](const Pick& pick) { return pick.tile; });
            return tiles;
        };
        std::set<std::string> spot_keys;
        for (int index = 0; index < std::ssize(sources); ++index) {
            const StateTileset& source = *sources[index];
            add_list(ground_variations_layer, index,
                     tiles_of(source.roles[StateRole::ground_variations]));
            add_list(role_tiles_layer, index, source.role_list());
            for (const StateSpot& spot : source.spots) {
                if (spot.key.empty() || !spot_keys.insert(spot.key).second) {
                    warnings_.add(spot.node, "duplicate-spot",
                                  "a spot without a name of its own cannot be generated as it is",
                                  "rename it");
                }
                if (!spot.key.empty()) {
                    add_list(spot_variations_layer(spot.key), index,
                             tiles_of(spot.roles[StateRole::fill_variations]));
                }
            }
        }
    }

    const SettledState& settled_;
    std::vector<const StateTileset*> sources_;
    std::string suffix_;
    FileNames& names_;
    WarningList& warnings_;
    Rooms rooms_;
    std::vector<std::string> sheet_names_;
    std::set<std::string> element_names_;
    std::vector<PlacedElement> elements_;
    Map map_;  // The composite that is being built.
    std::optional<Cell> path_tile_;
};

}  // namespace

void CompositeRun::refuse_faults() const {
    if (!faults.empty()) {
        throw Error(faults[0].code, faults[0].where, faults[0].message, faults[0].hint);
    }
}

CompositeRun run_composite(const SettledState& settled, Diagnostics& warnings) {
    if (settled.tilesets().empty()) {
        throw Error("bad-value", {settled.state().file, "/tilesets"}, "there are no tilesets");
    }
    CompositeRun run;
    std::vector<std::vector<const StateTileset*>> groups;
    for (const StateTileset& tileset : settled.tilesets()) {
        const std::size_t group =
            std::ranges::find_if(
                groups,
                [&](const auto& members) { return members[0]->tile_size == tileset.tile_size; }) -
            groups.begin();
        groups.resize(std::max(groups.size(), group + 1));
        run.places.emplace_back(group, groups[group].size());
        groups[group].push_back(&tileset);
    }
    FileNames names;
    WarningList listed(warnings);
    for (const std::vector<const StateTileset*>& group : groups) {
        const Size size = group[0]->tile_size;
        const std::string suffix =
            groups.size() > 1 ? fmt::format("-{}x{}", size.width, size.height) : "";
        CompositeBuilder builder(settled, group, suffix, names, listed, run.faults);
        run.composites.push_back(builder.build());
        for (const Rooms::Entered& entered : builder.rooms().entered()) {
            run.rooms[entered.file + ".json"] = entered.room;
        }
    }
    return run;
}

std::vector<Composite> make_composites(const EditorState& state, Diagnostics& warnings) {
    CompositeRun run = run_composite(SettledState(state, SharedLists::none, warnings), warnings);
    run.refuse_faults();
    return std::move(run.composites);
}

Composites composite(const EditorState& state) {
    Composites result;
    result.composites = make_composites(state, result.warnings);
    return result;
}

}  // namespace tilereel
