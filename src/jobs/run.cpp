#include "jobs/run.hpp"

#include "io/clips/sidecar.hpp"
#include "io/files/paths.hpp"
#include "runtime/model/warnings.hpp"
#include "runtime/scene/borrowed_map.hpp"

namespace fs = std::filesystem;

namespace tilereel::jobs {
namespace {

/// Whether `error` came from another save replacing the run's inputs. A file that is read while it
/// is being replaced can fail in any way.
bool was_overtaken(Run& run, const Error& error) {
    try {
        if (error.diagnostic().code != changed_on_disk &&
            error.diagnostic().code != "folder-busy") {
            run.confirm_inputs();
        }
        return error.diagnostic().code == changed_on_disk;
    } catch (const Error& finding) {
        return finding.diagnostic().code == changed_on_disk;
    }
}

}  // namespace

Failure::Failure(const Error& cause, Diagnostics warnings)
    : Error(cause), warnings_(std::make_shared<const Diagnostics>(std::move(warnings))) {}

bool searches_for_clips(const Settings& settings) {
    return settings.nearby_sidecars && settings.clips.tile_clips.empty() && !settings.loaded_clips;
}

bool is_for_godot(const fs::path& output, bool is_asked) {
    const bool is_scene = extension_of(output) == ".tscn";
    if (is_asked && !is_scene) {
        throw UsageError("a scene for Godot must have a name that ends in .tscn");
    }
    return is_scene;
}

ClipOptions clips_for(const Input& map, const Settings& settings) {
    ClipOptions clips = settings.clips;
    const FileSource files = clips.files.value_or(map.files);
    clips.searched = searches_for_clips(settings);
    clips.tile_clips = clips.searched ? sidecars_near(map.file, files)
                                      : sidecars_among(settings.clips.tile_clips, files);
    return clips;
}

Run::Run(const Settings& settings, const fs::path& boundary) : settings_(&settings) {
    set().boundary = boundary;
    if (settings.force) {
        outputs.force();
    }
}

void Run::progress(std::string_view step, double share) const {
    if (settings_->progress) {
        settings_->progress(step, share);
    }
}

void Run::warn(const Diagnostics& more) { append(warnings, more); }

void Run::will_read(const Input& input) {
    if (input.files.is_disk()) {
        set().protect({input.file});
        set().watch(input.file);
    }
}

void Run::confirm_inputs() {
    set().lock({});
    set().unlock();
    set().refuse_if_watched_changed();
}

LoadOptions Run::loading(const Input& input) const {
    return {.files = input.files, .project = settings_->project};
}

std::shared_ptr<const Map> Run::load(const MapInput& input) {
    std::shared_ptr<const Map> map;
    if (const Input* place = std::get_if<Input>(&input)) {
        begin("loading");
        will_read(*place);
        map = std::make_shared<const Map>(load_map(place->file, loading(*place)));
    } else {
        map = borrowed(std::get<1>(input));
    }
    warn(map->warnings);
    if (map->files.is_disk()) {
        set().protect(map->sources);
    }
    return map;
}

EditorState Run::load_state(const Input& input) {
    begin("loading");
    will_read(input);
    return load_editor_state(input.file, {.files = input.files});
}

ClipSet Run::clips_of(const Map& map) {
    if (settings_->loaded_clips) {
        return *settings_->loaded_clips;
    }
    set().protect(settings_->clips.tile_clips);
    return load_clips_for(map, clips_for({map.file, map.files}, *settings_));
}

Saved Run::commit() {
    begin("writing");
    Saved saved = outputs.commit();
    saved.warnings.insert(saved.warnings.begin(), warnings.begin(), warnings.end());
    return saved;
}

void run_attempts(const Settings& settings, const fs::path& boundary,
                  const std::function<void(Run&)>& attempt) {
    constexpr int most_attempts = 20;
    for (int count = 1;; ++count) {
        Run run(settings, boundary);
        try {
            return attempt(run);
        } catch (const Error& error) {
            if (count == most_attempts || !was_overtaken(run, error)) {
                throw Failure(error, std::move(run.warnings));
            }
        }
    }
}

}  // namespace tilereel::jobs
