#include <fstream>

#include "support/random_edits.hpp"
#include "tilereel/description.hpp"
#include "tilereel/jobs.hpp"
#include "tilereel/json.hpp"

namespace tilereel::test {
namespace {

Value through_text(const Value& data) { return parse_json(to_json(data, {.strict = true})); }

/// The map's own pixels from (-12, -12) on, wherever its whole picture starts.
Image around_origin(const Scene& scene, Milliseconds time, const Playback* playback = nullptr) {
    Image image({96, 72});
    TileLayerRenderer(scene).render(image.view(),
                                    {.time = time,
                                     .camera = to_vec(scene.index().origin() - Point{12, 12}),
                                     .playback = playback});
    return image;
}

/// The objects and the colliders, as text.
std::string game_data_of(const Scene& scene, Milliseconds time, const Playback* playback) {
    Value all = array_of(scene.objects(), [&](const MapObject* each) {
        return describe_object(scene.index(), *each);
    });
    for (const PlacedCollider& found :
         scene.colliders({-50, -50, 200, 200}, {time, {}, playback})) {
        all.push_back(description_of(found.collider));
    }
    return to_json(all);
}

Scene played(Random& random, const ClipScene& made, Playback& playback, int edits) {
    Scene scene(made.map, made.clips);
    for (int step = 0; step < edits; ++step) {
        edit_at_random(random, scene, playback, step * 17ms);
    }
    return scene;
}

TEST(SavedGame, ALoadedGameDrawsTheSamePicturesFromThenOn) {
    for_seeds(60, [](Random& random) {
        const ClipScene made = random_game_map(random);
        Playback playback;
        Scene scene = played(random, made, playback, 30);
        Playback unrelated;
        Scene loaded = played(random, made, unrelated, 8);  // It is loaded over another game.
        TileLayerRenderer renderer(loaded);
        picture(renderer, {.playback = &unrelated});
        loaded.apply(through_text(scene.changes()));
        Playback resumed = Playback::from_data(through_text(playback.to_data()));
        ASSERT_EQ(to_json(loaded.changes()), to_json(scene.changes()));
        ASSERT_EQ(to_json(resumed.to_data()), to_json(playback.to_data()));
        for (Milliseconds now = 510ms; now < 800ms; now += 23ms) {
            TileLayerRenderer original(scene);
            ASSERT_EQ(picture(renderer, {.time = now, .playback = &resumed}),
                      picture(original, {.time = now, .playback = &playback}));
            ASSERT_EQ(game_data_of(loaded, now, &resumed), game_data_of(scene, now, &playback));
            ASSERT_EQ(loaded.ended_clips(resumed, now - 23ms, now).size(),
                      scene.ended_clips(playback, now - 23ms, now).size());
            Random same = random;
            edit_at_random(random, scene, playback, now);
            edit_at_random(same, loaded, resumed, now);
        }
    });
}

TEST(SavedGame, ASavedMapDrawsAsTheSceneDidAndBringsItsClips) {
    for_seeds(40, [](Random& random) {
        const ClipScene made = random_game_map(random);
        Playback playback;
        const Scene scene = played(random, made, playback, 30);
        const TemporaryFolder folder;
        const std::array names{"save.json", "save.tmx", "save.tmj"};
        const bool is_tiled = made.map.kind == MapKind::tiled;
        const std::filesystem::path file = folder.path / names.at(is_tiled ? random.below(3) : 0);
        scene.save(file);
        const Scene loaded = jobs::open(file).scene;
        EXPECT_EQ(loaded.map().kind, made.map.kind);
        Playback fresh;
        fresh.trigger({"layer 0", {0, 0, 3, 3}, "flash", 100ms});
        for (const Milliseconds time : {0ms, 135ms, 470ms}) {
            EXPECT_EQ(around_origin(loaded, time, &fresh), around_origin(scene, time, &fresh));
        }
        EXPECT_EQ(loaded.colliders({-500, -500, 1000, 1000}).size(),
                  scene.colliders({-500, -500, 1000, 1000}).size());
        if (!is_tiled) {
            scene.save(folder.path / "other.tmx");
            const Scene baked = jobs::open(folder.path / "other.tmx").scene;
            EXPECT_EQ(baked.map().kind, MapKind::tiled);
            EXPECT_EQ(around_origin(baked, 135ms), around_origin(scene, 135ms));
        }
    });
}

TEST(SavedGame, AGameSavesOverItsOwnSaveAndBesideItsLevel) {
    const TemporaryFolder folder;
    std::filesystem::copy(source_folder() / "examples/meadow", folder.path);
    const auto files = [&] {
        return std::distance(std::filesystem::directory_iterator(folder.path), {});
    };
    const auto at_first = files();
    std::filesystem::create_directory(folder.path / "saves");
    for (const char* name : {"beside.tmj", "saves/apart.tmx"}) {
        Scene scene = jobs::open(folder.path / "meadow.tmj").scene;
        const std::size_t layer = scene.get_layer("things")->index;
        for (const Coord x : {1, 2, 3}) {
            scene.set_cell(layer, {x, 1}, Cell{0, x});
            EXPECT_EQ(codes(scene.save(folder.path / name).warnings), codes({}));
            const jobs::Opened opened = jobs::open(folder.path / name);
            EXPECT_EQ(codes(opened.warnings), codes({}));
            EXPECT_EQ(diff(opened.scene, scene), std::nullopt);
            EXPECT_EQ(opened.scene.clips().clips.size(), scene.clips().clips.size());
            scene = opened.scene;
        }
    }
    EXPECT_EQ(files(), at_first + 2);  // The folder and the map, whose clips were there already.
}

TEST(SavedGame, CellsBeyondTheEdgeAreSaved) {
    Map map = flat_map();
    map.kind = MapKind::tiled;
    Scene scene(map);
    scene.set_cell(0, {-3, 7}, Cell{0, 5});
    const TemporaryFolder folder;
    scene.save(folder.path / "wide.tmx");
    EXPECT_EQ(Scene(load_map(folder.path / "wide.tmx")).get_tile_at(0, {-3, 7}), (Cell{0, 5}));
}

/// One edit of each kind.
Scene edited_little_map() {
    Map map = flat_map({4, 4});
    map.kind = MapKind::tiled;
    map.tilesets[0].wang_sets = {sixteen_shapes(WangType::corner)};
    map.layers.push_back({.kind = LayerKind::object, .name = "things", .objects = {{.id = 4}}});
    Scene scene(map);
    scene.set_terrain(0, std::array{Point{1, 1}}, "water");
    scene.set_layer(0, {.opacity = 0.5});
    scene.set_object(4, {.name = "key"});
    scene.add_object(1, {.tile = Cell{1, 2}});
    return scene;
}

TEST(SavedGame, ChangesThatDoNotFitAreRefusedWhole) {
    const Scene edited = edited_little_map();
    const std::string good = to_json(edited.changes(), {.indent = 0});
    const std::vector<std::array<std::string, 4>> faults{
        {R"("version":1)", R"("version":2)", "/version", "later"},
        {"tilereel-changes", "tilereel-playback", "/format", "tilereel-changes"},
        {"4x4", "5x4", "/map", "another map"},
        {R"("things")", R"("thing")", "/layers/1/name", "no layer named 'thing'"},
        {"b.png", "c.png", "/layers/1/objects/1/tile/tilesetName", "no tileset named 'c.png'"},
        {R"("b.png","tile":2)", R"("b.png","tile":16)", "/layers/1/objects/1/tile/tile",
         "no tile 16"},
        {R"("id":4)", R"("id":3)", "/layers/1/objects/0/id", "no object 3"},
        {R"("id":5)", R"("id":4)", "/layers/1/objects/1/id", "used that id"},
        {R"("opacity")", R"("opaque")", "/layers/0/opaque", "means nothing"},
        {R"("cells":[[0,0,1)", R"("cells":[[0,0,99)", "/layers/0/cells/0/2", "99"},
        {R"("index":0,"name":"ground")", R"("index":1,"name":"things")", "/layers/0", "no cells"}};
    Scene scene(edited.map());
    scene.set_cell(0, {3, 3}, Cell{1, 1});
    const Value before = scene.changes();
    for (const auto& [right, wrong, pointer, cause] : faults) {
        std::string text = good;
        text.replace(text.find(right), right.size(), wrong);
        try {
            scene.apply(parse_json(text));
            ADD_FAILURE() << wrong;
        } catch (const Error& error) {
            EXPECT_EQ(error.diagnostic().where.pointer, pointer);
            EXPECT_NE(error.diagnostic().message.find(cause), std::string::npos) << error.what();
        }
        EXPECT_EQ(scene.changes(), before);
    }
}

/// Calls visit(value) for a tree and for everything in it.
void for_each_value(Value& tree, const std::function<void(Value&)>& visit) {
    visit(tree);
    if (auto* items = tree.get<Value::Array>()) {
        std::ranges::for_each(*items, [&](Value& item) { for_each_value(item, visit); });
    } else if (auto* members = tree.get<Value::Object>()) {
        std::ranges::for_each(*members,
                              [&](auto& member) { for_each_value(member.second, visit); });
    }
}

TEST(SavedGame, AnyWrongValueIsRefusedOrHarmless) {
    Scene scene = edited_little_map();
    Playback playback;
    playback.set_speed(5ms, 2, {.layer = "ground"});
    playback.trigger({"ground", {0, 0, 2, 2}, "flash", 3ms, AfterClip::hold, "flash"});
    scene.set_clips({{clip_of("flash", {{1, 30}})}});
    scene.set_cell(0, {0, 0}, Cell{0, 3});
    TileLayerRenderer renderer(scene);
    Value data = Value::Array{scene.changes(), playback.to_data()};
    int refusals = 0;
    for (const Value& wrong :
         {Value(), Value(-1), Value(1e300), Value(255), Value("x"), Value(Value::Array())}) {
        for_each_value(data, [&](Value& value) {
            const Value right = std::exchange(value, wrong);
            try {
                if (data.items().size() == 2) {
                    scene.apply(data.items()[0]);
                    const Playback read = Playback::from_data(data.items()[1]);
                    picture(renderer, {.time = 50ms, .playback = &read});
                    scene.set_terrain(0, std::array{Point{2, 1}}, "water");
                }
            } catch (const Error& error) {
                EXPECT_FALSE(error.diagnostic().where.file.empty());
                ++refusals;
            }
            value = right;
        });
    }
    EXPECT_GT(refusals, 400);
}

TEST(SavedGame, ChangesAreOnlyWhatDiffersAndFollowLayersByName) {
    const Scene edited = edited_little_map();
    Scene scene(edited.map());
    const Value none = scene.changes();
    scene.set_cell(0, {1, 1}, Cell{0, 1});
    scene.set_cell(0, {1, 1}, std::nullopt);
    scene.set_layer(0, {.opacity = 0.2});
    scene.set_layer(0, {.opacity = 1});
    scene.set_object(4, {.position = Vec2{3, 3}});
    scene.set_object(4, {.position = Vec2{}});
    EXPECT_EQ(scene.changes(), none);

    scene.set_cell(0, {3, 3}, Cell{1, 1});
    scene.apply(edited.changes(), EarlierEdits::keep);
    EXPECT_EQ(scene.get_tile_at(0, {3, 3}), (Cell{1, 1}));
    EXPECT_EQ(scene.get_terrain(0, {1, 1}), "water");

    Map newer = edited.map();
    newer.layers.insert(newer.layers.begin(), Layer{.name = "sky"});
    std::swap(newer.tilesets[0], newer.tilesets[1]);
    Scene later(newer);
    later.apply(edited.changes());
    EXPECT_EQ(around_origin(later, 0ms), around_origin(edited, 0ms));
}

TEST(SavedGame, ReloadingTakesNewSheetsAndClipsAndKeepsTheEdits) {
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.path / "map.json";
    Scene(flat_map(), ClipSet{{clip_of("open", {{5, 50}})}}).save(file);
    Scene scene = jobs::open(file).scene;
    scene.set_cell(0, {0, 0}, Cell{1, 2});
    scene.set_cell(0, {1, 0}, cell_playing("open"));
    TileLayerRenderer renderer(scene);
    EXPECT_EQ(reds(renderer, 0ms), (std::vector{102, 5, -1, -1}));

    save_png(*present(scene.map().tilesets[0].sheet).image, folder.path / "b.png");
    std::ofstream(folder.path / "map.tanim.json")
        << to_json(sidecar_tree({.clips = {clip_of("open", {{7, 50}})}}));
    scene.reload();
    EXPECT_EQ(reds(renderer, 0ms), (std::vector{2, 7, -1, -1}));
    for (const char* name : {"map.tanim.json", "b.png"}) {
        std::ofstream(folder.path / name) << "half written";
        EXPECT_THROW(scene.reload(), Error);
        EXPECT_EQ(reds(renderer, 0ms), (std::vector{2, 7, -1, -1}));
    }
}

TEST(SavedGame, APlaybackListsWhatItHolds) {
    Playback playback;
    playback.pause(0ms, {.clip = "foam"});
    playback.set_speed(0ms, 2);
    playback.pause(0ms, {.layer = "sea"});
    playback.resume(5ms, {.layer = "sea"});
    playback.cancel(playback.trigger({"ground", {0, 0, 1, 1}, "gone"}));
    const TriggerId id = playback.trigger({"ground", {1, 2, 3, 4}, "open", 7ms});
    Playback read = Playback::from_data(playback.to_data());
    ASSERT_EQ(read.triggers().size(), 1U);
    EXPECT_EQ(read.triggers()[0].id, id);
    EXPECT_EQ(read.triggers()[0].trigger.cells, (Rect{1, 2, 3, 4}));
    ASSERT_EQ(read.settings().size(), 2U);
    EXPECT_EQ(read.settings()[0].speed, 2);
    EXPECT_EQ(std::pair(read.settings()[1].scope.clip, read.settings()[1].paused),
              std::pair(std::string("foam"), true));
    EXPECT_GT(read.trigger({}), id);
}

}  // namespace
}  // namespace tilereel::test
