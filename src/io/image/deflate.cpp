#include "io/image/deflate.hpp"

#include <zlib.h>

#ifdef TILEREEL_HAS_ISAL
#include <isa-l/igzip_lib.h>
#endif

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

std::string with_zlib(std::string_view bytes, int level, int strategy, std::string_view before) {
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL, strategy) != Z_OK) {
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

}  // namespace

std::string deflate_well(std::string_view bytes, DeflateSettings settings,
                         std::string_view before) {
    return with_zlib(bytes, settings.search_longer ? 8 : 6,
                     settings.skip_short_repeats ? Z_FILTERED : Z_DEFAULT_STRATEGY, before);
}

std::string deflate_quickly(std::string_view bytes) {
#ifdef TILEREEL_HAS_ISAL
    const auto stream = std::make_unique<isal_zstream>();
    std::vector<std::uint8_t> tables(ISAL_DEF_LVL2_DEFAULT);
    isal_deflate_stateless_init(stream.get());
    stream->level = 2;
    stream->level_buf = tables.data();
    stream->level_buf_size = static_cast<std::uint32_t>(tables.size());
    stream->flush = FULL_FLUSH;
    return run_stream(*stream, bytes,
                      [&] { return isal_deflate_stateless(stream.get()) == COMP_OK; });
#else
    return with_zlib(bytes, 1, Z_DEFAULT_STRATEGY, {});
#endif
}

}  // namespace tilereel
