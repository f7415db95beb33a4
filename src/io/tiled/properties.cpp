#include "io/tiled/properties.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"
#include "io/tiled/document.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

constexpr std::string_view folder_key = "@folder";

bool may_hold_paths(std::string_view type) {
    return type == "file" || type == "class" || type == "list";
}

fs::path folder_of(const fs::path& file) { return or_current(file.parent_path()); }

template <typename Visit>
void for_each_item(Value* list, const Visit& visit) {
    if (auto* items = list != nullptr ? list->get<Value::Array>() : nullptr) {
        std::for_each(items->begin(), items->end(), visit);
    }
}

/// Calls visit(text, type, name) for each string in a property's value, through classes and lists
/// at any depth. The type of a class member is empty if only Tiled's project knows it.
template <typename Visit>
void for_each_text(Value& value, const Value& description, const std::string& name,
                   const Visit& visit) {
    if (auto* text = value.get<std::string>()) {
        visit(*text, description["type"].text(), name);
    } else if (auto* members = value.get<Value::Object>()) {
        for (auto& [key, member] : *members) {
            for_each_text(member, member_description(description, key), key, visit);
        }
    }
    for_each_item(&value, [&](Value& item) {
        if (Value* inner = item.find("value")) {
            for_each_text(*inner, item, name, visit);
        }
    });
}

/// Calls visit(part) for an `extra` tree and for each part of it that can have properties or a
/// path: the terrains from before Tiled 1.5, and the export settings.
template <typename Visit>
void for_each_part(Value& part, const Visit& visit) {
    visit(part);
    for (const char* key : {"editorsettings", "export"}) {
        if (Value* inner = part.find(key)) {
            for_each_part(*inner, visit);
        }
    }
    for_each_item(part.find("terrains"), [&](Value& item) { for_each_part(item, visit); });
}

/// A name with an extension such as ".ogg" or ".mp3".
bool seems_a_path(const std::string& text) {
    const std::string extension = ascii_lower(text.substr(std::min(text.rfind('.'), text.size())));
    return extension.size() >= 3 && extension.size() <= 6 && extension.size() < text.size() &&
           extension[1] >= 'a' &&
           extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", 1) ==
               std::string::npos &&
           is_relative_reference(text) && text.find('\n') == std::string::npos;
}

void rebase_path(std::string& path, const fs::path& from, const Destination& to) {
    if (is_relative_reference(path) && !same_file(from, or_current(to.folder))) {
        const fs::path file = resolve_reference(from, path);
        path = reference_to_save(to.folder, file);
        if (!is_relative_reference(path) && path_from_utf8(path).is_relative()) {
            path.insert(0, "./");  // A colon in its first name would make it a URL.
        }
    }
}

void rebase_value(Value& value, const Value& description, const fs::path& from,
                  const Destination& to) {
    for_each_text(value, description, description["name"].text(),
                  [&](std::string& text, const std::string& type, const std::string& name) {
                      if (type == "file") {
                          rebase_path(text, from, to);
                      } else if (type.empty() && to.stranded != nullptr && !*to.stranded &&
                                 seems_a_path(text) && !same_file(from, or_current(to.folder))) {
                          *to.stranded = name;
                      }
                  });
}

/// Takes out the folder that read_extra() noted. Empty if there is none.
fs::path take_folder(Value& holder) {
    fs::path folder = path_from_utf8(holder[folder_key].text());
    holder.erase(folder_key);
    return folder;
}

Value property_tree(const Property& property) {
    Value value = property.value;
    std::string type = property.type;
    if (type.empty() && value.number()) {
        type = value.get<double>() != nullptr ? "float" : "int";
        if (!std::isfinite(value.number().value_or(0))) {
            value = tiled_number_text(value);  // Bare, it would make Tiled refuse the whole file.
        }
    } else if (type.empty() && value.get<bool>() != nullptr) {
        type = "bool";
    } else if (type.empty()) {
        type = "string";  // Tiled has no type for an array or a free-form object.
        if (value.get<std::string>() == nullptr) {
            value = value.is_null() ? "" : to_json(value, {.indent = 0});
        }
    }
    Value tree = Value::Object{{"name", property.name}, {"type", type}};
    set_optional(tree, "propertytype", property.custom_type, "");
    append_members(tree, property.extra);
    tree.set("value", std::move(value));
    return tree;
}

Value properties_tree(const Properties& properties) {
    Value::Array list(properties.size());
    std::transform(properties.begin(), properties.end(), list.begin(), property_tree);
    return list;
}

}  // namespace

const Value& member_description(const Value& property, std::string_view name) {
    static const Value none;
    const Value::Array& members = property["members"].items();
    const auto found = std::find_if(members.rbegin(), members.rend(), [&](const Value& member) {
        return member["name"].text() == name;
    });
    return found != members.rend() ? *found : none;
}

Properties old_properties(const Value& values, const Value& types, const fs::path& file) {
    Properties properties;
    for (const auto& [name, value] : values.members()) {
        const std::string& type = types[name].text();
        properties.push_back(
            {name, value, type, {}, may_hold_paths(type) ? folder_of(file) : fs::path()});
    }
    return properties;
}

Properties read_properties(Fields& owner, const fs::path& file) {
    const Value& types = owner.any("propertytypes");
    const std::optional<Node> list = owner.find("properties");
    if (!list) {
        return {};
    }
    if (list->value().get<Value::Object>() != nullptr) {
        return old_properties(list->value(), types, file);
    }
    Properties properties;
    for (const Node& node : list->items()) {
        Fields fields(node);
        Property property{fields.text("name"), without_positions(fields.any("value")),
                          fields.text("type")};
        property.custom_type = take_text(fields, "propertytype");
        property.extra = fields.rest();
        if (may_hold_paths(property.type)) {
            property.folder = folder_of(file);
        }
        properties.push_back(std::move(property));
    }
    return properties;
}

Value read_extra(const Fields& owner, const fs::path& file) {
    Value extra = owner.rest();
    for_each_part(extra, [&](Value& part) {
        if (part["properties"].get<Value::Object>() != nullptr) {
            part.set("properties", properties_tree(old_properties(part["properties"],
                                                                  part["propertytypes"], file)));
            part.erase("propertytypes");
        }
        for_each_item(part.find("properties"), [&](Value& property) {
            if (may_hold_paths(property["type"].text())) {
                property.set(folder_key, to_utf8(folder_of(file)));
            }
        });
        if (&part != &extra && part.find("target") != nullptr) {
            part.set(folder_key, to_utf8(folder_of(file)));
        }
    });
    return extra;
}

void add_extra(Value& owner, Value extra, const Destination& to) {
    for_each_part(extra, [&](Value& part) {
        for_each_item(part.find("properties"), [&](Value& property) {
            const fs::path from = take_folder(property);
            if (Value* value = property.find("value"); value != nullptr && !from.empty()) {
                rebase_value(*value, property, from, to);
            }
        });
        const fs::path from = take_folder(part);
        Value* path = part.find("target");  // Of an export.
        if (auto* text = path != nullptr && !from.empty() ? path->get<std::string>() : nullptr) {
            rebase_path(*text, from, to);
        }
    });
    append_members(owner, extra);
}

Properties rebased(Properties properties, const Destination& to) {
    for (Property& property : properties) {
        if (!property.folder.empty()) {
            rebase_value(property.value, property_tree(property), property.folder, to);
            property.folder = or_current(to.folder);
        }
    }
    return properties;
}

void add_properties(Value& owner, const Properties& properties, const Destination& to) {
    if (!properties.empty()) {
        owner.set("properties", properties_tree(rebased(properties, to)));
    }
}

bool is_relative_reference(std::string_view written) noexcept {
    const std::size_t mark = written.find_first_of(":/\\");
    return !written.empty() &&
           (mark == std::string_view::npos || (mark > 0 && written[mark] != ':'));
}

std::optional<std::string> untyped_path(Value property) {
    std::optional<std::string> found;
    Value* value = property.find("value");
    if (value != nullptr && may_hold_paths(property["type"].text())) {
        for_each_text(
            *value, property, "",
            [&](const std::string& text, const std::string& type, const std::string& name) {
                if (!found && type.empty() && seems_a_path(text)) {
                    found = name;
                }
            });
    }
    return found;
}

Diagnostic untyped_path_warning(Location where, std::string_view member) {
    return {Severity::warning, "not-saved", std::move(where),
            fmt::format("JSON does not say whether the class member {} is a file, so its path "
                        "stays as it is when it is saved in another folder",
                        quote(member)),
            "save the map or tileset from Tiled as XML, which has the members' types"};
}

}  // namespace tilereel
