#include "surface_reader.hpp"

#include <cstddef>
#include <cstring>
#include <initializer_list>

namespace tilereel::python {
namespace {

py::object call_method(py::handle name, std::initializer_list<PyObject*> self_and_arguments) {
    PyObject* result = PyObject_VectorcallMethod(name.ptr(), self_and_arguments.begin(),
                                                 self_and_arguments.size(), nullptr);
    if (result == nullptr) {
        throw py::error_already_set();
    }
    return py::reinterpret_steal<py::object>(result);
}

/// pygame gives the top mask as a negative number on some systems.
std::uint32_t word_at(const py::object& tuple, py::ssize_t index) {
    PyObject* item = PyTuple_GetItem(tuple.ptr(), index);
    if (item == nullptr) {
        throw py::error_already_set();
    }
    return static_cast<std::uint32_t>(PyLong_AsUnsignedLongMask(item));
}

constexpr std::int64_t rle_encoded = 0x4000;  // pygame.RLEACCEL
constexpr std::uint32_t color_bits = 0xFFFFFF;
constexpr std::uint32_t no_key = ~color_bits;

/// What pygame applies while it blits.
struct Veil {
    bool has_own_alpha = false;
    std::uint32_t key = no_key;
    std::uint32_t alpha = 255;
};

std::vector<std::uint32_t> veiled(const ImageView& view, Veil veil) {
    const auto width = static_cast<std::size_t>(view.size.width);
    std::vector<std::uint32_t> pixels(width * static_cast<std::size_t>(view.size.height));
    const auto* row = static_cast<const char*>(view.pixels);
    for (std::size_t done = 0; done < pixels.size(); done += width, row += view.stride) {
        std::memcpy(&pixels[done], row, width * sizeof(std::uint32_t));
    }
    const std::uint32_t solid = veil.has_own_alpha ? 0 : ~color_bits;
    for (std::uint32_t& pixel : pixels) {
        // A product, since a branch would often be mispredicted.
        pixel = (pixel | solid) * static_cast<std::uint32_t>((pixel & color_bits) != veil.key);
    }
    if (veil.alpha != 255) {
        for (std::uint32_t& pixel : pixels) {
            pixel = (pixel & color_bits) | ((pixel >> 24U) * veil.alpha + 127) / 255 << 24U;
        }
    }
    return pixels;
}

}  // namespace

SurfaceReader::SurfaceReader() {
    if (PyObject* pygame = PyDict_GetItemString(PyImport_GetModuleDict(), "pygame")) {
        if (py::object type = py::getattr(pygame, "Surface", py::none()); !type.is_none()) {
            surface_type_ = std::move(type);
        }
    }
}

std::optional<ImageView> SurfaceReader::read(py::handle image) {
    if (!surface_type_ || !py::isinstance(image, surface_type_)) {
        return std::nullopt;
    }
    const py::object masks = call_method(get_masks_, {image.ptr()});
    const bool red_first = word_at(masks, 0) == 0xFF;
    if (word_at(masks, red_first ? 2 : 0) != 0xFF0000 || word_at(masks, 1) != 0xFF00) {
        return std::nullopt;
    }
    const py::object alpha = call_method(get_alpha_, {image.ptr()});
    const py::object key = call_method(get_colorkey_, {image.ptr()});
    // Without an alpha of the whole, pygame ignores that of each pixel too.
    Veil veil{.has_own_alpha = word_at(masks, 3) != 0 && !alpha.is_none(),
              .alpha = alpha.is_none() ? 255 : alpha.cast<std::uint32_t>()};
    if (!key.is_none()) {
        veil.key = word_at(key, red_first ? 0 : 2) | word_at(key, 1) << 8U |
                   word_at(key, red_first ? 2 : 0) << 16U;
    }
    // To lock a run-length encoded Surface, SDL decodes it with its alpha applied, for good.
    const bool would_spoil =
        veil.alpha != 255 && (image.attr("get_flags")().cast<std::int64_t>() & rle_encoded) != 0;
    const py::object source =
        would_spoil ? image.attr("copy")() : py::reinterpret_borrow<py::object>(image);
    const py::object pixels = call_method(get_view_, {source.ptr(), by_pixel_.ptr()});
    Held& held = held_.emplace_back();
    if (PyObject_GetBuffer(pixels.ptr(), &held.buffer, PyBUF_STRIDES) != 0) {
        throw py::error_already_set();
    }
    held.lock.reset(&held.buffer);
    if (held.buffer.itemsize != 4 || held.buffer.ndim != 2 || held.buffer.len == 0) {
        held_.pop_back();
        return std::nullopt;
    }
    const PixelFormat clear = red_first ? PixelFormat::rgba : PixelFormat::bgra;
    const PixelFormat opaque = red_first ? PixelFormat::rgbx : PixelFormat::bgrx;
    const ImageView view{held.buffer.buf,
                         {held.buffer.shape[0], held.buffer.shape[1]},
                         held.buffer.strides[1],
                         veil.has_own_alpha ? clear : opaque};
    if (veil.key == no_key && veil.alpha == 255) {
        return view;
    }
    held.copy = veiled(view, veil);
    return ImageView{held.copy.data(), view.size, static_cast<std::ptrdiff_t>(view.size.width * 4),
                     clear};
}

}  // namespace tilereel::python
