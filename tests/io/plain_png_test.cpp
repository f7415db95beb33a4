#include <zlib.h>

#include "io/image/decoders.hpp"
#include "io/image/png_writer.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

/// Any bytes are valid once each line starts with a filter. Zeros make neighbours alike.
std::string random_lines(Random& random, Size size) {
    std::string lines;
    const Coord zeros = random.below(4);
    for (Coord y = 0; y < size.height; ++y) {
        lines += static_cast<char>(random.below(5));
        for (Coord x = 0; x < size.width; ++x) {
            const auto bits = static_cast<std::uint32_t>(random.next());
            lines += PngWriter::big_endian(random.below(4) < zeros ? 0 : bits);
        }
    }
    return lines;
}

/// With its data in two chunks.
std::string png_of(Size size, const std::string& lines) {
    uLongf length = compressBound(lines.size());
    std::string packed(length, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &length,
             reinterpret_cast<const Bytef*>(lines.data()), lines.size());
    packed.resize(length);
    const std::string header = PngWriter::big_endian(size.width) +
                               PngWriter::big_endian(size.height) +
                               PngWriter::big_endian(0x08'06'00'00'00, 5);
    return "\x89PNG\r\n\x1A\n" + PngWriter::chunk("IHDR", header) +
           PngWriter::chunk("IDAT", packed.substr(0, 5)) +
           PngWriter::chunk("IDAT", packed.substr(5)) + PngWriter::chunk("IEND", "");
}

TEST(PlainPng, GivesThePixelsThatLibpngDoes) {
    for_seeds(200, [](Random& random) {
        const Size size{1 + random.below(24), 1 + random.below(24)};
        const std::string lines = random_lines(random, size);
        // Only libpng puts up with a byte too many.
        const std::string for_libpng = png_of(size, lines + '\0');
        ASSERT_FALSE(decode_plain_png(for_libpng, size));
        EXPECT_TRUE(decode_plain_png(png_of(size, lines), size) == decode_image(for_libpng));
    });
}

TEST(PlainPng, FaultsAreErrors) {
    const std::string line(9, '\0');
    EXPECT_TRUE(decode_image(png_of({2, 1}, line)) == Image({2, 1}));
    EXPECT_THROW(static_cast<void>(decode_image(png_of({2, 2}, line))), Error);
    EXPECT_THROW(static_cast<void>(decode_image(png_of({2, 1}, '\5' + line.substr(1)))), Error);
    std::string bad_checksum = png_of({2, 1}, line);
    ++bad_checksum[bad_checksum.rfind("IDAT") - 5];
    EXPECT_THROW(static_cast<void>(decode_image(bad_checksum)), Error);
}

}  // namespace
}  // namespace tilereel::test
