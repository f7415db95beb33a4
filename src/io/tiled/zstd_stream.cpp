#include "io/tiled/zstd_stream.hpp"

#include <zstd.h>

#include <memory>
#include <new>
#include <string>

#include "io/tiled/layer_data.hpp"

namespace tilereel {

ZstdStream open_zstd(std::string_view packed) {
    const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    return [context, input = ZSTD_inBuffer{packed.data(), packed.size(), 0},
            pending = std::size_t{1}](std::span<char> room) mutable -> std::optional<std::size_t> {
        if (pending == 0 && input.pos == input.size) {
            return std::nullopt;
        }
        ZSTD_outBuffer output{room.data(), room.size(), 0};
        pending = ZSTD_decompressStream(context.get(), &output, &input);
        const bool failed = ZSTD_isError(pending) != 0;
        if (failed || (pending != 0 && input.pos == input.size && output.pos < output.size)) {
            throw BadLayerData(std::string("it cannot be unpacked: ") +
                               (failed ? ZSTD_getErrorName(pending) : "it is cut off"));
        }
        return output.pos;
    };
}

}  // namespace tilereel
