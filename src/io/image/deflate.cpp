#include "io/image/deflate.hpp"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <stdexcept>
#include <vector>

namespace tilereel {
namespace {

/// Neither library writes through its pointer to the input.
std::uint8_t* input_of(std::string_view bytes) {
    return reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
}

/// Compresses into enough room for bytes that do not shrink. The libraries' streams name their
/// fields alike; `run` returns whether it succeeded.
template <typename Stream, typename Run>
std::string run_stream(Stream& stream, std::string_view bytes, Run run) {
    const std::size_t room = bytes.size() + bytes.size() / 8 + 1024;
    const auto packed = std::make_unique_for_overwrite<char[]>(room);
    stream.next_in = input_of(bytes);
    stream.avail_in = static_cast<std::uint32_t>(bytes.size());
    stream.next_out = reinterpret_cast<std::uint8_t*>(packed.get());
    stream.avail_out = static_cast<std::uint32_t>(room);
    if (!run() || stream.avail_in != 0 || stream.avail_out == 0) {
        throw std::runtime_error("a picture could not be compressed");
    }
    return {packed.get(), room - stream.avail_out};
}

}  // namespace

std::string deflate_well(std::string_view bytes, DeflateSettings settings,
                         std::string_view before) {
    z_stream stream{};
    if (deflateInit2(&stream, settings.search_longer ? 8 : 6, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                     settings.skip_short_repeats ? Z_FILTERED : Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> ending(&stream, deflateEnd);
    const std::size_t reach = std::min(before.size(), deflate_reach);
    if (reach > 0) {
        deflateSetDictionary(&stream, input_of(before.substr(before.size() - reach)),
                             static_cast<uInt>(reach));
    }
    return run_stream(stream, bytes, [&] { return deflate(&stream, Z_SYNC_FLUSH) == Z_OK; });
}

std::string deflate_quickly(std::string_view bytes) {
    const auto stream = std::make_unique<isal_zstream>();
    std::vector<std::uint8_t> tables(ISAL_DEF_LVL2_DEFAULT);
    isal_deflate_stateless_init(stream.get());
    stream->level = 2;
    stream->level_buf = tables.data();
    stream->level_buf_size = static_cast<std::uint32_t>(tables.size());
    stream->flush = FULL_FLUSH;
    return run_stream(*stream, bytes,
                      [&] { return isal_deflate_stateless(stream.get()) == COMP_OK; });
}

}  // namespace tilereel
