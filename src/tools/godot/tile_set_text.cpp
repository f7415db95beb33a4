#include "tools/godot/tile_set_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/godot/colliders.hpp"
#include "tools/godot/custom_data.hpp"
#include "tools/godot/literals.hpp"

namespace tilereel::godot {
namespace {

class TileSetWriter {
public:
    explicit TileSetWriter(const TileSetParts& parts) : parts_(parts) {}

    std::string run() {
        std::string sheets;
        std::string sources;
        for (const auto& [id, source] : parts_.library.sources()) {
            sheets += sheet_declaration(source.sheet, parts_.sheet_files[source.sheet]);
            add_source(id, source);
            add_field(sources, fmt::format("sources/{}", id),
                      fmt::format("SubResource(\"source_{}\")", id));
        }
        insert_custom_data();
        const Grid& grid = parts_.first_level.grid;
        text_ += "\n[resource]\n";
        add_field(text_, "tile_shape", std::to_string(static_cast<int>(grid.shape)));
        add_field(text_, "tile_layout", std::to_string(static_cast<int>(grid.layout)));
        add_field(text_, "tile_offset_axis", grid.shifts_columns ? "1" : "0");
        add_field(text_, "tile_size",
                  vector_of(Point{grid.tile_size.width, grid.tile_size.height}));
        add_field(text_, "physics_layer_0/collision_layer", "1");
        text_ += parts_.terrains.fields() + custom_data_.fields() + sources;
        add_metadata();
        return sheets + text_;
    }

private:
    void add_source(Coord id, const AtlasSource& source) {
        const auto [width, height] = source.picture;
        text_ += fmt::format("\n[sub_resource type=\"TileSetAtlasSource\" id=\"source_{}\"]\n", id);
        add_field(text_, "resource_name", string_of(fmt::format("{}x{}", width, height)));
        add_field(text_, "texture", sheet_reference(source.sheet));
        add_field(text_, "margins", vector_of(Point{sheet_border, sheet_border}));
        add_field(text_, "separation", vector_of(Point{sheet_border, sheet_border} * 2));
        add_field(text_, "texture_region_size", vector_of(Point{width, height}));
        // With padding, Godot would draw from a copy of the sheet, whose frames lie elsewhere.
        add_field(text_, "use_texture_padding", "false");
        for (const AtlasTile* tile : source.tiles) {
            for (std::size_t number = 0; number < tile->recipes.size(); ++number) {
                const std::string key = fmt::format("{}:{}/{}", tile->at.x, tile->at.y, number);
                add_field(text_, key, "0");
                add_alternative(*tile, tile->recipes[number], key + "/");
            }
        }
    }

    void add_alternative(const AtlasTile& tile, const TileRecipe& recipe,
                         const std::string& prefix) {
        Level& level = *recipe.level;
        const SceneState& scene = level.scene;
        if (const Point origin = level.grid.texture_origin(tile.window) - recipe.shift;
            origin != Point{}) {
            add_field(text_, prefix + "texture_origin", vector_of(origin));
        }
        const Coord foot = scene.layout.cell_size().height - ceil_coord(level.grid.centre.y) +
                           recipe.foot.value_or(recipe.own_foot());
        add_field(text_, prefix + "y_sort_origin", std::to_string(foot));
        text_ += parts_.terrains.fields_of(recipe, prefix);

        const Tile* entry = scene.catalog.entry(tile_of(recipe.cell));
        // Godot's terrain brush picks among all that fit, but should paint only plain tiles.
        const bool is_special = recipe.is_still || recipe.is_solid || recipe.foot ||
                                recipe.shift != Point{} || !recipe.cell.properties.empty();
        const double weight = entry != nullptr ? std::max(0.0, entry->probability) : 1;
        if (is_special || weight != 1) {
            add_field(text_, prefix + "probability", float_of(is_special ? 0 : weight));
        }
        Properties properties = add_physics(recipe, prefix);
        if (entry != nullptr && !entry->class_name.empty()) {
            properties.push_back({"class", entry->class_name});
        }
        if (entry != nullptr) {
            properties.insert(properties.end(), entry->properties.begin(), entry->properties.end());
        }
        properties.insert(properties.end(), recipe.cell.properties.begin(),
                          recipe.cell.properties.end());
        data_.emplace_back(text_.size(), custom_data_.add(level, prefix, properties));
    }

    /// Adds a tile's collision polygons. Returns a property that describes the colliders, if the
    /// polygons lose any of their data.
    Properties add_physics(const TileRecipe& recipe, const std::string& prefix) {
        Level& level = *recipe.level;
        const Layout& layout = level.scene.layout;
        const Vec2 top_left = to_vec(recipe.shift) - level.grid.centre;
        SpriteStyle style = layout.cell_style(recipe.cell, level.scene.catalog);
        style.origin = style.origin + top_left;
        const std::vector<Collider> colliders = colliders_at_start(level, recipe.track(), style);
        std::vector<Shape> shapes;
        if (recipe.is_solid) {
            shapes.push_back(
                layout.outline_of({}).transformed({top_left - to_vec(layout.corner_of({}))}));
        }
        for (const Collider& collider : colliders) {
            shapes.push_back(collider.shape);
        }
        int count = 0;
        for (const Shape& shape : shapes) {
            for (const Polygon& polygon : solid_polygons(shape)) {
                add_field(text_,
                          fmt::format("{}physics_layer_0/polygon_{}/points", prefix, count++),
                          points_of(polygon));
            }
        }
        return description_of(colliders);
    }

    /// Inserts the tiles' custom data into the text. This comes last, since a value's form depends
    /// on its data layer's type, which all the tiles decide.
    void insert_custom_data() {
        const std::string without = std::exchange(text_, {});
        std::size_t copied = 0;
        for (const auto& [place, tile] : data_) {
            text_.append(without, copied, place - copied) += custom_data_.fields_of(tile);
            copied = place;
        }
        text_.append(without, copied);
    }

    void add_metadata() {
        std::map<std::string, const Properties*> by_name;
        for (const Tileset& tileset : parts_.first_level.scene.map.tilesets) {
            if (!tileset.properties.empty()) {
                by_name.try_emplace(label_of(tileset), &tileset.properties);
            }
        }
        std::vector<std::string> tilesets;
        tilesets.reserve(by_name.size());
        for (const auto& [name, properties] : by_name) {
            tilesets.push_back(string_of(name) + ": " + dictionary_of(*properties));
        }
        add_field(text_, "metadata/tilesets", "{" + list_of(tilesets) + "}");
        const FrameTable& frames = parts_.frames;
        add_field(text_, "metadata/_sheet_count", std::to_string(frames.sheet_count));
        add_field(text_, "metadata/_periods",
                  "PackedFloat64Array(" + list_of(frames.periods) + ")");
        add_field(text_, "metadata/_frames", "PackedFloat32Array(" + list_of(frames.entries) + ")");
        text_ += parts_.clips.fields(parts_.library);
    }

    const TileSetParts& parts_;
    CustomData custom_data_;
    std::vector<std::pair<std::size_t, CustomData::TileValues>> data_;  // By place in text_.
    std::string text_;
};

}  // namespace

std::string tile_set_text(const TileSetParts& parts) { return TileSetWriter(parts).run(); }

}  // namespace tilereel::godot
