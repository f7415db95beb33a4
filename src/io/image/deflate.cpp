#include "io/image/deflate.hpp"

#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <stdexcept>

namespace tilereel {

std::string deflate_well(std::string_view bytes, DeflateSettings settings,
                         std::string_view before) {
    z_stream stream{};
    if (deflateInit2(&stream, settings.search_longer ? 8 : 6, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                     settings.skip_short_repeats ? Z_FILTERED : Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, deflateEnd);
    before.remove_prefix(before.size() - std::min(before.size(), deflate_reach));
    if (!before.empty()) {
        deflateSetDictionary(&stream, reinterpret_cast<const Bytef*>(before.data()),
                             static_cast<uInt>(before.size()));
    }
    // Enough for bytes that do not shrink.
    const std::size_t room = bytes.size() + bytes.size() / 8 + 1024;
    const auto packed = std::make_unique_for_overwrite<char[]>(room);
    // zlib does not write through this pointer.
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.get());
    stream.avail_out = static_cast<uInt>(room);
    if (deflate(&stream, Z_SYNC_FLUSH) != Z_OK || stream.avail_in != 0 || stream.avail_out == 0) {
        throw std::runtime_error("a picture could not be compressed");
    }
    return {packed.get(), room - stream.avail_out};
}

}  // namespace tilereel
