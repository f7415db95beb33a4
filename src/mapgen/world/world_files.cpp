#include "mapgen/world/world_files.hpp"

#include <fmt/format.h>

#include <deque>
#include <future>
#include <map>
#include <set>
#include <thread>

#include "io/background.hpp"
#include "io/files/paths.hpp"
#include "io/image/png_writer.hpp"
#include "io/saving/companions.hpp"
#include "io/saving/written_text.hpp"
#include "mapgen/world/map_names.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tools/godot/godot.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

bool is_in_memory(const Sheet& sheet) { return sheet.image && sheet.file.empty(); }

/// Encodes each distinct sheet of a world once, on other threads, a few ahead of the one that is
/// asked for. Without threads, each is encoded when it is asked for.
class SheetEncoder {
public:
    explicit SheetEncoder(const World& world) {
        for (const NamedMap& each : world.maps) {
            for_each_sheet(each.map, [&](const Sheet& sheet) {
                if (is_in_memory(sheet) &&
                    indexes_.try_emplace(sheet.image.get(), images_.size()).second) {
                    images_.push_back(sheet.image.get());
                }
            });
        }
    }

    const std::string& bytes_of(const Image& image) {
        const std::size_t index = indexes_.at(&image);
        const std::size_t ahead = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
        while (started_.size() < std::min(images_.size(), index + ahead + 1)) {
            started_.emplace_back(
                in_background([next = images_[started_.size()]] { return png_bytes(*next); }));
        }
        return started_[index].get();
    }

private:
    std::vector<const Image*> images_;
    std::map<const Image*, std::size_t> indexes_;
    std::deque<std::shared_future<std::string>> started_;
};

std::vector<fs::path> files_for(const World& world, const fs::path& first) {
    std::vector<fs::path> files{first};
    for (std::size_t index = 1; index < world.maps.size(); ++index) {
        const std::string& name = world.maps[index].name;
        generator::check_map_name(name, {first});
        files.push_back(first.parent_path() / path_from_utf8(name + to_utf8(first.extension())));
    }
    return files;
}

void warn_if_renamed(const World& world, const fs::path& file, Diagnostics& warnings) {
    const std::string& name = world.maps[0].name;
    const auto leads_back = [&](const NamedMap& each) {
        return std::ranges::count(links_of(each.map).doors, name, &Door::to) > 0;
    };
    if (name != to_utf8(file.stem()) && std::ranges::any_of(world.maps, leads_back)) {
        add_warning(
            warnings, "dead-door", {file},
            fmt::format("doors lead to {}, but that map is saved under another name", quote(name)),
            "generate it with the file's stem as GenerateOptions::name");
    }
}

/// Checks a world that is about to be saved, and returns the file of each of its maps.
std::vector<fs::path> begin_saving(OutputSet& set, const World& world, const fs::path& file) {
    if (world.maps.empty()) {
        throw Error("bad-value", {file}, "a world needs at least one map");
    }
    std::vector<fs::path> files = files_for(world, file);
    std::set<fs::path> sources;
    for (const NamedMap& each : world.maps) {
        sources.insert(each.map.sources.begin(), each.map.sources.end());
    }
    set.protect({sources.begin(), sources.end()});
    warn_if_renamed(world, file, set.warnings);
    return files;
}

}  // namespace

std::vector<fs::path> add_world_scenes(OutputSet& set, const World& world, const fs::path& file) {
    std::vector<fs::path> files = begin_saving(set, world, file);
    std::vector<godot::SceneFile> scenes;
    scenes.reserve(files.size());
    for (const NamedMap& each : world.maps) {
        scenes.push_back({&each.map, files[scenes.size()]});
    }
    godot::add_scenes(set, scenes, {.clips = {}, .is_world = true});
    return files;
}

std::vector<fs::path> add_world_files(OutputSet& set, const World& world, const fs::path& file,
                                      bool is_named) {
    std::vector<fs::path> files = begin_saving(set, world, file);
    SheetEncoder encoder(world);
    Companions::Plan plan = Companions::beside(file);
    plan.settled = files;
    plan.is_named = is_named;
    plan.owns_folder = !is_named;  // Only the editor names a first map itself.
    plan.deletes_maps = true;
    Companions companions(set, std::move(plan));
    for (std::size_t index = 0; index < files.size(); ++index) {
        Map map = world.maps[index].map;
        const std::string stem = safe_file_name(to_utf8(files[index].stem()));
        int count = 0;
        for_each_sheet(map, [&](Sheet& sheet) {
            if (is_in_memory(sheet)) {
                const std::string ending = ++count > 1 ? fmt::format("-{}.png", count) : ".png";
                sheet.file = companions.add(file.parent_path() / path_from_utf8(stem + ending),
                                            encoder.bytes_of(*sheet.image));
            }
        });
        const std::string text = map_text(set, map, files[index]);
        if (index == 0) {
            companions.add_main(text);
        } else {
            companions.add_as(files[index], text);
        }
    }
    companions.finish();
    return files;
}

std::vector<fs::path> Outputs::add_world(const World& world, const fs::path& file) {
    return add_world_files(*set_, world, file, true);
}

Saved save_world(const World& world, const fs::path& file) {
    Outputs outputs;
    outputs.add_world(world, file);
    return outputs.commit();
}

}  // namespace tilereel
