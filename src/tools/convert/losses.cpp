#include "tools/convert/losses.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "io/tiled/omissions.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "tools/warn.hpp"

namespace tilereel {

bool serves_only_tiled(std::string_view key) noexcept {
    constexpr auto keys = std::to_array<std::string_view>(
        {"version", "tiledversion", "compressionlevel", "nextlayerid", "nextobjectid", "columns",
         "grid", "transformations"});
    return std::ranges::find(keys, key) != keys.end();
}

void report_unplayed(Map& repacked, std::string_view kind, std::vector<std::string> names) {
    std::ranges::transform(names, names.begin(),
                           [](const std::string& name) { return quote(name); });
    if (!names.empty()) {
        warn_once(
            repacked, repacked.file, "not-converted",
            fmt::format("the result has new sheets, so {} that no cell plays are left out: {}",
                        kind, fmt::join(names, ", ")),
            "paint a cell with each that the game needs, or use optimize, which keeps them");
    }
}

void warn_of_lost_clips(Map& repacked, const std::vector<PlayableClip>& clips) {
    std::vector<std::string> names;
    for (const PlayableClip& playable : clips) {
        if (!playable.baked) {
            names.push_back(playable.clip.name);
        }
    }
    report_unplayed(repacked, "clips", std::move(names));
}

void warn_of_unsaved_xml(const Map& source, Map& result) {
    if (wants_xml(source.file) && source.files.has(source.file)) {
        report_unsaved_xml(source.files.read(source.file), source.file, result.warnings);
    }
}

void warn_of_untyped_properties(const Map& source, Map& result) {
    if (source.kind != MapKind::clip_map) {
        return;
    }
    std::set<std::string_view> named;
    const auto check = [&](const Properties& properties) {
        for (const Property& property : properties) {
            const Value& value = property.value;
            const bool is_list = value.get<Value::Array>() != nullptr;
            if ((is_list || value.get<Value::Object>() != nullptr || value.is_null()) &&
                property.type.empty() && named.insert(property.name).second) {
                const char* kind = is_list ? "a list" : "an object";
                warn_once(
                    result, source.file, "not-converted",
                    fmt::format(
                        "the property {} is {}, for which Tiled {} has no type, so it becomes {}",
                        quote(property.name), value.is_null() ? "null" : kind, tiled_version,
                        value.is_null() ? "an empty string" : "a string of JSON"));
            }
        }
    };
    for (const Tileset& tileset : source.tilesets) {
        check(tileset.properties);
        for (const Tile& tile : tileset.tiles) {
            check(tile.properties);
        }
    }
    for_each_layer(source.layers, [&](const Layer& layer) {
        check(layer.properties);
        for (const Cell& cell : layer.cells.palette()) {
            check(cell.properties);
        }
        for (const MapObject& object : layer.objects) {
            check(object.properties);
        }
    });
}

}  // namespace tilereel
