#include "io/saving/written_text.hpp"

#include <functional>

#include "io/clips/clip_map.hpp"
#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

std::string if_readable(std::string text, const fs::path& file,
                        const std::function<void(std::string)>& read) {
    check_output_size(std::ssize(text), file);
    try {
        read(text);
    } catch (const Error& error) {
        // A tileset or template that it refers to may well be saved later.
        const Diagnostic& cause = error.diagnostic();
        if (cause.where.file == file && cause.code != "missing-file") {
            throw Error(cause.code == "limit" ? "limit" : "cannot-write", cause.where,
                        "nothing is written, since it could not be read again: " + cause.message);
        }
    }
    return text;
}

}  // namespace

std::string map_text(OutputSet& set, const Map& map, const fs::path& file) {
    const bool is_clip_map = map.kind == MapKind::clip_map;
    if (is_clip_map && wants_xml(file)) {
        throw Error("wrong-kind", {file}, "a clip map is JSON, and cannot be saved as TMX",
                    "convert it to a Tiled map first");
    }
    if (is_clip_map) {
        set.expect_extension(file, "a clip map", {".json"});
    } else if (wants_xml(file)) {
        set.expect_extension(file, "a Tiled map in XML", {".tmx", ".xml"});
    } else {
        set.expect_extension(file, "a Tiled map in JSON", {".tmj", ".json"});
    }
    limits::check_all_pixels(pixels_in(map), {file});
    return if_readable(
        is_clip_map ? write_clip_map(map, file) : write_tiled_map(map, file, set.warnings), file,
        [&](std::string text) {
            Loading loading({.read_images = false});
            static_cast<void>(read_map(std::move(text), file, loading));
        });
}

std::string tileset_text(OutputSet& set, const Tileset& tileset, const fs::path& file) {
    if (wants_xml(file)) {
        set.expect_extension(file, "a Tiled tileset in XML", {".tsx", ".xml"});
    } else {
        set.expect_extension(file, "a Tiled tileset in JSON", {".tsj", ".json"});
    }
    return if_readable(write_tiled_tileset(tileset, file), file, [&](std::string text) {
        Loading loading({.read_images = false});
        static_cast<void>(read_tileset_document(std::move(text), file, loading));
    });
}

std::string sidecar_text(const Value& document, const fs::path& file) {
    return if_readable(to_json(document), file, [&](std::string text) {
        for (const Diagnostic& fault :
             read_sidecar(parse_json(std::move(text), file), file).warnings) {
            if (fault.code == "limit") {
                throw Error(fault.code, fault.where, fault.message);
            }
        }
    });
}

std::string json_text(const Value& document, const fs::path& file) {
    return if_readable(to_json(document), file, [&](std::string text) {
        static_cast<void>(parse_json(std::move(text), file));
    });
}

}  // namespace tilereel
