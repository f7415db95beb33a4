#include "io/tiled/world.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "io/tiled/reader.hpp"
#include "runtime/model/text.hpp"
#include "runtime/scene/layout.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

PlacedMap read_placed_map(const Node& node, const FileSource& files) {
    Fields fields(node);
    const Node name = fields.require("fileName");
    if (name.text().empty()) {
        name.expected("the path of a map");
    }
    const Point position{fields.integer("x", 0), fields.integer("y", 0)};
    return {resolve_reference(node.file().parent_path(), name.text(), files), position,
            rect_at(position, {fields.integer("width", 0), fields.integer("height", 0)})};
}

void measure_maps(TiledWorld& world, const FileSource& files) {
    for (const PlacedMap& placed : world.maps) {
        // A web page notes each file that is asked for, and then fetches them all at once.
        static_cast<void>(placed.area.empty() && files.has(placed.file));
    }
    for (std::size_t index = 0; index < world.maps.size(); ++index) {
        if (PlacedMap& placed = world.maps[index]; placed.area.empty()) {
            placed.area = measure_placed_map(world, index, files);
        }
    }
}

}  // namespace

Rect TiledWorld::bounds() const noexcept {
    Rect all;
    for (const PlacedMap& placed : maps) {
        all = unite(all, placed.area);
    }
    return all;
}

std::vector<std::size_t> TiledWorld::maps_in(const Rect& area) const {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        if (!intersect(maps[index].area, area).empty()) {
            found.push_back(index);
        }
    }
    return found;
}

bool is_tiled_world_name(const fs::path& file) { return extension_of(file) == ".world"; }

Rect area_at(const Map& map, Point position) { return moved(Layout(map).grid_area(map), position); }

void require_placed_map(const TiledWorld& world, std::size_t index, const FileSource& files) {
    if (const fs::path& file = world.maps[index].file; files.allows(file) && !files.has(file)) {
        throw Error("missing-file", {world.file, fmt::format("/maps/{}/fileName", index)},
                    fmt::format("cannot find the map {} (tried {})",
                                quote(to_utf8(file.filename())), quote(to_utf8(file))),
                    letter_case_hint(file, files));
    }
}

Rect measure_placed_map(const TiledWorld& world, std::size_t index, const FileSource& files) {
    require_placed_map(world, index, files);
    const PlacedMap& placed = world.maps[index];
    Loading loading({.files = files, .read_images = false});
    TiledDocument document = parse_tiled(loading.read(placed.file), placed.file);
    if (kind_of(document.root) != FileKind::tiled_map) {
        return area_at(read_map(loading.read(placed.file), placed.file, loading), placed.position);
    }
    if (!document.root["infinite"].truthy()) {
        document.root.erase("tilesets");
        document.root.erase("layers");
    }
    return area_at(read_tiled_map(document, placed.file, loading), placed.position);
}

TiledWorld read_world(std::string text, const fs::path& file, const FileSource& files,
                      const PatternReader& read_pattern) {
    const Value root = parse_json(std::move(text), file);
    if (const FileKind kind = kind_of(root); kind != FileKind::tiled_world) {
        throw Error("wrong-kind", {file}, "a Tiled world is needed, but this is " + describe(kind));
    }
    const Source source{&root, &file};
    Fields fields{Node(source)};
    TiledWorld world{.file = file, .properties = read_properties(fields)};
    for (const Node& node : fields.items("maps")) {
        world.maps.push_back(read_placed_map(node, files));
    }
    for (const Node& node : fields.items("patterns")) {
        read_pattern(node, world);
    }
    fields.any("type");
    world.extra = fields.rest();
    measure_maps(world, files);
    return world;
}

TiledWorld load_listed_tiled_world(const fs::path& file, const FileSource& files) {
    return read_world(files.read(file), file, files, [](const Node& pattern, TiledWorld&) {
        throw Error("unsupported", pattern.location(),
                    "a pattern needs the names in its folder, which cannot be listed here",
                    "`tilereel convert` writes a world that lists its maps");
    });
}

std::string write_world(const TiledWorld& world, const fs::path& file) {
    Value root;
    Value& maps = root.set("maps", Value::Array());
    for (const PlacedMap& placed : world.maps) {
        Value& entry = maps.push_back(
            Value::Object{{"fileName", reference_to_save(file.parent_path(), placed.file)},
                          {"x", placed.position.x},
                          {"y", placed.position.y}});
        // A stated size counts from the position, so a map that starts elsewhere is left to be
        // measured.
        if (corner(placed.area) == placed.position) {
            entry.set("width", placed.area.width);
            entry.set("height", placed.area.height);
        }
    }
    add_properties(root, world.properties, {file.parent_path()});
    append_members(root, world.extra);
    root.set("type", "world");
    return to_json(root);
}

}  // namespace tilereel
