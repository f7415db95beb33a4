#pragma once

#include <mutex>
#include <shared_mutex>
#include <utility>

#include "conversions.hpp"

// Calls release the GIL, so each of these has a lock of its own. Locks are taken in the order
// renderer, scene, playback, and none is held while waiting for the GIL.
namespace tilereel::python {

struct SharedScene {
    explicit SharedScene(Scene&& scene) : value(std::move(scene)) {}

    template <typename Use>
    auto read(const Use& use) {
        const py::gil_scoped_release released;
        const std::shared_lock lock(mutex);
        return use(std::as_const(value));
    }

    template <typename Use>
    void change(const Use& use) {
        const py::gil_scoped_release released;
        const std::lock_guard lock(mutex);
        use(value);
    }

    Scene value;
    std::shared_mutex mutex;
};

/// Python keeps its scene alive for it.
class Renderer {
public:
    Renderer(SharedScene& scene, int threads)
        : scene_(&scene),
          value_(scene.read([&](const Scene& own) { return TileLayerRenderer(own, threads); })) {}

    template <typename Use>
    auto with(const Use& use) {
        const py::gil_scoped_release released;
        const std::lock_guard own_lock(mutex_);
        const std::shared_lock scene_lock(scene_->mutex);
        return use(value_);
    }

private:
    SharedScene* scene_;
    TileLayerRenderer value_;
    std::mutex mutex_;
};

void bind_scene(py::module_& module);

}  // namespace tilereel::python
