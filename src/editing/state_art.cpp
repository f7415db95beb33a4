#include "editing/state_art.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "editing/json_matching.hpp"
#include "editing/recut.hpp"
#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

struct PickedArt {
    SheetHistory::Version version = 0;
    std::shared_ptr<const SheetArt> art;  ///< Null if it is not remembered.
};

/// The version that the tileset fits. One with other columns than the tileset gives is passed over.
PickedArt picked_art(const EditorState& state, const Value& tileset, const fs::path& image,
                     SheetHistory& history, SheetHistory::Version version) {
    std::vector<SheetHistory::Version> versions = history.versions_of(image);
    versions.insert(versions.begin(),
                    version != 0 ? version : history.fit_of(real_path(state.file), image).version);
    for (const SheetHistory::Version each : versions) {
        const auto art = history.art(image, each, cut_of(tileset));
        const Size picked = art ? picked_grid(tileset, art->pixels) : Size{};
        if (art && picked.width == art->grid.width &&
            (!tileset["tileRows"].truthy() || picked.height == art->grid.height)) {
            return {each, art};
        }
    }
    return {};
}

void write_grid(Value& tileset, const SheetCut& cut, Size pixels) {
    const Size grid = cut.grid_on(pixels);
    tileset.set("tileWidth", cut.tile_size.width);
    tileset.set("tileHeight", cut.tile_size.height);
    tileset.set("tilesetColumns", grid.width);
    for (const auto& [key, value] :
         Value::Object{{"margin", cut.margin}, {"spacing", cut.spacing}}) {
        if (value.truthy() || tileset.find(key) != nullptr) {
            tileset.set(key, value);
        }
    }
    // A state that leaves these out takes them from the image.
    for (const auto& [key, value] : Value::Object{{"imageWidth", pixels.width},
                                                  {"imageHeight", pixels.height},
                                                  {"tileRows", grid.height},
                                                  {"tileCount", grid.width * grid.height}}) {
        if (tileset.find(key) != nullptr) {
            tileset.set(key, value);
        }
    }
}

}  // namespace

Point corner_in(Fields& request) {
    const Coord number = request.integer("corner", 0, 0, 3);
    return {number % 2, number / 2};
}

Value moved_art_tree(const EditorState& state, std::size_t index, SheetHistory& history,
                     SheetHistory::Version version) {
    const Value& tileset = state.document["tilesets"].items()[index];
    const fs::path image = real_path(state.sheets[index].file);
    if (history.versions_of(image).size() < 2) {
        return {};
    }
    const PickedArt picked = picked_art(state, tileset, image, history, version);
    const auto now = history.art(image, history.latest(image), cut_of(tileset));
    if (!picked.art || !now || picked.art == now) {
        return {};
    }
    const std::optional<TileMoves> moves = moves_by_art(*picked.art, *now);
    if (picked.art->grid != now->grid) {
        return Value::Object{{"isGuessed", !moves}, {"isMisplaced", !moves || moves->renumbers()}};
    }
    const auto picks_after = [&](std::optional<TileMoves> moved) {
        return recut(state.document, index,
                     {now->grid.width, std::move(moved), now->cut, now->grid})
            .document;
    };
    if (moves && moves->renumbers() && picks_after(moves) != picks_after({})) {
        return Value::Object{{"isGuessed", false}, {"isMisplaced", true}};
    }
    if (version == 0) {
        history.set_fit(real_path(state.file), image, history.latest(image));
    }
    return {};
}

Value recut_tileset(const EditorState& state, SheetHistory& history, const fs::path& old_image,
                    Fields& request) {
    const auto index = static_cast<std::size_t>(
        request.require("tileset").integer(0, std::ssize(state.sheets) - 1));
    const Value& tileset = state.document["tilesets"].items()[index];
    const Location where{state.file, fmt::format("/tilesets/{}", index)};
    const Sheet& sheet = state.sheets[index];
    if (!sheet.image) {
        throw Error("missing-image", where,
                    fmt::format("the image of {} is missing or damaged", quote(sheet.path)));
    }
    const Size pixels = sheet.image->size();
    const SheetCut old = cut_of(tileset);
    const SheetCut cut{{request.integer("tileWidth", old.tile_size.width, 1, limits::tile_side),
                        request.integer("tileHeight", old.tile_size.height, 1, limits::tile_side)},
                       request.integer("margin", old.margin, 0, limits::tile_side),
                       request.integer("spacing", old.spacing, 0, limits::tile_side)};
    const fs::path image = real_path(sheet.file);
    const PickedArt picked = picked_art(state, tileset, old_image.empty() ? image : old_image,
                                        history, request.integer("version", 0));
    const Size old_grid = picked.art ? picked.art->grid : picked_grid(tileset, pixels);
    SheetChange change{
        old_grid.width, {}, cut, cut.grid_on(pixels), request.any("byCell").truthy()};
    const bool is_other_art = !old_image.empty() || picked.version != history.latest(image);
    if (picked.art && is_other_art && !change.keeps_cells) {
        change.moves = moves_by_art(*picked.art, SheetArt(*sheet.image, old));
    }
    const bool is_guessed = !change.moves && old_grid != old.grid_on(pixels);
    if (const Point taken = corner_in(request);
        !change.moves && taken != Point{} && old_grid.width * old_grid.height <= limits::pixels) {
        change.moves = moves_to_corner(old_grid, old.grid_on(pixels), taken);
    }
    Recut result = recut(state.document, index, change);
    if (change.grid.empty() && result.lost > 0) {
        throw Error("bad-value", where,
                    fmt::format("that grid leaves no tile on an image of {}x{}", pixels.width,
                                pixels.height));
    }
    write_grid(items_under(result.document, "tilesets")[index], cut, pixels);
    return Value::Object{{"state", std::move(result.document)},
                         {"shifted", result.shifted},
                         {"lost", result.lost},
                         {"isGuessed", is_guessed},
                         {"from", old_image.empty() && is_other_art ? picked.version : 0},
                         {"to", is_other_art ? history.latest(image) : 0}};
}

}  // namespace tilereel
