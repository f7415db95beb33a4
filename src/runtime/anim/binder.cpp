#include "runtime/anim/binder.hpp"

#include <fmt/format.h>

#include <cmath>

#include "runtime/anim/clip_lengths.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel {
namespace {

const std::string& clip_name(const TileCatalog& catalog, const Cell& cell, std::string_view key) {
    static const std::string none;
    const Value* name = key.empty() ? nullptr : catalog.property(cell, key);
    return name != nullptr ? name->text() : none;
}

std::string animation_name(const Tile& tile) {
    const Value* name =
        tile.animation.empty() ? nullptr : find_property(tile.properties, baked_clip_property);
    return name != nullptr ? name->text() : "";
}

/// A number, or text that is one, since a new property in Tiled is text.
std::optional<double> finite_number(const Value* value) {
    if (value == nullptr) {
        return std::nullopt;
    }
    const std::optional<double> number =
        value->number() ? value->number() : parse_real(value->text());
    return number && std::isfinite(*number) ? number : std::nullopt;
}

bool strides_off_sheet(const Track& track) {
    const Sequence& stride = *track.sequence;
    const double last = static_cast<double>(track.base.tile) +
                        static_cast<double>(track.size() - 1) * static_cast<double>(stride.stride);
    return last < 0 || last >= static_cast<double>(stride.tile_count);
}

}  // namespace

Binder::Binder(const TileCatalog& catalog, const ClipSet& clips, std::filesystem::path map_file)
    : catalog_(&catalog),
      clip_property_(clips.clip_property),
      stride_flag_(clips.load_optional_anim),
      clips_supplied_(!clips.sidecars.empty() || !clips.clips.empty()),
      map_file_(std::move(map_file)) {
    for_each_tile(catalog.tilesets(), [&](const Tile& tile) {
        if (const std::string name = animation_name(tile); !name.empty()) {
            animation_names_.insert(name);
        }
    });
    const SheetLookup sheets(sheet_paths(catalog.tilesets()));
    for (const TileAnimClip& clip : clips.clips) {
        if (clips_.try_emplace(clip.name).second) {
            add_clip(clip, sheets);
            continue;
        }
        add_warning(clips.searched ? misfits_[clip.name] : warnings_, "duplicate-clip", clip.where,
                    fmt::format("a clip named {} was loaded earlier, so this one is ignored",
                                quote(clip.name)),
                    "rename one of them");
    }
    add_own_clips();
}

bool Binder::is_new(std::string_view kind, const std::string& subject) {
    std::set<std::string>& subjects = reported_[kind];
    return std::ssize(subjects) <= most_of_one_code && subjects.insert(subject).second;
}

void Binder::add_clip(const TileAnimClip& clip, const SheetLookup& sheets) {
    const std::string name = quote(clip.name);
    if (clip.frames.empty() || std::ssize(clip.frames) > limits::clip_frames) {
        return add_warning(warnings_, clip.frames.empty() ? "empty-clip" : "limit", clip.where,
                           fmt::format("clip {} has {} frames, but must have from 1 to {}", name,
                                       clip.frames.size(), limits::clip_frames));
    }
    std::vector<TileRef> tiles;
    tiles.reserve(clip.frames.size());
    for (const TileClipFrame& frame : clip.frames) {
        tiles.push_back({sheets.find(frame.sheet).value_or(-1), frame.variant});
    }
    const std::string hint = "give the path, or the unique file name, of one of the map's sheets";
    const auto warn_later = [&](const char* code, std::string message, std::string advice = {}) {
        misfits_[clip.name].push_back(
            {Severity::warning, code, clip.where, std::move(message), std::move(advice)});
    };
    if (std::ranges::all_of(tiles, [](TileRef tile) { return tile.tileset < 0; })) {
        return warn_later("unknown-sheet",
                          fmt::format("clip {} cannot play: {} is not one of the map's sheets",
                                      name, quote(clip.frames[0].sheet)),
                          hint);
    }
    bool reported_range = false;
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        TileRef& tile = tiles[index];
        if (tile.tileset < 0) {
            warn_later(
                "unknown-sheet",
                fmt::format("frame {} of clip {} shows the painted tile: {} is not one of the "
                            "map's sheets",
                            index, name, quote(clip.frames[index].sheet)),
                hint);
        } else if (!catalog_->can_show(tile)) {
            if (!std::exchange(reported_range, true)) {
                warn_later("frame-out-of-range",
                           fmt::format("frame {} of clip {} shows the painted tile: there is no {}",
                                       index, name, catalog_->describe(tile)));
            }
            tile = {};
        }
    }
    Sequence sequence{.timeline = timeline_of(clip), .mode = clip.mode, .clip = clip.name};
    for (const std::size_t index : playing_order(clip)) {
        sequence.frames.push_back(tiles[index]);
    }
    note_clip_length(clip.name, sequence.timeline.total());
    clips_[clip.name] = std::make_shared<const Sequence>(std::move(sequence));
}

std::shared_ptr<const Sequence> Binder::clip(std::string_view name) const {
    const auto found = clips_.find(name);
    return found == clips_.end() ? nullptr : found->second;
}

std::shared_ptr<const Sequence> Binder::tile_animation(TileRef tile) {
    const Tile* entry = catalog_->entry(tile);
    if (entry == nullptr || entry->animation.empty()) {
        return nullptr;
    }
    std::shared_ptr<const Sequence>& shared = tile_animations_[tile];
    if (shared) {
        return shared;
    }
    std::vector<double> durations;
    std::vector<TileRef> frames;
    for (const TileFrame& frame : entry->animation) {
        const TileRef shown{tile.tileset, frame.tile};
        frames.push_back(catalog_->can_show(shown) ? shown : TileRef{});
        durations.push_back(static_cast<double>(std::max<std::int64_t>(0, frame.duration_ms)));
        if (frame.duration_ms <= 0) {
            break;
        }
    }
    const bool loops = durations.back() > 0;
    shared = std::make_shared<const Sequence>(Sequence{.timeline = {std::move(durations), loops},
                                                       .frames = std::move(frames),
                                                       .clip = animation_name(*entry)});
    return shared;
}

std::shared_ptr<const Sequence> Binder::stride_animation(int tileset) {
    const Tileset* set = catalog_->tileset(tileset);
    if (set == nullptr || !set->stride || set->stride->frame_count < 1 ||
        !(set->stride->frame_duration_ms > 0)) {
        return nullptr;
    }
    std::shared_ptr<const Sequence>& shared = strides_[tileset];
    if (!shared) {
        shared = std::make_shared<const Sequence>(
            Sequence{.timeline = {set->stride->frame_count, set->stride->frame_duration_ms},
                     .mode = set->stride->random_start_times ? ClipMode::random_start_times
                                                             : ClipMode::in_step,
                     .stride = set->stride->frame_stride,
                     .tile_count = catalog_->tiles_on_sheet(tileset)});
    }
    return shared;
}

void Binder::choose_sequence(const Cell& cell, Track& track) {
    const std::string& name = clip_name(*catalog_, cell, clip_property_);
    if (!name.empty()) {
        track.sequence = own_clip(name, track.base);
    }
    if (track.sequence || (!name.empty() && clips_supplied_)) {
        track.sequence = track.sequence ? track.sequence : clip(name);
        track.rule = track.sequence ? AnimationRule::clip : AnimationRule::unusable_clip;
        return;
    }
    track.sequence = tile_animation(track.base);
    if (track.sequence) {
        track.rule = AnimationRule::tile_animation;
        return;
    }
    const Value* flag = catalog_->property(cell, stride_flag_);
    if (stride_flag_.empty() || (flag != nullptr && flag->truthy())) {
        track.sequence = stride_animation(cell.tileset);
    }
    if (track.sequence) {
        track.rule = stride_flag_.empty() ? AnimationRule::stride : AnimationRule::flagged_stride;
        return;
    }
    track.sequence = timeline_animation(track.base);
    track.rule = track.sequence ? AnimationRule::timeline : AnimationRule::still;
}

std::optional<double> Binder::read_offset(const Cell& cell) {
    const std::optional<double> number = finite_number(catalog_->property(cell, offset_property));
    return number ? std::optional(static_cast<double>(to_coord(*number))) : std::nullopt;
}

std::optional<double> Binder::sort_origin(const Properties& own, const Cell* cell) {
    for (const Value* value :
         {find_property(own, sort_origin_property),
          cell != nullptr ? catalog_->property(*cell, sort_origin_property) : nullptr}) {
        if (const std::optional<double> number = finite_number(value)) {
            return number;
        }
        if (value != nullptr && is_new(sort_origin_property, value->text())) {
            add_warning(warnings_, "bad-value", {map_file_},
                        fmt::format("a {} must be a number of pixels, so {} is ignored",
                                    sort_origin_property,
                                    value->text().empty() ? "one" : quote(value->text())));
        }
    }
    return std::nullopt;
}

Track Binder::bind(const Cell& cell, bool quiet) {
    Track track{.base = tile_of(cell)};
    choose_sequence(cell, track);
    if (track.sequence) {
        track.offset = read_offset(cell);
    }
    if (!quiet) {
        report_faults(cell, track);
    }
    return track;
}

void Binder::report_faults(const Cell& cell, const Track& track) {
    const std::string& name = clip_name(*catalog_, cell, clip_property_);
    if (own_clips(name) == nullptr || track.rule != AnimationRule::clip) {
        report_misfits(name);
    }
    if (!name.empty() && track.rule != AnimationRule::clip && is_new("clip", name)) {
        add_warning(warnings_,
                    unknown_clip(name, catalog_->describe(tile_of(cell)) + " is drawn without it"));
    }
    if (!track.sequence) {
        return;
    }
    const std::string tile = catalog_->describe(track.base);
    const Value* offset = catalog_->property(cell, offset_property);
    if (offset != nullptr && offset->truthy() && !track.offset && is_new("offset", tile)) {
        add_warning(warnings_, "bad-offset", {map_file_},
                    fmt::format("{} on {} is not a number, and is ignored", offset_property, tile));
    }
    const std::vector<TileRef>& frames = track.sequence->frames;
    if (track.rule == AnimationRule::tile_animation && is_new("frames", tile) &&
        std::find(frames.begin(), frames.end(), TileRef{}) != frames.end()) {
        add_warning(
            warnings_, "frame-out-of-range", {map_file_},
            fmt::format("the animation of {} has a frame with no picture; the painted tile shows "
                        "instead",
                        tile));
    }
    if (frames.empty() && track.sequence->tile_count > 0 && strides_off_sheet(track) &&
        is_new("stride", std::to_string(cell.tileset))) {
        add_warning(
            warnings_, "frame-out-of-range", {map_file_},
            fmt::format("stride animation takes {} off its sheet; the painted tile shows instead",
                        tile),
            "lower frame_count or frame_stride, or paint a tile of the first frame");
    }
}

void Binder::report_misfits(const std::string& clip) {
    if (const auto held = misfits_.extract(clip); !held.empty()) {
        for (const Diagnostic& warning : held.mapped()) {
            add_warning(warnings_, warning);
        }
    }
}

void Binder::check_painted(const Track& track) {
    if (track.sequence || catalog_->can_show(track.base)) {
        return;
    }
    if (const std::string tile = catalog_->describe(track.base); is_new("painted", tile)) {
        add_warning(warnings_, "tile-out-of-range", {map_file_},
                    fmt::format("a cell was set to {}, which has no picture", tile));
    }
}

const Diagnostics* Binder::unreported_misfits(const std::string& clip) const {
    const auto found = misfits_.find(clip);
    return found == misfits_.end() ? nullptr : &found->second;
}

Diagnostic Binder::unknown_clip(const std::string& name, const std::string& outcome) const {
    std::string hint = clips_supplied_ ? "" : "no sidecar was supplied";
    for (const auto& [known, sequence] : clips_) {
        if (hint.empty() && sequence && looks_like(known, name)) {
            hint = fmt::format("did you mean {}?", quote(known));
        }
    }
    for (const std::string& known : animation_names_) {
        if (looks_like(known, name)) {
            hint = fmt::format("did you mean {}?", quote(known));
        }
    }
    for (const auto& [known, sequences] : own_clips_) {
        if (looks_like(known, name)) {
            hint = known == name ? "that is a tag of another sheet"
                                 : fmt::format("did you mean {}?", quote(known));
        }
    }
    if (names_animation(name)) {
        hint = "without its sidecar, a tile's animation can only be paused or change speed";
    }
    return {Severity::warning,
            "unknown-clip",
            {map_file_},
            fmt::format("no usable clip is named {}, so {}", quote(name), outcome),
            hint};
}

}  // namespace tilereel
