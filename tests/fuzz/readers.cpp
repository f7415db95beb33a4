#include "fuzz/readers.hpp"

#include "io/json/json_parser.hpp"
#include "io/tiled/world.hpp"
#include "io/tiled/writer.hpp"
#include "mapgen/forecast.hpp"
#include "mapgen/generate/settings.hpp"
#include "mapgen/state/state_file.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/transform.hpp"

namespace fs = std::filesystem;

namespace tilereel::fuzz {
namespace {

using namespace std::chrono_literals;

void draw_map(const Map& map, const ClipSet& clips) {
    TileLayerRenderer renderer(map, clips, {true, true, true, true});
    Image screen({48, 32});
    renderer.render(screen.view(), {.time = 130ms, .camera = {-3.5, 2}, .parallax = true});
    renderer.update(screen.view(), {.time = -1h});
    renderer.update(screen.view(),
                    {.time = 1h, .camera = {static_cast<double>(renderer.size().width - 20), 0}});
}

/// Reads a map, a Tiled world, or a Tiled project, which it then applies to a map.
void use_tiled_file(std::string_view bytes, const fs::path& file, LoadOptions options,
                    const ClipSet& clips) {
    const FileSource others = options.files;
    const FileKind kind =
        kind_of_file("input", FileSource::in_memory({{"input", std::string(bytes)}}));
    if (kind == FileKind::tiled_world) {
        const TiledWorld world =
            read_world(std::string(bytes), file, others, pattern_reader(others));
        static_cast<void>(world.maps_in(world.bounds()));
        static_cast<void>(write_world(world, file));
    } else if (kind == FileKind::tiled_project) {
        options.project = file;
        options.files = FileSource([&](const std::string& path) {
            return path_from_utf8(path) == file ? std::string(bytes)
                                                : others.read(path_from_utf8(path));
        });
        const Map map = load_map(file.parent_path() / "map-classes.tmj", options);
        Diagnostics warnings;
        static_cast<void>(write_tiled_map(map, file.parent_path() / "saved.tmx", warnings));
        draw_map(map, clips);
    } else {
        draw_map(parse_map(bytes, file, options), clips);
    }
}

/// Valid input may ask for minutes of work, which would only slow the search down.
bool is_small(const Value& value) {
    const auto is_small_member = [](const auto& member) { return is_small(member.second); };
    const double number = std::abs(value.number().value_or(parse_real(value.text()).value_or(0)));
    return (number <= 64 || number > 1e8) &&
           std::all_of(value.items().begin(), value.items().end(), is_small) &&
           std::all_of(value.members().begin(), value.members().end(), is_small_member);
}

void use_state(std::string_view bytes, const fs::path& file, const LoadOptions& options) {
    const EditorState state =
        editor_state_from(parse_json(std::string(bytes), file), file, options);
    Composites made = composite(state);
    for (const Composite& each : made.composites) {
        draw_map(each.map, {});
    }
    if (is_small(state.document)) {
        static_cast<void>(forecast_build(state, made.warnings));
        draw_map(build(state).map, {});
        static_cast<void>(merge(state));
    }
}

void use_config(std::string_view bytes, const fs::path& file) {
    static const Map source =
        composite(load_editor_state(file.parent_path() / "state.json")).composites[0].map;
    const GeneratorConfig config{parse_json(std::string(bytes), file), file};
    Diagnostics warnings;
    const Source text{&config.document, &config.file};
    const generator::Settings settings = generator::read_settings(Node(text), warnings);
    if (is_small(config.document) && settings.padding <= 64) {
        draw_map(generate(source, config), {});
    }
}

/// Plays the timeline on one cell, and a tag on another.
void use_drawing(std::string_view bytes) {
    const std::string map = R"({"width": 2, "height": 1, "tilewidth": 2, "tileheight": 2,
        "layers": [{"type": "tilelayer", "data": [1, 2]}],
        "tilesets": [{"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "a.ase", "tiles": [
            {"id": 1, "properties": [{"name": "anim_clip", "value": "tag"}]}]}]})";
    const FileSource files = FileSource::in_memory({{"a.ase", std::string(bytes)}});
    draw_map(parse_map(map, "a.tmj", {.files = files}), {});
}

}  // namespace

bool read_and_draw(std::string_view reader, std::string_view bytes, const fs::path& folder) {
    const fs::path file = folder / "input";
    const LoadOptions options{.files = FileSource().confined_to(folder)};
    try {
        if (reader == "map") {
            static const ClipSet clips{.clips = load_tile_anim_file(folder / "sidecar.json").clips};
            use_tiled_file(bytes, file, options, clips);
        } else if (reader == "sidecar") {
            static const Map map = load_map(folder / "map-clips.json");
            const TileAnimFile content = parse_tile_anim_file(bytes);
            draw_map(map, ClipSet{.clips = content.clips});
            return !content.clips.empty();
        } else if (reader == "state") {
            use_state(bytes, file, options);
        } else if (reader == "config") {
            use_config(bytes, file);
        } else if (reader == "aseprite") {
            use_drawing(bytes);
        } else {
            static_cast<void>(decode_image(bytes));
        }
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace tilereel::fuzz
