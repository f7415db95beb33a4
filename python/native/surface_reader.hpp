#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "conversions.hpp"

namespace tilereel::python {

/// Reads pygame's usual Surfaces without running Python code, since a game has one for each sprite.
/// Make it and destroy it with the GIL.
class SurfaceReader {
public:
    SurfaceReader();

    /// What a blit would show, with its colour key and its alpha. It lasts as long as this reader.
    /// Unset for anything but a Surface of 32 bits with red or blue first.
    [[nodiscard]] std::optional<ImageView> read(py::handle image);

private:
    struct Release {
        void operator()(Py_buffer* buffer) const noexcept { PyBuffer_Release(buffer); }
    };
    struct Held {
        Py_buffer buffer{};
        std::unique_ptr<Py_buffer, Release> lock{};
        std::vector<std::uint32_t> copy{};
    };

    py::object surface_type_;  // Null unless the game has imported pygame.
    py::str get_masks_{"get_masks"};
    py::str get_colorkey_{"get_colorkey"};
    py::str get_alpha_{"get_alpha"};
    py::str get_view_{"get_view"};
    py::str by_pixel_{"2"};
    std::deque<Held> held_;
};

}  // namespace tilereel::python
