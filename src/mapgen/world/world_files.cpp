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
#include "mapgen/world/map_names.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tilereel/world.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

bool is_in_memory(const Sheet& sheet) { return sheet.image && sheet.file.empty(); }

/// Encodes each distinct sheet of a world once, a few ahead of the one that is asked for. Where no
/// thread can start, that happens when it is asked for.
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

/// The documents in a world's folder that are no part of it. Each is read at most once.
class Strangers {
public:
    explicit Strangers(const std::vector<fs::path>& own) : own_(own) {}

    /// Those that may need one of these sheets.
    std::vector<fs::path> needing(const std::vector<fs::path>& sheets) {
        if (sheets.empty()) {
            return {};
        }
        if (!std::exchange(is_read_, true)) {
            read();
        }
        std::vector<fs::path> files = unreadable_;
        for (const fs::path& sheet : sheets) {
            const std::vector<fs::path>& users = by_sheet_[key_of(sheet)];
            files.insert(files.end(), users.begin(), users.end());
        }
        return files;
    }

private:
    static std::string key_of(const fs::path& file) {
        return ascii_lower(to_utf8(file.filename()));
    }

    void read() {
        const std::set<fs::path> own(own_.begin(), own_.end());
        const fs::path folder = own_[0].parent_path();
        for (const std::string& name : FileSource().list(folder)) {
            const fs::path file = folder / path_from_utf8(name);
            if (own.contains(file) || !may_refer_to_sheets(file)) {
                continue;
            }
            const std::optional<References> references = references_of(file);
            if (!references) {
                unreadable_.push_back(file);
                continue;
            }
            for (const fs::path& sheet : references->sheets) {
                by_sheet_[key_of(sheet)].push_back(file);
            }
        }
    }

    const std::vector<fs::path>& own_;
    bool is_read_ = false;
    std::vector<fs::path> unreadable_;
    std::map<std::string, std::vector<fs::path>> by_sheet_;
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

/// What each file that is there now refers to. Doors find a map by its name, so unlike a sheet it
/// cannot give way to another file.
std::vector<References> replaced_by(const World& world, const std::vector<fs::path>& files) {
    std::vector<References> replaced(files.size());
    const bool replaces_a_world = is_file(files[0]);
    for (std::size_t index = 0; index < files.size(); ++index) {
        if (!is_file(files[index])) {
            continue;
        }
        replaced[index] = references_of(files[index]).value_or(References{});
        if (index > 0 &&
            (!replaces_a_world || replaced[index].first_tileset != world.maps[index].name)) {
            throw Error("name-taken", {files[index]},
                        "one of the world's maps must have this name, but the file here is no "
                        "part of a world that is being replaced",
                        "move it away, or write the world to another folder");
        }
    }
    return replaced;
}

void warn_if_renamed(const World& world, const fs::path& file, Diagnostics& warnings) {
    const std::string& name = world.maps[0].name;
    const auto leads_back = [&](const NamedMap& each) {
        return std::ranges::count(links_of(each.map).doors, name, &Door::to) > 0;
    };
    if (name != to_utf8(file.stem()) && std::ranges::any_of(world.maps, leads_back)) {
        add_warning(
            warnings,
            {Severity::warning,
             "dead-door",
             {file},
             fmt::format("doors lead to {}, but that map is saved under another name", quote(name)),
             "generate it with the file's stem as GenerateOptions::name"});
    }
}

}  // namespace

std::vector<fs::path> Outputs::add_world(const World& world, const fs::path& file) {
    if (world.maps.empty()) {
        throw Error("bad-value", {file}, "a world needs at least one map");
    }
    if (world.maps.size() == 1) {
        add_map(world.maps[0].map, file);
        return {file};
    }
    std::vector<fs::path> files = files_for(world, file);
    std::set<fs::path> sources;
    for (const NamedMap& each : world.maps) {
        sources.insert(each.map.sources.begin(), each.map.sources.end());
    }
    set_->protect({sources.begin(), sources.end()});
    std::vector<References> replaced = replaced_by(world, files);
    warn_if_renamed(world, file, set_->warnings);

    SheetEncoder encoder(world);
    Strangers strangers(files);
    for (std::size_t index = 0; index < files.size(); ++index) {
        Map map = world.maps[index].map;
        map.sources.clear();
        map.files = {};
        const std::vector<fs::path> neighbours = strangers.needing(replaced[index].sheets);
        Companions companions(*set_, files[index], std::move(replaced[index]), neighbours);
        int count = 0;
        for_each_sheet(map, [&](Sheet& sheet) {
            if (is_in_memory(sheet)) {
                const std::string ending = ++count > 1 ? fmt::format("-{}.png", count) : ".png";
                sheet.file = companions.place_sheet(
                    file.parent_path() / path_from_utf8(to_utf8(files[index].stem()) + ending));
                add_bytes(encoder.bytes_of(*sheet.image), sheet.file);
            }
        });
        add_map(map, files[index]);
    }
    return files;
}

Diagnostics save_world(const World& world, const fs::path& file) {
    Outputs outputs;
    outputs.add_world(world, file);
    return outputs.commit().warnings;
}

}  // namespace tilereel
