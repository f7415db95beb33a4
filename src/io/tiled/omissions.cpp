#include "io/tiled/omissions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <utility>

#include "io/files/encoding.hpp"
#include "io/tiled/document.hpp"
#include "io/tiled/properties.hpp"
#include "runtime/model/class_defaults.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tilereel/queries.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// The elements whose unknown attributes are not saved, each with the attributes that are.
constexpr auto closed_elements = std::to_array<std::array<std::string_view, 2>>({
    {"image", "source format trans width height"},
    {"tileoffset", "x y"},
    {"data", "encoding compression"},
    {"chunk", "x y width height"},
    {"wangtile", "tileid wangid hflip vflip dflip"},
    {"polygon", "points"},
    {"polyline", "points"},
    {"ellipse", ""},
    {"capsule", ""},
    {"point", ""},
    {"properties", ""},
    {"animation", ""},
    {"wangsets", ""},
    {"terraintypes", ""},
});

pugi::xml_attribute unkept_attribute(pugi::xml_node node) {
    for (const auto& [tag, names] : closed_elements) {
        if (tag == node.name()) {
            const std::vector<std::string_view> kept = split(names, ' ');
            return node.find_attribute([&](pugi::xml_attribute attribute) {
                return std::find(kept.begin(), kept.end(), attribute.name()) == kept.end();
            });
        }
    }
    return {};
}

/// The first warning of each kind of loss, by the name of that kind.
using Losses = std::map<std::string_view, Diagnostic>;

void find_xml_losses(std::string_view text, const fs::path& file, Losses& losses) {
    pugi::xml_document xml;
    xml.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_comments,
                    pugi::encoding_utf8);
    const auto lose = [&](std::string_view kind, pugi::xml_node node, std::size_t opening,
                          std::string message, std::string hint) {
        const auto offset = static_cast<std::size_t>(node.offset_debug()) - opening;
        losses.try_emplace(
            kind, Diagnostic{Severity::warning, "not-saved", locate_offset(text, offset, file),
                             std::move(message), std::move(hint)});
    };
    if (const pugi::xml_node comment =
            xml.find_node([](pugi::xml_node node) { return node.type() == pugi::node_comment; })) {
        lose("comment", comment, std::string_view("<!--").size(),
             "comments are left out when the file is saved, as in Tiled",
             "keep the note in a property");
    }
    if (const pugi::xml_node element =
            xml.find_node([](pugi::xml_node node) { return !unkept_attribute(node).empty(); })) {
        lose("attribute", element, 1,
             fmt::format("the attribute {} of <{}> is left out when the file is saved",
                         quote(unkept_attribute(element).name()), element.name()),
             "");
    }
}

void find_untyped_path(const Node& node, const TiledProject* project, Losses& losses) {
    for (const Value& property : node.value()["properties"].items()) {
        if (losses.contains("path")) {
            return;
        }
        if (!property["value"].truthy() || property["name"].text().empty() ||
            property["type"].text().empty()) {
            continue;
        }
        Property read = read_property(node.child(property));
        if (project != nullptr) {
            ClassDefaults(*project, limits::class_defaults).complete(read);
        }
        if (const std::optional<std::string> member = untyped_path(std::move(read))) {
            losses["path"] = untyped_path_warning(node.child(property).location(), *member);
        }
    }
    for (const auto& [key, member] : node.value().members()) {
        find_untyped_path(node.child(member), project, losses);
    }
    for (const Value& item : node.value().items()) {
        find_untyped_path(node.child(item), project, losses);
    }
}

}  // namespace

void report_undrawn_objects(const Map& map, Diagnostics& found) {
    std::int64_t count = 0;
    std::string first_layer;
    for (const LayerPlacement& placed : place_layers(map)) {
        for (const MapObject& object : placed.layer->objects) {
            if (placed.visible && object.visible && !object.tile &&
                object.shape == ShapeKind::text && count++ == 0) {
                first_layer = placed.layer->name;
            }
        }
    }
    if (count > 0) {
        add_warning(found, "not-drawn", {map.file},
                    fmt::format("Tiled shows {} that Tilereel keeps but does not draw, "
                                "beginning in layer {}",
                                counted(count, "text object"), quote(first_layer)),
                    "hide the layer in Tiled if it is only data for your game");
    }
}

void report_unsaved_xml(std::string_view text, const fs::path& file, Diagnostics& found) {
    Losses losses;
    if (looks_like_xml(text)) {
        find_xml_losses(utf8_content(text, file), file, losses);
    }
    for (auto& [kind, loss] : losses) {
        add_warning(found, std::move(loss));
    }
}

void report_unsaved_parts(const std::vector<fs::path>& documents, const FileSource& files,
                          const TiledProject* project, Diagnostics& found) {
    Losses losses;
    for (const fs::path& file : documents) {
        std::string text = files.read(file);
        if (looks_like_xml(text)) {
            find_xml_losses(utf8_content(text, file), file, losses);
        } else {
            const TiledDocument document = parse_tiled(std::move(text), file);
            const Source source{&document.root, &file};
            find_untyped_path(Node(source), project, losses);
        }
    }
    for (auto& [kind, loss] : losses) {
        add_warning(found, std::move(loss));
    }
}

}  // namespace tilereel
