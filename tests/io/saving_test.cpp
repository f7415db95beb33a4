#include <string>
#include <vector>

#include "support/made_maps.hpp"
#include "tilereel/outputs.hpp"

namespace tilereel::test {
namespace {

TEST(Saving, EachKindOfFileKnowsItsExtensions) {
    const TemporaryFolder folder;
    const auto warnings_for = [&](const char* tileset, const char* sidecar, const char* picture) {
        Outputs outputs;
        outputs.add_tileset({.tile_size = {4, 4}}, folder.path / tileset);
        outputs.add_sidecar({.clips = {clip_of("c", {{0, 100}})}}, folder.path / sidecar);
        outputs.add_png(Image({1, 1}), folder.path / picture);
        return codes(outputs.commit().warnings);
    };
    EXPECT_TRUE(warnings_for("a.tsx", "a.tanim.json", "a.png").empty());
    EXPECT_TRUE(warnings_for("a.TSJ", "a.json", "b.PNG").empty());
    const std::vector<std::string> three(3, "unknown-extension");
    EXPECT_EQ(warnings_for("a.tres", "a.anim", "a.jpg"), three);
    EXPECT_EQ(warnings_for("a.tmx", "a.tmj", "a"), three);
}

TEST(Saving, ATilesetWithTextThatXmlCannotHoldIsRefused) {
    const TemporaryFolder folder;
    for (const char* name : {"a\v", "a\xFF"}) {
        EXPECT_THROW(save_tileset({.name = name, .tile_size = {4, 4}}, folder.path / "a.tsx"),
                     Error);
        EXPECT_FALSE(std::filesystem::exists(folder.path / "a.tsx"));
    }
    save_tileset({.name = "a\r\n", .tile_size = {4, 4}}, folder.path / "a.tsx");
    EXPECT_EQ(load_tileset(folder.path / "a.tsx").tileset.name, "a\r\n");
}

TEST(Saving, ASharedSidecarTellsSheetsOfOneNameApart) {
    const TemporaryFolder folder;
    Map map = flat_map({1, 1});
    for (const int index : {0, 1}) {
        Sheet sheet = map.tilesets.at(index).sheet.value_or(Sheet{});
        sheet.path = std::to_string(index) + "/a.png";
        sheet.file = folder.path / sheet.path;
        save_png(*sheet.image, sheet.file);
        map.tilesets[index].sheet = sheet;
    }
    map.layers[0].cells.set({0, 0}, cell_playing("c"));
    const TileAnimClip clip{"c", {{"1/a.png", 2}, {"0/a.png", 3}}};
    Outputs outputs;
    outputs.add_map_sharing_sidecars(map, folder.path / "m.json", {.clips = {clip}},
                                     folder.path / "animations");
    EXPECT_TRUE(outputs.commit().warnings.empty());
    TileLayerRenderer saved(load_map(folder.path / "m.json"),
                            {.tile_clips = {folder.path / "animations/a.tanim.json"}});
    EXPECT_EQ(reds(saved, 0ms), std::vector{102});
    EXPECT_EQ(reds(saved, 100ms), std::vector{3});
}

}  // namespace
}  // namespace tilereel::test
