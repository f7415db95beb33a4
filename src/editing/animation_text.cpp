#include "editing/animation_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "io/json/fields.hpp"

namespace tilereel {
namespace {

using Frames = std::vector<TileFrame>;

Frames frames_in(const Value& animation) {
    const std::filesystem::path name = "request";
    const Source source{&animation, &name};
    Frames frames;
    for (const Node& node : animation.is_null() ? std::vector<Node>() : Node(source).items()) {
        const std::vector<Node> pair = node.items();
        if (pair.size() != 2 || std::ssize(frames) == limits::clip_frames) {
            node.expected(fmt::format("one of at most {} pairs of a tile and a duration",
                                      limits::clip_frames));
        }
        frames.push_back({pair[0].integer(0, INT32_MAX), pair[1].integer(0, INT32_MAX)});
    }
    return frames;
}

/// How many frames two animations share at their start, and how many of the rest at their end.
std::pair<std::size_t, std::size_t> shared_ends(const Frames& a, const Frames& b) {
    const auto start = std::ranges::mismatch(a, b).in1 - a.begin();
    const auto end = std::mismatch(a.rbegin(), a.rend() - start, b.rbegin(), b.rend() - start);
    return {start, end.first - a.rbegin()};
}

std::string frame_tag(const TileFrame& frame) {
    return fmt::format(R"(<frame tileid="{}" duration="{}"/>)", frame.tile, frame.duration_ms);
}

}  // namespace

Value animation_value(const Frames& frames) {
    Value value;
    for (const TileFrame& frame : frames) {
        value.push_back(Value::Array{frame.tile, frame.duration_ms});
    }
    return value;
}

std::vector<std::string> animation_tags(const Value& animation) {
    std::vector<std::string> tags{"<animation>"};
    std::ranges::transform(frames_in(animation), std::back_inserter(tags), frame_tag);
    tags.emplace_back("</animation>");
    return tags;
}

Value swap_xml_animation(XmlText& xml, pugi::xml_node tile, const Value& animation) {
    const pugi::xml_node list = tile.child("animation");
    std::vector<pugi::xml_node> nodes;
    Frames was;
    for (const pugi::xml_node node : list.children("frame")) {
        nodes.push_back(node);
        was.push_back({node.attribute("tileid").as_llong(), node.attribute("duration").as_llong()});
    }
    const Frames now = frames_in(animation);
    if (now == was) {
        return animation_value(was);
    }
    if (now.empty()) {
        xml.remove_with_bare_parent(list);
    } else if (list.empty()) {
        xml.insert(tile, {}, animation_tags(animation));
    } else {
        auto [at, kept] = shared_ends(was, now);
        for (; at + kept < std::min(was.size(), now.size()); ++at) {
            if (was[at].tile != now[at].tile) {
                xml.set_attribute(nodes[at], "tileid", std::to_string(now[at].tile));
            }
            if (was[at].duration_ms != now[at].duration_ms) {
                xml.set_attribute(nodes[at], "duration", std::to_string(now[at].duration_ms));
            }
        }
        std::vector<std::string> added;
        for (; at + kept < std::max(was.size(), now.size()); ++at) {
            if (now.size() < was.size()) {
                xml.remove(nodes[at]);
            } else {
                added.push_back(frame_tag(now[at]));
            }
        }
        if (!added.empty()) {
            xml.insert(list, kept > 0 ? nodes[nodes.size() - kept] : pugi::xml_node(), added);
        }
    }
    return animation_value(was);
}

Value swap_json_animation(Value& tile, const Value& animation) {
    const std::filesystem::path name;
    const Source source{&tile, &name};
    const Value::Array& nodes = tile["animation"].items();
    Frames was;
    for (const Value& node : nodes) {
        Fields frame(Node(source).child(node));
        was.push_back({frame.integer("tileid", 0), frame.integer("duration", 0)});
    }
    const Frames now = frames_in(animation);
    if (now == was) {
        return animation_value(was);
    }
    const std::size_t kept = shared_ends(was, now).second;
    Value::Array list;
    for (std::size_t at = 0; at < now.size(); ++at) {
        const bool is_kept = at + kept >= now.size();
        const std::size_t old = is_kept ? at + was.size() - now.size() : at;
        // A frame keeps the keys that the one in its place had, and their order.
        Value& node = list.emplace_back(is_kept || at + kept < was.size() ? nodes[old] : Value());
        node.set("duration", now[at].duration_ms);
        node.set("tileid", now[at].tile);
    }
    if (list.empty()) {
        tile.erase("animation");
    } else {
        tile.set("animation", std::move(list));
    }
    return animation_value(was);
}

}  // namespace tilereel
