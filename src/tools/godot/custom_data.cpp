#include "tools/godot/custom_data.hpp"

#include <fmt/format.h>

#include "runtime/model/text.hpp"
#include "tilereel/json.hpp"

namespace tilereel::godot {
namespace {

bool is_number(VariantType type) {
    return type == VariantType::integer || type == VariantType::real;
}

}  // namespace

CustomData::TileValues CustomData::add(Level& level, const std::string& prefix,
                                       const Properties& properties) {
    std::map<std::string_view, const Property*> counting;
    for (const Property& property : properties) {
        counting[property.name] = &property;
    }
    TileValues tile{prefix};
    for (const auto& [name, property] : counting) {
        const VariantType own = literal_of(*property).type;
        if (name.empty() || own == VariantType::any) {
            continue;
        }
        const auto [known, is_new] = indexes_.try_emplace(property->name, layers_.size());
        if (is_new) {
            layers_.emplace_back(name, own);
        }
        tile.values[known->second] = *property;
        VariantType& type = layers_[known->second].second;
        if (type != own && is_number(type) && is_number(own)) {
            type = VariantType::real;
        } else if (type != own) {
            type = VariantType::string;
            level.warn(fmt::format("the tiles' property {} has values of several types, so its "
                                   "custom data are strings",
                                   quote(name)),
                       "give it one type on every tile");
        }
    }
    return tile;
}

std::string CustomData::fields() const {
    std::string text;
    for (std::size_t index = 0; index < layers_.size(); ++index) {
        const auto& [name, type] = layers_[index];
        add_field(text, fmt::format("custom_data_layer_{}/name", index), string_of(name));
        add_field(text, fmt::format("custom_data_layer_{}/type", index),
                  std::to_string(static_cast<int>(type)));
    }
    return text;
}

std::string CustomData::fields_of(const TileValues& tile) const {
    std::string text;
    for (const auto& [index, property] : tile.values) {
        const Value& value = property.value;
        const VariantType type = layers_[index].second;
        TypedLiteral literal = literal_of(property);
        if (literal.type != type && type == VariantType::real) {
            literal.text = float_of(value.number().value_or(0));
        } else if (literal.type != type) {
            literal.text = string_of(
                value.get<std::string>() != nullptr ? value.text() : to_json(value, {.indent = 0}));
        }
        add_field(text, fmt::format("{}custom_data_{}", tile.prefix, index), literal.text);
    }
    return text;
}

}  // namespace tilereel::godot
