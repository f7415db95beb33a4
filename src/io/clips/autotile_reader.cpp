// Reads tilemap-editor's autotile rules from a clip map's `project_state`.

#include <algorithm>
#include <functional>

#include "io/clips/clip_map.hpp"

namespace tilereel {
namespace {

std::vector<Point> read_directions(Fields& fields, std::string_view key) {
    std::vector<Point> directions;
    for (const Node& node : fields.items(key)) {
        const std::vector<Node> parts = node.items();
        if (parts.size() != 2) {
            node.expected("an offset such as [1, 0]");
        }
        directions.push_back({parts[0].integer(-1, 1), parts[1].integer(-1, 1)});
    }
    return directions;
}

std::vector<TileId> read_variants(Fields& fields) {
    std::vector<TileId> tiles;
    for (const Node& node : fields.items("variant_ids")) {
        tiles.push_back(node.integer(0));
    }
    return tiles;
}

AutotileRule read_autotile_rule(Fields& fields, const TilesetByPath& tileset_by_path) {
    AutotileRule rule{read_directions(fields, "neighbors"), 0, read_variants(fields)};
    const std::optional<Node> index = fields.find("tileset_index");
    rule.tileset = index ? static_cast<int>(index->integer(-1, limits::coordinate - 1))
                         : tileset_by_path(fields.text("tileset_path"));
    for (const Node& node : fields.items("subcases")) {
        Fields subcase(node);
        rule.subcases.push_back({read_directions(subcase, "dist2"), read_variants(subcase)});
    }
    return rule;
}

}  // namespace

std::vector<AutotileGroup> read_autotile_groups(const Node& project_state,
                                                const TilesetByPath& tileset_by_path,
                                                WarningList& warnings) {
    std::vector<AutotileGroup> groups;
    const auto add_rules = [&](const Value& owner, const std::string& group_name) {
        for (const Value& value : owner["rules"].items()) {
            const Node node = project_state.child(value);
            // The rule is read as a document of its own, since each fault would otherwise search
            // the whole map for its place.
            const Source alone{&value, &node.file()};
            try {
                Fields fields{Node(alone)};
                const AutotileRule rule = read_autotile_rule(fields, tileset_by_path);
                const std::string name =
                    group_name.empty() ? fields.text("group_id", "Default") : group_name;
                auto group = std::ranges::find(groups, name, &AutotileGroup::name);
                if (rule.tileset >= 0) {
                    (group != groups.end() ? *group : groups.emplace_back(AutotileGroup{name}))
                        .rules.push_back(rule);
                }
            } catch (const Error& error) {
                warnings.add(node, "bad-autotile-rule",
                             "painting terrain skips this rule: " + error.diagnostic().message);
            }
        }
    };
    const Value& state = project_state.value();
    for (const Value& group : state["groups"].items()) {
        add_rules(group, group["name"].text());
    }
    if (state["groups"].items().empty()) {  // With groups, these rules only repeat theirs.
        add_rules(state, "");
    }
    return groups;
}

}  // namespace tilereel
