// Reads objects, whether they are on a layer, in a template, or among a tile's collision shapes.

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"
#include "io/tiled/cell_reader.hpp"
#include "io/tiled/reader.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

constexpr auto farthest = static_cast<double>(limits::coordinate);

/// Reads a shape's number, and repairs it with a warning if it is unusable. Tiled can write "nan"
/// into a shape, and that should not keep the whole map from loading.
double repaired_number(Fields& fields, std::string_view key, WarningList& warnings) {
    const Value& value = fields.any(key);
    const std::optional<double> number = value.number() ? value.number() : parse_real(value.text());
    const double usable =
        number && !std::isnan(*number) ? std::clamp(*number, -farthest, farthest) : 0;
    if (!value.is_null() && number != usable) {
        warnings.add(fields.node().child(value), "bad-value",
                     quote(key) + " must be a number within 2^31 of 0, but is " + describe(value) +
                         ", so it becomes " + format_real(usable));
    }
    return usable;
}

/// Reads an object's shape, if `fields` state one. If they state several, the first in the list
/// below counts.
void read_shape(Fields& fields, MapObject& object, WarningList& warnings) {
    for (const ShapeKind kind : {ShapeKind::text, ShapeKind::point, ShapeKind::capsule,
                                 ShapeKind::ellipse, ShapeKind::polyline, ShapeKind::polygon}) {
        const std::optional<Node> node = fields.find(word_for(kind));
        if (!node || node->value() == Value(false) || node->value() == Value("")) {
            continue;
        }
        object.shape = kind;
        object.points.clear();
        object.text = {};
        if (kind == ShapeKind::text) {
            Fields text(*node);
            object.text.text = take_text(text, "text");
            if (const Coord size = take_length(text, "pixelsize"); size > 0) {
                object.text.pixel_size = size;
            }
            object.text.extra = text.rest();
        } else if (kind == ShapeKind::polygon || kind == ShapeKind::polyline) {
            for (const Node& item : node->items()) {
                Fields point(item);
                object.points.push_back(
                    {repaired_number(point, "x", warnings), repaired_number(point, "y", warnings)});
            }
        }
        return;
    }
}

/// Removes from `inherited` each value that the object overrides. An override is then saved even
/// if it equals the template's value, which may change one day.
void forget_overridden(const Value& stated, const Properties& own, Value& inherited) {
    for (const auto& [key, value] : stated.members()) {
        if (key != "properties" && !value.is_null() && value != Value("") &&
            (value.truthy() || key == "visible" || key == "rotation" || key == "opacity")) {
            inherited.erase(key);
        }
    }
    if (Value* given = inherited.find("properties")) {
        for (const Property& property : own) {
            given->erase(property.name);
        }
    }
}

/// Reads all but an object's rectangle, rotation and tile. As in Tiled, an empty text or a false
/// flag does not override the object's template.
void read_object_data(Fields& fields, MapObject& object, WarningList& warnings) {
    const bool is_instance = !object.inherited.is_null();
    object.id = fields.integer("id", 0, 0);
    if (std::string name = fields.text("name"); !name.empty()) {
        object.name = std::move(name);
    }
    object.visible = fields.boolean("visible", object.visible);
    object.opacity = take_number(fields, "opacity").value_or(object.opacity);
    std::string class_name = read_class(fields);
    read_shape(fields, object, warnings);

    const Properties own = read_properties(fields);
    std::erase_if(object.properties, [&](const Property& inherited) {
        return find_property(own, inherited.name) != nullptr;
    });
    object.properties.insert(object.properties.end(), own.begin(), own.end());

    Value extra = fields.rest();
    StatedKeys stated = keys_read(fields, extra);
    // The class keeps the key under which it was given, by the object or by its template.
    StatedKeys& overruled = is_instance && class_name.empty() ? stated : object.stated_keys;
    overruled &= static_cast<StatedKeys>(~(key_bit("type") | key_bit("class")));
    object.stated_keys |= stated;
    if (!class_name.empty()) {
        object.class_name = std::move(class_name);
    }
    if (is_instance) {
        forget_overridden(fields.node().value(), own, object.inherited);
    }
    append_members(extra, object.extra);
    object.extra = std::move(extra);
}

/// An instance of a template keeps the template's size, unless it states both sides.
void set_size(MapObject& object, Vec2 size) {
    if (object.inherited.is_null() || (size.x > 0 && size.y > 0)) {
        object.size = size;
    }
}

}  // namespace

double read_pixels(Fields& fields, std::string_view key, double otherwise) {
    const double value = fields.number(key, otherwise);
    if (std::abs(value) > farthest) {
        fields.require(key).expected("within 2^31 of 0");
    }
    return value;
}

std::string read_class(Fields& fields) {
    const std::string name = take_text(fields, "class");
    return name.empty() ? take_text(fields, "type") : name;
}

void read_object_over(Fields& fields, const CellReader& cells, MapObject& object,
                      WarningList& warnings) {
    object.position = {read_pixels(fields, "x"), read_pixels(fields, "y")};
    set_size(object, {read_pixels(fields, "width"), read_pixels(fields, "height")});
    object.rotation = fields.number("rotation", object.rotation);
    // As in Tiled, a gid of 0 does not override the tile of the object's template.
    if (const auto gid =
            static_cast<Gid>(fields.integer("gid", 0, lowest_signed_gid, 0xFFFFFFFF))) {
        object.tile = cells.cell(gid, fields.require("gid"));
    }
    read_object_data(fields, object, warnings);
}

TileCollision read_collision(const Node& node, TemplateReader& templates, Loading& loading) {
    WarningList warnings(loading.warnings);
    Fields group(node);
    TileCollision collision;
    for (const Node& item : group.items("objects")) {
        Fields fields(item);
        const auto number = [&](std::string_view key) {
            return repaired_number(fields, key, warnings);
        };
        MapObject& object = collision.objects.emplace_back();
        if (const std::string path = take_text(fields, "template"); !path.empty()) {
            object.template_file = loading.resolve(node.file(), path);
            try {
                object = templates.object_at(fields.require("template"));
            } catch (const Error& error) {
                const Diagnostic& cause = error.diagnostic();
                loading.report({.code = cause.code, .message = cause.message, .hint = cause.hint},
                               cause.where, cause.code != "missing-file");
            }
        }
        object.position = {number("x"), number("y")};
        set_size(object, {number("width"), number("height")});
        object.rotation = fields.find("rotation") ? number("rotation") : object.rotation;
        read_object_data(fields, object, warnings);
    }
    collision.offset = {repaired_number(group, "offsetx", warnings),
                        repaired_number(group, "offsety", warnings)};
    collision.properties = read_properties(group);
    collision.class_name = take_text(group, "class");
    collision.extra = group.rest();
    return collision;
}

}  // namespace tilereel
