#pragma once

#include "runtime/model/pixel_layout.hpp"

// Copies between a plain view and one of any layout, which have one size and one channel order.
namespace tilereel {

void gather_pixels(const ImageView& from, const ImageView& plain) noexcept;
void scatter_pixels(const ImageView& plain, const ImageView& to) noexcept;

}  // namespace tilereel
