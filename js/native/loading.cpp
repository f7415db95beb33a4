// A page gets files only later, while the readers cannot wait. So a map is read again and again,
// and each time JavaScript fetches whatever the readers asked for in vain.

#include <algorithm>
#include <memory>
#include <set>

#include <functional>
#include "codecs/protocol.hpp"
#include "open_map.hpp"
#include "tilereel/queries.hpp"
#include "tilereel/sidecars.hpp"
#include "words.hpp"

namespace fs = std::filesystem;

namespace tilereel::js {
namespace {

bool is_nodes_file(std::string_view path) { return path.ends_with(".nodes.json"); }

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
        if (is_nodes_file(path)) {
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

    /// A clip map that lists its sidecars lists its nodes file too, so no other is asked for.
    void rule_out_nodes(const std::vector<fs::path>& named) {
        std::erase_if(wanted, [&](const std::string& path) {
            return is_nodes_file(path) && std::ranges::count(named, path, cli::as_text) == 0 &&
                   files.emplace(path, std::nullopt).second;
        });
    }

    void try_to_load(const fs::path& file, LoadOptions options) {
        options.files = source();
        LoadOptions lenient = options;
        lenient.missing_images = MissingImages::warn;
        try {
            map = load_map(file, lenient);
            if (const auto named = named_sidecars(*map)) {
                rule_out_nodes(*named);
            }
        } catch (const Error&) {
            if (wanted.empty()) {
                throw;
            }
        }
        if (!map || !wanted.empty()) {
            map.reset();
        } else if (options.read_images && std::ranges::any_of(all_sheets(*map), [](auto* sheet) {
                       return !sheet->image;
                   })) {
            map = load_map(file, options);  // It throws if the map must have that sheet.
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

/// A web server lists no folder. So this tries the sidecars that the map names, then likely names
/// where the command looks, and then those beside the sheets, until the map has its clips. It stops
/// early if the download wants a file.
class SidecarSearch {
public:
    SidecarSearch(Download& download, const Map& map, ClipOptions& clips)
        : download_(download), map_(map), clips_(clips) {}

    Diagnostics run() {
        clips_.searched = true;
        const auto named = named_sidecars(map_);
        for (const fs::path& file : named.value_or(std::vector<fs::path>())) {
            if (!map_.files.has(file)) {
                warn("no-sidecar", file, "the map names this sidecar, but there is no such file");
            } else if (!is_nodes_file(cli::as_text(file))) {
                take(file);
            }
        }
        if (has_all_clips() &&
            ((named && warnings_.empty()) || !names_a_clip(map_, clips_.clip_property))) {
            return warnings_;
        }
        if (download_.wanted.empty()) {
            guess();
        }
        return warnings_;
    }

private:
    void guess() {
        std::vector<fs::path> beside_sheets;
        std::set<std::string> names{name_after(map_.file)};
        for (const Tileset& tileset : map_.tilesets) {
            if (tileset.sheet && !tileset.sheet->file.empty()) {
                const std::string& name = *names.insert(name_after(tileset.sheet->file)).first;
                beside_sheets.push_back(tileset.sheet->file.parent_path() / cli::as_path(name));
            }
        }
        const auto list = [&](const std::string&) {
            return std::vector(names.begin(), names.end());
        };
        for (const fs::path& file : sidecars_near(map_.file, download_.source(list))) {
            take(file);
        }
        if (!download_.wanted.empty() || (!clips_.tile_clips.empty() && has_all_clips())) {
            return;
        }
        for (const fs::path& file : beside_sheets) {
            if (take(file)) {
                warn("sidecar-elsewhere", file,
                     "this sidecar is used, but commands do not look for the map's clips here");
            }
        }
        if (!has_all_clips() || clips_.tile_clips.empty()) {
            std::string message = lacking_.empty()
                                      ? "no sidecar was found"
                                      : "no sidecar with the clip '" + lacking_ + "' was found";
            message += "; a page cannot list folders, so it guessed only these names:";
            for (const std::string& name : names) {
                message += " " + name;
            }
            warn("no-sidecar", map_.file, message);
        }
    }

    static std::string name_after(const fs::path& file) {
        return cli::as_text(file.stem()) + ".tanim.json";
    }

    /// Whether it is a sidecar that the map did not have yet.
    bool take(const fs::path& file) {
        const fs::path tidy = file.lexically_normal();
        if (std::ranges::count(clips_.tile_clips, tidy) > 0 || !map_.files.has(tidy)) {
            return false;
        }
        clips_.tile_clips.push_back(tidy);
        return true;
    }

    bool has_all_clips() {
        std::set<std::string> names = clips_asked_for(map_, clips_.clip_property);
        for (const TileAnimClip& clip : load_clips_for(map_, clips_).clips) {
            names.erase(clip.name);
        }
        lacking_ = names.empty() ? "" : *names.begin();
        return names.empty();
    }

    void warn(const char* code, const fs::path& file, std::string message) {
        warnings_.push_back({Severity::warning,
                             code,
                             {file},
                             std::move(message),
                             "put the sidecar beside the map and name it after the map, or give it "
                             "to loadMap() as `clips`"});
    }

    Download& download_;
    const Map& map_;
    ClipOptions& clips_;
    std::string lacking_;  ///< A clip that has_all_clips() did not find.
    Diagnostics warnings_;
};

Value wishes_of(const Download& download, bool wants_codecs = false) {
    return object_of(
        {{"wanted", array_of(download.wanted, std::identity())}, {"wantsCodecs", wants_codecs}});
}

/// Gives {wanted, wantsCodecs}, or else {map}.
Value try_to_open(const Request& request) {
    auto& download = request["self"].held<Download>();
    const Request options = request["options"];
    download.wanted.clear();
    if (!download.map) {
        try {
            download.try_to_load(request["path"].as<fs::path>(), load_options_in(options));
        } catch (const CodecsWanted&) {
            download.map.reset();
            return wishes_of(download, true);
        }
    }
    if (download.map) {
        Map& map = *download.map;
        ClipOptions clips = clips_named_in(options);
        const Diagnostics warnings =
            options["clips"] ? Diagnostics() : SidecarSearch(download, map, clips).run();
        if (download.wanted.empty()) {
            map.warnings.insert(map.warnings.end(), warnings.begin(), warnings.end());
            return object_of(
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
        static_cast<void>(!sheet->image || sheet->embedded || sheet->file.empty() ||
                          files.has(sheet->file));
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

/// Gives {wanted}, or else world_facts().
Value try_to_open_world(const Request& request) {
    auto& download = request["self"].held<Download>();
    download.wanted.clear();
    try {
        TiledWorld world =
            load_listed_tiled_world(request["path"].as<fs::path>(), download.source());
        if (download.wanted.empty()) {
            return world_facts(std::move(world));
        }
    } catch (const Error&) {
        if (download.wanted.empty()) {
            throw;
        }
    }
    return wishes_of(download);
}

/// Gives where JavaScript is to write the file. With no `bytes`, there is no such file.
Value add_file(const Request& request) {
    auto& file = request["self"].held<Download>().files[request["path"].as<std::string>()];
    return request["bytes"] ? address_of(file.emplace(request["bytes"].as<int>(), '\0').data())
                            : Value();
}

}  // namespace

Value world_facts(TiledWorld world) {
    const auto describe = [](const PlacedMap& placed) {
        return object_of({{"file", cli::as_text(placed.file)},
                          {"position", description_of(placed.position)},
                          {"rect", description_of(placed.area)}});
    };
    Value facts = object_of({{"maps", array_of(world.maps, describe)},
                             {"bounds", description_of(world.bounds())},
                             {"properties", description_of(world.properties)},
                             {"warnings", diagnostics_tree(world.warnings)}});
    facts.set("number", hold(std::make_shared<TiledWorld>(std::move(world))));
    return facts;
}

LoadOptions load_options_in(const Request& options) {
    LoadOptions load{.missing_images = options["missingImages"].one_of<MissingImages>(
                         {{"usual", MissingImages::usual},
                          {"warn", MissingImages::warn},
                          {"fail", MissingImages::fail}})};
    options["readImages"].read_if_given(load.read_images);
    options["project"].read_if_given(load.project);
    return load;
}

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
    calls["download.world"] = try_to_open_world;
    calls["world.mapsIn"] = [](const Request& request) {
        return array_of(request["self"].held<TiledWorld>().maps_in(request["rect"].as<Rect>()),
                        std::identity());
    };
}

}  // namespace tilereel::js
