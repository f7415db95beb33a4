#include <map>

#include "io/files/paths.hpp"
#include "io/saving/companions.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/pipeline.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// Where the sheet is afterwards. One that is already in place stays as it is.
fs::path copy_sheet(Outputs& outputs, Companions& companions, const Sheet& sheet,
                    const FileSource& files, const fs::path& wanted) {
    if (files.is_disk() && same_file(sheet.file, wanted)) {
        return wanted;
    }
    fs::path target = companions.place_sheet(wanted);
    const std::string bytes = sheet.file.empty() ? "" : files.read(sheet.file);
    if (bytes.starts_with("\x89PNG") || !sheet.image) {
        outputs.add_bytes(bytes, target);
    } else {
        outputs.add_png(*sheet.image, target);
    }
    return target;
}

}  // namespace

void Outputs::add_composites(const std::vector<Composite>& composites, const fs::path& folder) {
    std::vector<fs::path> named;
    for (const Composite& each : composites) {
        set_->protect(each.map.sources);
        named.push_back(folder / each.map.file);
        for (const Map& room : each.rooms) {
            named.push_back(folder / room.file);
        }
    }
    Companions companions(*set_, named);
    std::map<std::string, fs::path> copies;
    const auto add_on_copies = [&](Map map, const fs::path& file) {
        for_each_sheet(map, [&](Sheet& sheet) { sheet.file = copies[sheet.path]; });
        map.files = {};
        add_map(map, file);
    };
    for (const Composite& each : composites) {
        for_each_sheet(each.map, [&](const Sheet& sheet) {
            copies[sheet.path] = copy_sheet(*this, companions, sheet, each.map.files,
                                            folder / path_from_utf8(sheet.path));
        });
        for (const Map& element : each.elements) {
            add_on_copies(element, companions.place_map(folder / element.file));
        }
        for (const Map& room : each.rooms) {
            add_on_copies(room, folder / room.file);
        }
        add_on_copies(each.map, folder / each.map.file);
        set_->add_json(folder / each.config.file, each.config.document);
    }
}

std::vector<fs::path> save_composites(const std::vector<Composite>& composites,
                                      const fs::path& folder) {
    Outputs outputs;
    outputs.add_composites(composites, folder);
    return outputs.commit().files;
}

}  // namespace tilereel
