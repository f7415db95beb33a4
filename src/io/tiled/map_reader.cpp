#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "io/tiled/cell_reader.hpp"
#include "io/tiled/reader.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

double pixels(Fields& fields, std::string_view key, double otherwise) {
    const double value = fields.number(key, otherwise);
    if (std::abs(value) > static_cast<double>(limits::coordinate)) {
        fields.require(key).expected("within 2^31 of 0");
    }
    return value;
}

/// Of each group of keys, an object has one: its own displaces its template's.
constexpr auto shape_keys =
    std::to_array<std::string_view>({"ellipse", "capsule", "point", "polygon", "polyline", "text"});
constexpr auto class_keys = std::to_array<std::string_view>({"type", "class"});

/// As in Tiled, an empty text or a false flag leaves the template's value standing.
void displace(std::span<const std::string_view> group, Value& own, Value& inherited) {
    const auto is_blank = [&](std::string_view key) {
        return own[key].is_null() || own[key] == Value("") || own[key] == Value(false);
    };
    Value& loser = std::all_of(group.begin(), group.end(), is_blank) ? own : inherited;
    for (const std::string_view key : group) {
        loser.erase(key);
    }
}

/// An override is saved even if it equals the template's value, which may change one day.
void forget_overridden(const Value& stated, const Properties& own, Value& inherited) {
    for (const auto& [key, value] : stated.members()) {
        if (key != "properties" && !value.is_null() && value != Value("") &&
            (value.truthy() || key == "visible" || key == "rotation" || key == "opacity")) {
            inherited.erase(key);
        }
    }
    if (Value* given = inherited.find("properties")) {
        for (const Property& property : own) {
            given->erase(property.name);
        }
    }
}

/// Reads what an object states, over whatever `object` already has from a template.
void read_object_over(Fields& fields, const fs::path& file, const CellReader& cells,
                      MapObject& object) {
    const bool is_instance = !object.inherited.is_null();
    object.id = fields.integer("id", 0, 0);
    if (std::string name = fields.text("name"); !name.empty()) {
        object.name = std::move(name);
    }
    object.position = {pixels(fields, "x", 0), pixels(fields, "y", 0)};
    if (const Vec2 size{pixels(fields, "width", 0), pixels(fields, "height", 0)};
        !is_instance || (size.x > 0 && size.y > 0)) {
        object.size = size;
    }
    object.rotation = fields.number("rotation", object.rotation);
    object.visible = fields.boolean("visible", object.visible);
    if (const std::optional<Node> gid = fields.find("gid")) {
        object.tile = cells.cell(static_cast<Gid>(gid->integer(0, 0xFFFFFFFF)), *gid);
    }
    const Properties own = read_properties(fields, file);
    std::erase_if(object.properties, [&](const Property& inherited) {
        return find_property(own, inherited.name) != nullptr;
    });
    object.properties.insert(object.properties.end(), own.begin(), own.end());
    Value extra = fields.rest();
    if (is_instance) {
        displace(shape_keys, extra, object.extra);
        displace(class_keys, extra, object.extra);
        forget_overridden(fields.node().value(), own, object.inherited);
    }
    append_members(extra, object.extra);
    object.extra = std::move(extra);
}

class TiledMapReader {
public:
    TiledMapReader(const TiledDocument& document, const fs::path& file, Loading& loading)
        : document_(document), loading_(loading), cells_(document), map_{.file = file} {}

    Map read() {
        const Source source{&document_.root, &map_.file};
        Fields fields{Node(source)};
        read_grid(fields);
        map_.properties = read_properties(fields, map_.file);
        std::vector<fs::path> sheets;
        for (const Value& tileset : fields.any("tilesets").items()) {
            if (const std::string& image = tileset["image"].text();
                !image.empty() && !is_embedded_image(image)) {
                sheets.push_back(loading_.resolve(map_.file, image));
            }
        }
        loading_.prefetch(sheets);
        for (const Node& node : fields.items("tilesets")) {
            read_tileset_entry(node);
        }
        read_layers(fields, map_.layers);
        fields.any("type");
        map_.extra = read_extra(fields, map_.file);
        check_pictures();
        return std::move(map_);
    }

private:
    void read_grid(Fields& fields) {
        if (const std::optional<Node> word = fields.find("orientation")) {
            map_.orientation = word->choice<Orientation>(orientation_names);
        }
        if (const std::optional<Node> word = fields.find("renderorder")) {
            map_.render_order = word->choice<RenderOrder>(render_order_names);
        }
        map_.infinite = fields.boolean("infinite", false);
        map_.size = {fields.require("width").integer(0), fields.require("height").integer(0)};
        if (!map_.infinite && map_.size.width * map_.size.height > limits::cells) {
            limits::refuse_cells(fields.node().location());
        }
        map_.tile_size = {fields.require("tilewidth").integer(1, limits::tile_side),
                          fields.require("tileheight").integer(1, limits::tile_side)};
        map_.stagger_x = fields.text("staggeraxis") == "x";
        map_.stagger_even = fields.text("staggerindex") == "even";
        map_.hex_side = fields.integer("hexsidelength", 0, 0, limits::tile_side);
        if (map_.orientation == Orientation::oblique) {
            map_.skew = {fields.integer("skewx", 0, -limits::tile_side, limits::tile_side),
                         fields.integer("skewy", 0, -limits::tile_side, limits::tile_side)};
        }
        map_.parallax_origin = {pixels(fields, "parallaxoriginx", 0),
                                pixels(fields, "parallaxoriginy", 0)};
    }

    /// Reads a file that `path` refers to, and blames `path` if there is none.
    TiledDocument parse_referenced(const Node& path, const fs::path& file, std::string_view what) {
        try {
            return parse_tiled(loading_.read(file), file);
        } catch (const Error& error) {
            if (error.diagnostic().code != "missing-file") {
                throw;
            }
            throw Error("missing-file", path.location(),
                        fmt::format("cannot find the {} {} (tried {})", what, quote(path.text()),
                                    quote(to_utf8(file))),
                        error.diagnostic().hint);
        }
    }

    int add_tileset(ReadTileset read) {
        map_.tilesets.push_back(std::move(read.tileset));
        faults_.push_back(std::move(read.faults));
        return static_cast<int>(map_.tilesets.size() - 1);
    }

    int add_external_tileset(const Node& path, const fs::path& file) {
        return add_tileset(
            read_tileset_file(parse_referenced(path, file, "tileset"), file, loading_));
    }

    /// One that is not found holds its place; that is fatal only if the map paints from it.
    int add_listed_tileset(const Node& path) {
        const fs::path file = loading_.resolve(map_.file, path.text());
        try {
            return add_external_tileset(path, file);
        } catch (const Error& error) {
            Diagnostic cause = error.diagnostic();
            if (cause.code != "missing-file") {
                throw;
            }
            cause.severity = Severity::warning;
            return add_tileset({{.name = to_utf8(file.stem()),
                                 .tile_size = map_.tile_size,
                                 .source = file,
                                 .extra = Value::Object{{"source", path.text()}}},
                                {{std::move(cause), std::nullopt}}});
        }
    }

    void read_tileset_entry(const Node& node) {
        Fields fields(node);
        const auto first_gid = static_cast<Gid>(fields.require("firstgid").integer(1, gid_mask));
        const std::optional<Node> path = fields.find("source");
        const int index = path ? add_listed_tileset(*path)
                               : add_tileset(read_tileset(fields, map_.file, loading_));
        map_.tilesets[index].first_gid = first_gid;
        cells_.add_tileset(first_gid, index);
    }

    void read_layers(Fields& parent, std::vector<Layer>& layers) {
        for (const Node& node : parent.items("layers")) {
            Fields fields(node);
            add_layer(fields, layers);
            if (layers.back().kind == LayerKind::group) {
                read_layers(fields, layers.back().layers);
            }
        }
    }

    /// Without a group's children. Inlined into read_layers(), its large frame would be repeated
    /// for each of 256 nested groups, and overflow a stack of 512 KiB.
    [[gnu::noinline]] void add_layer(Fields& fields, std::vector<Layer>& layers) {
        Layer layer{.kind = fields.require("type").choice<LayerKind>(layer_type_names),
                    .id = fields.integer("id", 0, 0),
                    .name = fields.text("name"),
                    .visible = fields.boolean("visible", true),
                    .opacity = fields.number("opacity", 1),
                    .tint = read_color(fields.find("tintcolor")),
                    .offset = {pixels(fields, "offsetx", 0), pixels(fields, "offsety", 0)},
                    .parallax = {pixels(fields, "parallaxx", 1), pixels(fields, "parallaxy", 1)},
                    .properties = read_properties(fields, map_.file)};
        if (layer.kind == LayerKind::tile) {
            cells_.read(fields, map_, layer);
        } else if (layer.kind == LayerKind::object) {
            layer.y_sort = fields.text("draworder") != "index";
            for (const Node& object : fields.items("objects")) {
                layer.objects.push_back(read_object(object));
            }
        } else if (layer.kind == LayerKind::image) {
            read_image_layer(fields, layer);
        }
        for (const char* unused : {"x", "y", "data", "chunks", "layers"}) {
            fields.any(unused);
        }
        layer.extra = fields.rest();
        check_blend_mode(fields.node(), layer);
        layers.push_back(std::move(layer));
    }

    void check_blend_mode(const Node& node, const Layer& layer) {
        const std::string& mode = layer.extra["mode"].text();
        if (!mode.empty() && mode != word_for(blend_mode_of(layer))) {
            warnings_.add(
                node, "unsupported",
                fmt::format("the blend mode {} is kept, but drawn as normal", quote(mode)),
                layer.kind == LayerKind::group ? "set it on each layer of the group"
                                               : "add, multiply and screen are drawn");
        }
    }

    void read_image_layer(Fields& fields, Layer& layer) {
        std::optional<Diagnostic> fault;
        layer.image = read_sheet(fields, map_.file, loading_, fault);
        if (fault) {
            loading_.report(*fault, fault->where,
                            loading_.options().missing_images == MissingImages::fail);
        }
        layer.repeat_x = fields.boolean("repeatx", false);
        layer.repeat_y = fields.boolean("repeaty", false);
        if (layer.offset == Vec2{}) {  // Before Tiled 0.15.
            layer.offset = {pixels(fields, "x", 0), pixels(fields, "y", 0)};
        }
    }

    MapObject read_object(const Node& node) {
        Fields fields(node);
        const std::optional<Node> path = fields.find("template");
        MapObject object = path ? object_template(*path) : MapObject{};
        read_object_over(fields, map_.file, cells_, object);
        if (const Value& opacity = object.extra["opacity"];
            !opacity.is_null() && !opacity.number()) {
            warnings_.add(node, "bad-value",
                          fmt::format("'opacity' must be a number, but is {}, so it is not applied",
                                      describe(opacity)));
        }
        return object;
    }

    const MapObject& object_template(const Node& path) {
        const fs::path file = loading_.resolve(map_.file, path.text());
        if (const auto known = templates_.find(file); known != templates_.end()) {
            return known->second;
        }
        const TiledDocument document = parse_referenced(path, file, "template");
        const Source source{&document.root, &file};
        Fields root{Node(source)};
        CellReader cells(document);
        if (const std::optional<Node> node = root.find("tileset")) {
            Fields tileset(*node);
            cells.add_tileset(static_cast<Gid>(tileset.require("firstgid").integer(1, gid_mask)),
                              shared_tileset(tileset.require("source"), file));
        }
        Fields fields(root.require("object"));
        if (const std::optional<Node> nested = fields.find("template")) {
            nested->fail("a template cannot use a template");
        }
        MapObject object{.template_file = file};
        read_object_over(fields, file, cells, object);
        object.inherited = inheritable_values(object);
        return templates_[file] = std::move(object);
    }

    /// A template's tileset is the map's own if the map has it, and joins the map otherwise.
    int shared_tileset(const Node& path, const fs::path& template_file) {
        const fs::path file = loading_.resolve(template_file, path.text());
        for (int index = 0; index < std::ssize(map_.tilesets); ++index) {
            if (same_file(map_.tilesets[index].source, file, loading_.files())) {
                return index;
            }
        }
        return add_external_tileset(path, file);
    }

    void check_pictures() {
        const TileCatalog catalog(map_.tilesets);
        std::set<TileRef> blank;
        for_each_used_cell(map_, [&](const Cell& cell, std::int64_t /*count*/) {
            if (!catalog.picture(tile_of(cell))) {
                blank.insert(tile_of(cell));
            }
        });
        const MissingImages policy = loading_.options().missing_images;
        for (int index = 0; index < std::ssize(faults_); ++index) {
            for (const ImageFault& fault : faults_[index]) {
                const auto first = blank.lower_bound({index, fault.tile.value_or(0)});
                const auto last = blank.upper_bound({index, fault.tile.value_or(gid_mask)});
                const bool is_needed = first != last && (policy == MissingImages::usual ||
                                                         is_missing(map_.tilesets[index]));
                loading_.report(fault.cause, fault.cause.where,
                                policy == MissingImages::fail || is_needed);
                blank.erase(first, last);
            }
        }
        if (!blank.empty()) {
            loading_.report({.code = "tile-out-of-range",
                             .message = fmt::format("the map uses {} without a picture, such as {}",
                                                    counted(std::ssize(blank), "tile"),
                                                    catalog.describe(*blank.begin()))},
                            {map_.file}, false);
        }
    }

    const TiledDocument& document_;
    Loading& loading_;
    CellReader cells_;
    Map map_;
    WarningList warnings_{loading_.warnings};
    std::vector<std::vector<ImageFault>> faults_;  // For each tileset.
    std::map<fs::path, MapObject> templates_;
};

}  // namespace

Map read_tiled_map(const TiledDocument& document, const fs::path& file, Loading& loading) {
    return TiledMapReader(document, file, loading).read();
}

}  // namespace tilereel
