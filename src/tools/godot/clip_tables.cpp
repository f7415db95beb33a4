#include "tools/godot/clip_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/model/text.hpp"
#include "tools/godot/literals.hpp"

namespace tilereel::godot {
namespace {

constexpr std::size_t most_manners = 64;

std::string number_of(const TileLibrary& library, const std::optional<TileHandle>& handle) {
    if (!handle) {
        return "null";
    }
    const AtlasTile& tile = library[*handle];
    return fmt::format("Vector4i({}, {}, {}, {})", tile.source, tile.at.x, tile.at.y,
                       handle->alternative);
}

}  // namespace

void ClipTables::note(const TileLibrary& library, TileHandle painted) {
    const auto [known, is_new] = manner_of_.try_emplace(painted, 0);
    if (!is_new) {
        return;
    }
    const TileRecipe& recipe = library[painted].recipes[painted.alternative];
    const Coord own_foot = recipe.own_foot();
    const Manner manner{recipe.cell.flips, recipe.foot || own_foot == 0 ? recipe.foot : own_foot,
                        recipe.is_solid, recipe.shift};
    const std::size_t index = std::ranges::find(manners_, manner) - manners_.begin();
    if (index == most_manners) {
        has_more_manners_ = true;
        return;
    }
    if (index == manners_.size()) {
        manners_.push_back(manner);
    }
    known->second = index;
}

void ClipTables::add_clips(Level& level, TileLibrary& library) {
    for (const TileAnimClip& listed : level.scene.clips().clips) {
        const std::shared_ptr<const Sequence> sequence = level.scene.binder().clip(listed.name);
        if (!sequence || clips_.contains(listed.name)) {
            continue;
        }
        Clip& clip = clips_[listed.name];
        clip.tiles.resize(manners_.size());
        const Timeline& timeline = sequence->timeline;
        for (const FrameSpan& span :
             spans_of([&](double time) { return timeline.once(time); }, forever)) {
            clip.ends.push_back(std::min(span.during.end, timeline.total()));
            const TileRef frame = sequence->frames[span.index];
            for (std::size_t index = 0; index < manners_.size(); ++index) {
                std::optional<TileHandle>& tile = clip.tiles[index].emplace_back();
                if (frame.tileset < 0) {
                    continue;
                }
                const auto& [flips, foot, is_solid, shift] = manners_[index];
                TileRecipe recipe{.level = &level,
                                  .cell = {frame.tileset, frame.tile, flips},
                                  .is_solid = is_solid,
                                  .shift = shift};
                recipe.is_still = recipe.track().sequence != nullptr;
                if (foot.value_or(0) != recipe.own_foot()) {
                    recipe.foot = foot.value_or(0);
                }
                tile = library.add(recipe);
                manner_of_[*tile] = index;
            }
        }
    }
    for (const auto& [name, sequences] : level.scene.binder().all_own_clips()) {
        level.warn("a script in Godot cannot trigger the tag " + quote(name),
                   "convert the Aseprite file to a sidecar, whose clips it can trigger");
    }
    if (has_more_manners_ && !clips_.empty()) {
        level.warn(
            "on some cells a triggered clip will lose the cell's flips, place or foot, "
            "since the cells differ in too many ways",
            "trigger clips on a layer of their own, near the top left of the map");
    }
}

std::string ClipTables::fields(const TileLibrary& library) const {
    std::vector<std::string> clips;
    for (const auto& [name, clip] : clips_) {
        std::vector<std::string> lists;
        for (const auto& steps : clip.tiles) {
            std::vector<std::string> tiles;
            tiles.reserve(steps.size());
            for (const std::optional<TileHandle>& tile : steps) {
                tiles.push_back(number_of(library, tile));
            }
            lists.push_back("[" + list_of(tiles) + "]");
        }
        clips.push_back(fmt::format("\n{}: {{\"ends\": PackedFloat64Array({}), \"tiles\": [{}]}}",
                                    string_of(name), list_of(clip.ends), list_of(lists)));
    }
    std::vector<std::string> manners;
    for (const auto& [tile, manner] : manner_of_) {
        if (manner != 0 && !clips_.empty()) {
            manners.push_back(fmt::format("\n{}: {}", number_of(library, tile), manner));
        }
    }
    std::string text;
    add_field(text, "metadata/_clips", "{" + list_of(clips) + "}");
    add_field(text, "metadata/_manners", "{" + list_of(manners) + "}");
    return text;
}

}  // namespace tilereel::godot
