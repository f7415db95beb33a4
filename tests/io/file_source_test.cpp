#include <algorithm>
#include <set>
#include <thread>

#include "support/made_maps.hpp"
#include "tilereel/files.hpp"
#include "tilereel/pipeline.hpp"

namespace fs = std::filesystem;

namespace tilereel::test {
namespace {

/// A folder of the project, under a name that the disk does not have.
std::map<std::string, std::string> packed_folder(const std::string& folder) {
    std::map<std::string, std::string> files;
    for (const std::string& name : FileSource().list(source_folder() / folder)) {
        files["packed/" + name] = FileSource().read(source_folder() / folder / name);
    }
    return files;
}

template <typename Work>
Diagnostic refusal_of(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.diagnostic();
    }
    return {};
}

TEST(FileSource, AMapWithItsSheetsAndSidecarsLoadsFromMemory) {
    const FileSource files = FileSource::in_memory(packed_folder("examples/harbour"));
    const Map map = load_map("packed/harbour.json", {.files = files});
    TileLayerRenderer packed(map, {.tile_clips = sidecars_near(map.file, files)});
    const fs::path folder = source_folder() / "examples/harbour";
    TileLayerRenderer loose(load_map(folder / "harbour.json"),
                            {.tile_clips = find_tileanims(folder)});
    EXPECT_TRUE(map.warnings.empty() && packed.warnings().empty());
    EXPECT_FALSE(diff(packed, loose));

    packed.reload_clips({});
    EXPECT_TRUE(diff(packed, loose));
    packed.reload_clips({.tile_clips = {"packed/harbour.tanim.json"}});
    EXPECT_FALSE(diff(packed, loose));
    packed.reload_clips({.tile_clips = find_tileanims(folder), .files = FileSource()});
    EXPECT_FALSE(diff(packed, loose));
}

TEST(FileSource, EveryReaderUsesIt) {
    const FileSource files = FileSource::in_memory(packed_folder("tests/fuzz/seeds"));
    const fs::path folder = source_folder() / "tests/fuzz/seeds";
    for (const std::string name : {"map.tmx", "map.tmj", "map-clips.json"}) {
        TileLayerRenderer packed(load_map("packed/" + name, {.files = files}));
        TileLayerRenderer loose(load_map(folder / name));
        EXPECT_FALSE(diff(packed, loose)) << name;
    }
    EXPECT_TRUE(load_tileset("packed/part-tileset.tsx", {.files = files})
                    .tileset.sheet.value_or(Sheet{})
                    .image);
    EXPECT_FALSE(load_tile_anim_file("packed/sidecar.json", files).clips.empty());
    EXPECT_EQ(kind_of_file("packed/state.json", files), FileKind::editor_state);
    TileLayerRenderer packed(build(load_editor_state("packed/state.json", {.files = files})).map);
    TileLayerRenderer loose(build(load_editor_state(folder / "state.json")).map);
    EXPECT_FALSE(diff(packed, loose));

    const FileSource saved = FileSource::in_memory(packed_folder("tests/compat/saved"));
    const Map generated =
        generate(load_generator_config("packed/map-generator-config.json", saved));
    EXPECT_GT(generated.layers.at(0).cells.count(), 0U);
}

TEST(FileSource, AFunctionGetsTidyPathsOnceEachOnTheLoadingThread) {
    const std::string png = FileSource().read(source_folder() / "tests/fuzz/seeds/image.png");
    const std::string map =
        R"({"width": 0, "height": 0, "tilewidth": 4, "tileheight": 4, "layers": [],
        "tilesets": [{"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "..\\art\\a.png"},
        {"firstgid": 99, "tilewidth": 4, "tileheight": 4, "image": "./b.png"}]})";
    std::multiset<std::string> asked;
    const FileSource files([&, loader = std::this_thread::get_id()](const std::string& path) {
        EXPECT_EQ(std::this_thread::get_id(), loader);
        asked.insert(path);
        return path.ends_with(".png") ? png : map;
    });
    EXPECT_TRUE(load_map("maps/m.tmj", {.files = files}).warnings.empty());
    EXPECT_EQ(asked, (std::multiset<std::string>{"art/a.png", "maps/b.png", "maps/m.tmj"}));
    EXPECT_TRUE(sidecars_near("maps/m.tmj", files).empty());
}

TEST(FileSource, AMissingFileIsNeverSoughtOnTheDisk) {
    const fs::path real = source_folder() / "examples/harbour/harbour.json";
    const FileSource files = FileSource::in_memory(
        {{real.generic_string(), FileSource().read(real)}, {"Art\\Sea.png", ""}});
    EXPECT_EQ(codes(load_map(real, {.files = files}).warnings),
              std::vector<std::string>(3, "missing-image"));
    const Diagnostic missing = refusal_of([&] { return files.read("art/sea.png"); });
    EXPECT_EQ(missing.code, "missing-file");
    EXPECT_EQ(missing.hint, "'Art/Sea.png' differs only in letter case");
}

TEST(FileSource, ConfinementHoldsForAnySource) {
    const FileSource memory =
        FileSource::in_memory({{"in/a", "a"}, {"inner/b", "b"}}).confined_to("in");
    EXPECT_EQ(memory.read("in/../in/a"), "a");
    for (const char* outside : {"inner/b", "in/../inner/b", "/in/a"}) {
        EXPECT_EQ(refusal_of([&] { return memory.read(outside); }).code, "outside-folder");
        EXPECT_FALSE(memory.has(outside));
    }
    EXPECT_TRUE(memory.list("inner").empty());
}

TEST(FileSource, ConfinementHoldsAgainstLinks) {
#ifdef _WIN32
    GTEST_SKIP() << "making a link needs a privilege, and MinGW cannot make one at all";
#endif
    const TemporaryFolder folder;
    fs::create_symlink(source_folder() / "LICENSE", folder.path / "link");
    fs::create_symlink(source_folder() / "not there", folder.path / "dangling");
    const FileSource disk = FileSource().confined_to(folder.path);
    EXPECT_TRUE(disk.allows(folder.path / "new/file"));
    EXPECT_FALSE(disk.allows(folder.path / "link"));
    EXPECT_FALSE(disk.allows(folder.path / "dangling"));
}

}  // namespace
}  // namespace tilereel::test
