#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "io/background.hpp"
#include "io/files/paths.hpp"
#include "io/optional_keys.hpp"
#include "io/tiled/automap_tiles.hpp"
#include "io/tiled/cell_reader.hpp"
#include "io/tiled/editor_settings.hpp"
#include "io/tiled/reader.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

class TiledMapReader {
public:
    TiledMapReader(const TiledDocument& document, const fs::path& file, Loading& loading)
        : document_(document), loading_(loading), cells_(document), map_{.file = file} {}

    Map read() {
        const Source source{&document_.root, &map_.file};
        Fields fields{Node(source)};
        read_grid(fields);
        map_.properties = read_properties(fields);
        if constexpr (has_threads) {
            prefetch_sheets(fields.any("tilesets"));
        }
        for (const Node& node : fields.items("tilesets")) {
            read_tileset_entry(node);
        }
        read_layers(fields, map_.layers);
        fields.any("type");
        map_.class_name = take_text(fields, "class");
        map_.background = take_color(fields, "backgroundcolor");
        map_.format_version = fields.any("version");
        map_.editor_version = take_name(fields, "tiledversion");
        map_.compression_level = take_count(fields, "compressionlevel", -1);
        map_.next_layer_id = take_count(fields, "nextlayerid");
        map_.next_object_id = take_count(fields, "nextobjectid");
        map_.editor_settings = read_editor_settings(fields);
        map_.extra = fields.rest();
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
        map_.parallax_origin = {read_pixels(fields, "parallaxoriginx"),
                                read_pixels(fields, "parallaxoriginy")};
    }

    /// Lets the sheets be decoded side by side. A tileset's file is parsed here to learn its sheet.
    void prefetch_sheets(const Value& tilesets) {
        std::vector<fs::path> sheets;
        const auto add = [&](const Value& tileset, const fs::path& file) {
            if (const std::string& image = tileset["image"].text();
                !image.empty() && !is_embedded_image(image) && !is_automap_image(image)) {
                sheets.push_back(loading_.resolve(file, image));
            }
        };
        constexpr std::size_t most_parsed = 8;
        for (const Value& tileset : tilesets.items()) {
            const std::string& source = tileset["source"].text();
            if (source.empty()) {
                add(tileset, map_.file);
            } else if (loading_.options().read_images && parsed_.size() < most_parsed) {
                try {
                    const fs::path file = loading_.resolve(map_.file, source);
                    TiledDocument document = parse_tiled(loading_.read(file), file);
                    add(document.root, file);
                    parsed_[file] = std::move(document);
                } catch (const Error&) {
                    break;  // Reading its entry meets the fault again, and knows the place.
                }
            }
        }
        loading_.prefetch(sheets);
    }

    int add_tileset(ReadTileset read) {
        map_.tilesets.push_back(std::move(read.tileset));
        faults_.push_back(std::move(read.faults));
        return static_cast<int>(map_.tilesets.size() - 1);
    }

    [[nodiscard]] fs::path tileset_file(const Node& path) const {
        const fs::path written = path_from_utf8(path.text());
        return is_automap_tileset(written) ? written : loading_.resolve(path.file(), path.text());
    }

    int add_external_tileset(const Node& path, const fs::path& file) {
        if (has_threads && parsed_.contains(file)) {
            return add_tileset(read_tileset_file(parsed_.extract(file).mapped(), file, loading_));
        }
        return add_tileset(read_tileset_file(
            is_automap_tileset(file) ? automap_tileset()
                                     : parse_referenced(path, file, "tileset", loading_),
            file, loading_));
    }

    /// Adds an external tileset. A missing one becomes an empty tileset, which is an error only if
    /// the map paints from it.
    int add_listed_tileset(const Node& path) {
        const fs::path file = tileset_file(path);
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
                                 .missing_source = path.text()},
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

    /// Reads one layer, without a group's children. If this were inlined into read_layers(), its
    /// large stack frame would repeat for each of 256 nested groups, and overflow 512 KiB.
    [[gnu::noinline]] void add_layer(Fields& fields, std::vector<Layer>& layers) {
        Layer layer{
            .kind = fields.require("type").choice<LayerKind>(layer_type_names),
            .id = fields.integer("id", 0, 0),
            .name = fields.text("name"),
            .visible = fields.boolean("visible", true),
            .opacity = fields.number("opacity", 1),
            .tint = read_color(fields.find("tintcolor")),
            .offset = {read_pixels(fields, "offsetx"), read_pixels(fields, "offsety")},
            .parallax = {read_pixels(fields, "parallaxx", 1), read_pixels(fields, "parallaxy", 1)},
            .properties = read_properties(fields)};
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
        layer.class_name = take_text(fields, "class");
        if (const auto mode = take_word<BlendMode>(fields, "mode", blend_mode_names)) {
            layer.blend_mode = *mode;
        } else {
            layer.other_blend_mode = take_name(fields, "mode");
        }
        layer.y_sort_origin = take_number(fields, "y_sort_origin");
        layer.locked = take_flag(fields, "locked").value_or(false);
        layer.extra = fields.rest();
        layer.stated_keys = keys_read(fields, layer.extra);
        check_blend_mode(fields.node(), layer);
        layers.push_back(std::move(layer));
    }

    void check_blend_mode(const Node& node, const Layer& layer) {
        const std::string& mode = node.value()["mode"].text();
        const BlendMode drawn =
            layer.kind == LayerKind::group ? BlendMode::normal : layer.blend_mode;
        if (!mode.empty() && mode != word_for(drawn)) {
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
        if (layer.offset == Vec2{} && is_from_xml(fields.node())) {  // Before Tiled 0.15.
            layer.offset = {read_pixels(fields, "x"), read_pixels(fields, "y")};
        }
    }

    MapObject read_object(const Node& node) {
        Fields fields(node);
        const std::optional<Node> path = fields.find("template");
        MapObject object = path ? templates_.object_at(*path) : MapObject{};
        read_object_over(fields, cells_, object, warnings_);
        if (const Value& opacity = node.value()["opacity"];
            !opacity.is_null() && !opacity.number()) {
            warnings_.add(node, "bad-value",
                          fmt::format("'opacity' must be a number, but is {}, so it is not applied",
                                      describe(opacity)));
        }
        return object;
    }

    /// The index of a template's tileset in the map. The tileset is added if the map lacks it.
    int shared_tileset(const Node& path) {
        const fs::path file = tileset_file(path);
        for (int index = 0; index < std::ssize(map_.tilesets); ++index) {
            if (const fs::path& source = map_.tilesets[index].source;
                source == file || same_file(source, file, loading_.files())) {
                return index;
            }
        }
        return add_external_tileset(path, file);
    }

    void check_pictures() {
        const TileCatalog catalog(map_.tilesets);
        std::set<TileRef> blank;
        for_each_used_cell(map_, [&](const Cell& cell) {
            if (!catalog.picture(tile_of(cell))) {
                blank.insert(tile_of(cell));
            }
        });
        const MissingImages policy = loading_.options().missing_images;
        for (int index = 0; index < std::ssize(faults_); ++index) {
            for (const ImageFault& fault : faults_[index]) {
                const auto first = blank.lower_bound({index, fault.tile.value_or(0)});
                const auto last = blank.upper_bound({index, fault.tile.value_or(gid_mask)});
                const bool is_needed =
                    first != last && (policy == MissingImages::usual ||
                                      !map_.tilesets[index].missing_source.empty());
                loading_.report(fault.cause, fault.cause.where,
                                policy == MissingImages::fail || is_needed);
                blank.erase(first, last);
            }
        }
        if (!blank.empty() && loading_.options().read_images) {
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
    std::map<fs::path, TiledDocument> parsed_;     // Tileset files that wait to be read.
    std::vector<std::vector<ImageFault>> faults_;  // One list for each tileset.
    TemplateReader templates_{loading_, [this](const Node& path) { return shared_tileset(path); }};
};

}  // namespace

Map read_tiled_map(const TiledDocument& document, const fs::path& file, Loading& loading) {
    return TiledMapReader(document, file, loading).read();
}

MapObject read_template(const fs::path& file, Loading& loading) {
    const Value object = Value::Object{{"template", to_utf8(file.filename())}};
    const Value layer = Value::Object{{"type", "objectgroup"}, {"objects", Value::Array{object}}};
    const TiledDocument user{Value::Object{{"width", 1},
                                           {"height", 1},
                                           {"tilewidth", 1},
                                           {"tileheight", 1},
                                           {"layers", Value::Array{layer}}}};
    return read_tiled_map(user, file, loading).layers.at(0).objects.at(0);
}

}  // namespace tilereel
