#include <fmt/format.h>

#include <iterator>
#include <string_view>
#include <utility>

#include "editing/animation_text.hpp"
#include "editing/marked_text.hpp"
#include "editing/xml_text.hpp"
#include "io/tiled/document.hpp"

namespace tilereel {
namespace {

bool is_named(pugi::xml_node node, std::string_view name) { return node.name() == name; }

std::ptrdiff_t count_children(pugi::xml_node node) {
    return std::distance(node.begin(), node.end());
}

std::vector<pugi::xml_node> marks_of_tile(pugi::xml_node tile) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node property : tile.child("properties").children("property")) {
        if (std::string_view(property.attribute("name").value()) == clip_key) {
            found.push_back(property);
        }
    }
    return found;
}

std::string mark_tag(const Value& clip) {
    return fmt::format(R"(<property name="{}" value="{}"/>)", clip_key,
                       XmlText::escaped(clip.text()));
}

pugi::xml_node xml_tile(pugi::xml_node tileset, TileId id) {
    return tileset.find_child([&](pugi::xml_node child) {
        return is_named(child, "tile") && child.attribute("id").as_llong(-1) == id;
    });
}

void add_xml_tile(XmlText& xml, pugi::xml_node tileset, TileId id, std::vector<std::string> tags) {
    const pugi::xml_node next = tileset.find_child([&](pugi::xml_node child) {
        return is_named(child, "wangsets") ||
               (is_named(child, "tile") && child.attribute("id").as_llong() > id);
    });
    tags.insert(tags.begin(), fmt::format(R"(<tile id="{}">)", id));
    tags.emplace_back("</tile>");
    xml.insert(tileset, next, tags);
}

void add_xml_mark(XmlText& xml, pugi::xml_node tileset, pugi::xml_node tile, TileId id,
                  const Value& clip) {
    if (const pugi::xml_node list = tile.child("properties"); !list.empty()) {
        return xml.insert(list, {}, {mark_tag(clip)});
    }
    if (!tile.empty()) {
        const pugi::xml_node first = tile.find_child(
            [](pugi::xml_node child) { return child.type() == pugi::node_element; });
        return xml.insert(tile, first, {"<properties>", mark_tag(clip), "</properties>"});
    }
    add_xml_tile(xml, tileset, id, {"<properties>", mark_tag(clip), "</properties>"});
}

/// With the elements that were there only to hold them.
void remove_xml_marks(XmlText& xml, pugi::xml_node tile, const std::vector<pugi::xml_node>& marks) {
    const pugi::xml_node list = tile.child("properties");
    if (count_children(list) == std::ssize(marks)) {
        return xml.remove_with_bare_parent(list);
    }
    for (const pugi::xml_node mark : marks) {
        xml.remove(mark);
    }
}

/// Gives the clip that was there.
Value swap_xml_mark(XmlText& xml, pugi::xml_node tileset, TileId id, const Value& clip) {
    const pugi::xml_node tile = xml_tile(tileset, id);
    const std::vector<pugi::xml_node> marks = marks_of_tile(tile);
    if (marks.empty()) {
        if (!clip.is_null()) {
            add_xml_mark(xml, tileset, tile, id, clip);
        }
        return {};
    }
    const pugi::xml_node mark = marks.back();
    const pugi::xml_attribute value = mark.attribute("value");
    Value was = value.as_string(mark.child_value());
    if (clip.is_null()) {
        remove_xml_marks(xml, tile, marks);
    } else if (clip != was && !value.empty() &&
               std::string_view(mark.attribute("type").as_string("string")) == "string") {
        xml.set_attribute(mark, "value", clip.text());
    } else if (clip != was) {
        xml.replace(mark, mark_tag(clip));
    }
    return was;
}

/// Gives the animation that was there.
Value swap_animation_of(XmlText& xml, pugi::xml_node tileset, TileId id, const Value& animation) {
    if (const pugi::xml_node tile = xml_tile(tileset, id); !tile.empty()) {
        return swap_xml_animation(xml, tile, animation);
    }
    if (animation.truthy()) {
        add_xml_tile(xml, tileset, id, animation_tags(animation));
    }
    return {};
}

}  // namespace

MarkedText xml_with_marks(const std::string& text, const Marks& marks) {
    XmlText xml(text);
    std::vector<pugi::xml_node> tilesets;
    std::vector<MarkTarget> names;
    if (is_named(xml.root(), "tileset")) {
        tilesets.push_back(xml.root());
        names.emplace_back();
    }
    for (const pugi::xml_node tileset : xml.root().children("tileset")) {
        const std::string image = tileset.child("image").attribute("source").value();
        if (tileset.attribute("source").empty()) {
            tilesets.push_back(tileset);
            names.push_back({.name = tileset.attribute("name").value(),
                             .sheet = is_embedded_image(image) ? "" : image});
        }
    }
    count_twins(names);
    Marks replaced;
    for (const auto& [target, clip] : marks) {
        const std::optional<std::size_t> owner = find_owner(names, target);
        const pugi::xml_node tileset = owner ? tilesets[*owner] : pugi::xml_node();
        if ((!tileset.child("image").empty() || !tileset.child("tile").empty()) &&
            fits_columns(target, tileset.attribute("columns").as_llong())) {
            replaced[target] = (target.animation_columns ? swap_animation_of : swap_xml_mark)(
                xml, tileset, target.tile, clip);
        }
    }
    return {xml.finish(), std::move(replaced)};
}

}  // namespace tilereel
