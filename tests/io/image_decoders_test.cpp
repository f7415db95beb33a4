#include <zlib.h>

#include "io/image/decoders.hpp"
#include "io/image/png_writer.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

/// RGBA, with its data in two chunks.
std::string png_of(Size size, const std::string& lines) {
    const auto plain_length = static_cast<uLong>(lines.size());
    uLongf length = compressBound(plain_length);
    std::string packed(length, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &length,
             reinterpret_cast<const Bytef*>(lines.data()), plain_length);
    packed.resize(length);
    return PngEncoder(PngColors::direct(false)).header(size) +
           PngEncoder::chunk("IDAT", packed.substr(0, 5)) +
           PngEncoder::chunk("IDAT", packed.substr(5)) + PngEncoder::chunk("IEND", "");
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
