// The parts of Scene that read files.

#include <algorithm>
#include <iterator>

#include "io/files/loading.hpp"
#include "runtime/scene/scene_state.hpp"

namespace tilereel {
namespace {

/// The map with each sheet as its file now has it. A map that was loaded without images gets none.
Map with_new_sheets(Map map, const FileSource& files) {
    bool reads_images = false;
    for (const Diagnostic& warning : map.warnings) {
        reads_images |= warning.code.ends_with("-image");
    }
    for_each_sheet(map, [&](const Sheet& sheet) { reads_images |= sheet.image != nullptr; });
    Loading loading({.files = files, .read_images = reads_images});
    bool lacks_any = false;
    for_each_sheet(map, [&](Sheet& sheet) {
        const bool is_file = !sheet.file.empty() && !sheet.embedded;
        if (const std::optional<Diagnostic> fault =
                is_file ? loading.load_sheet(sheet) : std::nullopt) {
            loading.report(*fault, {sheet.file}, sheet.image != nullptr);
            lacks_any = true;
        }
    });
    std::erase_if(map.warnings, [&](const Diagnostic& warning) {
        return !lacks_any && warning.code.ends_with("-image");
    });
    return map;
}

ClipSet with_new_sidecars(const Map& map, const ClipSet& old,
                          const std::optional<FileSource>& files) {
    if (old.sidecars.empty()) {
        return old;
    }
    ClipSet clips = load_clips_for(map, {old.sidecars, old.clip_property, old.load_optional_anim,
                                         files ? files : old.files, old.searched});
    for (const Diagnostic& fault : clips.broken) {
        const auto was_in_it = [&](const TileAnimClip& clip) {
            return clip.where.file == fault.where.file;
        };
        if (std::ranges::any_of(old.clips, was_in_it)) {
            throw Error(fault.code, fault.where, fault.message, fault.hint);
        }
    }
    std::ranges::copy_if(old.clips, std::back_inserter(clips.clips),
                         [](const TileAnimClip& clip) { return clip.where.file.empty(); });
    clips.files = old.files;
    return clips;
}

}  // namespace

Scene::Scene(const SharedMap& map, const ClipOptions& clips, const SceneOptions& options)
    : Scene(map.map ? load_clips_for(*map.map, clips) : ClipSet{}, map, options) {}

void Scene::reload_clips(const ClipOptions& clips) { set_clips(load_clips_for(map(), clips)); }

void Scene::reload(const std::optional<FileSource>& files) {
    Scene fresh(with_new_sheets(map(), files.value_or(map().files)),
                with_new_sidecars(map(), clips(), files), slot_->state->options);
    fresh.apply(changes());
    *this = std::move(fresh);
}

}  // namespace tilereel
