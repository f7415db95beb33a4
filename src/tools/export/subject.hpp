#pragma once

#include <functional>
#include <list>
#include <vector>

#include "runtime/raster/cpu_renderer.hpp"
#include "tilereel/export.hpp"

namespace tilereel {

/// What an export shows: one scene, or the scenes of a Tiled world, each in its place. The scenes
/// must outlive it.
class ExportSubject {
public:
    /// One scene, whose whole picture is the export's.
    explicit ExportSubject(const Scene& scene);
    /// A picture of this size, as yet without scenes. `source` is named in errors.
    ExportSubject(std::filesystem::path source, Size whole);

    /// Adds a scene over the others, with the top left of its whole picture at `corner`.
    void add(const Scene& scene, Point corner);

    /// What list() found in a view.
    struct Listed {
        Interval unchanged{};  ///< The times for which the view stays as it is.
        bool opaque = false;   ///< Whether opaque tiles are known to cover it.
    };
    /// Makes the draw lists of a view, for the two functions below.
    Listed list(Size view, Milliseconds time, Vec2 camera);
    /// Draws the view that was listed last. `target` has its size, and is a part of an Image.
    void draw(const ImageView& target, Color background);
    /// Calls visit(track) for each animation in the view that was listed last.
    void for_each_moving(const std::function<void(const Track&)>& visit);

    std::filesystem::path file;
    Size size;
    std::vector<std::filesystem::path> sources;  ///< The files that no export may replace.

private:
    struct Part {
        explicit Part(const Scene& scene) : renderer(SceneState::of(scene)) {}

        CpuRenderer renderer;
        Point corner{};
        std::optional<Rect> reach{};  ///< The pixels that it may draw on. Unset for all.
        Rect shown{};                 ///< Its rectangle in the view that was listed last.
        Frame frame{};
    };

    std::list<Part> parts_;
};

/// As export_picture() of a scene.
ExportResult export_picture(ExportSubject& subject, const std::filesystem::path& file,
                            const ExportOptions& options);

}  // namespace tilereel
