#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "support/made_maps.hpp"
#include "tilereel/description.hpp"
#include "tilereel/json.hpp"
#include "tilereel/transform.hpp"

namespace tilereel::test {
namespace {

/// It uses every key that has a typed field, and no other.
constexpr const char* full_map = R"({
  "width": 1, "height": 1, "tilewidth": 4, "tileheight": 4, "class": "Level",
  "backgroundcolor": "#80102030", "compressionlevel": -1, "tiledversion": "1.11.2",
  "properties": [{"name": "mood", "type": "string", "propertytype": "Mood", "value": "calm"}],
  "tilesets": [{"firstgid": 1, "name": "set", "tilewidth": 4, "tileheight": 4, "class": "Art",
    "image": "absent.png", "imagewidth": 8, "imageheight": 4, "version": "1.10",
    "tiledversion": "1.11.0",
    "grid": {"orientation": "isometric", "width": 8, "height": 4},
    "transformations": {"hflip": true, "vflip": false, "rotate": true, "preferuntransformed": false},
    "tiles": [{"id": 1, "type": "wall", "probability": 0.5, "objectgroup": {"objects": [
      {"id": 3, "type": "", "x": 1, "y": 0, "width": 2, "height": 2, "ellipse": true}]}}],
    "wangsets": [{"name": "land", "tile": -1, "type": "corner", "class": "Terrain", "wangtiles": [],
      "properties": [{"name": "wet", "type": "bool", "value": false}],
      "colors": [{"name": "grass", "color": "#00ff00", "probability": 2, "tile": 0}]}]}],
  "layers": [
    {"type": "tilelayer", "class": "Floor", "mode": "add", "locked": true, "data": [2]},
    {"type": "objectgroup", "objects": [
      {"id": 1, "class": "fence", "opacity": 0.25, "polyline": [{"x": 0, "y": 0}, {"x": 1.5, "y": 2}]},
      {"id": 2, "text": {"pixelsize": 9, "text": "hello"}}]}]})";

Map parsed(const std::string& text, const std::filesystem::path& file = "map.tmj") {
    return parse_map(text, file, {.read_images = false});
}

void expect_tileset_fields(const Tileset& tileset) {
    EXPECT_EQ(tileset.class_name, "Art");
    EXPECT_TRUE(tileset.format_version == Value("1.10") && tileset.editor_version == "1.11.0");
    const TilesetGrid grid = tileset.collision_grid.value_or(TilesetGrid{});
    EXPECT_TRUE(grid.isometric && grid.size == (Size{8, 4}));
    const TileTransformations ways = tileset.transformations.value_or(TileTransformations{});
    EXPECT_TRUE(ways.flip_horizontally && !ways.flip_vertically && ways.rotate);
    const Tile& tile = tileset.tiles.at(0);
    EXPECT_EQ(tile.class_name, "wall");
    EXPECT_EQ(tile.probability, 0.5);
    const MapObject& shape = tile.collision.objects.at(0);
    EXPECT_TRUE(shape.shape == ShapeKind::ellipse && shape.position == (Vec2{1, 0}));
    const WangSet& set = tileset.wang_sets.at(0);
    EXPECT_TRUE(set.type == WangType::corner && set.class_name == "Terrain");
    EXPECT_EQ(set.properties.at(0).name, "wet");
    const WangColor& color = set.colors.at(0);
    EXPECT_TRUE(color.name == "grass" && color.probability == 2);
    EXPECT_EQ(color.color, (Color{0, 255, 0, 255}));
    for (const Value* extra : {&tileset.extra, &grid.extra, &ways.extra, &tile.extra, &shape.extra,
                               &set.extra, &color.extra}) {
        EXPECT_EQ(to_json(*extra), "null\n");
    }
}

void expect_fields(const Map& map) {
    EXPECT_EQ(map.class_name, "Level");
    EXPECT_TRUE(map.compression_level == -1 && map.editor_version == "1.11.2");
    EXPECT_EQ(map.background, (Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_EQ(map.properties.at(0).custom_type, "Mood");
    const Layer& floor = map.layers.at(0);
    EXPECT_TRUE(floor.class_name == "Floor" && floor.blend_mode == BlendMode::add && floor.locked);
    const MapObject& fence = map.layers.at(1).objects.at(0);
    EXPECT_TRUE(fence.class_name == "fence" && fence.shape == ShapeKind::polyline);
    EXPECT_EQ(fence.opacity, 0.25);
    EXPECT_EQ(fence.points, (std::vector<Vec2>{{0, 0}, {1.5, 2}}));
    const MapObject& sign = map.layers[1].objects.at(1);
    EXPECT_TRUE(sign.shape == ShapeKind::text && sign.text.text == "hello");
    EXPECT_EQ(sign.text.pixel_size, 9);
    for (const Value* extra :
         {&map.properties[0].extra, &floor.extra, &fence.extra, &sign.extra, &sign.text.extra}) {
        EXPECT_EQ(to_json(*extra), "null\n");
    }
    expect_tileset_fields(map.tilesets.at(0));
}

TEST(TypedFields, HoldWhatAClipMapSaysAndKeepItsSpellings) {
    const TemporaryFolder folder;
    const std::string text = R"({"meta": {"tile_size": "4;4", "map_size": "1;1", "render_scale": 1},
      "resources": {"tilesets": [{"path": "absent.png", "animation": {"frame_count": 2.0,
        "frame_duration_ms": 50, "frame_stride": 1, "animation_mode": "default"}}]},
      "data": {"layers": [{"name": "l", "type": "object", "visible": true, "opacity": 1,
        "z_index": 0, "tiles": {"0;0": {"pos": "0;0", "ttype": 0, "variant": 0,
                                        "rotated_hex120": true, "autotile_group": "pond", "gid": 7}},
        "objects": {"1": {"area": {"x": 0, "y": 0, "w": 4, "h": 4}, "ttype": 0, "variant": 0,
          "tileset_type": "tile", "animation": {"frame_count": 1, "frame_duration_ms": 9}}},
        "next_placement_id": 3}]}})";
    const Map map = parsed(text, folder.path / "map.json");
    const Layer& layer = map.layers.at(0);
    const Cell& cell = layer.cells.palette().at(0);
    const MapObject& object = layer.objects.at(0);
    const StrideAnimation stride = map.tilesets.at(0).stride.value_or(StrideAnimation{});
    EXPECT_EQ(layer.next_placement_id, 3);
    EXPECT_EQ(cell.autotile_group, "pond");
    EXPECT_TRUE(cell.noted_gid == 7 && cell.flips.hex_120);
    EXPECT_EQ(object.tileset_type, "tile");
    for (const Value* extra :
         {&map.extra["meta"], &layer.extra, &cell.extra, &object.extra, &stride.extra}) {
        EXPECT_EQ(to_json(*extra), "null\n");
    }
    save_map(map, folder.path / "saved.json");
    EXPECT_EQ(to_json(parse_json(FileSource().read(folder.path / "saved.json"))),
              to_json(parse_json(text)));
}

TEST(TypedFields, HoldWhatAFileSaysThroughBothSyntaxes) {
    const TemporaryFolder folder;
    const Map map = parsed(full_map, folder.path / "map.tmj");
    expect_fields(map);
    EXPECT_TRUE(map.extra.is_null());
    for (const char* name : {"saved.tmj", "saved.tmx"}) {
        SCOPED_TRACE(name);
        save_map(map, folder.path / name);
        expect_fields(load_map(folder.path / name, {.read_images = false}));
    }
    const auto shapes_in = [](const std::string& text) {
        return parse_json(text)["tilesets"]
            .items()
            .at(0)["tiles"]
            .items()
            .at(0)["objectgroup"]["objects"]
            .items()
            .at(0)
            .members()
            .size();
    };
    EXPECT_EQ(shapes_in(FileSource().read(folder.path / "saved.tmj")), shapes_in(full_map));
}

TEST(TypedFields, AValueThatNoFieldCanHoldIsKept) {
    const TemporaryFolder folder;
    const Map map = parsed(
        R"({"width": 0, "height": 0, "tilewidth": 4, "tileheight": 4, "backgroundcolor": "teal",
        "layers": [{"type": "objectgroup", "mode": "overlay", "objects": [{"type": 7, "opacity": "half"}]}]})",
        folder.path / "map.tmj");
    EXPECT_EQ(codes(map.warnings), (std::vector<std::string>{"bad-value", "unsupported"}));
    save_map(map, folder.path / "saved.tmj");
    const Value saved = parse_json(FileSource().read(folder.path / "saved.tmj"));
    const Value& layer = saved["layers"].items().at(0);
    EXPECT_EQ(saved["backgroundcolor"].text(), "teal");
    EXPECT_EQ(layer["mode"].text(), "overlay");
    EXPECT_EQ(layer["objects"].items().at(0)["type"], Value(7));
    EXPECT_EQ(layer["objects"].items().at(0)["opacity"].text(), "half");
}

TEST(TypedFields, ABlendModeThatIsNotDrawnIsSavedUntilAnotherIsSet) {
    const TemporaryFolder folder;
    Map map = parsed(R"({"width": 0, "height": 0, "tilewidth": 4, "tileheight": 4,
        "layers": [{"type": "objectgroup", "mode": "overlay"}]})");
    const auto layer_saved_as = [&](const char* name) {
        save_map(map, folder.path / name);
        return load_map(folder.path / name).layers.at(0);
    };
    const Layer kept = layer_saved_as("kept.tmx");
    EXPECT_TRUE(kept.other_blend_mode == "overlay" && kept.extra.is_null());
    map.layers[0].blend_mode = BlendMode::add;
    const Layer replaced = layer_saved_as("replaced.tmx");
    EXPECT_TRUE(replaced.blend_mode == BlendMode::add && replaced.other_blend_mode.empty());
}

TEST(TypedFields, AClipMapSavesAHexagonalTurnThatAGameHasSet) {
    Scene scene(flat_map({1, 1}));
    const Cell turned{0, 1, {.hex_120 = true}};
    scene.set_cell(0, {0, 0}, turned);
    const TemporaryFolder folder;
    save_map(scene.to_map(), folder.path / "map.json");
    const Map saved = load_map(folder.path / "map.json");
    EXPECT_EQ(Scene(saved).get_tile_at(0, {0, 0}), turned);
    EXPECT_EQ(Scene(convert_to_tiled(saved)).get_tile_at(0, {0, 0}), (Cell{0, 1}));
}

TEST(TypedFields, WildNumbersInShapesAreRepairedWithAWarning) {
    const Map map =
        parsed(R"({"width": 0, "height": 0, "tilewidth": 4, "tileheight": 4, "layers": [],
        "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "objectgroup": {"objects": [
          {"polygon": [{"x": Infinity, "y": "far"}], "rotation": NaN},
          {"ellipse": true, "width": -Infinity, "height": 1e300}]}}]}]})");
    EXPECT_EQ(codes(map.warnings), std::vector<std::string>(5, "bad-value"));
    const std::vector<Collider> colliders = colliders_of({}, map.tilesets.at(0).tiles.at(0));
    ASSERT_EQ(colliders.size(), 2U);
    EXPECT_EQ(colliders[0].shape.outline, (std::vector<Vec2>{{0x1p31, 0}}));
    EXPECT_EQ(colliders[1].shape.bounds(), (Bounds{-0x1p31, 0, 0x1p31, 0x1p31}));
    EXPECT_LE(colliders[1].shape.outline.size(), 1028U);
}

TEST(TypedFields, AProgramGivesATileAColliderAndSavesIt) {
    Map map = flat_map({1, 1});
    map.kind = MapKind::tiled;
    map.layers[0].cells.set({0, 0}, Cell{0, 1});
    Tile& tile = map.tilesets[0].tiles.emplace_back(Tile{.id = 1});
    tile.collision.objects.push_back({.position = {0, 1}, .size = {2, 1}, .class_name = "solid"});

    const TemporaryFolder folder;
    save_map(map, folder.path / "map.tmx");
    for (const Map& each : {map, load_map(folder.path / "map.tmx")}) {
        TileLayerRenderer renderer(each);
        const std::vector<PlacedCollider> found = renderer.colliders({0, 0, 4, 4});
        ASSERT_EQ(found.size(), 1U);
        EXPECT_EQ(found[0].collider.class_name, "solid");
        EXPECT_EQ(found[0].collider.shape.bounds(), (Bounds{0, 1, 2, 1}));
    }
}

TEST(ReadImages, FalseOpensNoImageAndMissesNone) {
    const std::string clip_map =
        R"({"meta": {"tile_size": "4;4"}, "resources": {"tilesets": ["absent.png"]},
        "data": {"layers": [{"name": "sky", "type": "image", "image_path": "absent.png"}]}})";
    std::vector<std::string> asked;
    const FileSource files([&](const std::string& path) -> std::optional<std::string> {
        asked.push_back(path);
        return std::nullopt;
    });
    const LoadOptions options{
        .missing_images = MissingImages::fail, .files = files, .read_images = false};
    const Map tiled = parse_map(full_map, "map.tmj", options);
    const Sheet sheet = tiled.tilesets.at(0).sheet.value_or(Sheet{});
    EXPECT_TRUE(sheet.image == nullptr && sheet.size == (Size{8, 4}));
    EXPECT_EQ(tile_count(tiled.tilesets[0]), 2);
    EXPECT_TRUE(tiled.warnings.empty());
    EXPECT_TRUE(parse_map(clip_map, "map.json", options).warnings.empty());
    EXPECT_EQ(std::ranges::count(asked, "absent.png"), 0);
    EXPECT_THROW((void)parse_map(full_map, "map.tmj", {.files = files}), Error);
}

TEST(Description, LayersHaveTheIndexesOfPlaceLayers) {
    const Layer things{
        .kind = LayerKind::object, .name = "things", .offset = {1, 2}, .objects = {{.id = 5}}};
    const Layer group{
        .kind = LayerKind::group, .visible = false, .offset = {10, 20}, .layers = {things}};
    const Map tiled{.tile_size = {4, 4}, .layers = {{.name = "ground"}, group, {.name = "roofs"}}};
    const Value layer = describe_map(tiled)["layers"].items().at(2);
    EXPECT_EQ(layer["name"].text(), "things");
    EXPECT_EQ(layer["index"], Value(2));
    EXPECT_EQ(layer["parent"], Value(1));
    EXPECT_EQ(layer["visible"], Value(false));
    EXPECT_EQ(layer["offset"], description_of(Vec2{11, 22}));
    const MapIndex index(tiled);
    EXPECT_EQ(describe_object(index, *index.objects().at(0))["layer"], Value(2));

    const Map clips{.kind = MapKind::clip_map,
                    .layers = {{.name = "over", .z_index = 1}, {.name = "under"}}};
    EXPECT_EQ(all_layers(clips), (std::vector{&clips.layers.back(), &clips.layers.front()}));
    EXPECT_EQ(describe_map(clips)["layers"].items().at(0)["name"].text(), "under");
}

}  // namespace
}  // namespace tilereel::test
