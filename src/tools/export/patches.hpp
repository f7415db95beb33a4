#pragma once

#include <functional>
#include <vector>

#include "tools/export/subject.hpp"

namespace tilereel {

/// An exported view, cut into patches. A draw list then stays small however many tiles are in
/// view, and only the patches in which something moves are looked at again.
class Patches {
public:
    Patches(ExportSubject& subject, Size view, const ExportOptions& options);

    /// Calls visit(area of the view, its frame) for each patch that may differ from what it was at
    /// the time of the last call.
    void list_changed(double time,
                      const std::function<void(const Rect&, const ExportSubject::Listed&)>& visit);
    /// Draws those patches into `picture`, each pixel `scale` times as large: 1, or the options'
    /// scale. Returns the rectangle around the pixels that now differ from `before`.
    [[nodiscard]] Rect draw_changed(double time, Coord scale, Image& picture, const Image& before);
    /// Nothing changes between the time of the last call and this one.
    [[nodiscard]] double next_change() const noexcept;

private:
    struct Patch {
        Rect area;
        Interval unchanged{0, 0};
    };

    ExportSubject* subject_;
    Vec2 camera_;
    Color background_;
    std::vector<Patch> patches_;
    Image canvas_;  // A patch before it is enlarged.
};

}  // namespace tilereel
