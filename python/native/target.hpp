#pragma once

#include "conversions.hpp"

namespace tilereel::python {

enum class Access : std::uint8_t { read, write };

/// A Python buffer, held as something to draw into, or as the image of a sprite.
class Target {
public:
    /// `layout` is "rgba", "bgra", "rgbx" or "bgrx". With `columns_first` the buffer is indexed
    /// [x][y], as pygame's are. A flat buffer takes its size from `flat_size`.
    Target(py::handle buffer, const std::string& layout, bool columns_first,
           std::optional<Size> flat_size, Access access = Access::write);

    /// Its pixels, or a copy of them that lasts as long as this does.
    [[nodiscard]] ImageView readable();

    /// Calls work(view, is_copy). A buffer in which a pixel's bytes lie apart is drawn through
    /// a copy. This needs no GIL.
    template <typename Draw>
    void draw(const Draw& work) {
        if (view_.pixels != nullptr) {
            work(view_, false);
            return;
        }
        Image copy(view_.size, {0, 0, 0, 255});
        transfer(copy, false);
        work(ImageView{copy.row(0), view_.size, view_.size.width * 4, view_.format}, true);
        transfer(copy, true);
    }

private:
    void transfer(Image& copy, bool back) const;

    py::buffer_info info_;
    ImageView view_;  // Its pixels are null if a copy is needed.
    Image copy_;
};

}  // namespace tilereel::python
