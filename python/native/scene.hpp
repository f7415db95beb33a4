#pragma once

#include <memory>
#include <mutex>
#include <shared_mutex>
#include <utility>

#include "conversions.hpp"
#include "gil.hpp"

// Calls release the GIL, so each of these has a lock of its own. Locks are taken in the order
// renderer, scene, playback.
namespace tilereel::python {

struct Control {
    Control() = default;
    explicit Control(const Playback& playback) : value(playback) {}

    template <typename Use>
    auto with(const Use& use) {
        return briefly<std::unique_lock>(mutex, [&] { return use(value); });
    }

    Playback value;
    std::mutex mutex;
};

struct SharedScene {
    explicit SharedScene(Scene&& scene) : value(std::move(scene)) {}

    template <typename Use>
    auto read(const Use& use) {
        const WithoutGil released;
        const std::shared_lock lock(mutex);
        return use(std::as_const(value));
    }

    template <typename Use>
    auto read_briefly(const Use& use) {
        return briefly<std::shared_lock>(mutex, [&] { return use(std::as_const(value)); });
    }

    template <typename Use>
    auto change(const Use& use) {
        const WithoutGil released;
        const std::lock_guard lock(mutex);
        return use(value);
    }

    template <typename Use>
    auto change_briefly(const Use& use) {
        return briefly<std::unique_lock>(mutex, [&] { return use(value); });
    }

    Scene value;
    std::shared_mutex mutex;
};

/// Python keeps its scene alive for it.
class Renderer {
public:
    Renderer(SharedScene& scene, int threads);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer() { abandon_if_forked(); }

    template <typename Use>
    auto with(const Use& use) {
        const WithoutGil released;
        const std::lock_guard own_lock(mutex_);
        const std::shared_lock scene_lock(scene_->mutex);
        return use(current());
    }

private:
    /// A forked child lacks the threads of a renderer, which can then be neither used nor
    /// destroyed. Its memory stays shared with the parent, and the child makes another.
    void abandon_if_forked() noexcept;
    [[nodiscard]] TileLayerRenderer& current();

    SharedScene* scene_;
    int threads_;
    int forks_ = fork_count();
    std::unique_ptr<TileLayerRenderer> value_;
    std::mutex mutex_;
};

void bind_scene(py::module_& module);
void bind_edits(py::class_<SharedScene>& scene);
void bind_objects(py::class_<SharedScene>& scene);

}  // namespace tilereel::python
