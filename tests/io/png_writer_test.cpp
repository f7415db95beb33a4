#include <zlib.h>

#include <algorithm>
#include <string>
#include <vector>

#include "io/image/deflate.hpp"
#include "io/image/huffman.hpp"
#include "io/image/png_strip.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

/// Stretches of noise, of gradients and of repeated rows, so that each filter gets its turn. Clear
/// pixels have colours too.
Image varied_picture(Random& random, Size size) {
    const bool opaque = random.below(2) == 0;
    const auto level = [&] { return static_cast<std::uint8_t>(random.next()); };
    const auto any_color = [&] {
        const auto alpha = static_cast<std::uint8_t>(random.below(3) == 0 ? 0 : level());
        return Color{level(), level(), level(), opaque ? std::uint8_t{255} : alpha};
    };
    std::vector<Color> palette(random.below(2) * (1 + random.below(Coord{2} << random.below(9))));
    std::generate(palette.begin(), palette.end(), any_color);
    const Coord across = random.below(3);
    const Coord down = random.below(3);
    const Coord grain = 1 + random.below(Coord{1} << random.below(9));
    Image image(size);
    for (Coord y = 0; y < size.height; ++y) {
        if (y > 0 && random.below(5) == 0) {
            std::copy_n(image.row(y - 1), size.width, image.row(y));
            continue;
        }
        for (Coord x = 0; x < size.width; ++x) {
            const Coord shade = x * x * across / 64 + y * y * down / 64 + random.below(grain);
            const auto byte = [&](Coord divisor) {
                return static_cast<std::uint8_t>(shade / divisor);
            };
            image.row(y)[x] = palette.empty() ? Color{byte(1), byte(2), byte(3),
                                                      opaque ? std::uint8_t{255} : byte(5)}
                                              : palette[shade % std::ssize(palette)];
        }
    }
    return image;
}

TEST(PngWriter, EveryPixelIsReadBack) {
    const TemporaryFolder folder;
    for_seeds(60, [&](Random& random) {
        const Coord width = 1 + random.below(Coord{2} << random.below(18));
        // Some are large enough for several strips.
        const Coord pixels = random.below(8'000) + (random.below(10) == 0 ? 400'000 : 0);
        const Image image = varied_picture(random, {width, 1 + pixels / width});
        save_png(image, folder.path / "a.png");
        EXPECT_TRUE(load_image(folder.path / "a.png") == image);
    });
}

TEST(PngWriter, APlainPictureTakesFewBytes) {
    const TemporaryFolder folder;
    for (const Color fill : {Color{}, Color{9, 8, 7, 255}}) {
        const Image image({1000, 1000}, fill);
        save_png(image, folder.path / "a.png");
        EXPECT_TRUE(load_image(folder.path / "a.png") == image);
        EXPECT_LT(std::filesystem::file_size(folder.path / "a.png"), 1'000U);
    }
}

uLong zlib_checksum(const std::string& bytes) {
    return adler32_z(1, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

/// What zlib reads from deflate blocks of `size` bytes. Empty if it refuses them.
std::string inflated_blocks(std::string blocks, std::size_t size) {
    blocks.append("\x03\x00", 2);  // An empty last block.
    std::string bytes(size, '\0');
    z_stream stream{};
    inflateInit2(&stream, -MAX_WBITS);
    stream.next_in = reinterpret_cast<Bytef*>(blocks.data());
    stream.avail_in = static_cast<uInt>(blocks.size());
    int status = Z_OK;
    // In small steps, since only then does zlib refuse a repeat from too far back.
    for (std::size_t done = 0; status == Z_OK; done = stream.total_out) {
        stream.next_out = reinterpret_cast<Bytef*>(bytes.data() + done);
        stream.avail_out = static_cast<uInt>(std::min<std::size_t>(size - done, 64));
        status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END && stream.total_out == size ? bytes : "";
}

/// Noise of a few or many levels, and repeats of any length from near and from around the reach.
std::string repeating_noise(Random& random, std::size_t size) {
    const Coord levels = 1 + random.below(Coord{2} << random.below(8));
    std::string bytes;
    while (bytes.size() < size) {
        const Coord distance = random.below(2) == 0
                                   ? 1 + random.below(Coord{1} << random.below(16))
                                   : (1 + random.below(2)) * 32768 - 4 + random.below(9);
        const bool repeats = random.below(2) == 0 && distance <= std::ssize(bytes);
        for (Coord left = random.below(Coord{2} << random.below(10)); left > 0; --left) {
            bytes +=
                repeats ? bytes[bytes.size() - distance] : static_cast<char>(random.below(levels));
        }
    }
    bytes.resize(size);
    return bytes;
}

TEST(PngWriter, ZlibReadsWhatIsDeflatedQuickly) {
    for_seeds(40, [&](Random& random) {
        const auto line = static_cast<std::size_t>(2 + random.below(Coord{2} << random.below(17)));
        const auto rows =
            1 + static_cast<std::size_t>(random.below(Coord{1} << (10 + random.below(9)))) / line;
        const std::string lines = repeating_noise(random, line * rows);
        for (const int bits : {24, 32}) {
            EXPECT_TRUE(inflated_blocks(deflate_quickly(lines, line, bits), lines.size()) == lines);
        }
    });
}

TEST(PngWriter, RareSymbolsGetCodesOfLimitedLength) {
    std::vector<std::uint32_t> counts{1, 1};  // Fibonacci's numbers make the deepest tree.
    while (counts.size() < 30) {
        counts.push_back(counts.back() + counts[counts.size() - 2]);
    }
    for (const std::uint32_t longest : {7U, 14U}) {
        std::uint32_t room_used = 0;
        for (const BitCode code : huffman_code(counts, longest)) {
            ASSERT_GE(code.length, 1U);
            ASSERT_LE(code.length, longest);
            room_used += 1U << (longest - code.length);
        }
        EXPECT_EQ(room_used, 1U << longest);
    }
}

TEST(PngWriter, TheNoiseOfALargePictureHasTheSameBytesOnEveryPlatform) {
    constexpr std::size_t line = 1 + 3 * 4096;
    Random random(1);
    PngStrip strip{std::string(line * 17, '\0'), line, 24, {4096, 4096}};
    for (std::size_t at = line; at < strip.lines.size(); ++at) {
        const bool repeats = at / 48 % 3 == 0;
        strip.lines[at] = repeats ? strip.lines[at - 960] : static_cast<char>(random.next());
    }
    const PackedStrip packed = pack_strip(strip);
    const std::string lines = strip.lines.substr(line);
    EXPECT_TRUE(packed.blocks == deflate_quickly(lines, line, 24));
    EXPECT_TRUE(inflated_blocks(packed.blocks, packed.length) == lines);
    EXPECT_EQ(packed.checksum, zlib_checksum(lines));
    EXPECT_LT(packed.blocks.size(), lines.size() * 3 / 4);
    EXPECT_EQ(zlib_checksum(packed.blocks), 3743505228U);
}

}  // namespace
}  // namespace tilereel::test
