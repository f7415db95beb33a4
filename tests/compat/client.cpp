// A program written against the first release. It must keep compiling and passing, unedited.
//
// usage: compat-client FOLDER_OF_SAVED_FILES OUTPUT_FOLDER

#include <cstdio>
#include <tilereel/export.hpp>
#include <tilereel/pipeline.hpp>
#include <tilereel/transform.hpp>

namespace {

using namespace tilereel;
using namespace std::chrono_literals;

void require(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

void use_renderer(const std::filesystem::path& saved, const std::filesystem::path& out) {
    const Map map = load_map(saved / "clips.json");
    const TileAnimFile sidecar = load_tile_anim_file(saved / "clips.tanim.json");
    require(sidecar.warnings.empty() &&
                clip_frame_at(sidecar.clips[0], 0ms) == sidecar.clips[0].frames.data(),
            "sidecar");
    const ClipOptions clips{.tile_clips = find_tileanims(saved)};
    TileLayerRenderer renderer(map, clips, {.threads = 2});
    Image picture(renderer.size());
    require(renderer.render(picture.view(), {.time = 250ms}).drawn_tiles > 0, "render");
    require(picture == load_image(saved / "at-250ms.png"), "picture");
    require(renderer.sprite(renderer.draw_list(picture.size())[0].sprite).bounds.size() ==
                map.tile_size,
            "draw list");
    for (const char* name : {"tiled.tmx", "tiled.tmj"}) {
        TileLayerRenderer other(load_map(saved / name));
        require(!diff(renderer, other), name);
    }

    Playback playback;
    playback.set_speed(0ms, 2, {.layer = renderer.layers()[0].name});
    playback.trigger(
        {.layer = renderer.layers()[0].name, .cells = {0, 0, 1, 1}, .clip = sidecar.clips[0].name});
    require(renderer.ended_clips(playback, 0ms, 1min).size() == 1, "trigger");
    renderer.set_cell(0, {0, 0}, std::nullopt);
    require(!renderer.inspect(0, {0, 0}) && !renderer.update(picture.view()).empty(), "update");
    require(export_picture(renderer, out / "loop.apng", {.duration = 400ms}).frames > 1, "export");
    require(save_map(optimize(convert_to_tiled(map, clips), {.extrude = 1}).map, out / "packed.tmj")
                .empty(),
            "optimize");
}

void use_pipeline(const std::filesystem::path& saved, const std::filesystem::path& out) {
    const EditorState state = load_editor_state(saved / "session-editor-state.json");
    Diagnostics warnings;
    save_composites(composite(state, warnings), out);
    require(!generate(load_generator_config(saved / "map-generator-config.json"), {.seed = 1})
                 .layers.empty(),
            "generate");
    require(build(state, {.seed = 1}).animations[0].cells > 0, "build");
}

}  // namespace

int main(int count, char** words) try {
    require(count == 3, "two folders are needed");
    use_renderer(words[1], words[2]);
    use_pipeline(words[1], words[2]);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
