// A program written against file sources, clip sets and Outputs. It must keep compiling and
// passing, unedited.
//
// usage: compat-files-client FOLDER_OF_SAVED_FILES OUTPUT_FOLDER

#include <cstdio>
#include <tilereel/check.hpp>
#include <tilereel/json.hpp>
#include <tilereel/outputs.hpp>
#include <tilereel/queries.hpp>
#include <tilereel/transform.hpp>

namespace {

using namespace tilereel;

void need(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

void use_files(const std::filesystem::path& saved, const std::filesystem::path& out) {
    const FileSource disk = FileSource().confined_to(saved);
    std::map<std::string, std::string> content;
    for (const std::string& name : disk.list(saved)) {
        content[name] = disk.read(saved / name);
    }
    const FileSource memory = FileSource::in_memory(content);
    need(kind_of_file("clips.json", memory) == FileKind::clip_map, "kind");
    need(check_file("gone.json", {}, memory).at(0).code == "missing-file", "check");

    const Map map = load_map("clips.json", {.files = memory});
    const ClipOptions clips{.tile_clips = sidecars_near(map.file, memory)};
    TileLayerRenderer packaged(map, load_clips(clips, memory));
    need(word_for(all_layers(map).at(0)->kind) == "tile" && tile_count(map.tilesets.at(0)) > 0,
         "queries");

    Outputs outputs;
    outputs.add_map(optimize(map, {.verify = true}, clips).map, out / "map.tmj");
    outputs.add_bytes(to_json(parse_json("[1.50]"), {.indent = 0}), out / "list.json");
    need(outputs.commit().files.size() == 3, "commit");
    need(FileSource().read(out / "list.json") == "[1.50]", "json");
    TileLayerRenderer loose(load_map(out / "map.tmj"));
    need(!diff(packaged, loose), "diff");
    packaged.set_clips(ClipSet{});
    need(!diff(packaged, loose).value_or(Difference{}).message.empty(), "set_clips");
}

}  // namespace

int main(int count, char** words) try {
    need(count == 3, "usage");
    use_files(words[1], words[2]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
