#include "io/tiled/properties.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"
#include "io/tiled/document.hpp"
#include "runtime/model/property_parts.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

bool is_nested_type(std::string_view type) { return type == "class" || type == "list"; }

bool may_hold_paths(std::string_view type) { return type == "file" || is_nested_type(type); }

/// Reads all but the value from the tree of a property or of a part. The tree may be null.
void read_description(const Value& tree, Property& property) {
    property.states_type = !tree.is_null();
    for (const auto& [key, member] : tree.members()) {
        std::string* text = key == "name" ? &property.name : nullptr;
        text = key == "type" ? &property.type : text;
        // A project spells the key with a capital.
        text = key == "propertytype" || key == "propertyType" ? &property.custom_type : text;
        if (text != nullptr && member.get<std::string>() != nullptr) {
            *text = member.text();
        } else if (key != "value" && key != position_key &&
                   (key != "members" || tree["type"].text() != "class")) {
            property.extra.set(key, without_positions(member));
        }
    }
}

/// Reads the parts of a class or a list, and leaves only plain values in `value`.
void read_parts(const Value& tree, Value& value, Property& whole) {
    if (auto* members = value.get<Value::Object>()) {
        for (auto& [name, member] : *members) {
            const Value& described = member_description(tree, name);
            Property& part = whole.parts.emplace_back();
            read_description(described, part);
            part.name = name;
            read_parts(described, member, part);
        }
    } else if (auto* items = value.get<Value::Array>()) {
        for (Value& item : *items) {
            Value described;
            if (item.find("value") != nullptr) {
                described = std::move(item);
                item = std::move(*described.find("value"));
            }
            read_description(described, whole.parts.emplace_back());
            read_parts(described, item, whole.parts.back());
        }
    }
}

/// Calls visit(text, type, name) for each string in a property's value, through classes and lists
/// at any depth. The type of a class member is empty if neither its file nor a project gave it.
template <typename Visit>
void for_each_text(Value& value, const Property& about, const std::string& name,
                   const Visit& visit) {
    if (auto* text = value.get<std::string>()) {
        visit(*text, about.type, name);
    }
    for_each_described(value, about, [&](Value& inner, const Property& part) {
        for_each_text(inner, part, part.name.empty() ? name : part.name, visit);
    });
}

/// Whether `text` is a relative path that has an extension, such as ".ogg" or ".mp3".
bool seems_a_path(const std::string& text) {
    const std::string extension = ascii_lower(text.substr(std::min(text.rfind('.'), text.size())));
    return extension.size() >= 3 && extension.size() <= 6 && extension.size() < text.size() &&
           extension[1] >= 'a' &&
           extension.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789", 1) ==
               std::string::npos &&
           is_relative_reference(text) && text.find('\n') == std::string::npos;
}

/// Removes the members that have the value which their class gave them, at any depth.
void erase_default_members(Value& value, const Property& about) {
    if (auto* members = value.get<Value::Object>()) {
        std::erase_if(*members, [&](const auto& member) {
            const Property* part = member_part(about, member.first);
            return part != nullptr && part->class_default == member.second;
        });
    }
    for_each_described(value, about, erase_default_members);
}

/// Gives each item of each list in `value` the form that Tiled saves: {type, value}.
void describe_items(Value& value, const Property& about, const Destination& to) {
    static const Property unknown;
    if (auto* members = value.get<Value::Object>()) {
        for (auto& [name, member] : *members) {
            const Property* part = member_part(about, name);
            describe_items(member, part != nullptr ? *part : unknown, to);
        }
    }
    auto* items = value.get<Value::Array>();
    for (std::size_t index = 0; items != nullptr && index < items->size(); ++index) {
        Value& item = (*items)[index];
        const Property* part = item_part(about, index);
        Value tree = part != nullptr ? property_description(*part, item, to)
                                     : Value::Object{{"type", natural_type(item)}};
        describe_items(item, part != nullptr ? *part : unknown, to);
        if (part == nullptr || part->states_type || to.is_xml) {
            tree.set("value", std::move(item));
            item = std::move(tree);
        }
    }
}

Value property_tree(Property property, const Destination& to) {
    Value value = std::move(property.value);
    if (property.type.empty()) {
        // Tiled has no type for a free-form array or object.
        property.type = is_nested_type(natural_type(value)) ? "string" : natural_type(value);
        if (!std::isfinite(value.number().value_or(0))) {
            value = tiled_number_text(value);  // Bare, it would make Tiled refuse the whole file.
        } else if (property.type == "string" && value.get<std::string>() == nullptr) {
            value = value.is_null() ? "" : to_json(value, {.indent = 0});
        }
    }
    Value tree = Value::Object{{"name", property.name}};
    append_members(tree, property_description(property, value, to));
    if (is_nested_type(property.type)) {
        describe_items(value, property, to);
    }
    tree.set("value", std::move(value));
    return tree;
}

}  // namespace

fs::path folder_of(const fs::path& file) { return or_current(file.parent_path()); }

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

Property read_property(const Node& node) {
    Fields fields(node);
    Property property{fields.text("name"), without_positions(fields.any("value")),
                      fields.text("type")};
    read_description(node.value(), property);
    if (is_nested_type(property.type)) {
        read_parts(node.value(), property.value, property);
    }
    if (may_hold_paths(property.type)) {
        property.folder = folder_of(node.file());
    }
    return property;
}

Properties read_properties(Fields& owner) {
    const Value& types = owner.any("propertytypes");
    const std::optional<Node> list = owner.find("properties");
    if (!list) {
        return {};
    }
    if (list->value().get<Value::Object>() != nullptr) {
        return old_properties(list->value(), types, list->file());
    }
    Properties properties;
    for (const Node& node : list->items()) {
        properties.push_back(read_property(node));
    }
    return properties;
}

Value property_description(const Property& property, const Value& value, const Destination& to) {
    Value tree = Value::Object();
    set_optional(tree, "name", property.name, "");
    set_optional(tree, "type", property.type, "");
    set_optional(tree, "propertytype", property.custom_type, "");
    append_members(tree, property.extra);
    Value members;
    for (const auto& [name, member] : value.members()) {
        if (const Property* part = member_part(property, name);
            part != nullptr && (part->states_type || to.is_xml)) {
            members.push_back(property_description(*part, member, to));
        }
    }
    set_optional(tree, "members", std::move(members), {});
    return tree;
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

Properties rebased(Properties properties, const Destination& to) {
    for (Property& property : properties) {
        if (property.folder.empty()) {
            continue;
        }
        const fs::path from = std::exchange(property.folder, or_current(to.folder));
        for_each_text(property.value, property, property.name,
                      [&](std::string& text, const std::string& type, const std::string& name) {
                          if (type == "file") {
                              rebase_path(text, from, to);
                          } else if (type.empty() && to.stranded != nullptr && !*to.stranded &&
                                     seems_a_path(text) && !same_file(from, property.folder)) {
                              *to.stranded = name;
                          }
                      });
    }
    return properties;
}

Properties stated_only(const Properties& properties) {
    Properties stated;
    for (const Property& property : properties) {
        if (property.class_default != property.value) {
            erase_default_members(stated.emplace_back(property).value, property);
        }
    }
    return stated;
}

void add_properties(Value& owner, const Properties& properties, const Destination& to) {
    Value list;
    for (Property& property : rebased(stated_only(properties), to)) {
        list.push_back(property_tree(std::move(property), to));
    }
    set_optional(owner, "properties", std::move(list), {});
}

bool is_relative_reference(std::string_view written) noexcept {
    const std::size_t mark = written.find_first_of(":/\\");
    return !written.empty() &&
           (mark == std::string_view::npos || (mark > 0 && written[mark] != ':'));
}

std::optional<std::string> untyped_path(Property property) {
    std::optional<std::string> found;
    if (is_nested_type(property.type)) {
        for_each_text(
            property.value, property, property.name,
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
            "keep the file below the Tiled project that has the class, or save it as XML"};
}

}  // namespace tilereel
