// A program written against worlds. It must keep compiling and passing, unedited.
//
// usage: compat-world-client FOLDER_OF_SAVED_FILES OUTPUT_FOLDER

#include <cstdio>
#include <stdexcept>
#include <tilereel/outputs.hpp>
#include <tilereel/world.hpp>

namespace {

using namespace tilereel;
namespace fs = std::filesystem;

void require(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

void follow_a_door(const fs::path& folder) {
    const Door door = links_of(load_map(folder / "east.json")).doors.at(0);
    require(door.to == "east-hut-001-n0" && door.cell.x > 0, "door");
    const MapLinks inside = links_of(load_map(folder / (door.to + ".json")));
    const Arrival& arrival = inside.arrivals.at(0);
    require(inside.arrivals.size() == 1 && arrival.from == "east" && arrival.is_default &&
                arrival.position == "up" && arrival.cell.y == 5,
            "arrival");
    require(check_doors({folder / "east.json"}).empty(), "check_doors");
    const FileSource alone =
        FileSource::in_memory({{"east.json", FileSource().read(folder / "east.json")}});
    require(check_doors({"east.json"}, alone).at(0).code == "dead-door", "a dead door");
}

void make_worlds(const fs::path& saved, const fs::path& out) {
    const EditorState state = load_editor_state(saved / "state.json");
    const SavedSettings settings = saved_settings(state);
    require(
        settings.seed == 5U && settings.extrude == 1 && settings.config["mapsInformation"].truthy(),
        "saved_settings");
    Diagnostics warnings;
    require(composite(state, warnings).at(0).rooms.size() == 1, "rooms");

    const World built = build_world(state, {.name = "east", .prefer_saved = true});
    const NamedMap& first = built.maps.at(0);
    require(built.maps.size() == 8 && first.name == "east" && built.warnings.empty() &&
                first.map.tilesets.at(0).margin == 1 && built.animations.at(0).cells > 0,
            "build_world");
    require(save_world(built, out / "built/east.json").empty(), "save_world");
    require(build(state).map.warnings.at(0).code == "unsupported", "the first map alone");

    Outputs outputs;
    const World generated = generate_world(load_generator_config(saved / "parts/config.json"));
    const std::vector<fs::path> files = outputs.add_world(generated, out / "generated/map.json");
    require(outputs.commit().files.size() == 2 * files.size() && files.size() == 8, "add_world");
    require(check_doors(files).empty(), "doors of a generated world");
}

}  // namespace

int main(int count, char** words) try {
    require(count == 3, "usage");
    follow_a_door(fs::path(words[1]) / "maps");
    make_worlds(words[1], words[2]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
