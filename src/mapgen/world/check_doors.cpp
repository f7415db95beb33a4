#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "mapgen/links.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

constexpr std::array<std::string_view, 4> map_extensions{".json", ".tmj", ".tmx", ".xml"};

/// All that is kept of a map.
struct Neighbours {
    std::set<std::string> leads_to;
    std::set<std::string> entered_from;
    bool has_default = false;
};

class DoorChecker {
public:
    explicit DoorChecker(const FileSource& source) : source_(source) {}

    void check(const fs::path& file) {
        if (!has_doors(file)) {
            return;
        }
        const std::optional<Neighbours>& own = neighbours_of(file);
        for (const std::string& target : own ? own->leads_to : std::set<std::string>()) {
            check_door(file, target);
        }
    }

    Diagnostics found;

private:
    /// A quick look, which spares parsing most files.
    [[nodiscard]] bool has_doors(const fs::path& file) const {
        try {
            return std::ranges::count(map_extensions, extension_of(file)) > 0 &&
                   source_.read(file).find(door_prefix) != std::string::npos;
        } catch (const Error&) {
            return false;
        }
    }

    /// Unset for whatever is no readable map.
    const std::optional<Neighbours>& neighbours_of(const fs::path& file) {
        const auto [known, added] = maps_.try_emplace(file.lexically_normal());
        try {
            if (added && source_.has(file)) {
                Loading loading = Loading::without_images(source_);
                const MapLinks links = links_of(read_map(source_.read(file), file, loading));
                Neighbours& map = known->second.emplace();
                for (const Door& door : links.doors) {
                    map.leads_to.insert(door.to);
                }
                for (const Arrival& arrival : links.arrivals) {
                    map.entered_from.insert(arrival.from);
                    map.has_default |= arrival.is_default;
                }
            }
        } catch (const Error&) {
            known->second.reset();  // Saying why is the job of check_file().
        }
        return known->second;
    }

    void check_door(const fs::path& file, const std::string& target) {
        const std::string name = to_utf8(file.stem());
        std::vector<std::string> extensions{to_utf8(file.extension())};
        extensions.insert(extensions.end(), map_extensions.begin(), map_extensions.end());
        if (target.find_first_of("/\\:") != std::string::npos) {
            extensions.clear();  // A name is never a path.
        }
        for (const std::string& extension : extensions) {
            const std::optional<Neighbours>& map =
                neighbours_of(file.parent_path() / path_from_utf8(target + extension));
            if (map && !map->has_default && !map->entered_from.contains(name)) {
                warn(file, target, "which has no arrival point for it",
                     fmt::format("give that map the property {}",
                                 quote("return-point-for-" + name)));
            }
            if (map) {
                return;
            }
        }
        warn(file, target, "but no map of that name can be read beside this one",
             "add that map, or generate the world again");
    }

    void warn(const fs::path& file, const std::string& target, std::string_view fault,
              std::string hint) {
        add_warning(found, {Severity::warning,
                            "dead-door",
                            {file},
                            fmt::format("a door leads to {}, {}", quote(target), fault),
                            std::move(hint)});
    }

    const FileSource& source_;
    std::map<fs::path, std::optional<Neighbours>> maps_;
};

}  // namespace

Diagnostics check_doors(const std::vector<fs::path>& files, const FileSource& source) {
    DoorChecker checker(source);
    for (const fs::path& file : files) {
        checker.check(file);
    }
    return std::move(checker.found);
}

}  // namespace tilereel
