#include "runtime/raster/patch_cache.hpp"

#include <algorithm>
#include <utility>

#include "runtime/drawlist/sprite_stages.hpp"
#include "runtime/model/sorting.hpp"

namespace tilereel {

bool PatchCache::prepare(SpriteBank& bank, const Frame& frame, bool blue_first, Coord skipped) {
    if (bank.all_prepared()) {
        return false;
    }
    follow(bank);
    ++frame_;
    blue_first_ = blue_first;
    if (bank.largest_unprepared() <= skipped) {
        return true;
    }
    missing_.clear();
    const PreparedSprite* const prepared = bank.prepared_sprites(blue_first);
    std::vector<Patch*>& lent = lent_[blue_first ? 1 : 0];
    lent.resize(bank.size());
    bool any_without_pixels = false;
    for (const DrawItem& item : frame.items) {
        if (is_placed(item.sprite) || prepared[item.sprite].is_kept) {
            continue;
        }
        if (lent[item.sprite] != nullptr) {
            lent[item.sprite]->last_shown = frame_;
            continue;
        }
        any_without_pixels = true;
        const Rect bounds = moved(bank.sprite_bounds(item.sprite), {item.x, item.y});
        if (bounds.width * bounds.height <= skipped) {
            continue;
        }
        for_each_point(patches_touching(bounds, frame.area), [&](Point index) {
            const Key key{item.sprite, blue_first, index};
            if (const auto found = patches_.find(key); found != patches_.end()) {
                found->second.last_shown = frame_;
            } else {
                missing_.emplace_back(key, frame.grid_origin - Point{item.x, item.y});
            }
        });
    }
    for (const auto& [key, grid_origin] : missing_) {
        if (bytes_ >= budget_bytes_) {
            make_room(bank);
        }
        if (bytes_ >= budget_bytes_) {
            break;
        }
        if (!patches_.contains(key)) {
            add(bank, key, grid_origin);
        }
    }
    return any_without_pixels;
}

void PatchCache::follow(const SpriteBank& bank) {
    if (std::exchange(sweeps_, bank.sweeps()) == bank.sweeps()) {
        return;
    }
    std::erase_if(patches_, [&](const auto& entry) {
        const auto& [key, patch] = entry;
        if (patch.is_passing) {
            lent_[key.blue_first ? 1 : 0][key.sprite] = nullptr;
            bytes_ -= patch.bytes();
        }
        return patch.is_passing;
    });
}

void PatchCache::add(SpriteBank& bank, const Key& key, Point grid_origin) {
    SpritePreparer::Request request = bank.request(key.sprite, key.blue_first);
    const Rect bounds = std::exchange(request.area, area_of(key.index, request.area));
    request.is_tile = false;
    // A turned sprite is seldom shared, so it can be cut along the blocks where it first shows.
    const bool is_lent = request.area == bounds && !request.is_untinted;
    request.grid_origin =
        is_lent && request.style.is_turned() ? std::optional(grid_origin) : std::nullopt;
    Patch made{.last_shown = frame_, .is_passing = bank.use_of(key.sprite).is_passing};
    made.prepared = preparer_.prepare(request, [&](std::size_t lines) {
        made.memory.resize(lines);
        return made.memory.data();
    });
    Patch& patch = patches_.emplace(key, std::move(made)).first->second;
    bytes_ += patch.bytes();
    if (is_lent && patch.prepared.pixels != nullptr) {
        lent_[key.blue_first ? 1 : 0][key.sprite] = &patch;
        bank.lend(key.sprite, key.blue_first, &patch.prepared);
    }
}

void PatchCache::make_room(SpriteBank& bank) {
    std::vector<std::pair<std::uint64_t, Key>> by_age;
    for (const auto& [key, patch] : patches_) {
        if (patch.last_shown != frame_) {
            by_age.emplace_back(patch.last_shown, key);
        }
    }
    sort_compactly(by_age, [](const auto& a, const auto& b) { return a.first < b.first; });
    for (auto old = by_age.begin(); old != by_age.end() && bytes_ > budget_bytes_ / 4 * 3; ++old) {
        const Key& key = old->second;
        lent_[key.blue_first ? 1 : 0][key.sprite] = nullptr;
        bank.lend(key.sprite, key.blue_first, nullptr);
        bytes_ -= patches_.extract(key).mapped().bytes();
    }
}

}  // namespace tilereel
