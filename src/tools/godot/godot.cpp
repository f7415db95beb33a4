#include "tools/godot/godot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "io/clips/needed_clips.hpp"
#include "io/files/paths.hpp"
#include "io/image/png_writer.hpp"
#include "io/saving/companions.hpp"
#include "runtime/model/text.hpp"
#include "tools/convert/bake.hpp"
#include "tools/godot/layer_nodes.hpp"
#include "tools/godot/literals.hpp"
#include "tools/godot/script.hpp"
#include "tools/godot/substance.hpp"
#include "tools/godot/tile_set_text.hpp"

namespace fs = std::filesystem;

namespace tilereel::godot {
namespace {

/// The import settings of a sheet. Without them, Godot would recolour faint pixels, and a project's
/// defaults could compress or shrink the sheet.
constexpr std::string_view import_settings = R"([remap]

importer="texture"
type="CompressedTexture2D"

[params]

compress/mode=0
mipmaps/generate=false
process/fix_alpha_border=false
process/premult_alpha=false
process/size_limit=0
detect_3d/compress_to=0
)";

/// The text of an earlier output. It is empty if the file cannot be read, which saving then
/// reports.
std::string earlier_text(const fs::path& file) {
    try {
        return is_file(file) ? FileSource().read(file) : "";
    } catch (const Error&) {
        return {};
    }
}

/// The first line of a scene or a resource. It keeps the id that Godot has given the file, by
/// which the project's other files refer to it.
std::string header_for(const fs::path& file, std::string_view tag) {
    constexpr std::string_view mark = " uid=\"uid://";
    std::string line = earlier_text(file);
    line.resize(std::min(line.size(), line.find('\n')));
    const std::size_t start = std::min(line.find(mark), line.size());
    const std::size_t end =
        line.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", start + mark.size());
    const bool has_id = end != std::string::npos && line[end] == '"';
    return fmt::format("[{} format=4{}]\n\n", tag,
                       has_id ? line.substr(start, end + 1 - start) : "");
}

/// One conversion, from the maps to the files.
class Exporter {
public:
    Exporter(OutputSet& set, const std::vector<SceneFile>& scenes, const SceneSettings& options)
        : set_(set), scenes_(scenes), companions_(set, plan_for(options)) {
        for (const auto& [map, file] : scenes) {
            if (map->kind == MapKind::clip_map) {
                require_painted_sheets(*map, options.parts);
            }
            require_clips(*map, options.clips, ClipsWritten::those_asked_for);
            levels_.emplace_back(to_utf8(file.stem()), *map, options.clips, options.parts);
            if (levels_.back().grid != levels_[0].grid) {
                throw Error("cannot-convert", {file},
                            "this map's cells differ from the first's, so they cannot share tiles");
            }
            append(set.warnings, levels_.back().scene.warnings());
        }
        record_ = read_record(record_file(), set.warnings);
    }

    void run(bool is_world) {
        std::vector<Level*> levels;
        levels.reserve(levels_.size());
        for (Level& level : levels_) {
            levels.push_back(&level);
        }
        TileLibrary library(levels, is_world, record_, reels_);
        const std::vector<LayerNodes> layers = choose_tiles(library);
        library.number(sheets_);

        const NodeTree::Names earlier = std::exchange(record_.nodes, {});
        std::vector<NodeTree> trees;
        for (std::size_t index = 0; index < levels_.size(); ++index) {
            trees.emplace_back(levels_[index].name, earlier, record_.nodes);
            layers[index].write({levels_[index], trees.back(), reels_, sheets_});
        }
        FrameTable frames;
        const NodeTree::Files files{to_utf8(tile_set_file().filename()),
                                    to_utf8(script_file().filename()), add_sheets(frames)};
        add_tile_set(tile_set_text({levels_[0], library, terrains_, clips_, frames, files.sheets}));
        companions_.add_as(script_file(), animator_script());
        companions_.add_as(record_file(), record_text(record_));
        for (std::size_t index = 0; index < scenes_.size(); ++index) {
            const fs::path& file = scenes_[index].file;
            const std::string text = header_for(file, "gd_scene") + trees[index].text(files);
            index == 0 ? companions_.add_main(text) : companions_.add_as(file, text);
            for (Diagnostic& warning : levels_[index].warnings) {
                warn_once(set_.warnings, warning.where.file.empty() ? file : warning.where.file,
                          warning.code, warning.message, warning.hint);
            }
        }
        companions_.finish();
    }

private:
    [[nodiscard]] fs::path beside(std::string_view ending) const {
        const fs::path& first = scenes_[0].file;
        return first.parent_path() /
               path_from_utf8(fmt::format("{}_{}", safe_file_name(to_utf8(first.stem())), ending));
    }
    [[nodiscard]] fs::path tile_set_file() const { return beside("tiles.tres"); }
    [[nodiscard]] fs::path script_file() const { return beside("animator.gd"); }
    [[nodiscard]] fs::path record_file() const { return beside("numbers.json"); }

    [[nodiscard]] Companions::Plan plan_for(const SceneSettings& options) const {
        Companions::Plan plan = Companions::beside(scenes_[0].file);
        for (std::size_t index = 1; index < scenes_.size(); ++index) {
            plan.settled.push_back(scenes_[index].file);
        }
        plan.settled.insert(plan.settled.end(), {tile_set_file(), script_file(), record_file()});
        plan.deletes_maps = options.is_world;
        return plan;
    }

    std::vector<LayerNodes> choose_tiles(TileLibrary& library) {
        std::vector<LayerNodes> layers;
        for (Level& level : levels_) {
            for (const auto& [index, plan] : layers.emplace_back(level, library).plans()) {
                for (const CellPlan::Painted& painted : plan.cells) {
                    clips_.note(library, painted.tile);
                }
            }
            terrains_.add(level, library);
        }
        clips_.add_clips(levels_[0], library);
        return layers;
    }

    void add_tile_set(const std::string& body) {
        const fs::path file = tile_set_file();
        const std::string text = header_for(file, "gd_resource type=\"TileSet\"") + body;
        set_.watch(file);
        const std::string earlier = earlier_text(file);
        if (!earlier.empty() && substance_of(earlier) == record_.tile_set) {
            companions_.replace(file, text);
        } else {
            companions_.add_as(file, text);
        }
        record_.tile_set = substance_of(text);
    }

    /// Adds the sheets to the outputs, and returns the names of their files.
    std::vector<std::string> add_sheets(FrameTable& frames) {
        std::vector<std::string> names;
        for (const auto& [name, image] : sheets_.finish(frames)) {
            fs::path file = companions_.add(beside(name + ".png"), png_bytes(image));
            names.push_back(to_utf8(file.filename()));
            // Godot rewrites this file, so from then on it is the project's.
            file += ".import";
            if (std::error_code error; !fs::exists(fs::symlink_status(file, error))) {
                set_.open(file).write(import_settings);
            }
        }
        return names;
    }

    OutputSet& set_;
    const std::vector<SceneFile>& scenes_;
    Companions companions_;
    std::deque<Level> levels_;
    Record record_;
    ReelMaker reels_;
    Sheets sheets_;
    TerrainSets terrains_;
    ClipTables clips_;
};

}  // namespace

std::string world_scene_text(const TiledWorld& world, const fs::path& file) {
    std::string resources;
    std::string nodes = fmt::format("\n[node name={} type=\"Node2D\"]\n",
                                    string_of(node_name(to_utf8(file.stem()))));
    if (!world.properties.empty()) {
        add_field(nodes, "metadata/properties", dictionary_of(world.properties));
    }
    std::map<fs::path, std::size_t> ids;
    std::set<std::string> names;
    for (const PlacedMap& placed : world.maps) {
        const auto [id, is_new] = ids.try_emplace(placed.file, ids.size());
        if (is_new) {
            resources += fmt::format("[ext_resource type=\"PackedScene\" path={} id=\"map_{}\"]\n",
                                     string_of(to_utf8(placed.file.filename())), id->second);
        }
        const std::string stem = node_name(to_utf8(placed.file.stem()));
        std::string name = stem;
        for (int number = 2; !names.insert(name).second; ++number) {
            name = fmt::format("{}_{}", stem, number);
        }
        nodes += fmt::format("\n[node name={} parent=\".\" instance=ExtResource(\"map_{}\")]\n",
                             string_of(name), id->second);
        add_field(nodes, "position", vector_of(to_vec(placed.position)));
    }
    return header_for(file, "gd_scene") + resources + nodes;
}

void add_scenes(OutputSet& set, const std::vector<SceneFile>& scenes,
                const SceneSettings& options) {
    try {
        Exporter(set, scenes, options).run(options.is_world);
    } catch (const Error& error) {
        const Diagnostic& cause = error.diagnostic();
        if (!cause.where.file.empty()) {
            throw;
        }
        const fs::path& source = scenes[0].map->file;
        throw Error(cause.code, {source.empty() ? scenes[0].file : source}, cause.message,
                    cause.hint);
    }
}

}  // namespace tilereel::godot
