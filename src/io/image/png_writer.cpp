#include "io/image/png_writer.hpp"

#include <libdeflate.h>
#include <zlib.h>

#include <cstring>
#include <deque>
#include <future>
#include <memory>
#include <thread>
#include <utility>

#include "io/image/pixel_deflate.hpp"
#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

constexpr Coord strip_bytes = Coord{384} << 10;
/// Above this many pixels, the time that better compression takes would be felt.
constexpr Coord small_picture = Coord{1} << 18;

/// Rows go unfiltered: tiles repeat exactly, which filters only hide from deflate.
std::string scanlines(const ImageView& rows, int channels) {
    const std::size_t length = 1 + rows.size.width * channels;
    std::string lines(length * rows.size.height + 1, '\0');
    for (Coord y = 0; y < rows.size.height; ++y) {
        const char* from = static_cast<const char*>(rows.pixels) + y * rows.stride;
        char* line = &lines[y * length];
        if (channels == 4) {
            std::memcpy(line + 1, from, length - 1);
        } else {
            for (Coord x = 0; x < rows.size.width; ++x) {
                std::memcpy(line + 1 + x * 3, from + x * 4, 4);  // The next overwrites its alpha.
            }
        }
        line[0] = 0;
    }
    lines.pop_back();
    return lines;
}

struct Strip {
    /// Deflate blocks that end on a byte boundary, so that strips can be joined.
    std::string packed;
    uLong checksum = 0;
    std::size_t length = 0;
};

/// A whole zlib stream, which cannot be joined to another.
std::string deflate_whole(std::string_view lines) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> deflater(
        libdeflate_alloc_compressor(6), libdeflate_free_compressor);
    if (!deflater) {
        throw std::bad_alloc();
    }
    std::string packed(libdeflate_zlib_compress_bound(deflater.get(), lines.size()), '\0');
    packed.resize(libdeflate_zlib_compress(deflater.get(), lines.data(), lines.size(),
                                           packed.data(), packed.size()));
    return packed;
}

Strip deflate_strip(const std::string& lines, Coord width, int channels) {
    return {deflate_pixels(lines, width, channels),
            libdeflate_adler32(1, lines.data(), lines.size()), lines.size()};
}

}  // namespace

RowSource rows_of(const Image& image, const Rect& area) {
    // ImageView has no read-only form; nothing writes through this one.
    const ImageView whole = const_cast<Image&>(image).view();
    return [=](Coord top, Coord count) {
        return whole.crop({area.x, area.y + top, area.width, count});
    };
}

bool is_opaque(const Image& image) noexcept {
    return std::all_of(image.row(0), image.row(image.size().height),
                       [](Color pixel) { return pixel.a == 255; });
}

std::string PngWriter::big_endian(std::int64_t number, int bytes) {
    std::string text;
    for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) {
        text += static_cast<char>((number >> shift) & 0xFF);
    }
    return text;
}

std::string PngWriter::chunk(std::string_view type, std::string_view body) {
    std::string bytes = big_endian(std::ssize(body)).append(type).append(body);
    return bytes.append(big_endian(libdeflate_crc32(0, &bytes[4], bytes.size() - 4)));
}

PngWriter::PngWriter(OutputFile& file, Size size, bool opaque)
    : file_(&file), channels_(opaque ? 3 : 4) {
    if (size.empty()) {
        throw Error("bad-value", {file.target()}, "a picture cannot be empty");
    }
    file.write("\x89PNG\r\n\x1A\n");
    write_chunk("IHDR", big_endian(size.width) + big_endian(size.height) + big_endian(8, 1) +
                            big_endian(opaque ? 2 : 6, 1) + big_endian(0, 3));
}

void PngWriter::write_chunk(std::string_view type, std::string_view body) {
    file_->write(chunk(type, body));
}

void PngWriter::compress(Size size, const RowSource& rows,
                         const std::function<void(std::string_view)>& emit) const {
    if (size.width * size.height <= small_picture) {
        return emit(deflate_whole(scanlines(rows(0, size.height), channels_)));
    }
    const Coord strip_rows = std::max<Coord>(1, strip_bytes / (size.width * channels_));
    const std::size_t most_pending = std::clamp(std::thread::hardware_concurrency(), 1U, 8U) + 1;
    std::deque<std::future<Strip>> pending;
    std::string prefix = "\x78\x9C";
    const std::string empty_last_block("\x03\x00", 2);
    uLong checksum = 1;
    for (Coord top = 0; top < size.height || !pending.empty(); top += strip_rows) {
        if (top < size.height) {
            const Coord count = std::min(strip_rows, size.height - top);
            const bool last = top + count == size.height;
            pending.push_back(std::async(std::launch::async, deflate_strip,
                                         scanlines(rows(top, count), channels_), size.width,
                                         channels_));
            if (!last && pending.size() < most_pending) {
                continue;
            }
        }
        const Strip strip = pending.front().get();
        pending.pop_front();
        checksum = adler32_combine(checksum, strip.checksum, static_cast<z_off_t>(strip.length));
        const bool ended = pending.empty() && top + strip_rows >= size.height;
        emit(std::exchange(prefix, {}) + strip.packed +
             (ended ? empty_last_block + big_endian(static_cast<std::int64_t>(checksum)) : ""));
    }
}

void write_png(OutputFile& file, Size size, bool opaque, const RowSource& rows) {
    PngWriter writer(file, size, opaque);
    writer.compress(size, rows, [&](std::string_view piece) { writer.write_chunk("IDAT", piece); });
    writer.write_chunk("IEND", "");
}

void write_png(OutputFile& file, const Image& image) {
    write_png(file, image.size(), is_opaque(image), rows_of(image, rect_at({}, image.size())));
}

void save_png(const Image& image, const std::filesystem::path& file) {
    OutputFile output(file);
    write_png(output, image);
    output.publish();
}

}  // namespace tilereel
