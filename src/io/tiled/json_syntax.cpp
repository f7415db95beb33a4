#include <algorithm>
#include <utility>

#include "io/json/fields.hpp"
#include "io/json/json_writer.hpp"
#include "io/tiled/document.hpp"
#include "runtime/model/number_text.hpp"

namespace tilereel {
namespace {

bool is_layer_data(KeyPath keys) {
    return keys.size() >= 2 && keys.back() == "data" &&
           std::all_of(keys.begin(), keys.end() - 1,
                       [](std::string_view key) { return key == "layers" || key == "chunks"; });
}

/// Reads gids of which some may be signed. Throws BadLayerData if `data` is not an array of them.
std::vector<Gid> signed_gids(const Value& data) {
    if (data.get<Value::Array>() == nullptr) {
        throw BadLayerData("it must be an array of tile ids, but is " + describe(data));
    }
    std::vector<Gid> gids;
    for (const Value& item : data.items()) {
        const std::int64_t number = whole_number(item).value_or(-1);
        const auto gid = static_cast<Gid>(number);
        // A small negative number, such as -1, would be a tile that no real tileset has.
        const bool is_flipped = number >= lowest_signed_gid && (gid & gid_mask) <= gid_mask / 2;
        if (number < 0 ? !is_flipped : !std::in_range<Gid>(number)) {
            throw BadLayerData("cell " + std::to_string(gids.size()) + " is " + describe(item) +
                               ", not a tile id");
        }
        gids.push_back(gid);
    }
    return gids;
}

}  // namespace

TiledDocument parse_tiled_json(const std::shared_ptr<ParsedJson>& json) {
    const auto decode = [json](const Value& handle, CellEncoding encoding, const GidSink& sink) {
        if (const std::optional<std::vector<Gid>> gids = json->integers(handle)) {
            return sink(*gids);
        }
        const Value data = json->deferred(handle);
        if (encoding >= CellEncoding::base64 && data.get<std::string>() != nullptr) {
            return decode_binary(data.text(), encoding, sink);
        }
        sink(signed_gids(data));
    };
    return {json->tree(is_layer_data), decode};
}

TiledDocument parse_tiled(std::string text, const std::filesystem::path& file) {
    return looks_like_xml(text)
               ? parse_tiled_xml(std::move(text), file)
               : parse_tiled_json(std::make_shared<ParsedJson>(std::move(text), file));
}

std::string tiled_json_text(const Value& root, const BlockSource& blocks) {
    const auto write_data = [&](KeyPath keys, const Value& handle, std::string& text) {
        if (!is_layer_data(keys)) {
            return false;
        }
        const GidBlock block = blocks(handle);
        if (block.encoding >= CellEncoding::base64) {
            text += '"' + encode_binary(block.gids, block.encoding) + '"';
        } else {
            text += "[\n";
            append_csv(block.gids, block.width, "\n", text);
            text += ']';
        }
        return true;
    };
    return to_json(root, {.indent = 1}, write_data);
}

}  // namespace tilereel
