#include "fuzz/readers.hpp"

#include <fstream>

#include "io/base64.hpp"
#include "io/json/json_parser.hpp"
#include "mapgen/state/js_number.hpp"
#include "runtime/model/text.hpp"
#include "support/made_maps.hpp"
#include "tilereel/files.hpp"

namespace fs = std::filesystem;

namespace tilereel::test {
namespace {

fs::path seeds() { return source_folder() / "tests/fuzz/seeds"; }

/// A file's name starts with that of its reader.
std::string reader_of(const fs::path& file) {
    const std::string name = file.filename().string();
    return name.substr(0, name.find_first_of("-."));
}

TEST(Readers, RefuseEveryTruncationOfAValidFile) {
    for (const fs::directory_entry& entry : fs::directory_iterator(seeds())) {
        SCOPED_TRACE(entry.path().filename().string());
        const std::string reader = reader_of(entry.path());
        // Only the first frame of a GIF is needed. image_decoders_test.cpp cuts that one.
        if (reader == "part" || entry.path().extension() == ".gif") {
            continue;
        }
        const std::string whole = FileSource().read(entry.path());
        ASSERT_TRUE(fuzz::read_and_draw(reader, whole, seeds()));
        // An image's last bytes may only mark its end.
        const std::size_t needed = reader == "image"      ? whole.size() - 20
                                   : reader == "aseprite" ? whole.size()
                                                          : trim(whole).size();
        for (std::size_t length = 0; length < needed; ++length) {
            ASSERT_FALSE(fuzz::read_and_draw(reader, whole.substr(0, length), seeds())) << length;
        }
    }
}

TEST(Readers, SurviveTheSavedRegressions) {
    int count = 0;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(source_folder() / "tests/fuzz/regressions")) {
        EXPECT_NO_THROW(
            fuzz::read_and_draw(reader_of(entry.path()), FileSource().read(entry.path()), seeds()))
            << entry.path();
        ++count;
    }
    EXPECT_GT(count, 0);
}

TEST(Readers, ASidecarSkipsWhatIsMalformedAndSaysWhere) {
    const TileAnimFile file = parse_tile_anim_file(
        "\xEF\xBB\xBF"
        R"({"clips": {"a": {"frames": [{"sheet": "s", "variant": 1}, {"sheet": "s", "variant": 2.5},
            {"sheet": "s", "variant": 3, "duration_ms": NaN}, {"sheet": "s", "variant": 99999999999999999999}]},
            "a": {"frames": [{"sheet": "s", "variant": 9}]}, "b": 3}})");
    ASSERT_EQ(file.clips.size(), 1U);
    EXPECT_EQ(file.clips[0].frames.size(), 2U);
    EXPECT_EQ(file.clips[0].total_duration_ms(), 200);
    EXPECT_EQ(codes(file.warnings),
              (std::vector<std::string>{"bad-frame", "bad-frame", "duplicate-clip", "bad-clip"}));
    EXPECT_EQ(file.warnings[1].where.pointer, "/clips/a/frames/2");
    EXPECT_EQ(codes(parse_tile_anim_file(std::string(100'000, '[')).warnings),
              std::vector<std::string>{"limit"});
}

TEST(Readers, ANumberOfAStateMayBeDecimalText) {
    const Value cases = parse_json(
        R"([[null, 0], [false, 0], ["", 0], [" ", 0], [true, 1], [-12.5, -12.5], [" 80\n", 80],
        ["+25", 25], ["010", 10], ["5.", 5], [".5e2", 50], ["1e-999", 0]])",
        {});
    for (const Value& pair : cases.items()) {
        EXPECT_EQ(js_number(pair.items()[0]), pair.items()[1].number());
    }
    const Value others = parse_json(
        R"([{}, [], [70], "120ms", "1_000", "1,5", "1e", "0x1F", "1e999", "inf", "nan", "."])", {});
    for (const Value& value : others.items()) {
        EXPECT_TRUE(std::isnan(js_number(value))) << value.text();
    }
}

TEST(Writers, RandomMapsLookTheSameAfterASaveAndALoad) {
    for_seeds(16, [](Random& random) {
        const TemporaryFolder folder;
        const ClipScene scene = random_clip_scene(random);
        const Map tiled = random_tiled_map(random);
        for (const auto& [map, name] :
             {std::pair{&scene.map, "m.json"}, {&tiled, "m.tmx"}, {&tiled, "m.tmj"}}) {
            save_map(*map, folder.path / name);
            TileLayerRenderer before(*map, scene.clips);
            TileLayerRenderer after(load_map(folder.path / name), scene.clips);
            EXPECT_FALSE(diff(before, after)) << name;
        }
    });
}

TEST(Writers, KeepAnObjectsAnimationAsWrittenUntilItIsChanged) {
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.path / "saved.json";
    const std::string animation =
        R"({"frame_count": 2, "frame_duration_ms": 90, "speed": 3, "own": 1})";
    Map map = parse_map(R"({"meta": {"tile_size": "4;4"}, "data": {"layers": [{"name": "o",
        "type": "object", "objects": {"1": {"area": {"x": 0, "y": 0, "w": 4, "h": 4},
        "ttype": 0, "variant": 0, "animation": )" +
                            animation + "}}}]}}",
                        folder.path / "map.json");
    const auto saved = [&] {
        save_map(map, file);
        return load_map(file).layers.at(0).objects.at(0);
    };
    std::optional<ObjectAnimation>& played = map.layers[0].objects[0].animation;
    EXPECT_EQ(played, (ObjectAnimation{.frame_count = 2, .frame_duration_ms = 30}));
    EXPECT_EQ(saved().spellings["animation"], parse_json(animation, {}));
    played = ObjectAnimation{.frame_count = 1, .frames = {7}, .loop = false};
    EXPECT_EQ(saved().animation, played);
    played.reset();
    EXPECT_FALSE(saved().animation);
}

TEST(Writers, KeepUnknownKeysAndTheSavedPositions) {
    const TemporaryFolder folder;
    const Map map = load_map(seeds() / "map-clips.json");
    save_map(map, folder.path / "map.json");
    const Value saved = parse_json(FileSource().read(folder.path / "map.json"), {});
    EXPECT_EQ(saved["custom"], Value(Value::Object{{"z", 1}, {"a", Value::Array{2.5}}}));
    EXPECT_EQ(saved["data"]["layers"].items()[0]["tiles"]["-1;0"]["autotile_group"].text(), "g");
    EXPECT_EQ(load_map(folder.path / "map.json").origin_shift, map.origin_shift);

    for (const char* name : {"set.tsx", "set.tsj"}) {
        const Tileset tileset = load_tileset(seeds() / "part-tileset.tsx").tileset;
        save_tileset(tileset, folder.path / name);
        const Tileset again = load_tileset(folder.path / name).tileset;
        EXPECT_FALSE(again.tiles[0].animation.empty());
        EXPECT_EQ(again.tiles[0].animation, tileset.tiles[0].animation);
        EXPECT_EQ(again.wang_sets[0].tiles[0].colors, tileset.wang_sets[0].tiles[0].colors);
    }
}

TEST(Writers, SaveATilesetInAnotherFolderWithItsPathsAndEmbeddedImage) {
    const TemporaryFolder folder;
    save_png(Image({8, 4}, {9, 8, 7, 255}), folder.path / "source.png");
    std::ofstream(folder.path / "set.tsx")
        << R"(<tileset name="s" tilewidth="4" tileheight="4"><image format="png">)"
        << R"(<data encoding="base64">)" << to_base64(FileSource().read(folder.path / "source.png"))
        << R"(</data></image><tile id="0"><objectgroup><object><properties>)"
        << R"(<property name="p" type="file" value="a.ogg"/>)"
        << "</properties></object></objectgroup></tile></tileset>";
    const Tileset tileset = load_tileset(folder.path / "set.tsx").tileset;
    for (const auto& [name, embeds] : {std::pair{"xml/set.tsx", true}, {"json/set.tsj", false}}) {
        save_tileset(tileset, folder.path / name);
        const Sheet sheet = load_tileset(folder.path / name).tileset.sheet.value_or(Sheet{});
        EXPECT_EQ(sheet.size, (Size{8, 4}));
        EXPECT_EQ(sheet.embedded != nullptr, embeds);
        EXPECT_EQ(sheet.path, embeds ? "" : "set.png");
        EXPECT_NE(FileSource().read(folder.path / name).find(R"("../a.ogg")"), std::string::npos);
    }
}

}  // namespace
}  // namespace tilereel::test
