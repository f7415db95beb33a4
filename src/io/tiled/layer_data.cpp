#include "io/tiled/layer_data.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <memory>
#include <utility>

#include "io/base64.hpp"
#include "io/tiled/zstd_stream.hpp"
#include "runtime/model/number_text.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

static_assert(std::endian::native == std::endian::little, "gids are stored as they lie in memory");

constexpr int gzip_header = 16;
constexpr int either_header = 32;

/// Collects bytes and hands them on as gids.
class GidBuffer {
public:
    explicit GidBuffer(const GidSink& sink) : sink_(sink) {}

    [[nodiscard]] std::span<char> room() noexcept {
        return {reinterpret_cast<char*>(gids_.data()) + filled_, sizeof gids_ - filled_};
    }
    void advance(std::size_t bytes) {
        filled_ += bytes;
        if (filled_ == sizeof gids_) {
            flush();
        }
    }
    void add(Gid gid) {
        gids_[filled_ / sizeof(Gid)] = gid;
        advance(sizeof(Gid));
    }
    void flush() {
        if (filled_ % sizeof(Gid) != 0) {
            throw BadLayerData("it ends in the middle of a cell");
        }
        sink_(std::span(gids_).first(filled_ / sizeof(Gid)));
        filled_ = 0;
    }

private:
    const GidSink& sink_;
    std::array<Gid, 4096> gids_;
    std::size_t filled_ = 0;
};

void inflate_into(std::string_view packed, GidBuffer& buffer) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ending(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    stream.avail_in = static_cast<uInt>(packed.size());
    for (int status = Z_OK; status != Z_STREAM_END;) {
        const std::span<char> room = buffer.room();
        stream.next_out = reinterpret_cast<Bytef*>(room.data());
        stream.avail_out = static_cast<uInt>(room.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw BadLayerData(std::string("it cannot be unpacked: ") +
                               (stream.msg != nullptr ? stream.msg : "it is cut off"));
        }
        buffer.advance(room.size() - stream.avail_out);
    }
}

void unzstd_into(std::string_view packed, GidBuffer& buffer) {
    const ZstdStream unpack = open_zstd(packed);
    while (const std::optional<std::size_t> count = unpack(buffer.room())) {
        buffer.advance(*count);
    }
}

std::string deflated(std::string_view bytes, int window_bits) {
    std::string packed(compressBound(static_cast<uLong>(bytes.size())) + 32, '\0');
    z_stream stream{};
    if (deflateInit2(&stream, 6, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    gz_header header{.os = 3};  // Always Unix, so that every system writes the same gzip header.
    deflateSetHeader(&stream, &header);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string zstd_packed(std::string_view bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 3);
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc();
    }
    packed.resize(size);
    return packed;
}

const char* skip_blanks(const char* next, const char* end) noexcept {
    while (next != end && (*next == ' ' || *next == '\n' || *next == '\r' || *next == '\t')) {
        ++next;
    }
    return next;
}

/// Parses a gid that is not plain digits, such as 1.0.
Gid unusual_gid(std::string_view text, std::int64_t index) {
    const std::int64_t number = parse_whole_number(text).value_or(-1);
    if (!std::in_range<Gid>(number)) {
        throw BadLayerData("cell " + std::to_string(index) + " is " + quote(trim(text)) +
                           ", not a tile id");
    }
    return static_cast<Gid>(number);
}

}  // namespace

void decode_csv(std::string_view text, const GidSink& sink) {
    GidBuffer buffer(sink);
    const char* begin = text.data();
    const char* end = begin + text.size();
    std::int64_t index = 0;
    for (const char* next = skip_blanks(begin, end); next != end; ++index) {
        Gid gid = 0;
        const auto [stop, error] = std::from_chars(next, end, gid);
        const char* after = skip_blanks(stop, end);
        if (error != std::errc{} || (after != end && *after != ',')) {
            after = std::find(next, end, ',');
            gid = unusual_gid({next, after}, index);
        }
        buffer.add(gid);
        next = after == end ? end : skip_blanks(after + 1, end);
    }
    buffer.flush();
}

void decode_binary(std::string_view base64, CellEncoding encoding, const GidSink& sink) {
    const std::optional<std::string> decoded = from_base64(base64);
    if (!decoded) {
        throw BadLayerData("it is not base64");
    }
    GidBuffer buffer(sink);
    std::string_view bytes = *decoded;
    if (encoding == CellEncoding::base64) {
        while (!bytes.empty()) {
            const std::size_t count = bytes.copy(buffer.room().data(), buffer.room().size());
            bytes.remove_prefix(count);
            buffer.advance(count);
        }
    } else if (!bytes.empty()) {
        (encoding == CellEncoding::zstd ? unzstd_into : inflate_into)(bytes, buffer);
    }
    buffer.flush();
}

void append_csv(std::span<const Gid> gids, Coord width, std::string_view row_break,
                std::string& text) {
    std::array<char, 12> digits{};
    Coord column = 0;
    for (const Gid& gid : gids) {
        if (&gid != gids.data()) {
            text += ',';
        }
        if (column++ == width) {
            text += row_break;
            column = 1;
        }
        if (gid == 0) {
            text += '0';
        } else {
            text.append(digits.data(),
                        std::to_chars(digits.data(), digits.data() + digits.size(), gid).ptr);
        }
    }
}

std::string encode_binary(std::span<const Gid> gids, CellEncoding encoding) {
    const std::string_view bytes(reinterpret_cast<const char*>(gids.data()), gids.size_bytes());
    switch (encoding) {
        case CellEncoding::zlib: return to_base64(deflated(bytes, MAX_WBITS));
        case CellEncoding::gzip: return to_base64(deflated(bytes, MAX_WBITS + gzip_header));
        case CellEncoding::zstd: return to_base64(zstd_packed(bytes));
        default: return to_base64(bytes);
    }
}

}  // namespace tilereel
