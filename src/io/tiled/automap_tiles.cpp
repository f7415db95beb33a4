#include "io/tiled/automap_tiles.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

/// Tiled writes the path of a built-in file as ":/name" or as "qrc:/name".
bool names_built_in(std::string_view written, std::string_view path) noexcept {
    return written.substr(written.starts_with("qrc") ? 3 : 0) == path;
}

}  // namespace

bool is_automap_tileset(const std::filesystem::path& written) {
    return names_built_in(to_utf8(written), ":/automap-tiles.tsx");
}

bool is_automap_image(std::string_view written) noexcept {
    return names_built_in(written, ":/automap-tiles.svg");
}

TiledDocument automap_tileset() {
    std::string text =
        R"({"type":"tileset","name":"AutoMap Rules","tilewidth":32,"tileheight":32,)"
        R"("tilerendersize":"grid","fillmode":"preserve-aspect-fit",)"
        R"("image":"qrc:/automap-tiles.svg","imagewidth":160,"imageheight":32,"tiles":[)";
    char id = '0';
    for (const char* match : {"Negate", "Ignore", "NonEmpty", "Empty", "Other"}) {
        text.append(R"({"id":)").append(1, id++);
        text.append(R"(,"properties":[{"name":"MatchType","type":"string","value":")");
        text.append(match).append(R"("}]},)");
    }
    text.back() = ']';
    return parse_tiled(text + '}', {});
}

std::shared_ptr<const Image> automap_image() {
    constexpr Coord side = 32;
    constexpr Coord border = 4;
    constexpr std::array<Color, 5> colors{{{220, 60, 60, 255},
                                           {150, 150, 150, 255},
                                           {60, 180, 90, 255},
                                           {240, 240, 240, 255},
                                           {230, 170, 40, 255}}};
    Image image({side * std::ssize(colors), side});
    for (Coord y = border; y < side - border; ++y) {
        Color* next = image.row(y) + border;
        for (const Color color : colors) {
            std::fill_n(next, side - 2 * border, color);
            next += side;
        }
    }
    return std::make_shared<const Image>(std::move(image));
}

}  // namespace tilereel
