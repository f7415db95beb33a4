#include <fmt/format.h>

#include "io/clips/clip_map.hpp"
#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"
#include "runtime/model/number_text.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {

bool holds_cells(KeyPath keys) {
    return keys[0] == "data" && ((keys.size() == 2 && keys[1] == "ongrid") ||
                                 (keys.size() == 3 && keys[1] == "layers" && keys[2] == "tiles"));
}

std::optional<Point> parse_point(std::string_view text) noexcept {
    text = trim(text);
    std::size_t mark = 1;
    while (mark < text.size() && ((text[mark] >= '0' && text[mark] <= '9') || text[mark] == ' ')) {
        ++mark;
    }
    constexpr std::string_view punctuation = ";,!\"#$%&'()*+-./:<=>?@[\\]^_`{|}~";
    if (mark < text.size() && text[mark] != ';') {
        // The point in "1.0;2.0" is not the separator.
        const std::size_t usual = text.find_first_of(";,", mark);
        mark = usual != std::string_view::npos ? usual : mark;
    }
    if (mark >= text.size() || punctuation.find(text[mark]) == std::string_view::npos) {
        return std::nullopt;
    }
    const std::optional<Coord> x = parse_whole_number(text.substr(0, mark));
    const std::optional<Coord> y = parse_whole_number(text.substr(mark + 1));
    return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

std::string format_point(Point point) { return fmt::format("{};{}", point.x, point.y); }

Point read_point(const Node& node) {
    const std::optional<Point> point = parse_point(node.value().text());
    if (!point) {
        node.expected("two integers written as \"x;y\"");
    }
    if (std::min(point->x, point->y) < -limits::coordinate ||
        std::max(point->x, point->y) > limits::coordinate) {
        throw Error("limit", node.location(), "a position must lie within 2^31 of the origin");
    }
    return *point;
}

Properties read_plain_properties(const std::optional<Node>& object) {
    Properties properties;
    if (object) {
        for (const auto& [name, value] : object->members()) {
            properties.push_back({name, value});
        }
    }
    return properties;
}

void reject_nulls(const Node& object, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (const Value* value = object.value().find(key); value != nullptr && value->is_null()) {
            object.child(*value).fail(quote(key) + " cannot be null", "leave it out instead");
        }
    }
}

bool is_mode(Fields& fields, std::string_view key, std::string_view special, std::string_view usual,
             WarningList& warnings) {
    const std::optional<Node> mode = fields.find(key);
    if (mode && mode->text() != special && mode->text() != usual) {
        warnings.add(*mode, "unknown-mode",
                     fmt::format("{} is read as {}", quote(mode->text()), quote(usual)),
                     fmt::format("the only other mode is {}", quote(special)));
    }
    return mode && mode->text() == special;
}

void read_cell_keys(Fields& fields, Cell& cell) {
    cell.flips.hex_120 |= fields.any("rotated_hex120").truthy();
    cell.noted_gid = take_count(fields, "gid", -limits::coordinate);
    cell.autotile_group = take_name(fields, "autotile_group");
    cell.extra = fields.rest();
}

Value clip_map_keys(const Cell& cell) {
    Value keys;
    set_optional(keys, "autotile_group", cell.autotile_group, "");
    set_count(keys, "gid", cell.noted_gid);
    append_members(keys, cell.extra);
    return keys;
}

Value clip_map_keys(const MapObject& object) {
    Value keys;
    set_optional(keys, "tileset_type", object.tileset_type, "");
    append_members(keys, object.spellings);
    append_members(keys, object.extra);
    return keys;
}

}  // namespace tilereel
