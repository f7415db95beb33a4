#include "watched_map.hpp"

#include <cstdio>

namespace tilereel::player {
namespace {

/// A clip map loads even with an unreadable sheet or sidecar, but that is no picture to switch to.
Diagnostics unreadable_files(const LoadedMap& map) {
    Diagnostics faults = map.renderer.warnings();
    faults.insert(faults.end(), map.warnings.begin(), map.warnings.end());
    std::erase_if(faults, [](const Diagnostic& fault) {
        return fault.code != "syntax" && fault.code != "encoding" && fault.code != "bad-image" &&
               fault.code != "missing-image";
    });
    return faults;
}

}  // namespace

WatchedMap::WatchedMap(MapSource source)
    : source_(std::move(source)),
      loaded_(source_.load()),
      known_faults_(unreadable_files(loaded_)),
      stamps_(read_stamps()) {}

WatchedMap::Stamps WatchedMap::read_stamps() const {
    Stamps stamps;
    for (const auto& files : {loaded_.files, source_.sidecars()}) {
        for (const std::filesystem::path& file : files) {
            std::error_code error;
            stamps[file] = {std::filesystem::last_write_time(file, error),
                            std::filesystem::file_size(file, error)};
        }
    }
    return stamps;
}

bool WatchedMap::poll() {
    const Stamps before = read_stamps();
    if (before == stamps_) {
        return false;
    }
    try {
        reload();
        fault_.clear();
    } catch (const Error& error) {
        fault_ = error.what();
        loaded_.files.push_back(error.diagnostic().where.file);
        std::fprintf(stderr, "%s\nkeeping the last good picture\n", error.what());
    }
    // A file that changed while it was being read must still count as changed.
    stamps_ = read_stamps();
    for (auto& [file, stamp] : stamps_) {
        stamp = before.contains(file) ? before.at(file) : stamp;
    }
    return true;
}

void WatchedMap::reload() {
    LoadedMap next = source_.load();
    Diagnostics faults = unreadable_files(next);
    if (faults.size() > known_faults_.size()) {
        throw Error(faults.back().code, faults.back().where, faults.back().message);
    }
    for (const LayerInfo& layer : loaded_.renderer.layers()) {
        const std::optional<LayerRange> same = next.renderer.find_layer(layer.name);
        if (same && layer.is_drawn && toggled_.contains(layer.name)) {
            next.renderer.set_layer_visible(same->first, layer.visible);
        }
    }
    known_faults_ = std::move(faults);
    loaded_ = std::move(next);
}

std::vector<const LayerInfo*> WatchedMap::drawn_layers() const {
    std::vector<const LayerInfo*> drawn;
    for (const LayerInfo& layer : loaded_.renderer.layers()) {
        if (layer.is_drawn) {
            drawn.push_back(&layer);
        }
    }
    return drawn;
}

void WatchedMap::toggle_layer(std::size_t number) {
    if (const std::vector<const LayerInfo*> drawn = drawn_layers(); number < drawn.size()) {
        renderer().set_layer_visible(drawn[number]->index, !drawn[number]->visible);
        toggled_.insert(drawn[number]->name);
    }
}

void WatchedMap::show_layers(const std::string& name, bool visible) {
    for (const LayerInfo* layer : drawn_layers()) {
        if (layer->name == name) {
            renderer().set_layer_visible(layer->index, visible);
            toggled_.insert(name);
        }
    }
}

}  // namespace tilereel::player
