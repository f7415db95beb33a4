#include "tools/convert/to_clips_data.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "io/tiled/tiled_keys.hpp"
#include "runtime/model/text.hpp"
#include "tools/convert/losses.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// The members of `keys` whose loss a game could notice. "type" is renamed "class".
Value::Object telling_keys(const Value& keys, std::initializer_list<std::string_view> handled) {
    Value::Object stated;
    for (const auto& [key, value] : keys.members()) {
        if ((value.truthy() || value.number()) && !serves_only_tiled(key) &&
            std::ranges::find(handled, key) == handled.end()) {
            stated.emplace_back(key == "type" ? "class" : key, value);
        }
    }
    return stated;
}

std::string describe_key(const std::string& key, const Value& value) {
    if (key == "class" || key == "backgroundcolor") {
        return fmt::format("the {} {}", key == "class" ? "class" : "background colour",
                           quote(value.text()));
    }
    return "the key " + quote(key);
}

}  // namespace

ClipData::ClipData(Map& result, std::filesystem::path source_file)
    : result_(result), source_file_(std::move(source_file)) {}

void ClipData::lose(const std::string& what) const {
    warn_once(result_, source_file_, "not-converted", "a clip map cannot hold " + what);
}

void ClipData::lose_all(std::string_view owner, const Properties& properties, const Value& keys,
                        std::initializer_list<std::string_view> handled) const {
    for (const auto& [key, value] : telling_keys(keys, handled)) {
        lose(fmt::format("{} of {}", describe_key(key, value), owner));
    }
    std::vector<std::string> names;
    for (const Property& property : properties) {
        names.push_back(quote(property.name));
    }
    if (!names.empty()) {
        lose(fmt::format("the properties of {}: {}", owner, fmt::join(names, ", ")));
    }
}

Properties ClipData::carry(std::string_view owner, Properties properties, const Value& keys,
                           std::initializer_list<std::string_view> handled) const {
    lose_custom_types(properties);
    for (auto& [key, value] : telling_keys(keys, handled)) {
        if (const Value* taken = find_property(properties, key); taken == nullptr) {
            properties.push_back({std::move(key), std::move(value)});
        } else if (*taken != value) {
            lose(fmt::format("{} of {} beside its property {}", describe_key(key, value), owner,
                             quote(key)));
        }
    }
    return properties;
}

Properties ClipData::carry_tile(const Tile& tile,
                                std::initializer_list<std::string_view> handled) const {
    if (!tile.collision.objects.empty()) {
        lose("the collision shapes of tiles");
    }
    return carry("a tile", tile.properties, tiled_keys(tile), handled);
}

void ClipData::lose_custom_types(const Properties& properties) const {
    for (const Property& property : properties) {
        if (!property.custom_type.empty()) {
            lose(fmt::format("the name of the property type {}; its values are kept",
                             quote(property.custom_type)));
        }
        lose_custom_types(property.parts);
    }
}

}  // namespace tilereel
