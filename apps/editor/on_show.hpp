#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "tilereel/gpu.hpp"

namespace tilereel::editor {

/// A map that a page shows, and what that page holds of it on its GPU.
struct ShownMap {
    explicit ShownMap(const Scene& scene) : renderer(scene) {}

    std::mutex mutex;  ///< Guards the rest.
    TileLayerRenderer renderer;
    GpuScene gpu;
};

/// The maps and the decoded sheets that pages were lately told about, for their next requests. Any
/// thread may use it. Asking for one that was dropped throws Error with the code "stale".
class OnShow {
public:
    /// Each returns the key by which to ask for it. That of a sheet follows from its pixels.
    [[nodiscard]] std::string hold(const Scene& scene);
    [[nodiscard]] std::string hold(const std::shared_ptr<const Image>& sheet);

    [[nodiscard]] std::shared_ptr<ShownMap> map(const std::string& key);
    [[nodiscard]] std::shared_ptr<const Image> sheet(const std::string& key);

private:
    /// The one that was last used comes first.
    template <typename Held>
    using Recent = std::list<std::pair<std::string, std::shared_ptr<Held>>>;

    template <typename Held>
    std::shared_ptr<Held> use(Recent<Held>& recent, const std::string& key);

    std::mutex mutex_;
    Recent<ShownMap> maps_;
    Recent<const Image> sheets_;
};

}  // namespace tilereel::editor
