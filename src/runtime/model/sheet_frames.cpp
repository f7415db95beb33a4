#include "runtime/model/sheet_frames.hpp"

#include <map>
#include <string_view>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/pictures.hpp"

namespace tilereel {
namespace {

std::uint64_t hash_region(const Image& image, const Rect& region) {
    std::uint64_t hash = 0;
    for (Coord y = region.y; y < region.bottom(); ++y) {
        const std::string_view row(reinterpret_cast<const char*>(image.row(y) + region.x),
                                   static_cast<std::size_t>(region.width) * sizeof(Color));
        hash = mix(hash, std::hash<std::string_view>{}(row));
    }
    return hash;
}

/// The number of frames that do not repeat the one before.
std::int64_t image_count(const Sheet& sheet) noexcept {
    std::int64_t count = 1;
    for (int frame = 1; has_frames(sheet) && frame < std::ssize(sheet.timeline->frames); ++frame) {
        count += frame_image(sheet, frame) != frame_image(sheet, frame - 1) ? 1 : 0;
    }
    return count;
}

}  // namespace

const Image* frame_image(const Sheet& sheet, int frame) noexcept {
    const SheetTimeline* timeline = timeline_in(sheet);
    const Image* image = timeline != nullptr && frame > 0 && frame < std::ssize(timeline->frames)
                             ? timeline->frames[frame].image.get()
                             : nullptr;
    return image != nullptr && image->size() == sheet.image->size() ? image : sheet.image.get();
}

Sheet frame_as_sheet(Sheet sheet, int frame) {
    if (frame_image(sheet, frame) != sheet.image.get()) {
        return {.image = sheet.timeline->frames[frame].image, .size = sheet.size};
    }
    sheet.timeline.reset();
    return sheet;
}

std::int64_t pixels_in(const Sheet& sheet) noexcept {
    const Size size = sheet.image ? sheet.image->size() : Size{};
    return size.width * size.height * image_count(sheet);
}

std::vector<int> earliest_alike(const Sheet& sheet, const Rect& region) {
    std::vector<int> alike(has_frames(sheet) ? sheet.timeline->frames.size() : 1);
    std::map<std::uint64_t, int> by_hash;
    for (int frame = 1; frame < std::ssize(alike); ++frame) {
        const Image& image = *frame_image(sheet, frame);
        const auto equals = [&](int other) {
            const Image& earlier = *frame_image(sheet, other);
            return &earlier == &image || differing_part(earlier, image, region).empty();
        };
        if (equals(frame - 1)) {
            alike[frame] = alike[frame - 1];
        } else if (!equals(0)) {
            const int known = by_hash.try_emplace(hash_region(image, region), frame).first->second;
            alike[frame] = equals(known) ? known : frame;
        }
    }
    return alike;
}

Sheet repainted(const Sheet& sheet, const std::function<Image(const Image&)>& paint) {
    Sheet result = new_sheet(paint(*sheet.image));
    if (timeline_in(sheet) == nullptr) {
        return result;
    }
    auto timeline = std::make_shared<SheetTimeline>(*sheet.timeline);
    limits::check_all_pixels(pixels_in(result) * image_count(sheet), {sheet.file});
    timeline->frames[0].image = result.image;
    for (int frame = 1; frame < std::ssize(timeline->frames); ++frame) {
        const Image* source = frame_image(sheet, frame);
        timeline->frames[frame].image = source == frame_image(sheet, frame - 1)
                                            ? timeline->frames[frame - 1].image
                                            : std::make_shared<const Image>(paint(*source));
    }
    result.timeline = std::move(timeline);
    return result;
}

}  // namespace tilereel
