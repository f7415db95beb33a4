#include "check/listing.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <utility>

#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/files/folder_walk.hpp"
#include "io/files/paths.hpp"
#include "io/json/json_parser.hpp"
#include "io/tiled/document.hpp"
#include "io/tiled/project.hpp"
#include "tilereel/pipeline.hpp"
#include "tilereel/tiled_world.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

using Sign = std::pair<std::string_view, FileKind>;

// A game's folder holds other programs' files too, with keys as common as "data" and "layers". So a
// file counts only if it has one of these. For one that cannot be parsed, the first decides.
constexpr std::array<Sign, 14> json_signs{
    {{R"("tile_size")", FileKind::clip_map},
     {R"("ttype")", FileKind::clip_map},
     {R"("tileOptions")", FileKind::editor_state},
     {R"("tileWidth")", FileKind::editor_state},
     {R"("compositeElementsFile")", FileKind::generator_config},
     {R"("generatorType")", FileKind::generator_config},
     {R"("compressionlevel")", FileKind::tiled_map},
     {R"("tilelayer")", FileKind::tiled_map},
     {R"("renderorder")", FileKind::tiled_map},
     {R"("tilecount")", FileKind::tileset},
     {R"("tilewidth")", FileKind::tiled_map},
     {R"("tilesets")", FileKind::editor_state},
     {R"("variant")", FileKind::sidecar},
     {"aseprite.org", FileKind::aseprite_sheet}}};

/// The kind that a file's name shows. Unset if only its content can tell.
std::optional<FileKind> kind_by_name(const fs::path& file) {
    static const std::map<std::string, FileKind> kinds{{".tmx", FileKind::tiled_map},
                                                       {".tmj", FileKind::tiled_map},
                                                       {".tsj", FileKind::tileset},
                                                       {".tx", FileKind::object_template},
                                                       {".tj", FileKind::object_template}};
    if (const auto found = kinds.find(extension_of(file)); found != kinds.end()) {
        return found->second;
    }
    if (is_project_name(file)) {
        return FileKind::tiled_project;
    }
    if (is_image_name(file) || is_sidecar_name(file)) {
        return is_image_name(file) ? FileKind::image : FileKind::sidecar;
    }
    return file.filename() == editor_state_name ? std::optional(FileKind::editor_state)
                                                : std::nullopt;
}

FileKind kind_of_json(const std::string& text, const fs::path& file) {
    const auto sign = std::ranges::find_if(
        json_signs, [&](const Sign& each) { return text.find(each.first) != std::string::npos; });
    try {
        const Value outline = ParsedJson(text, file).outline();
        const bool has_both =
            outline.find("meta") != nullptr && outline.find("resources") != nullptr;
        const FileKind kind = kind_of(outline);
        const bool is_foreign = (kind == FileKind::aseprite_sheet || kind == FileKind::clip_map) &&
                                sign != json_signs.end() && sign->second != kind;
        return (sign == json_signs.end() && !has_both) || is_foreign || kind > FileKind::image
                   ? FileKind::unknown
                   : kind;
    } catch (const Error&) {
        if (sign != json_signs.end()) {
            return sign->second == FileKind::sidecar ? FileKind::unknown : sign->second;
        }
        // A file that is cut off too early to tell its kind counts as a map, so that it is
        // reported.
        constexpr std::size_t too_short = 32;
        return text.size() < too_short ? FileKind::clip_map : FileKind::unknown;
    }
}

FileKind kind_by_content(const fs::path& file, const FileSource& files) {
    try {
        std::string text = files.read(file);
        // Without its zeros, a file in UTF-16 is recognized, and so gets its error.
        std::erase(text, '\0');
        const std::string extension = extension_of(file);
        if (extension == ".json") {
            return kind_of_json(text, file);
        }
        if (is_tiled_world_name(file)) {  // Gazebo's worlds have this extension too, but are XML.
            return looks_like_xml(text) ? FileKind::unknown : FileKind::tiled_world;
        }
        if (extension == ".tsx") {  // TypeScript has this extension too.
            const bool is_tiled =
                looks_like_xml(text) || text.empty() || text.find("<tileset") != std::string::npos;
            return is_tiled ? FileKind::tileset : FileKind::unknown;
        }
        if (text.find(" tilewidth=") == std::string::npos) {
            return FileKind::unknown;
        }
        return text.find("<map") != std::string::npos ? FileKind::tiled_map : FileKind::tileset;
    } catch (const Error&) {
        return FileKind::clip_map;  // Checking the file will say why it cannot be read.
    }
}

}  // namespace

bool is_image_name(const fs::path& file) {
    const std::string extension = extension_of(file);
    return extension == ".png" || extension == ".jpg" || extension == ".jpeg" ||
           extension == ".gif" || extension == ".webp" || extension == ".bmp" ||
           extension == ".aseprite" || extension == ".ase";
}

Listing list_folder(const fs::path& folder, const FileSource& files, const Listing& earlier) {
    Listing listing;
    const auto list_file = [&](const fs::path& found, bool is_link) {
        const std::string extension = extension_of(found);
        const std::optional<FileKind> kind = kind_by_name(found);
        if ((!kind && extension != ".json" && extension != ".tsx" && extension != ".xml" &&
             !is_tiled_world_name(found)) ||
            (is_link && !files.allows(found))) {
            return;
        }
        const fs::path file = found.lexically_normal();
        std::string stamp = stamp_of(file);
        if (const auto known = earlier.find(file);
            known != earlier.end() && known->second.stamp == stamp) {
            listing.insert(*known);
        } else {
            listing[file] = {kind ? *kind : kind_by_content(file, files), std::move(stamp)};
        }
    };
    walk_folder(folder, list_file, files);
    return listing;
}

}  // namespace tilereel
