#include "tools/godot/record.hpp"

#include <set>

#include "io/files/paths.hpp"
#include "runtime/model/number_text.hpp"
#include "tilereel/json.hpp"
#include "tools/warn.hpp"

namespace tilereel::godot {
namespace {

constexpr int record_version = 1;

Record record_from(const Value& tree, const std::filesystem::path& file) {
    const auto require = [&](bool holds) {
        if (!holds) {
            throw Error("bad-value", {file}, "it is damaged, or from a later version");
        }
    };
    const auto number = [&](const Value& value) {
        const Coord whole = whole_number(value).value_or(-1);
        require(whole >= 0 && whole < 16384);
        return whole;
    };
    require(tree["version"] == Value(record_version));
    Record record{.tile_set = tree["tile_set"].text()};
    for (const Value& tileset : tree["origins"].items()) {
        record.tilesets.push_back({tileset["name"].text(), tileset["sheet"].text()});
    }
    std::set<std::array<Coord, 3>> numbers;
    for (const Value& tile : tree["numbers"].items()) {
        const Record::KnownTile& known =
            record.tiles.emplace_back(Record::KnownTile{tile["picture"],
                                                        number(tile["source"]),
                                                        {number(tile["x"]), number(tile["y"])},
                                                        tile["alternatives"].items()});
        require(numbers.insert({known.source, known.at.x, known.at.y}).second &&
                known.alternatives.size() < 4096);
    }
    for (const auto& [key, name] : tree["nodes"].members()) {
        record.nodes[key] = name.text();
    }
    return record;
}

/// Writes a JSON array with one item on each line, so that version control shows what changed.
std::string lines_of(const Value::Array& items) {
    std::string text;
    for (const Value& item : items) {
        text += text.empty() ? "\n" : ",\n";
        text += to_json(item, {.indent = 0});
    }
    return "[" + text + "\n]";
}

}  // namespace

Record read_record(const std::filesystem::path& file, Diagnostics& warnings) {
    try {
        return is_file(file) ? record_from(parse_json(FileSource().read(file), file), file)
                             : Record{};
    } catch (const Error& error) {
        warn_once(warnings, file, "renumbered",
                  "the tiles are numbered afresh, since this file cannot be used: " +
                      error.diagnostic().message,
                  "if the game relies on their numbers, restore the file and convert again");
        return {};
    }
}

// Writes the record as JSON. Its keys differ from those by which a map, a tileset or an editor
// state is recognized.
std::string record_text(const Record& record) {
    Value::Array tilesets;
    for (const auto& [name, sheet] : record.tilesets) {
        tilesets.emplace_back(Value::Object{{"name", name}, {"sheet", sheet}});
    }
    Value::Array tiles;
    for (const auto& [picture, source, at, alternatives] : record.tiles) {
        Value& tile = tiles.emplace_back(
            Value::Object{{"source", source}, {"x", at.x}, {"y", at.y}, {"picture", picture}});
        if (!alternatives.empty()) {
            tile.set("alternatives", alternatives);
        }
    }
    return "{\"version\": " + std::to_string(record_version) +
           ",\n\"tile_set\": " + to_json(record.tile_set, {.indent = 0}) +
           ",\n\"origins\": " + lines_of(tilesets) + ",\n\"numbers\": " + lines_of(tiles) +
           ",\n\"nodes\": " + to_json(Value::Object(record.nodes.begin(), record.nodes.end())) +
           "}\n";
}

}  // namespace tilereel::godot
