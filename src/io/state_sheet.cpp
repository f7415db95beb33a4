#include "io/state_sheet.hpp"

#include "io/files/paths.hpp"

namespace fs = std::filesystem;

namespace tilereel {

fs::path find_state_sheet(const Node& tileset, const fs::path& folder, const FileSource& files) {
    Fields fields(tileset);
    const std::string stored = fields.text("filePath");
    const std::string filename = fields.text("filename");
    const std::string copy = fields.text("mapName");
    fs::path outside;
    for (const std::string& name : {stored, filename, stored.substr(stored.find_last_of("/\\") + 1),
                                    copy.empty() ? "" : safe_file_name(copy) + ".png"}) {
        fs::path file = resolve_reference(folder, name, files);
        if (!name.empty() && files.has(file)) {
            return file;
        }
        if (outside.empty() && !files.allows(file)) {
            outside = file;
        }
    }
    return !outside.empty()
               ? outside
               : resolve_reference(folder, filename.empty() ? stored : filename, files);
}

}  // namespace tilereel
