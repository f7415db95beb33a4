#include "tools/export/patches.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pictures.hpp"

namespace tilereel {
namespace {

constexpr Size patch_size{512, 256};

}  // namespace

Patches::Patches(ExportSubject& subject, Size view, const ExportOptions& options)
    : subject_(&subject),
      camera_{std::ceil(options.camera.x), std::ceil(options.camera.y)},
      background_(options.background),
      canvas_(options.scale > 1 ? patch_size : Size{}) {
    const Rect whole = rect_at({}, view);
    for_each_point(cells_touching(whole, patch_size), [&](Point index) {
        const Point at{index.x * patch_size.width, index.y * patch_size.height};
        patches_.push_back({intersect(rect_at(at, patch_size), whole)});
    });
}

void Patches::list_changed(
    double time, const std::function<void(const Rect&, const ExportSubject::Listed&)>& visit) {
    for (Patch& patch : patches_) {
        if (!patch.unchanged.contains(time)) {
            const ExportSubject::Listed frame = subject_->list(
                patch.area.size(), Milliseconds(time), camera_ + to_vec(corner(patch.area)));
            patch.unchanged = frame.unchanged;
            visit(patch.area, frame);
        }
    }
}

Rect Patches::draw_changed(double time, Coord scale, Image& picture, const Image& before) {
    Rect change;
    list_changed(time, [&](const Rect& area, const ExportSubject::Listed& /*frame*/) {
        const Rect place{area.x * scale, area.y * scale, area.width * scale, area.height * scale};
        if (scale == 1) {
            subject_->draw(picture.view().crop(place), background_);
        } else {
            const Rect drawn = rect_at({}, area.size());
            subject_->draw(canvas_.view().crop(drawn), background_);
            copy_enlarged(canvas_, drawn, picture, corner(place), scale);
        }
        change = unite(change, differing_part(before, picture, place));
    });
    return change;
}

double Patches::next_change() const noexcept {
    double next = forever;
    for (const Patch& patch : patches_) {
        next = std::min(next, patch.unchanged.end);
    }
    return next;
}

}  // namespace tilereel
