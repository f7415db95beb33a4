// The parts of Binder that depend on the painted tile's sheet: its timeline and its tags.

#include <algorithm>

#include "runtime/anim/binder.hpp"
#include "runtime/anim/clip_lengths.hpp"
#include "runtime/anim/sheet_sequences.hpp"
#include "runtime/model/sheet_frames.hpp"

namespace tilereel {

const Sequence* OwnClips::on(TileRef painted) const noexcept {
    auto found = by_tile.find(painted);
    found = found != by_tile.end() ? found : by_tile.find({painted.tileset, -1});
    return found != by_tile.end() ? found->second.get() : nullptr;
}

void Binder::add_own_clips() {
    // The tiles of an image collection are often parts of one sheet.
    const SheetTimeline* latest = nullptr;
    std::vector<std::shared_ptr<const Sequence>> tags;
    const auto add_tags = [&](const std::optional<Sheet>& sheet, TileRef tile) {
        const SheetTimeline* timeline = sheet ? timeline_in(*sheet) : nullptr;
        if (timeline == nullptr) {
            return;
        }
        if (std::exchange(latest, timeline) != timeline) {
            tags = tag_sequences(*timeline);
        }
        for (const std::shared_ptr<const Sequence>& tag : tags) {
            add_own_clip(tag->clip, tile, tag);
        }
    };
    for (int index = 0; index < std::ssize(catalog_->tilesets()); ++index) {
        const Tileset& tileset = catalog_->tilesets()[index];
        add_tags(tileset.sheet, {index, -1});
        for (const Tile& tile : tileset.tiles) {
            for (const Property& property : tile.properties) {
                if (property.name.starts_with(own_clip_prefix)) {
                    add_own_clip(std::string_view(property.name).substr(own_clip_prefix.size()),
                                 {index, tile.id}, clip(property.value.text()));
                }
            }
            add_tags(tile.sheet, {index, tile.id});
        }
    }
}

void Binder::add_own_clip(std::string_view name, TileRef tile,
                          const std::shared_ptr<const Sequence>& sequence) {
    if (!sequence) {
        return;
    }
    auto& [known_as, own] = *own_clips_.try_emplace(std::string(name)).first;
    own.by_tile.try_emplace(tile, sequence);
    own.longest = std::max(own.longest, sequence->timeline.total());
    note_clip_length(known_as, own.longest);
}

const OwnClips* Binder::own_clips(std::string_view name) const {
    const auto found = own_clips_.find(name);
    return found == own_clips_.end() ? nullptr : &found->second;
}

std::shared_ptr<const Sequence> Binder::own_clip(const std::string& name, TileRef tile) {
    const OwnClips* own = own_clips(name);
    const Sequence* common = own != nullptr ? own->on(tile) : nullptr;
    if (common == nullptr) {
        return nullptr;
    }
    std::shared_ptr<const Sequence>& shared = painted_own_clips_[name].by_tile[tile];
    if (shared) {
        return shared;
    }
    Sequence sequence = *common;
    sequence.clip = name;
    if (const TilePicture picture = catalog_->picture(tile)) {
        const std::vector<int> alike = earliest_alike(*catalog_->sheet_of(tile), picture.source);
        for (TileRef& frame : sequence.frames) {
            frame.frame = frame.frame < std::ssize(alike) ? alike[frame.frame] : 0;
        }
    }
    return shared = std::make_shared<const Sequence>(std::move(sequence));
}

std::shared_ptr<const Sequence> Binder::timeline_animation(TileRef tile) {
    const Sheet* sheet = catalog_->sheet_of(tile);
    if (sheet == nullptr || !has_frames(*sheet)) {
        return nullptr;
    }
    const auto [known, added] = timeline_animations_.try_emplace(tile);
    if (const TilePicture picture = catalog_->picture(tile); added && picture) {
        known->second = timeline_sequence(*sheet, picture.source);
    }
    return known->second;
}

}  // namespace tilereel
