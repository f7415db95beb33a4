#include "io/documents.hpp"

#include <algorithm>
#include <array>

#include "io/clips/clip_map.hpp"
#include "io/image/decoders.hpp"
#include "io/tiled/project.hpp"
#include "io/tiled/reader.hpp"
#include "tilereel/files.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

[[noreturn]] void refuse_kind(FileKind kind, const fs::path& file) {
    const char* hint = "";
    if (kind == FileKind::sidecar) {
        hint = "give a map, and the sidecar with --clips";
    } else if (kind == FileKind::editor_state || kind == FileKind::generator_config) {
        hint = kind == FileKind::editor_state ? "build makes a map from it"
                                              : "generate makes a map from it";
    } else if (kind == FileKind::tiled_world) {
        hint = "give one of its maps; render, play, check and convert take a file named *.world";
    } else if (kind == FileKind::tiled_project || kind == FileKind::tiled_session) {
        hint = "give one of the project's maps";
    } else if (kind == FileKind::unknown) {
        hint = "a clip map has 'meta' and 'data', and a Tiled map has 'layers'";
    }
    throw Error("wrong-kind", {file}, "a map is needed, but this is " + describe(kind), hint);
}

FileKind kind_of_side_file(const Value& root) {
    const auto has_any = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::any_of(keys,
                                   [&](std::string_view key) { return root.find(key) != nullptr; });
    };
    const std::string& type = root["type"].text();
    if (type == "world" || has_any({"maps", "patterns"})) {
        return FileKind::tiled_world;
    }
    if (has_any({"folders", "automappingRulesFile", "extensionsPath", "propertyTypes"})) {
        return FileKind::tiled_project;
    }
    if (has_any({"activeFile", "openFiles", "fileStates"})) {
        return FileKind::tiled_session;
    }
    return type == "objecttypes" ? FileKind::tiled_types : FileKind::unknown;
}

Map finished(Map map, Loading& loading) {
    apply_project(map, loading);
    map.files = loading.options().files;
    map.sources = std::move(loading.sources);
    map.warnings = std::move(loading.warnings);
    return map;
}

}  // namespace

FileKind kind_of(const Value& root) {
    const auto has = [&](std::string_view key) { return root.find(key) != nullptr; };
    const std::string& type = root["type"].text();
    if (type == "tileset" || type == "template") {
        return type == "tileset" ? FileKind::tileset : FileKind::object_template;
    }
    if (type == "map" || (has("layers") && !has("meta")) || has("orientation")) {
        return FileKind::tiled_map;
    }
    if (has("meta") || has("data")) {
        return has("frames") ? FileKind::aseprite_sheet : FileKind::clip_map;
    }
    if (has("clips")) {
        return FileKind::sidecar;
    }
    if (has("compositeElementsFile") || has("layerElementsFiles") || has("generatorType")) {
        return FileKind::generator_config;
    }
    if (has("tilesets")) {
        return FileKind::editor_state;
    }
    return has("tilewidth") ? FileKind::tileset : kind_of_side_file(root);
}

FileKind kind_of_file(const fs::path& file, const FileSource& files) {
    std::string text = files.read(file);
    if (looks_like_image(text)) {
        return FileKind::image;
    }
    if (looks_like_xml(text)) {
        return kind_of(parse_tiled_xml(std::move(text), file).root);
    }
    return kind_of(ParsedJson(std::move(text), file).outline());
}

std::string describe(FileKind kind) {
    constexpr std::array names{"no kind of file that Tilereel reads",
                               "a clip map",
                               "a Tiled map",
                               "a Tiled tileset",
                               "a Tiled template",
                               "a sidecar of clips",
                               "an editor state",
                               "a generator config",
                               "an Aseprite sheet",
                               "an image",
                               "a Tiled world, which lists maps",
                               "a Tiled project, which holds classes and the editor's settings",
                               "a Tiled session, which records what the editor had open",
                               "a list of Tiled's object types"};
    return names.at(static_cast<std::size_t>(kind));
}

Map read_map(std::string text, const fs::path& file, Loading& loading) {
    if (looks_like_image(text)) {
        refuse_kind(FileKind::image, file);
    }
    if (looks_like_xml(text)) {
        const TiledDocument document = parse_tiled_xml(std::move(text), file);
        if (const FileKind kind = kind_of(document.root); kind != FileKind::tiled_map) {
            refuse_kind(kind, file);
        }
        return read_tiled_map(document, file, loading);
    }
    const auto json = std::make_shared<ParsedJson>(std::move(text), file);
    const FileKind kind = kind_of(json->outline());
    if (kind == FileKind::clip_map) {
        return read_clip_map(*json, file, loading);
    }
    if (kind != FileKind::tiled_map) {
        refuse_kind(kind, file);
    }
    return read_tiled_map(parse_tiled_json(json), file, loading);
}

Map load_map(const fs::path& file, const LoadOptions& options) {
    Loading loading(options);
    return finished(read_map(loading.read(file), file, loading), loading);
}

Map load_map_sharing(const fs::path& file, const LoadOptions& options, SharedFiles& shared) {
    Loading loading(options, &shared);
    return finished(read_map(loading.read(file), file, loading), loading);
}

Map parse_map(std::string_view text, const fs::path& file, const LoadOptions& options) {
    Loading loading(options);
    loading.sources.push_back(file);
    return finished(read_map(std::string(text), file, loading), loading);
}

Tileset read_tileset_document(std::string text, const fs::path& file, Loading& loading,
                              bool fatal) {
    ReadTileset read = read_tileset_file(parse_tiled(std::move(text), file), file, loading);
    for (const ImageFault& fault : read.faults) {
        loading.report(fault.cause, fault.cause.where, fatal);
    }
    return std::move(read.tileset);
}

LoadedTileset load_tileset(const fs::path& file, const LoadOptions& options) {
    Loading loading(options);
    Map holder{.file = file};
    holder.tilesets.push_back(read_tileset_document(loading.read(file), file, loading,
                                                    options.missing_images != MissingImages::warn));
    apply_project(holder, loading);
    return {std::move(holder.tilesets[0]), std::move(loading.warnings), holder.project};
}

}  // namespace tilereel
