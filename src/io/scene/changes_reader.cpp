// Scene::apply(). Everything is read and checked before anything is changed.

#include <fmt/format.h>

#include <functional>
#include <iterator>
#include <limits>
#include <stdexcept>

#include "io/clips/clip_map.hpp"
#include "io/scene/saved_data.hpp"
#include "runtime/anim/trigger_census.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/words.hpp"
#include "runtime/scene/cell_edits.hpp"
#include "runtime/scene/object_edits.hpp"
#include "runtime/scene/scene_changes.hpp"
#include "runtime/scene/terrains.hpp"

namespace tilereel {
namespace {

constexpr std::int64_t any_number = std::numeric_limits<std::int64_t>::max();

/// read(the member), or nothing if there is no such member.
template <typename Read>
auto read_if_there(Fields& fields, std::string_view key, const Read& read) {
    const std::optional<Node> node = fields.find(key);
    return node ? std::optional(std::invoke(read, *node)) : std::nullopt;
}

Color read_rgba(const Node& node) {
    const std::vector<Node> parts = exact_items(node, 4);
    const auto at = [&](int index) {
        return static_cast<std::uint8_t>(parts[index].integer(0, 255));
    };
    return {at(0), at(1), at(2), at(3)};
}

Properties read_changed_properties(Fields& owner) {
    Properties properties;
    for (const Node& node : owner.items("properties")) {
        Fields fields(node);
        properties.push_back(
            {fields.require("name").text(), fields.any("value"), fields.text("type")});
        refuse_other_keys(fields);
    }
    return properties;
}

/// The inverse of runs_tree(). Each number must be from `least` to `most`.
CellNumbers read_runs(Fields& fields, std::string_view key, std::int64_t least, std::int64_t most) {
    constexpr Coord reach = 2 * limits::coordinate + 2;
    CellNumbers cells;
    for (const Node& run : fields.items(key)) {
        const std::vector<Node> items = run.items();
        if (items.size() < 3) {
            run.fail("a run of cells lists x, y and then a number for each cell");
        }
        Point at{items[0].integer(-reach, reach), items[1].integer(-reach, reach)};
        for (std::size_t index = 2; index < items.size(); ++index, ++at.x) {
            cells.emplace_back(at, items[index].integer(least, most));
        }
    }
    return cells;
}

/// The index of what `fields` name among `count` things: the stated one if that has the name, or
/// else the only one that has. So changes still fit after a layer or a tileset was added.
std::size_t find_named(const Node& index, const Node& name, std::string_view kind,
                       std::size_t count,
                       const std::function<const std::string&(std::size_t)>& name_of) {
    if (const auto stated = static_cast<std::size_t>(index.integer(0));
        stated < count && name_of(stated) == name.text()) {
        return stated;
    }
    std::vector<std::size_t> found;
    for (std::size_t each = 0; each < count; ++each) {
        if (name_of(each) == name.text()) {
            found.push_back(each);
        }
    }
    if (found.size() != 1) {
        name.fail(fmt::format("the map has {} {} named {}", found.empty() ? "no" : "more than one",
                              kind, quote(name.text())));
    }
    return found[0];
}

class ChangesReader {
public:
    explicit ChangesReader(const SceneState& scene) : scene_(scene) {}

    SceneChanges read(const Node& root) {
        Fields fields(root);
        check_data_header(fields, changes_format);
        if (const Node grid = fields.require("map"); grid.text() != grid_words(scene_.map)) {
            grid.fail(fmt::format("these changes are for another map: that is {}, and this is {}",
                                  quote(grid.text()), quote(grid_words(scene_.map))));
        }
        all_.layers.resize(scene_.layers.size());
        all_.next_object_id = fields.integer("nextObjectId", 1, 1);
        for (const Node& node : fields.items("tiles")) {
            all_.tiles.push_back(read_tile(node));
        }
        for (const Node& node : fields.items("terrain")) {
            all_.marks.push_back(read_mark(node));
        }
        std::vector<std::uint8_t> is_read(scene_.layers.size());
        for (const Node& node : fields.require("layers").items()) {
            if (std::exchange(is_read[read_layer(node)], 1) != 0) {
                node.fail("this layer is listed twice");
            }
        }
        refuse_other_keys(fields);
        return std::move(all_);
    }

private:
    [[nodiscard]] Cell read_tile(const Node& node) const {
        Fields fields(node);
        const std::vector<Tileset>& tilesets = scene_.map.tilesets;
        const Node tileset = fields.require("tileset");
        const Node name = fields.require("tilesetName");
        const Node tile = fields.require("tile");
        // A game may paint a tile that does not exist, and gets a warning for it.
        const bool is_unchecked = fields.boolean("unchecked", false);
        const auto label = [&](std::size_t index) -> const std::string& {
            return label_of(tilesets[index]);
        };
        Cell cell{
            static_cast<int>(is_unchecked && name.text().empty()
                                 ? tileset.integer(-limits::coordinate, limits::coordinate - 1)
                                 : static_cast<std::int64_t>(find_named(tileset, name, "tileset",
                                                                        tilesets.size(), label))),
            tile.integer(-any_number, any_number),
            flips_from_bits(static_cast<unsigned>(fields.integer("flips", 0, 0, 15))),
            read_changed_properties(fields)};
        if (const std::optional<Node> stated = fields.find("keys")) {
            Fields keys(*stated);
            read_cell_keys(keys, cell);
        }
        if (!is_unchecked && !is_listed_tile(scene_, cell)) {
            tile.fail(fmt::format("the tileset {} has no tile {}", quote(name.text()), cell.tile));
        }
        refuse_other_keys(fields);
        return cell;
    }

    [[nodiscard]] TerrainMark read_mark(const Node& node) const {
        const Terrains& terrains = scene_.terrains();
        const bool has_groups = !terrains.groups.empty();
        const std::int64_t sets =
            has_groups ? std::ssize(terrains.names()) : std::ssize(terrains.wang_sets);
        Fields fields(node);
        TerrainMark mark{.is_painted = fields.boolean("painted", false)};
        if (const std::optional<Node> name =
                has_groups || mark.is_painted ? fields.require("name") : fields.find("name")) {
            try {
                mark.terrain = terrains.find(name->text());
            } catch (const std::invalid_argument& error) {
                name->fail(error.what());
            }
        }
        const Node set = fields.require("set");
        mark.set = has_groups || mark.is_painted
                       ? terrains.set_of(mark.terrain)
                       : static_cast<std::int16_t>(set.integer(0, sets - 1));
        unsigned part = 0;
        for (const Node& color : exact_items(fields.require("shape"), 8)) {
            mark.shape |=
                all_of_color(static_cast<unsigned>(color.integer(0, 255))) & wang_part(part++);
        }
        refuse_other_keys(fields);
        return mark;
    }

    /// Returns the layer's index.
    std::size_t read_layer(const Node& node) {
        Fields fields(node);
        const std::size_t layer = find_named(
            fields.require("index"), fields.require("name"), "layer", scene_.layers.size(),
            [&](std::size_t index) -> const std::string& { return scene_.layers[index].name; });
        LayerChanges& changes = all_.layers[layer];
        changes = {
            {read_if_there(fields, "visible", &Node::boolean),
             read_if_there(fields, "opacity", &Node::number),
             read_if_there(fields, "tint", read_rgba), read_if_there(fields, "offset", read_pair),
             read_if_there(fields, "ySort", &Node::boolean),
             read_if_there(fields, "collides", &Node::boolean)},
            read_runs(fields, "cells", 0, std::ssize(all_.tiles)),
            read_runs(fields, "terrain", 0, std::ssize(all_.marks) - 1),
            read_runs(fields, "ended", 0, trigger_census::last_serial)};
        const std::vector<Node> objects = fields.items("objects");
        try {
            if (!changes.cells.empty() || !changes.marks.empty() || !changes.ended.empty()) {
                scene_.require_layer(layer, LayerKind::tile);
            }
            if (!objects.empty()) {
                scene_.require_layer(layer, LayerKind::object);
            }
        } catch (const std::invalid_argument& error) {
            node.fail(error.what());
        }
        for (const Node& object : objects) {
            read_object(object, layer);
        }
        refuse_other_keys(fields);
        return layer;
    }

    [[nodiscard]] std::int64_t number_of(Fields& fields, std::size_t layer) {
        const Node id = fields.require("id");
        if (fields.boolean("added", false)) {
            const std::int64_t added = id.integer(1, limits::coordinate - 1);
            if (added < scene_.first_added_id) {
                id.fail(fmt::format("an object was added as {}, but the map has since used that id",
                                    added));
            }
            all_.next_object_id = std::max(all_.next_object_id, added + 1);
            return ObjectPlace::first_added + added;
        }
        const std::vector<MapObject>& loaded = scene_.layers[layer].layer->objects;
        const std::int64_t wanted = id.integer(-any_number, any_number);
        const std::int64_t stated = fields.integer("index", 0, 0);
        if (stated < std::ssize(loaded) && loaded[stated].id == wanted) {
            return stated;
        }
        const auto found = std::ranges::find(loaded, wanted, &MapObject::id);
        if (found == loaded.end()) {
            id.fail(fmt::format("the layer {} has no object {}", quote(scene_.layers[layer].name),
                                wanted));
        }
        return found - loaded.begin();
    }

    [[nodiscard]] ObjectChange read_object_change(Fields& fields) const {
        ObjectChange change{.position = read_if_there(fields, "position", read_pair),
                            .visible = read_if_there(fields, "visible", &Node::boolean),
                            .size = read_if_there(fields, "size", read_pair),
                            .rotation = read_if_there(fields, "rotation", &Node::number),
                            .opacity = read_if_there(fields, "opacity", &Node::number),
                            .name = read_if_there(fields, "name", &Node::text),
                            .class_name = read_if_there(fields, "className", &Node::text),
                            .properties = read_changed_properties(fields)};
        if (const std::optional<Node> tile = fields.find("tile")) {
            change.tile.emplace(tile->value() == Value(false) ? std::nullopt
                                                              : std::optional(read_tile(*tile)));
        }
        if (const std::optional<Node> shape = fields.find("shape")) {
            change.shape = shape->choice<ShapeKind>(shape_kind_names);
        }
        if (const std::optional<Node> points = fields.find("points")) {
            std::ranges::transform(points->items(), std::back_inserter(change.points.emplace()),
                                   read_pair);
        }
        return change;
    }

    void read_object(const Node& node, std::size_t layer) {
        Fields fields(node);
        const ObjectPlace place{layer, number_of(fields, layer)};
        std::shared_ptr<const MapObject> object;
        if (!fields.boolean("removed", false)) {
            const MapObject* const loaded = loaded_object(scene_, place);
            const MapObject added{.id = place.number - ObjectPlace::first_added};
            try {
                object = std::make_shared<const MapObject>(
                    changed(scene_, place, loaded != nullptr ? *loaded : added,
                            read_object_change(fields)));
            } catch (const std::invalid_argument& error) {
                node.fail(error.what());
            }
        }
        refuse_other_keys(fields);
        all_.layers[layer].objects.emplace_back(place.number, std::move(object));
    }

    const SceneState& scene_;
    SceneChanges all_;
};

}  // namespace

void Scene::apply(const Value& changes, EarlierEdits earlier) {
    const std::filesystem::path name = "changes";
    const Source source{&changes, &name};
    apply_changes(*slot_->state, ChangesReader(*slot_->state).read(Node(source)), earlier);
}

}  // namespace tilereel
