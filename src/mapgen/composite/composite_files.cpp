#include <map>

#include "io/aseprite/writer.hpp"
#include "io/files/paths.hpp"
#include "io/saving/companions.hpp"
#include "io/saving/written_text.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/pipeline.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// Copies a sheet to `wanted` or to a free name, and returns that file. A sheet that is there
/// already is left alone.
fs::path copy_sheet(Companions& companions, const Sheet& sheet, const FileSource& files,
                    const fs::path& wanted) {
    if (files.is_disk() && same_file(sheet.file, wanted)) {
        return wanted;
    }
    const std::string bytes = sheet.file.empty() ? "" : files.read(sheet.file);
    const bool fits_name =
        extension_for(sheet) == ".png" ? bytes.starts_with("\x89PNG") : !bytes.empty();
    return companions.add(wanted, fits_name || !sheet.image ? bytes : sheet_bytes(sheet));
}

}  // namespace

std::vector<fs::path> Outputs::add_composites(const std::vector<Composite>& composites,
                                              const fs::path& folder) {
    if (composites.empty()) {
        return {};
    }
    Companions::Plan plan{.folder = folder, .owner = "(composite)", .deletes_maps = true};
    for (const Composite& each : composites) {
        set_->protect(each.map.sources);
        plan.settled.push_back(folder / each.map.file);
        for (const Map& room : each.rooms) {
            plan.settled.push_back(folder / room.file);
        }
    }
    Companions companions(*set_, std::move(plan));
    std::map<std::string, fs::path> copies;
    const auto text_on_copies = [&](Map map) {
        for_each_sheet(map, [&](Sheet& sheet) { sheet.file = copies[sheet.path]; });
        return map_text(*set_, map, folder / map.file);
    };
    std::vector<fs::path> configs;
    for (const Composite& each : composites) {
        for_each_sheet(each.map, [&](const Sheet& sheet) {
            copies[sheet.path] =
                copy_sheet(companions, sheet, each.map.files, folder / path_from_utf8(sheet.path));
        });
        for (const Map& element : each.elements) {
            companions.add(folder / element.file, text_on_copies(element));
        }
        for (const Map& room : each.rooms) {
            companions.add_as(folder / room.file, text_on_copies(room));
        }
        companions.add_as(folder / each.map.file, text_on_copies(each.map));

        // An edited config is kept unless the save is forced, since it still works with the new
        // composite.
        fs::path& config = configs.emplace_back(folder / each.config.file);
        const std::string text = json_text(each.config.document, config);
        if (set_->is_forced) {
            companions.add_as(config, text);
        } else {
            config = companions.add(config, text);
        }
    }
    companions.finish();
    return configs;
}

}  // namespace tilereel
