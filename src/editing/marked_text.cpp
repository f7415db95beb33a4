#include "editing/marked_text.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <string_view>
#include <utility>

#include "editing/animation_text.hpp"
#include "editing/json_matching.hpp"
#include "editing/json_patch.hpp"
#include "io/clips/clip_map.hpp"
#include "io/documents.hpp"
#include "io/tiled/document.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// Calls edit(member) and gives its result. The member is added, or removed if that empties it.
template <typename Edit>
Value edit_member(Value& owner, std::string_view key, const Edit& edit) {
    Value* found = owner.find(key);
    Value added;
    Value& member = found != nullptr ? *found : added;
    const bool had_content = member.truthy();
    Value result = edit(member);
    if (found == nullptr && added.truthy()) {
        owner.set(key, std::move(added));
    } else if (had_content && !member.truthy()) {
        owner.erase(key);
    }
    return result;
}

// Each of these sets a clip, and gives the one that was there.

Value swap_in_object(Value& properties, const Value& clip) {
    Value was = properties[clip_key];
    if (!clip.is_null()) {
        properties.set(clip_key, clip);
    } else if (!was.is_null()) {
        properties.erase(clip_key);
    }
    return was;
}

Value swap_in_list(Value& properties, const Value& clip) {
    const auto is_mark = [](const Value& property) { return property["name"].text() == clip_key; };
    Value* mark = nullptr;
    for (Value& property : items_of(&properties)) {
        mark = is_mark(property) ? &property : mark;
    }
    Value was = mark != nullptr ? (*mark)["value"] : Value();
    const Value fresh = Value::Object{{"name", clip_key}, {"type", "string"}, {"value", clip}};
    if (mark == nullptr && !clip.is_null()) {
        properties.push_back(fresh);
    } else if (mark != nullptr && clip.is_null()) {
        std::erase_if(*properties.get<Value::Array>(), is_mark);
    } else if (mark != nullptr && was.get<std::string>() != nullptr) {
        mark->set("value", clip);
    } else if (mark != nullptr) {
        *mark = fresh;
    }
    return was;
}

Value swap_by_id(Value& tileset, std::string_view key, TileId tile, const Value& clip) {
    return edit_member(tileset, key, [&](Value& tiles) {
        return edit_member(tiles, std::to_string(tile),
                           [&](Value& properties) { return swap_in_object(properties, clip); });
    });
}

/// Calls swap(tile) for a tile of a list, which is added or removed as needed.
template <typename Swap>
Value swap_in_tiles(Value& list, TileId id, const Swap& swap) {
    Value::Array tiles =
        list.items().empty() ? Value::Array() : std::move(*list.get<Value::Array>());
    auto tile =
        std::ranges::find_if(tiles, [&](const Value& each) { return id_in(each["id"]) == id; });
    const bool is_new = tile == tiles.end();
    if (is_new) {
        tile = tiles.insert(
            std::ranges::find_if(tiles, [&](const Value& each) { return id_in(each["id"]) > id; }),
            Value::Object{{"id", id}});
    }
    Value was = swap(*tile);
    if (tile->members().size() == 1 && (is_new || !was.is_null())) {
        tiles.erase(tile);
    }
    if (!tiles.empty() || list.get<Value::Array>() != nullptr) {
        list = std::move(tiles);
    }
    return was;
}

Value swap_in_tiled_tileset(Value& tileset, TileId id, const Value& clip) {
    if (tileset["tileproperties"].truthy() || !tileset["tiles"].members().empty()) {
        return swap_by_id(tileset, "tileproperties", id, clip);  // As before Tiled 1.2.
    }
    const auto swap = [&](Value& tile) {
        return edit_member(tile, "properties", [&](Value& properties) {
            return properties.members().empty() ? swap_in_list(properties, clip)
                                                : swap_in_object(properties, clip);
        });
    };
    return edit_member(tileset, "tiles",
                       [&](Value& list) { return swap_in_tiles(list, id, swap); });
}

Value swap_animation_in(Value& tileset, TileId id, const Value& animation) {
    const auto swap = [&](Value& tile) { return swap_json_animation(tile, animation); };
    const bool is_old = tileset["tileproperties"].truthy() || !tileset["tiles"].members().empty();
    return edit_member(tileset, "tiles", [&](Value& tiles) {
        return is_old ? edit_member(tiles, std::to_string(id), swap)
                      : swap_in_tiles(tiles, id, swap);
    });
}

Value swap_in_clip_tileset(Value& tileset, TileId id, const Value& clip) {
    if (tileset.get<std::string>() != nullptr && !clip.is_null()) {
        tileset = Value::Object{{"path", tileset}};
    }
    return swap_by_id(tileset, "tile_properties", id, clip);
}

/// Finds targets in the tree of a JSON file.
class JsonMarker {
public:
    explicit JsonMarker(Value& root) : is_clip_map_(kind_of(root) == FileKind::clip_map) {
        if (is_clip_map_) {
            list_clip_map(root);
        } else if (kind_of(root) != FileKind::tiled_map) {
            add_tileset(&root, "", "");
        } else {
            for (Value& tileset : items_under(root, "tilesets")) {
                const std::string& image = tileset["image"].text();
                if (tileset["source"].is_null()) {
                    add_tileset(&tileset, tileset["name"].text(),
                                is_embedded_image(image) ? "" : image);
                }
            }
        }
        count_twins(tileset_names_);
        count_twins(layer_names_);
    }

    /// Gives the clip that was there; unset if there is no such target.
    std::optional<Value> swap(const MarkTarget& target, const Value& clip) {
        const std::optional<std::size_t> owner =
            find_owner(target.is_cell ? layer_names_ : tileset_names_, target);
        if (!owner) {
            return std::nullopt;
        }
        if (target.animation_columns) {
            if (is_clip_map_ || target.is_cell ||
                !fits_columns(target, id_in((*tilesets_[*owner])["columns"]).value_or(0))) {
                return std::nullopt;
            }
            return swap_animation_in(*tilesets_[*owner], target.tile, clip);
        }
        if (!target.is_cell) {
            return (is_clip_map_ ? swap_in_clip_tileset : swap_in_tiled_tileset)(*tilesets_[*owner],
                                                                                 target.tile, clip);
        }
        Value* cell = cells_of(*owner)[{target.x, target.y}];
        if (cell == nullptr || id_in((*cell)["variant"]) != target.tile) {
            return std::nullopt;
        }
        return edit_member(*cell, "properties",
                           [&](Value& properties) { return swap_in_object(properties, clip); });
    }

private:
    using Cells = std::map<std::pair<Coord, Coord>, Value*>;

    void add_tileset(Value* tileset, const std::string& name, const std::string& sheet) {
        tilesets_.push_back(tileset);
        tileset_names_.push_back({.name = name, .sheet = sheet});
    }

    void add_layer(Value* cells, const std::string& name) {
        layers_.push_back(cells);
        layer_names_.push_back({.is_cell = true, .name = name});
    }

    void list_clip_map(Value& root) {
        for (Value& tileset : clip_map_tilesets(root)) {
            add_tileset(&tileset, "",
                        tileset.members().empty() ? tileset.text() : tileset["path"].text());
        }
        if (Value* data = root.find("data")) {
            for (Value& layer : items_under(*data, "layers")) {
                add_layer(layer.find("tiles"), layer["name"].text());
            }
            if (layers_.empty()) {
                add_layer(data->find("ongrid"), "Terrain");
            }
        }
    }

    Cells& cells_of(std::size_t layer) {
        const auto [cells, added] = cells_.try_emplace(layer);
        if (added) {
            for (auto& [key, cell] : members_of(layers_[layer])) {
                if (const auto at = parse_point(cell["pos"].truthy() ? cell["pos"].text() : key)) {
                    cells->second[{at->x, at->y}] = &cell;
                }
            }
        }
        return cells->second;
    }

    bool is_clip_map_;
    std::vector<Value*> tilesets_;
    std::vector<MarkTarget> tileset_names_;
    std::vector<Value*> layers_;  // The object that holds each one's cells, or null.
    std::vector<MarkTarget> layer_names_;
    std::map<std::size_t, Cells> cells_;
};

}  // namespace

bool fits_columns(const MarkTarget& target, Coord stated) {
    const Coord counted = target.animation_columns.value_or(0);
    return counted == 0 || stated == 0 || counted == stated;
}

std::optional<std::size_t> find_owner(const std::vector<MarkTarget>& owners,
                                      const MarkTarget& target) {
    for (std::size_t index = 0; index < owners.size(); ++index) {
        const MarkTarget& owner = owners[index];
        if (owner.is_cell == target.is_cell && owner.name == target.name &&
            owner.sheet == target.sheet && owner.twin == target.twin &&
            owner.twins == target.twins) {
            return index;
        }
    }
    return std::nullopt;
}

MarkedText with_marks(const std::string& text, const Marks& marks, const fs::path& file) {
    if (looks_like_xml(text)) {
        static_cast<void>(parse_tiled_xml(text, file));
        // A tile's clip and its animation may both need its element, so they go in one by one.
        std::map<bool, Marks> by_kind;
        for (const auto& mark : marks) {
            by_kind[mark.first.animation_columns.has_value()].insert(mark);
        }
        MarkedText marked{text, {}};
        for (const auto& [is_animation, some] : by_kind) {
            MarkedText next = xml_with_marks(marked.text, some);
            marked.text = std::move(next.text);
            marked.replaced.merge(next.replaced);
        }
        return marked;
    }
    const Value was = parse_json(text, file);
    Value root = was;
    JsonMarker marker(root);
    Marks replaced;
    for (const auto& [target, clip] : marks) {
        if (std::optional<Value> old = marker.swap(target, clip)) {
            replaced[target] = std::move(*old);
        }
    }
    return {patched_json(text, was, root), std::move(replaced)};
}

}  // namespace tilereel
