// A page links these in place of the library's own, which are then left out of its download.

#include <new>
#include <string>
#include <utility>

#include "io/image/decoders.hpp"
#include "io/tiled/layer_data.hpp"
#include "io/tiled/zstd_stream.hpp"
#include "protocol.hpp"

// In bridge.js.
extern "C" {
/// Gives the address of a CodecReply in codecs.wasm, or null if that has not been fetched.
const void* bridge_run(tilereel::js::CodecJob job, const void* input, std::size_t bytes);
void bridge_copy(const void* from_codecs, std::size_t bytes, void* into);
}

namespace tilereel {
namespace {

using js::CodecJob;
using js::CodecOutcome;

std::string copied_text(js::CodecBytes bytes) {
    std::string text(bytes.count, '\0');
    bridge_copy(bytes.start, bytes.count, text.data());
    return text;
}

/// Throws what the job threw.
js::CodecReply run_codec(CodecJob job, std::string_view input,
                         const std::filesystem::path& file = {}) {
    const void* address = bridge_run(job, static_cast<const void*>(input.data()), input.size());
    if (address == nullptr) {
        throw js::CodecsWanted();
    }
    js::CodecReply reply;
    bridge_copy(address, sizeof reply, &reply);
    switch (reply.outcome) {
        case CodecOutcome::error:
            throw Error(copied_text(reply.code), {file}, copied_text(reply.content),
                        copied_text(reply.hint));
        case CodecOutcome::bad_layer_data: throw BadLayerData(copied_text(reply.content));
        case CodecOutcome::no_memory: throw std::bad_alloc();
        default: return reply;
    }
}

/// Calls visit(item) for each item of an array in codecs.wasm.
template <typename Item, typename Visit>
void for_each_copied(js::CodecBytes array, const Visit& visit) {
    for (std::size_t index = 0; index < array.count / sizeof(Item); ++index) {
        Item item;
        bridge_copy(static_cast<const Item*>(array.start) + index, sizeof item, &item);
        visit(item);
    }
}

std::shared_ptr<const SheetTimeline> copied_timeline(const js::CodecReply& reply) {
    auto timeline = std::make_shared<SheetTimeline>();
    const void* latest = nullptr;
    std::shared_ptr<const Image> image;
    for_each_copied<js::CodecFrame>(reply.frames, [&](const js::CodecFrame& frame) {
        if (std::exchange(latest, frame.pixels) != frame.pixels) {
            Image copy(reply.size);
            bridge_copy(frame.pixels, reply.content.count, copy.row(0));
            image = std::make_shared<const Image>(std::move(copy));
        }
        timeline->frames.push_back({image, frame.duration_ms});
    });
    for_each_copied<js::CodecTag>(reply.tags, [&](const js::CodecTag& tag) {
        timeline->tags.push_back(
            {copied_text(tag.name), tag.first, tag.last, tag.reverse, tag.ping_pong, tag.repeats});
    });
    return timeline;
}

DecodedImage decode_apart(CodecJob job, std::string_view bytes, const std::filesystem::path& file) {
    const js::CodecReply reply = run_codec(job, bytes, file);
    DecodedImage decoded{Image(reply.size), reply.animated,
                         reply.frames.count > 0 ? copied_timeline(reply) : nullptr};
    bridge_copy(reply.content.start, reply.content.count, decoded.image.row(0));
    return decoded;
}

}  // namespace

DecodedImage decode_jpeg(std::string_view bytes, const std::filesystem::path& file) {
    return decode_apart(CodecJob::jpeg, bytes, file);
}

DecodedImage decode_gif(std::string_view bytes, const std::filesystem::path& file) {
    return decode_apart(CodecJob::gif, bytes, file);
}

DecodedImage decode_bmp(std::string_view bytes, const std::filesystem::path& file) {
    return decode_apart(CodecJob::bmp, bytes, file);
}

DecodedImage decode_webp(std::string_view bytes, const std::filesystem::path& file) {
    return decode_apart(CodecJob::webp, bytes, file);
}

DecodedImage decode_aseprite(std::string_view bytes, const std::filesystem::path& file) {
    return decode_apart(CodecJob::aseprite, bytes, file);
}

/// codecs.wasm has one stream, which is enough for a reader that takes one layer after another.
ZstdStream open_zstd(std::string_view packed) {
    run_codec(CodecJob::open_zstd, packed);
    return [](std::span<char> room) -> std::optional<std::size_t> {
        const std::size_t most = room.size();
        const js::CodecReply reply =
            run_codec(CodecJob::read_zstd, {reinterpret_cast<const char*>(&most), sizeof most});
        if (reply.outcome == CodecOutcome::ended) {
            return std::nullopt;
        }
        bridge_copy(reply.content.start, reply.content.count, room.data());
        return reply.content.count;
    };
}

}  // namespace tilereel
