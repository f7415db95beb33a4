#include <zlib.h>

#include "io/image/decoders.hpp"
#include "io/image/png_writer.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

/// With its data in two chunks. `more` are chunks that come before those.
std::string png_of(Size size, const std::string& lines, char color_type = 6,
                   const std::string& more = "") {
    const auto plain_length = static_cast<uLong>(lines.size());
    uLongf length = compressBound(plain_length);
    std::string packed(length, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &length,
             reinterpret_cast<const Bytef*>(lines.data()), plain_length);
    packed.resize(length);
    const std::string start = PngEncoder(PngColors::direct(false)).header(size);
    std::string header = start.substr(16, 13);
    header[9] = color_type;
    return start.substr(0, 8) + PngEncoder::chunk("IHDR", header) + more +
           PngEncoder::chunk("IDAT", packed.substr(0, 5)) +
           PngEncoder::chunk("IDAT", packed.substr(5)) + PngEncoder::chunk("IEND", "");
}

/// A byte too many is what libpng makes allowances for, so it decodes the second file.
TEST(ImageDecoders, APlainPngHasThePixelsThatLibpngGives) {
    for_seeds(400, [](Random& random) {
        const auto noise = [&](Coord count, Coord values, Coord one_in = 1) {
            std::string bytes(count, '\0');
            for (char& byte : bytes) {
                byte = static_cast<char>(random.below(one_in) == 0 ? random.below(values) : 0);
            }
            return bytes;
        };
        const Coord kind = random.below(3);
        const Coord channels = std::array{1, 3, 4}[kind];
        const char color_type = std::array<char, 3>{3, 2, 6}[kind];
        const Size size{1 + random.below(40), 1 + random.below(12)};
        const Coord values = random.below(2) == 0 ? 3 : 256;
        const Coord one_in = random.below(2) == 0 ? 1 : 20;
        std::string lines;
        for (Coord y = 0; y < size.height; ++y) {
            lines += noise(1, 5);
            lines += noise(size.width * channels, values, one_in);
        }
        std::string more;
        if (channels == 1) {
            more += PngEncoder::chunk("PLTE", noise(3 * (100 + random.below(157)), 256));
        }
        if (channels < 4 && random.below(2) == 0) {
            more += PngEncoder::chunk("tRNS", channels == 1 ? noise(90, 256) : noise(6, 1));
        }
        EXPECT_TRUE(decode_image(png_of(size, lines, color_type, more)) ==
                    decode_image(png_of(size, lines + '\0', color_type, more)));
    });
}

TEST(ImageDecoders, FaultsInAPngAreErrors) {
    const std::string line(9, '\0');
    EXPECT_TRUE(decode_image(png_of({2, 1}, line)) == Image({2, 1}));
    EXPECT_THROW(static_cast<void>(decode_image(png_of({2, 2}, line))), Error);
    EXPECT_THROW(static_cast<void>(decode_image(png_of({2, 1}, '\5' + line.substr(1)))), Error);
    std::string bad_checksum = png_of({2, 1}, line);
    ++bad_checksum[bad_checksum.rfind("IDAT") - 5];
    EXPECT_THROW(static_cast<void>(decode_image(bad_checksum)), Error);
}

TEST(ImageDecoders, AFileThatIsCutOffIsRefusedUnlessItsPictureIsWhole) {
    for (const char* name : {"image.gif", "image.webp", "image.jpg", "image.bmp"}) {
        const std::string whole = FileSource().read(source_folder() / "tests/fuzz/seeds" / name);
        const Image expected = decode_image(whole);
        for (std::size_t length = 0; length < whole.size(); ++length) {
            try {
                EXPECT_TRUE(decode_image(whole.substr(0, length)) == expected)
                    << name << ' ' << length;
            } catch (const Error& error) {
                EXPECT_EQ(error.diagnostic().code, "bad-image") << name << ' ' << length;
            }
        }
    }
}

TEST(ImageDecoders, FurtherFramesAreNoticed) {
    for (const char* name : {"image.gif", "image.webp"}) {
        const std::string whole = FileSource().read(source_folder() / "tests/fuzz/seeds" / name);
        EXPECT_TRUE(decode_any_image(whole, name).animated);
    }
}

}  // namespace
}  // namespace tilereel::test
