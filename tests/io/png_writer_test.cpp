#include <bit>

#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

/// Stretches of noise, of one colour, and of what came before, at distances up to and beyond
/// deflate's window. Uneven noise makes Huffman codes that are too long unless they are limited.
Image repetitive_picture(Random& random, Size size) {
    const bool opaque = random.below(2) == 0;
    const bool uneven = random.below(2) == 0;
    const auto level = [&] {
        return static_cast<std::uint8_t>(uneven ? std::countr_zero(random.next()) : random.next());
    };
    Image image(size);
    Color* pixels = image.row(0);
    const Coord count = size.width * size.height;
    for (Coord at = 0; at < count;) {
        const std::array<Coord, 5> distances{0, 1, random.below(12000), 8190 + random.below(4),
                                             10920 + random.below(4)};
        const Coord distance = distances.at(random.below(std::ssize(distances)));
        const Coord end = std::min(count, at + random.below(Coord{4} << random.below(9)));
        for (; at < end; ++at) {
            pixels[at] =
                distance > 0 && distance <= at
                    ? pixels[at - distance]
                    : Color{level(), level(), level(), opaque ? std::uint8_t{255} : level()};
        }
    }
    return image;
}

TEST(PngWriter, EveryPixelIsReadBack) {
    const TemporaryFolder folder;
    for_seeds(40, [&](Random& random) {
        const Coord width = 1 + random.below(Coord{2} << random.below(18));
        // Pictures over 2^18 pixels are compressed another way.
        const Coord pixels = random.below(50'000) + (random.below(3) > 0 ? 1 << 18 : 0);
        const Image image = repetitive_picture(random, {width, 1 + pixels / width});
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
        EXPECT_LT(std::filesystem::file_size(folder.path / "a.png"), 40'000U);
    }
}

}  // namespace
}  // namespace tilereel::test
