#include <algorithm>
#include <vector>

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

}  // namespace
}  // namespace tilereel::test
