#include "target.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace tilereel::python {
namespace {

py::buffer_info request_pixels(py::handle buffer, Access access) {
    const bool writes = access == Access::write;
    if (PyObject_CheckBuffer(buffer.ptr()) == 0) {
        Argument(buffer, writes ? "the target" : "a sprite's image")
            .wrong_type("a Surface or an array of pixels");
    }
    py::buffer_info info = py::reinterpret_borrow<py::buffer>(buffer).request();
    if (writes && info.readonly) {
        throw py::value_error("the target is read-only");
    }
    return info;
}

}  // namespace

Target::Target(py::handle buffer, const std::string& layout, bool columns_first,
               std::optional<Size> flat_size, Access access)
    : info_(request_pixels(buffer, access)) {
    constexpr std::array<std::string_view, 4> layouts{"rgba", "bgra", "rgbx", "bgrx"};
    const auto named = std::find(layouts.begin(), layouts.end(), layout);
    if (named == layouts.end()) {
        throw py::value_error("pixel_format must be 'rgba', 'bgra', 'rgbx' or 'bgrx'");
    }
    view_.format = static_cast<PixelFormat>(named - layouts.begin());
    std::vector<py::ssize_t>& shape = info_.shape;
    std::vector<py::ssize_t>& strides = info_.strides;
    const bool holds_integers = info_.format.find_first_of("efdgO?") == std::string::npos;
    const auto fits = [&](Size size) {
        return !size.empty() && size.width <= info_.size * info_.itemsize / 4 / size.height;
    };
    if (info_.ndim == 1 && holds_integers && flat_size && fits(*flat_size) &&
        strides[0] == info_.itemsize) {
        shape = {flat_size->height, flat_size->width, 4};
        strides = {flat_size->width * 4, 4, 1};
    } else if (info_.ndim == 2 && holds_integers && info_.itemsize == 4) {
        shape.push_back(4);
        strides.push_back(1);
    } else if (info_.ndim != 3 || !holds_integers || info_.itemsize != 1 || shape[2] < 3 ||
               shape[2] > 4) {
        const std::string shapes =
            " must be a Surface, bytes of shape (height, width, 3 or 4), 32-bit integers of shape "
            "(height, width)";
        throw py::value_error(access == Access::write
                                  ? "the target" + shapes +
                                        ", or flat bytes that hold viewport_size"
                                  : "a sprite's image" + shapes);
    }
    if (columns_first) {
        std::swap(shape[0], shape[1]);
        std::swap(strides[0], strides[1]);
    }
    view_.size = {shape[1], shape[0]};
    const py::ssize_t channels = shape[2];
    // pygame gives the channels of a blue-first Surface backwards.
    const bool backwards = channels == 3 && strides[2] == -1;
    if ((strides[2] != 1 && !backwards) ||
        std::min(std::abs(strides[0]), std::abs(strides[1])) < channels) {
        return;
    }
    view_.pixels = static_cast<std::uint8_t*>(info_.ptr) - (backwards ? 2 : 0);
    view_.stride = strides[0];
    view_.step = strides[1];
    if (channels == 3) {
        view_.format = layout.starts_with('b') != backwards ? PixelFormat::bgr : PixelFormat::rgb;
    }
}

ImageView Target::readable() {
    if (view_.pixels != nullptr) {
        return view_;
    }
    copy_ = Image(view_.size, {0, 0, 0, 255});
    transfer(copy_, false);
    return {copy_.row(0), view_.size, view_.size.width * 4, view_.format};
}

void Target::transfer(Image& copy, bool back) const {
    const std::vector<py::ssize_t>& strides = info_.strides;
    for (Coord y = 0; y < view_.size.height; ++y) {
        for (Coord x = 0; x < view_.size.width; ++x) {
            auto* theirs = static_cast<std::uint8_t*>(info_.ptr) + y * strides[0] + x * strides[1];
            auto* ours = reinterpret_cast<std::uint8_t*>(copy.row(y) + x);
            for (py::ssize_t channel = 0; channel < info_.shape[2]; ++channel) {
                std::uint8_t& their_channel = theirs[channel * strides[2]];
                (back ? their_channel : ours[channel]) = back ? ours[channel] : their_channel;
            }
        }
    }
}

}  // namespace tilereel::python
