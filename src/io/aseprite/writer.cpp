#include "io/aseprite/writer.hpp"

#include <zlib.h>

#include <algorithm>
#include <new>

#include "io/aseprite/drawing.hpp"
#include "io/image/png_writer.hpp"
#include "io/little_endian.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/sheet_frames.hpp"

namespace tilereel::aseprite {
namespace {

/// A number as `count` little-endian bytes.
template <typename Number>
std::string field(Number number, std::size_t count) {
    const auto bits = static_cast<std::uint64_t>(number);
    if (bits >> (8 * count) != 0) {
        throw Error("limit", {},
                    "an Aseprite file holds at most 65,535 frames, pixels on a side, or "
                    "milliseconds in a frame");
    }
    return to_little_endian(bits, count);
}

std::string zeros(std::size_t count) { return std::string(count, '\0'); }

/// A file, a frame and a chunk each start with their length, and then with a magic number or type.
template <typename Kind>
std::string part_of_kind(Kind kind, const std::string& content) {
    return field(content.size() + 6, 4) + field(kind, 2) + content;
}

std::string tags_chunk(const std::vector<SheetTag>& tags) {
    std::string content = field(tags.size(), 2) + zeros(8);
    for (const SheetTag& tag : tags) {
        content += field(tag.first, 2) + field(tag.last, 2) +
                   field((tag.ping_pong ? 2 : 0) + (tag.reverse ? 1 : 0), 1) +
                   field(tag.repeats, 2) + zeros(10) + field(tag.name.size(), 2) + tag.name;
    }
    return part_of_kind(ChunkType::tags, content);
}

std::string cel_chunk(const Image& image) {
    const std::string_view pixels = pixel_bytes(image);
    uLongf length = compressBound(static_cast<uLong>(pixels.size()));
    std::string packed(length, '\0');
    if (compress(reinterpret_cast<Bytef*>(packed.data()), &length,
                 reinterpret_cast<const Bytef*>(pixels.data()),
                 static_cast<uLong>(pixels.size())) != Z_OK) {
        throw std::bad_alloc();
    }
    packed.resize(length);
    return part_of_kind(ChunkType::cel, zeros(6) + field(255, 1) + field(CelType::compressed, 2) +
                                            zeros(7) + field(image.size().width, 2) +
                                            field(image.size().height, 2) + packed);
}

std::string drawing_bytes(const Sheet& sheet) {
    const SheetTimeline& timeline = *sheet.timeline;
    const Size size = sheet.image->size();
    std::string content = field(timeline.frames.size(), 2) + field(size.width, 2) +
                          field(size.height, 2) + field(32, 2) + field(1, 4);
    content.resize(header_bytes - 6);
    const std::string visible_layer = part_of_kind(
        ChunkType::layer, field(3, 2) + zeros(10) + field(255, 4) + field(5, 2) + "Layer");
    for (int frame = 0; frame < std::ssize(timeline.frames); ++frame) {
        const int duration = std::max(1, timeline.frames[frame].duration_ms);
        content += part_of_kind(frame_magic,
                                field(frame == 0 ? 3 : 1, 2) + field(duration, 2) + zeros(6) +
                                    (frame == 0 ? visible_layer + tags_chunk(timeline.tags) : "") +
                                    cel_chunk(*frame_image(sheet, frame)));
    }
    return part_of_kind(file_magic, content);
}

bool needs_drawing(const Sheet& sheet) noexcept {
    return has_frames(sheet) || (timeline_in(sheet) != nullptr && !sheet.timeline->tags.empty());
}

}  // namespace
}  // namespace tilereel::aseprite

namespace tilereel {

std::string_view extension_for(const Sheet& sheet) noexcept {
    return aseprite::needs_drawing(sheet) ? ".aseprite" : ".png";
}

std::string sheet_bytes(const Sheet& sheet) {
    return aseprite::needs_drawing(sheet) ? aseprite::drawing_bytes(sheet)
                                          : png_bytes(*sheet.image);
}

}  // namespace tilereel
