#include <webp/decode.h>
#include <webp/demux.h>

#include <cstdint>
#include <memory>

#include "io/image/decoders.hpp"

namespace tilereel {

DecodedImage decode_webp(std::string_view bytes, const std::filesystem::path& file) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> container(WebPDemux(&data),
                                                                             WebPDemuxDelete);
    WebPIterator frame{};
    if (!container || WebPDemuxGetFrame(container.get(), 1, &frame) == 0) {
        refuse_image(file, "the WebP file is damaged or cut off");
    }
    const std::unique_ptr<WebPIterator, decltype(&WebPDemuxReleaseIterator)> releasing(
        &frame, WebPDemuxReleaseIterator);
    const Size size{WebPDemuxGetI(container.get(), WEBP_FF_CANVAS_WIDTH),
                    WebPDemuxGetI(container.get(), WEBP_FF_CANVAS_HEIGHT)};
    check_plausible_size(size, bytes, file);
    DecodedImage decoded{Image(size), frame.num_frames > 1};
    // The container's reader has checked that the frame lies within the canvas.
    Color* corner = decoded.image.row(frame.y_offset) + frame.x_offset;
    const auto room = static_cast<std::size_t>(decoded.image.row(size.height) - corner);
    if (WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size,
                           reinterpret_cast<std::uint8_t*>(corner), room * sizeof(Color),
                           static_cast<int>(size.width * 4)) == nullptr) {
        refuse_image(file, "its WebP data is damaged");
    }
    return decoded;
}

}  // namespace tilereel
