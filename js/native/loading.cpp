// A page gets files only later, while the readers cannot wait. So a map is read again and again,
// and each time JavaScript fetches whatever the readers asked for in vain.

#include <algorithm>
#include <memory>
#include <set>

#include "codecs/protocol.hpp"
#include "open_map.hpp"
#include "replies.hpp"
#include "tilereel/queries.hpp"
#include "words.hpp"

namespace fs = std::filesystem;

namespace tilereel::js {
namespace {

struct Download : std::enable_shared_from_this<Download> {
    std::map<std::string, std::optional<std::string>> files;  ///< Unset where there is none.
    std::set<std::string> wanted;
    std::optional<Map> map;

    /// What has not come yet is taken to be an empty tileset. So a reader goes on to ask for the
    /// other tilesets, and seeks a sheet in a second place only if it is not in the first.
    std::optional<std::string> read(const std::string& path) {
        if (const auto found = files.find(path); found != files.end()) {
            return found->second;
        }
        wanted.insert(path);
        if (path.ends_with(".nodes.json")) {
            return std::nullopt;  // Few maps have one, so all its places are tried at once.
        }
        return R"({"type": "tileset", "tilewidth": 1, "tileheight": 1, "tiles": []})";
    }

    /// A map keeps its source, which has no files once the download is over.
    FileSource source(FileSource::List list = {}) {
        const auto read_file = [download = weak_from_this()](const std::string& path) {
            const std::shared_ptr<Download> alive = download.lock();
            return alive ? alive->read(path) : std::nullopt;
        };
        return FileSource(read_file, std::move(list));
    }

    void try_to_load(const fs::path& file) {
        try {
            map = load_map(file, {.missing_images = MissingImages::warn, .files = source()});
        } catch (const Error&) {
            if (wanted.empty()) {
                throw;
            }
        }
        if (!wanted.empty()) {
            map.reset();
        } else if (std::ranges::any_of(all_sheets(*map),
                                       [](auto* sheet) { return !sheet->image; })) {
            map = load_map(file, {.files = source()});  // It throws if the map needs that sheet.
        }
    }
};

bool names_a_clip(const Map& map, const std::string& property) {
    const auto names = [&](const auto& owner) {
        return find_property(owner.properties, property) != nullptr;
    };
    const auto in_tileset = [&](const Tileset& tileset) {
        return std::ranges::any_of(tileset.tiles, names);
    };
    const auto in_layer = [&](const Layer* layer) {
        return std::ranges::any_of(layer->cells.palette(), names);
    };
    return std::ranges::any_of(map.tilesets, in_tileset) ||
           std::ranges::any_of(all_layers(map), in_layer);
}

/// A web server lists no folder, so these names stand for the content of each.
std::vector<std::string> likely_sidecars(const Map& map) {
    std::set<std::string> names{cli::as_text(map.file.stem()) + ".tanim.json"};
    for (const Tileset& tileset : map.tilesets) {
        if (tileset.sheet) {
            names.insert(cli::as_text(tileset.sheet->file.stem()) + ".tanim.json");
        }
    }
    return {names.begin(), names.end()};
}

Value wishes_of(const Download& download, bool wants_codecs = false) {
    return object({{"wanted", list(download.wanted, [](const std::string& path) { return path; })},
                   {"wantsCodecs", wants_codecs}});
}

/// Gives {wanted, wantsCodecs}, or else {map}.
Value try_to_open(const Request& request) {
    auto& download = request["self"].held<Download>();
    const Request options = request["options"];
    download.wanted.clear();
    if (!download.map) {
        try {
            download.try_to_load(request["path"].as<fs::path>());
        } catch (const CodecsWanted&) {
            download.map.reset();
            return wishes_of(download, true);
        }
    }
    if (download.map) {
        Map& map = *download.map;
        ClipOptions clips = clips_named_in(options);
        if (!options["clips"] && names_a_clip(map, clips.clip_property)) {
            const auto list = [&](const std::string&) { return likely_sidecars(map); };
            clips.tile_clips = sidecars_near(map.file, download.source(list));
            clips.searched = true;
            if (clips.tile_clips.empty()) {
                map.warnings.push_back({Severity::warning,
                                        "no-sidecar",
                                        {map.file},
                                        "the map names clips, but no sidecar is named after it or "
                                        "after one of its sheets",
                                        "give loadMap() the sidecars as `clips`"});
            }
        }
        if (download.wanted.empty()) {
            return object(
                {{"map", hold(std::make_shared<OpenMap>(std::move(map), clips, options))}});
        }
    }
    return wishes_of(download);
}

/// Gives {wanted, wantsCodecs}, or else {}. The scene stays as it is until all its files have come.
Value try_to_reload(const Request& request) {
    auto& download = request["self"].held<Download>();
    auto& map = request["map"].held<OpenMap>();
    const FileSource files = download.source();
    download.wanted.clear();
    for (const Sheet* sheet : all_sheets(map.scene.map())) {
        static_cast<void>(sheet->embedded || sheet->file.empty() || files.has(sheet->file));
    }
    for (const fs::path& sidecar : map.scene.clips().sidecars) {
        static_cast<void>(files.has(sidecar));
    }
    if (!download.wanted.empty()) {
        return wishes_of(download);
    }
    Scene reloaded = map.scene;
    try {
        reloaded.reload(files);
    } catch (const CodecsWanted&) {
        return wishes_of(download, true);
    } catch (const Error&) {
        if (download.wanted.empty()) {
            throw;
        }
    }
    if (!download.wanted.empty()) {
        return wishes_of(download);
    }
    map.scene = std::move(reloaded);
    return Value::Object();
}

/// Gives where JavaScript is to write the file. With no `bytes`, there is no such file.
Value add_file(const Request& request) {
    auto& file = request["self"].held<Download>().files[request["path"].as<std::string>()];
    return request["bytes"] ? address_of(file.emplace(request["bytes"].as<int>(), '\0').data())
                            : Value();
}

}  // namespace

ClipMapParts parts_of(const Request& options) {
    ClipMapParts parts;
    options["layerOpacity"].read_if_given(parts.layer_opacity);
    options["objectLayers"].read_if_given(parts.object_layers);
    options["imageLayers"].read_if_given(parts.image_layers);
    return parts;
}

ClipOptions clips_named_in(const Request& options) {
    ClipOptions clips;
    options["clips"].read_if_given(clips.tile_clips);
    options["clipProperty"].read_if_given(clips.clip_property);
    options["animFlag"].read_if_given(clips.load_optional_anim);
    return clips;
}

void add_loading_calls(Calls& calls) {
    calls["download.new"] = [](const Request&) { return hold(std::make_shared<Download>()); };
    calls["download.add"] = add_file;
    calls["download.open"] = try_to_open;
    calls["download.reload"] = try_to_reload;
}

}  // namespace tilereel::js
