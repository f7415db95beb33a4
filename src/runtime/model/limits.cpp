#include "runtime/model/limits.hpp"

#include <fmt/format.h>

namespace tilereel::limits {

void check_pixels(Size size, const Location& where) {
    if (size.width < 0 || size.height < 0) {
        throw Error("bad-value", where,
                    fmt::format("a picture cannot be {}x{} pixels", size.width, size.height));
    }
    if (size.width > pixels || size.height > pixels || size.width * size.height > pixels) {
        throw Error("limit", where,
                    fmt::format("a picture of {}x{} is over the limit of {} (2^29) pixels",
                                size.width, size.height, pixels));
    }
}

void check_all_pixels(std::int64_t count, const Location& where) {
    if (count > 2 * pixels) {
        throw Error("limit", where, "the images together are over the limit of 2^30 pixels");
    }
}

void refuse_nesting(const Location& where) {
    throw Error("limit", where, fmt::format("nesting is deeper than the limit of {}", nesting));
}

void refuse_cells(const Location& where) {
    throw Error("limit", where,
                fmt::format("the map is over the limit of {} (2^28) cells in all layers", cells));
}

}  // namespace tilereel::limits
