// The C++ interface of the tools, tried on the files in tests/compat.

#include <algorithm>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "support/made_maps.hpp"
#include "tilereel/check.hpp"
#include "tilereel/export.hpp"
#include "tilereel/outputs.hpp"
#include "tilereel/queries.hpp"
#include "tilereel/world.hpp"

namespace tilereel::test {
namespace {

std::filesystem::path compat_file(const char* name) {
    return source_folder() / "tests/compat" / name;
}

ClipOptions saved_clips() { return {.tile_clips = {compat_file("saved/clips.tanim.json")}}; }

TEST(SavedFiles, AClipMapIsDrawnExportedAndEdited) {
    const Map map = load_map(compat_file("saved/clips.json"));
    EXPECT_EQ(word_for(all_layers(map).at(0)->kind), "tile");
    TileLayerRenderer renderer(map, saved_clips());
    EXPECT_TRUE(picture(renderer, {.time = 250ms}) ==
                load_image(compat_file("saved/at-250ms.png")));

    const TemporaryFolder folder;
    EXPECT_GT(export_picture(renderer, folder.path / "loop.apng", {.duration = 400ms}).frames, 1);

    EXPECT_TRUE(renderer.inspect(0, {0, 0}));
    renderer.set_cell(0, {0, 0}, std::nullopt);
    EXPECT_FALSE(renderer.inspect(0, {0, 0}));
}

TEST(SavedFiles, OutputsCommitAPackedMapWithOtherBytes) {
    const TemporaryFolder folder;
    const Map map = load_map(compat_file("saved/clips.json"));
    Outputs outputs;
    outputs.add_map(optimize(map, {.verify = true}, saved_clips()).map, folder.path / "map.tmj");
    outputs.add_bytes("[1.50]", folder.path / "list.json");
    EXPECT_EQ(outputs.commit().files.size(), 3U);
    EXPECT_EQ(FileSource().read(folder.path / "list.json"), "[1.50]");

    TileLayerRenderer source(map, load_clips(saved_clips()));
    TileLayerRenderer packed(load_map(folder.path / "map.tmj"));
    EXPECT_FALSE(diff(source, packed));
    source.set_clips(ClipSet{});
    EXPECT_FALSE(diff(source, packed).value_or(Difference{}).message.empty());
}

bool reports(const FolderCheck& check, const char* code) {
    return std::ranges::count(codes(check.diagnostics), code) > 0;
}

TEST(SavedFiles, AFolderAndAFileAreChecked) {
    const FolderCheck usual = check_folder(compat_file("saved"));
    EXPECT_EQ(usual.files, 11U);
    EXPECT_FALSE(reports(usual, "unknown-clip"));
    EXPECT_TRUE(reports(check_folder(compat_file("absent")), "cannot-read"));

    std::vector<double> shares;
    const auto note = [&](double share) { shares.push_back(share); };
    EXPECT_TRUE(
        reports(check_folder(compat_file("saved"), {.nearby_sidecars = false, .progress = note}),
                "unknown-clip"));
    ASSERT_GT(shares.size(), 1U);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);

    EXPECT_EQ(codes(check_file("gone.json", {}, FileSource::in_memory({}))),
              std::vector<std::string>{"missing-file"});
    EXPECT_EQ(kind_of_file(compat_file("saved/clips.json")), FileKind::clip_map);
}

TEST(SavedFiles, ADoorLeadsToAnArrivalPoint) {
    const std::filesystem::path town = compat_file("saved-world/maps/east.json");
    const Door door = links_of(load_map(town)).doors.at(0);
    EXPECT_EQ(door.to, "east-hut-001-n0");
    EXPECT_GT(door.cell.x, 0);
    const MapLinks inside = links_of(load_map(town.parent_path() / (door.to + ".json")));
    ASSERT_EQ(inside.arrivals.size(), 1U);
    const Arrival& arrival = inside.arrivals[0];
    EXPECT_EQ(arrival.from, "east");
    EXPECT_EQ(arrival.position, "up");
    EXPECT_EQ(arrival.cell.y, 5);
    EXPECT_TRUE(arrival.is_default);

    EXPECT_FALSE(reports(check_folder(town.parent_path()), "dead-door"));
    const TemporaryFolder alone;
    std::filesystem::copy(town, alone.path);
    EXPECT_TRUE(reports(check_folder(alone.path), "dead-door"));
}

TEST(SavedFiles, AGeneratedMapThatTiledSavedHasItsWideDoorFeetAndNames) {
    const Map room = load_map(compat_file("saved-generated/room.tmx"));
    const std::vector<Door> gap{{"room", {3, 7}}, {"room", {4, 7}}};
    EXPECT_EQ(links_of(room).doors, gap);

    TileLayerRenderer renderer(room);
    const LayerRange hearth = present(renderer.find_layer("hearth-01-collisions"));
    const std::span<const DetailedItem> items =
        renderer.detailed_draw_list(renderer.size(), {.layers = hearth});
    ASSERT_EQ(items.size(), 2U);
    EXPECT_EQ(items[0].foot, items[1].foot);
    EXPECT_EQ(present(renderer.scene().inspect(hearth.first, present(items[0].cell))).clip, "fire");
}

TEST(SavedFiles, AStateBuildsItsWorldOrItsFirstMap) {
    const EditorState state = load_editor_state(compat_file("saved-world/state.json"));
    const SavedSettings settings = saved_settings(state);
    EXPECT_EQ(settings.seed, 5U);
    EXPECT_EQ(settings.extrude, 1);
    EXPECT_EQ(settings.config["mapsInformation"].items().size(), 2U);

    const World world = build_world(state);
    ASSERT_EQ(world.maps.size(), 8U);
    EXPECT_TRUE(world.warnings.empty());
    EXPECT_EQ(world.maps[0].map.tilesets.at(0).margin, 1) << "the saved extrusion applies";
    EXPECT_GT(world.animations.at(0).cells, 0);

    const World named = build_world(state, {.name = "east"});
    EXPECT_EQ(named.maps.at(0).name, "east");
    const TemporaryFolder folder;
    EXPECT_TRUE(save_world(named, folder.path / "east.json").warnings.empty());
    EXPECT_FALSE(reports(check_folder(folder.path), "dead-door"));

    EXPECT_EQ(build(state).map.warnings.at(0).code, "unsupported");
    const EditorState town = load_editor_state(compat_file("saved/session-editor-state.json"));
    EXPECT_GT(build(town, {.seed = 1}).animations.at(0).cells, 0);
}

TEST(SavedFiles, AConfigGeneratesAWorldWhoseDoorsAllWork) {
    const World world =
        generate_world(load_generator_config(compat_file("saved-world/parts/config.json")));
    const TemporaryFolder folder;
    Outputs outputs;
    const std::vector<std::filesystem::path> maps =
        outputs.add_world(world, folder.path / "map.json");
    EXPECT_EQ(maps.size(), 8U);
    EXPECT_EQ(outputs.commit().files.size(), 16U) << "each map has a sheet";
    EXPECT_FALSE(reports(check_folder(folder.path), "dead-door"));
}

}  // namespace
}  // namespace tilereel::test
