#include "editing/renumbered_text.hpp"

#include <algorithm>
#include <map>
#include <string_view>
#include <utility>

#include "editing/json_matching.hpp"
#include "editing/json_patch.hpp"
#include "editing/xml_text.hpp"
#include "io/documents.hpp"
#include "io/tiled/document.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// The new numbers of one file's tiles, whatever its syntax.
class NewNumbers {
public:
    explicit NewNumbers(const std::vector<MovedTileset>& tilesets) {
        for (const MovedTileset& tileset : tilesets) {
            ranges_[tileset.first_gid] = {tileset.first_gid,
                                          tileset.moves ? &*tileset.moves : nullptr};
        }
        // A sheet that has grown pushes the later tilesets' gids up.
        TileId push = 0;
        TileId end = 0;
        for (auto& [old_first, range] : ranges_) {
            push = std::max(push, end - old_first);
            range.first = old_first + push;
            end = range.first + (range.moves != nullptr ? count_of(*range.moves) : 0);
        }
    }

    static TileId count_of(const TileMoves& moves) { return moves.grid.width * moves.grid.height; }

    /// For a cell, an object or a frame.
    TileId shown(const TileMoves* moves, TileId tile) {
        if (moves == nullptr || tile < 0 || tile >= std::ssize(moves->places)) {
            return tile;
        }
        const std::optional<TileId> place = moves->follow(tile);
        lost += place ? 0 : 1;
        return place.value_or(tile);
    }

    /// For the data of a tile. Two tiles that became one cannot both keep theirs there.
    TileId entry(const TileMoves& moves, TileId tile) {
        const std::optional<TileId> place = moves.follow(tile);
        const bool is_free =
            place && owners_.try_emplace({&moves, *place}, tile).first->second == tile;
        return is_free ? *place : count_of(moves) + tile;
    }

    [[nodiscard]] const TileMoves* moves_at(TileId first_gid) const {
        const auto range = ranges_.find(first_gid);
        return range != ranges_.end() ? range->second.moves : nullptr;
    }

    [[nodiscard]] TileId first_gid(TileId old) const {
        return ranges_.contains(old) ? ranges_.at(old).first : old;
    }

    TileId gid(TileId old) {
        const TileId plain = old & gid_mask;
        const auto next = ranges_.upper_bound(plain);
        if (plain == 0 || next == ranges_.begin()) {
            return old;
        }
        const auto& [old_first, range] = *std::prev(next);
        return old - plain + range.first + shown(range.moves, plain - old_first);
    }

    /// Changes each number in place, so that the layout stays.
    std::string csv(std::string_view text) {
        std::string changed;
        while (!text.empty()) {
            const std::size_t length = std::min(text.size(), text.find_first_not_of("0123456789"));
            const std::optional<TileId> number =
                changed.ends_with('#') ? std::nullopt : parse_integer(text.substr(0, length));
            const std::string_view part = text.substr(0, std::max<std::size_t>(length, 1));
            changed += number ? std::to_string(gid(*number)) : std::string(part);
            text.remove_prefix(part.size());
        }
        return changed;
    }

    std::string base64(std::string_view text, std::string_view compression) {
        const auto encoding = static_cast<CellEncoding>(
            static_cast<int>(CellEncoding::base64) +
            (std::ranges::find(compression_names, compression) - compression_names.begin()));
        std::vector<Gid> gids;
        bool is_changed = false;
        decode_binary(text, encoding, [&](std::span<const Gid> part) {
            for (const Gid old : part) {
                is_changed |= gids.emplace_back(static_cast<Gid>(gid(old))) != old;
            }
        });
        const std::string_view data = trim(text);
        return is_changed ? std::string(text).replace(text.find(data), data.size(),
                                                      encode_binary(gids, encoding))
                          : std::string(text);
    }

    std::int64_t lost = 0;

private:
    struct Range {
        TileId first = 0;
        const TileMoves* moves = nullptr;
    };
    std::map<TileId, Range> ranges_;  // By the old first gid.
    std::map<std::pair<const TileMoves*, TileId>, TileId> owners_;
};

template <typename Change>
void change_number(Value* value, const Change& change) {
    if (const std::optional<TileId> old = value != nullptr ? id_in(*value) : std::nullopt) {
        if (const TileId now = change(*old); now != *old) {
            *value = now;
        }
    }
}

class JsonRenumberer {
public:
    JsonRenumberer(NewNumbers& numbers, const std::vector<MovedTileset>& tilesets)
        : numbers_(numbers), tilesets_(tilesets) {}

    void change(Value& root) {
        if (kind_of(root) == FileKind::clip_map) {
            return change_clip_map(root);
        }
        if (kind_of(root) == FileKind::object_template) {
            Value* object = root.find("object");
            return change_number(object != nullptr ? object->find("gid") : nullptr,
                                 [&](TileId old) { return numbers_.gid(old); });
        }
        if (kind_of(root) != FileKind::tiled_map) {
            return change_tiled_tileset(root, moves_of(0));
        }
        for (Value& tileset : items_under(root, "tilesets")) {
            change_tiled_tileset(tileset,
                                 numbers_.moves_at(id_in(tileset["firstgid"]).value_or(0)));
            change_number(tileset.find("firstgid"),
                          [&](TileId old) { return numbers_.first_gid(old); });
        }
        change_tiled_layer(root, "");
    }

private:
    [[nodiscard]] const TileMoves* moves_of(const Value& tileset) const {
        std::int64_t index = tileset.is_null() ? 0 : id_in(tileset).value_or(-1);
        if (tileset.get<std::string>() != nullptr) {
            std::vector<std::string> sheets;
            std::ranges::transform(tilesets_, std::back_inserter(sheets), &MovedTileset::sheet);
            index = SheetLookup(sheets).find(tileset.text()).value_or(-1);
        }
        if (index < 0 || index >= std::ssize(tilesets_)) {
            return nullptr;
        }
        const std::optional<TileMoves>& moves = tilesets_[index].moves;
        return moves ? &*moves : nullptr;
    }

    void change_shown(Value* tile, const TileMoves* moves) {
        change_number(tile, [&](TileId old) { return numbers_.shown(moves, old); });
    }

    void change_keys(Value& owner, std::string_view key, const TileMoves& moves) {
        for (auto& [name, data] : members_of(owner.find(key))) {
            if (const std::optional<TileId> tile = parse_integer(name)) {
                name = std::to_string(numbers_.entry(moves, *tile));
            }
        }
    }

    void change_tiled_tileset(Value& tileset, const TileMoves* moves) {
        if (moves == nullptr) {
            return;
        }
        const auto change_entry = [&](Value* id) {
            change_number(id, [&](TileId old) { return numbers_.entry(*moves, old); });
        };
        const auto change_frames = [&](Value& tile) {
            for (Value& frame : items_under(tile, "animation")) {
                change_shown(frame.find("tileid"), moves);
            }
        };
        for (Value& tile : items_under(tileset, "tiles")) {
            change_entry(tile.find("id"));
            change_frames(tile);
        }
        // Before Tiled 1.2, tiles were keyed by their ids.
        for (auto& [id, tile] : members_of(tileset.find("tiles"))) {
            change_frames(tile);
        }
        for (const char* key : {"tiles", "tileproperties", "tilepropertytypes"}) {
            change_keys(tileset, key, *moves);
        }
        for (Value& set : items_under(tileset, "wangsets")) {
            change_shown(set.find("tile"), moves);
            for (Value& color : items_under(set, "colors")) {
                change_shown(color.find("tile"), moves);
            }
            for (Value& tile : items_under(set, "wangtiles")) {
                change_entry(tile.find("tileid"));
            }
        }
        for (const auto& [key, now] : {std::pair("columns", moves->grid.width),
                                       {"tilecount", NewNumbers::count_of(*moves)},
                                       {"imagewidth", moves->pixels.width},
                                       {"imageheight", moves->pixels.height}}) {
            change_number(tileset.find(key), [value = now](TileId /*old*/) { return value; });
        }
    }

    /// A chunk has its layer's compression.
    void change_tiled_layer(Value& layer, const std::string& compression) {
        const auto change_gid = [&](Value* gid) {
            change_number(gid, [&](TileId old) { return numbers_.gid(old); });
        };
        if (!layer["data"].text().empty()) {
            layer.set("data", numbers_.base64(layer["data"].text(), compression));
        }
        for (Value& gid : items_under(layer, "data")) {
            change_gid(&gid);
        }
        for (Value& object : items_under(layer, "objects")) {
            change_gid(object.find("gid"));
        }
        for (Value& chunk : items_under(layer, "chunks")) {
            change_tiled_layer(chunk, compression);
        }
        for (Value& child : items_under(layer, "layers")) {
            change_tiled_layer(child, child["compression"].text());
        }
    }

    void change_cells(Value& owner, std::string_view key) {
        for (auto& [place, cell] : members_of(owner.find(key))) {
            const TileMoves* moves = moves_of(cell["ttype"]);
            const TileId old = id_in(cell["variant"]).value_or(0);
            change_shown(cell.find("variant"), moves);
            const TileId step = id_in(cell["variant"]).value_or(0) - old;
            change_number(cell.find("gid"), [&](TileId gid) { return gid + step; });
        }
    }

    void change_rules(Value& owner, const TileMoves* moves) {
        for (Value& tile : items_under(owner, "variant_ids")) {
            change_shown(&tile, moves);
        }
        for (Value& rule : items_under(owner, "rules")) {
            change_rules(
                rule,
                moves_of(rule[rule["tileset_index"].is_null() ? "tileset_path" : "tileset_index"]));
        }
        for (const char* key : {"groups", "subcases"}) {
            for (Value& part : items_under(owner, key)) {
                change_rules(part, moves);
            }
        }
    }

    /// A stride is the distance from the first tile to its second frame.
    static void change_stride(Value& animation, const TileMoves& moves) {
        change_number(animation.find("frame_stride"), [&](TileId old) {
            const std::optional<TileId> from = moves.follow(std::max<TileId>(0, -old));
            const std::optional<TileId> to = moves.follow(std::max<TileId>(0, old));
            return from && to ? *to - *from : old;
        });
    }

    void change_clip_map(Value& root) {
        std::int64_t index = 0;
        for (Value& tileset : clip_map_tilesets(root)) {
            if (const TileMoves* moves = moves_of(index++)) {
                change_keys(tileset, "tile_properties", *moves);
                if (Value* animation = tileset.find("animation")) {
                    change_stride(*animation, *moves);
                }
            }
        }
        if (Value* data = root.find("data")) {
            change_cells(*data, "ongrid");
            for (Value& layer : items_under(*data, "layers")) {
                change_cells(layer, "tiles");
                change_cells(layer, "objects");
            }
        }
        if (Value* state = root.find("project_state")) {
            change_rules(*state, nullptr);
        }
    }

    NewNumbers& numbers_;
    const std::vector<MovedTileset>& tilesets_;
};

class XmlRenumberer {
public:
    XmlRenumberer(const std::string& text, NewNumbers& numbers) : xml_(text), numbers_(numbers) {}

    std::string change(const std::vector<MovedTileset>& tilesets) {
        if (std::string_view(xml_.root().name()) == "tileset") {
            change_tileset(xml_.root(), numbers_.moves_at(tilesets.at(0).first_gid));
        } else {
            change_layers(xml_.root());
        }
        return xml_.finish();
    }

private:
    template <typename Change>
    void change_attribute(pugi::xml_node element, const char* name, const Change& change) {
        if (const std::optional<TileId> old = parse_integer(element.attribute(name).value())) {
            if (const TileId now = change(*old); now != *old) {
                xml_.set_attribute(element, name, std::to_string(now));
            }
        }
    }

    void change_tileset(pugi::xml_node element, const TileMoves* moves) {
        if (moves == nullptr) {
            return;
        }
        const auto entry = [&](TileId old) { return numbers_.entry(*moves, old); };
        const auto shown = [&](TileId old) { return numbers_.shown(moves, old); };
        const auto put = [&](const char* key, TileId now) {
            change_attribute(element, key, [&](TileId /*old*/) { return now; });
        };
        const std::string_view name = element.name();
        if (name == "tileset") {
            put("columns", moves->grid.width);
            put("tilecount", NewNumbers::count_of(*moves));
        } else if (name == "image") {
            put("width", moves->pixels.width);
            put("height", moves->pixels.height);
        } else if (name == "tile" || name == "wangtile") {
            change_attribute(element, name == "tile" ? "id" : "tileid", entry);
        } else {
            change_attribute(element, name == "frame" ? "tileid" : "tile", shown);
        }
        for (const pugi::xml_node child : element.children()) {
            change_tileset(child, moves);
        }
    }

    void change_layers(pugi::xml_node element) {
        const std::string_view name = element.name();
        if (name == "tileset") {
            change_tileset(element, numbers_.moves_at(element.attribute("firstgid").as_llong()));
            return change_attribute(element, "firstgid",
                                    [&](TileId old) { return numbers_.first_gid(old); });
        }
        if (name == "image") {
            return;  // Its data is a picture.
        }
        change_attribute(element, "gid", [&](TileId old) { return numbers_.gid(old); });
        const pugi::xml_node data = name == "chunk" ? element.parent() : element;
        const std::string_view encoding = data.attribute("encoding").value();
        if (!encoding.empty() && !element.text().empty()) {
            xml_.edit_text(element, [&](std::string_view text) {
                return encoding == "csv"
                           ? numbers_.csv(text)
                           : numbers_.base64(text, data.attribute("compression").value());
            });
        }
        for (const pugi::xml_node child : element.children()) {
            change_layers(child);
        }
    }

    XmlText xml_;
    NewNumbers& numbers_;
};

}  // namespace

Renumbered renumbered_text(const std::string& text, const std::vector<MovedTileset>& tilesets,
                           const fs::path& file) {
    NewNumbers numbers(tilesets);
    std::string changed;
    try {
        if (looks_like_xml(text)) {
            static_cast<void>(parse_tiled_xml(text, file));
            changed = XmlRenumberer(text, numbers).change(tilesets);
        } else {
            const Value was = parse_json(text, file);
            Value root = was;
            JsonRenumberer(numbers, tilesets).change(root);
            changed = patched_json(text, was, root);
        }
    } catch (const BadLayerData& error) {
        throw Error("bad-value", {file},
                    std::string("a layer cannot be renumbered: ") + error.what());
    }
    return {std::move(changed), numbers.lost};
}

}  // namespace tilereel
