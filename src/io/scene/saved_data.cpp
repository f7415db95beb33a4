#include "io/scene/saved_data.hpp"

#include <fmt/format.h>

#include <utility>

#include "runtime/model/text.hpp"

namespace tilereel {

Value data_header(std::string_view format) {
    return object_of({{"format", format}, {"version", 1}});
}

void check_data_header(Fields& fields, std::string_view format) {
    if (const Node stated = fields.require("format"); stated.value().text() != format) {
        stated.expected(quote(format));
    }
    if (const Node version = fields.require("version"); version.integer(1) > 1) {
        version.fail(fmt::format("this is version {}, from a later Tilereel", version.integer()),
                     "update Tilereel");
    }
}

void refuse_other_keys(const Fields& fields) {
    const Value rest = fields.rest();
    for (const auto& [key, value] : rest.members()) {
        fields.node().child(fields.node().value()[key]).fail(quote(key) + " means nothing here");
    }
}

std::string grid_words(const Map& map) {
    return fmt::format("{}, {}x{} cells of {}x{}", word_for(map.orientation), map.size.width,
                       map.size.height, map.tile_size.width, map.tile_size.height);
}

Value pair_tree(Vec2 pair) { return Value::Array{pair.x, pair.y}; }

Vec2 read_pair(const Node& node) {
    const std::vector<Node> items = exact_items(node, 2);
    const Vec2 pair{items[0].number(), items[1].number()};
    if (!limits::is_coordinate(pair)) {
        node.fail("these numbers must be within 2^31");
    }
    return pair;
}

std::vector<Node> exact_items(const Node& node, std::size_t count) {
    std::vector<Node> items = node.items();
    if (items.size() != count) {
        node.fail(fmt::format("this must list {} values, but lists {}", count, items.size()));
    }
    return items;
}

}  // namespace tilereel
