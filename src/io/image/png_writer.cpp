#include "io/image/png_writer.hpp"

#include <zlib.h>

#include <algorithm>
#include <deque>
#include <future>
#include <memory>
#include <thread>
#include <utility>

#include "io/background.hpp"
#include "io/image/png_strip.hpp"
#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

/// Each strip starts afresh, which costs some bytes. So it should be high, as far as memory allows.
constexpr Coord wanted_strip_rows = 256;
constexpr Coord least_strip_bytes = Coord{1} << 20;
constexpr Coord most_strip_pixels = Coord{1} << 20;
/// Up to this many pixels, a palette can take more bytes than it saves.
constexpr Coord tiny_picture = Coord{1} << 16;

/// Strips are of about one height, so that threads end together.
Coord strip_height(Size size, const PngColors& colors) {
    const Coord pixels = std::min(
        most_strip_pixels,
        std::max(size.width * wanted_strip_rows, least_strip_bytes * 8 / colors.bits_per_pixel()));
    return ceil_div(size.height, ceil_div(size.height, std::max<Coord>(1, pixels / size.width)));
}

/// Makes a strip from `rows`. `last_line` is that of the strip above, and becomes that of this one.
PngStrip strip_of(const ImageView& rows, Size picture, const PngColors& colors,
                  std::string& last_line) {
    PngStrip strip{last_line, last_line.size(), colors.bits_per_pixel(), picture};
    strip.lines.resize(strip.line_bytes * static_cast<std::size_t>(rows.size.height + 1));
    char* line = strip.lines.data();
    for (Coord y = 0; y < rows.size.height; ++y) {
        line += strip.line_bytes;
        colors.pack_row(static_cast<const Color*>(rows.crop({0, y, 1, 1}).pixels), picture.width,
                        line + 1);
    }
    last_line.assign(line, strip.line_bytes);
    return strip;
}

void encode_png(Size size, const PngColors& colors, const RowSource& rows,
                const std::function<void(std::string_view)>& emit) {
    const PngEncoder encoder(colors);
    emit(encoder.header(size));
    encoder.compress(size, rows,
                     [&](std::string_view piece) { emit(PngEncoder::chunk("IDAT", piece)); });
    emit(PngEncoder::chunk("IEND", ""));
}

}  // namespace

RowSource rows_of(const Image& image, const Rect& area) {
    // ImageView has no read-only form; nothing writes through this one.
    const ImageView whole = const_cast<Image&>(image).view();
    return [=](Coord top, Coord count) {
        return whole.crop({area.x, area.y + top, area.width, count});
    };
}

void add_colors(PngColors& colors, Size size, const RowSource& rows) {
    const Coord count = std::max<Coord>(1, (Coord{1} << 18) / std::max<Coord>(1, size.width));
    for (Coord top = 0; top < size.height && !colors.settled(); top += count) {
        colors.add(rows(top, std::min(count, size.height - top)));
    }
}

std::string PngEncoder::big_endian(std::int64_t number, int bytes) {
    std::string text;
    for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) {
        text += static_cast<char>((number >> shift) & 0xFF);
    }
    return text;
}

std::string PngEncoder::chunk(std::string_view type, std::string_view body) {
    std::string bytes = big_endian(std::ssize(body));
    bytes.reserve(body.size() + 12);
    bytes.append(type).append(body);
    const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(&bytes[4]), bytes.size() - 4);
    bytes += big_endian(static_cast<std::int64_t>(checksum));
    return bytes;
}

PngEncoder::PngEncoder(PngColors colors) : colors_(std::move(colors)) { colors_.sort_palette(); }

std::string PngEncoder::header(Size size) const {
    constexpr int rgb = 2;
    constexpr int indexed = 3;
    constexpr int rgba = 6;
    const int direct = colors_.opaque() ? rgb : rgba;
    std::string bytes =
        "\x89PNG\r\n\x1A\n" +
        chunk("IHDR", big_endian(size.width) + big_endian(size.height) +
                          big_endian(std::min(8, colors_.bits_per_pixel()), 1) +
                          big_endian(colors_.indexed() ? indexed : direct, 1) + big_endian(0, 3));
    if (colors_.indexed()) {
        std::string entries;
        std::string alphas;
        for (const Color color : colors_.palette()) {
            entries += big_endian(color.r << 16 | color.g << 8 | color.b, 3);
            alphas += color.a < 255 ? big_endian(color.a, 1) : "";
        }
        bytes += chunk("PLTE", entries) + (alphas.empty() ? "" : chunk("tRNS", alphas));
    }
    return bytes;
}

void PngEncoder::compress(Size size, const RowSource& rows,
                          const std::function<void(std::string_view)>& emit) const {
    const Coord strip_rows = strip_height(size, colors_);
    const std::size_t most_pending = std::clamp(std::thread::hardware_concurrency(), 1U, 8U) + 1;
    std::deque<std::future<PackedStrip>> pending;
    std::string last_line(1 + colors_.row_bytes(size.width), '\0');
    std::string zlib_header = "\x78\x9C";
    const std::string empty_last_block("\x03\x00", 2);
    uLong checksum = 1;
    for (Coord top = 0; top < size.height || !pending.empty();) {
        for (; top < size.height && pending.size() < most_pending; top += strip_rows) {
            const ImageView view = rows(top, std::min(strip_rows, size.height - top));
            auto pack = [strip = strip_of(view, size, colors_, last_line)]() mutable {
                return pack_strip(strip);
            };
            pending.push_back(in_background(std::move(pack), strip_rows != size.height));
        }
        PackedStrip strip = pending.front().get();
        pending.pop_front();
        checksum = adler32_combine(checksum, strip.checksum, static_cast<z_off_t>(strip.length));
        strip.blocks.insert(0, std::exchange(zlib_header, {}));
        if (pending.empty() && top >= size.height) {
            strip.blocks += empty_last_block + big_endian(static_cast<std::int64_t>(checksum));
        }
        emit(strip.blocks);
    }
}

namespace {

/// Writes a PNG. If the picture is small, several forms are tried and the smallest is kept.
void emit_png(Size size, const PngColors& colors, const RowSource& rows, const Location& where,
              const std::function<void(std::string_view)>& emit) {
    if (size.empty()) {
        throw Error("bad-value", where, "a picture cannot be empty");
    }
    if (!colors.indexed() || size.width * size.height > tiny_picture) {
        return encode_png(size, colors, rows, emit);
    }
    std::string indexed;
    encode_png(size, colors, rows, [&](std::string_view bytes) { indexed += bytes; });
    std::string direct;
    constexpr std::size_t palette_framing = 24;
    if ((colors.palette().size() * 3 + palette_framing) * 8 > indexed.size()) {
        encode_png(size, PngColors::direct(colors.opaque()), rows,
                   [&](std::string_view bytes) { direct += bytes; });
    }
    emit(direct.empty() || indexed.size() <= direct.size() ? indexed : direct);
}

void emit_png(const Image& image, const Location& where,
              const std::function<void(std::string_view)>& emit) {
    const RowSource rows = rows_of(image, rect_at({}, image.size()));
    PngColors colors;
    add_colors(colors, image.size(), rows);
    emit_png(image.size(), colors, rows, where, emit);
}

}  // namespace

void write_png(OutputFile& file, Size size, const PngColors& colors, const RowSource& rows) {
    emit_png(size, colors, rows, {file.target()},
             [&](std::string_view bytes) { file.write(bytes); });
}

void write_png(OutputFile& file, const Image& image) {
    emit_png(image, {file.target()}, [&](std::string_view bytes) { file.write(bytes); });
}

std::string png_bytes(const Image& image) {
    std::string file;
    emit_png(image, {}, [&](std::string_view bytes) { file += bytes; });
    return file;
}

}  // namespace tilereel
