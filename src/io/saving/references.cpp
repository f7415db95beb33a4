#include "io/saving/references.hpp"

#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "io/state_sheet.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/model/doors.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

References references_in_json(const Value& root, FileKind kind, const fs::path& file,
                              const FileSource& files) {
    References found{.kind = kind};
    if (kind == FileKind::editor_state) {
        const Source source{&root, &file};
        for (const Node& tileset : Fields(Node(source)).items("tilesets")) {
            found.sheets.push_back(find_state_sheet(tileset, file.parent_path(), files));
        }
    } else if (kind == FileKind::generator_config) {
        found.maps = {to_utf8(path_from_written(root["compositeElementsFile"].text()).stem())};
    } else {
        std::set<std::string> sheets;
        for (const TileAnimClip& clip : read_sidecar(root, file).clips) {
            for (const TileClipFrame& frame : clip.frames) {
                if (sheets.insert(frame.sheet).second) {
                    found.sheets.push_back(resolve_reference(file.parent_path(), frame.sheet));
                }
            }
        }
    }
    return found;
}

}  // namespace

References references_in(const Map& map) {
    References found{.kind = map.kind == MapKind::tiled ? FileKind::tiled_map : FileKind::clip_map,
                     .sheet_paths = sheet_paths(map.tilesets)};
    for (std::size_t index = 0; index < map.tilesets.size(); ++index) {
        // No earlier clip was made for a sheet that has yet to be saved.
        if (const std::optional<Sheet>& sheet = map.tilesets[index].sheet;
            sheet && sheet->image && sheet->file.empty()) {
            found.sheet_paths[index].clear();
        }
    }
    for_each_sheet(map, [&](const Sheet& sheet) { found.sheets.push_back(sheet.file); });
    const auto add_texts = [&](const Properties& properties) {
        for (const Property& property : properties) {
            found.texts.insert(property.value.text());
        }
    };
    for_each_tile(map.tilesets, [&](const Tile& tile) { add_texts(tile.properties); });
    for_each_layer(map.layers, [&](const Layer& layer) {
        for (const Cell& cell : layer.cells.palette()) {
            add_texts(cell.properties);
        }
        for (const MapObject& object : layer.objects) {
            add_texts(object.properties);
        }
        for (const Property& property : layer.properties) {
            if (property.name.starts_with(door_prefix)) {
                found.maps.insert(property.name.substr(door_prefix.size()));
            }
        }
    });
    return found;
}

bool may_have_references(const fs::path& file) {
    static const std::set<std::string> documents{".json", ".tmj", ".tmx", ".tsj", ".tsx", ".xml"};
    return documents.contains(extension_of(file));
}

std::optional<References> references_of(const fs::path& file, const FileSource& files) {
    try {
        Loading loading({.files = files, .read_images = false});
        switch (const FileKind kind = kind_of_file(file, files)) {
            case FileKind::clip_map:
            case FileKind::tiled_map:
                return references_in(read_map(loading.read(file), file, loading));
            case FileKind::tileset: {
                References found = references_in(
                    {.tilesets = {read_tileset_document(loading.read(file), file, loading)}});
                found.kind = kind;
                return found;
            }
            case FileKind::editor_state:
            case FileKind::generator_config:
            case FileKind::sidecar:
                return references_in_json(parse_json(loading.read(file), file), kind, file, files);
            default: return References{};
        }
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace tilereel
