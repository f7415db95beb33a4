#include "io/tiled/map_as_sheet.hpp"

#include <string>
#include <utility>

#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "io/tiled/automap_tiles.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tilereel/renderer.hpp"

namespace fs = std::filesystem;

namespace tilereel {

bool is_map_used_as_sheet(const fs::path& file) {
    const std::string extension = extension_of(file);
    return extension == ".tmx" || extension == ".tmj" || extension == ".json";
}

Image draw_map_as_sheet(const fs::path& file, Loading& outer) {
    constexpr int deepest = 8;
    constexpr int most_maps = 4096;
    int depth = 0;
    Loading* top = &outer;
    for (; top->outer != nullptr; top = top->outer) {
        if (same_file(top->sources[0], file, outer.files())) {
            throw Error("bad-image", {file}, "the map uses itself as an image");
        }
        ++depth;
    }
    if (depth >= deepest || ++top->maps_drawn > most_maps) {
        throw Error("limit", {file}, "over the limit of 4096 maps used as images, or of 8 deep");
    }
    outer.sources.push_back(file);
    Loading inner(outer.options());
    inner.outer = &outer;
    Map map = read_map(inner.read(file), file, inner);
    for (fs::path& source : inner.sources) {
        outer.sources.push_back(std::move(source));
    }
    append(outer.warnings, inner.warnings);
    for (Tileset& tileset : map.tilesets) {
        for (Tile& tile : tileset.tiles) {
            tile.animation.clear();
        }
    }
    const Color background = map.background.value_or(Color{});
    const Scene scene(std::move(map));
    limits::check_pixels(scene.size(), {file});
    Image image(scene.size());
    TileLayerRenderer(scene).render(image.view(), {.background = background});
    return image;
}

void detach_drawn_sheets(Map& map) {
    for_each_sheet(map, [](Sheet& sheet) {
        if (sheet.image && (is_map_used_as_sheet(sheet.file) || is_automap_image(sheet.path))) {
            sheet.path = to_utf8(path_from_written(sheet.path).stem()) + ".png";
            sheet.file.clear();
        }
    });
}

}  // namespace tilereel
