// A program written against game data. It must keep compiling and passing, unedited.
//
// usage: compat-game-data-client MAP

#include <cstdio>
#include <stdexcept>
#include <tilereel/objects.hpp>
#include <tilereel/shape.hpp>
#include <vector>

namespace {

using namespace tilereel;

void need(bool holds, const char* what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

void use_shapes() {
    const Shape box{ShapeKind::rectangle, {{0, 0}, {4, 0}, {4, 2}, {0, 2}}};
    const Affine turn{{10, 0}, {0, 1}, {-1, 0}};
    need(box.transformed(turn).bounds() == Bounds{8, 0, 2, 4} && turn.apply({1, 0}).y == 1, "turn");
    need(box.touches({3, 1, 5, 5}) && !box.touches({4, 0, 5, 5}) && box.contains({0, 0}), "touch");
    need(word_for(box.kind) == "rectangle" && box == box.transformed({}), "kind");
}

void use_objects(const Map& map, const MapIndex& index) {
    need(index.objects().size() == 3 && index.origin().x == 0, "objects");
    const MapObject& fence = *index.objects_named("fence").at(0);
    need(class_of(fence) == "wall" && shape_kind_of(fence) == ShapeKind::polyline, "fence");
    need(points_of(fence).at(1).x == 8 && index.position_of(fence).x == 3, "points");
    need(text_of(*index.object_with_id(3)) == "Keep out", "text");

    const MapObject& chest = *index.objects_of_class("chest").at(0);
    need(index.class_of(chest) == "chest" && index.properties_of(chest).size() == 2, "chest");
    need(index.shape_of(chest).bounds() == Bounds{6, 5, 4, 4}, "shape");
    const PlacedImage drawn = index.image_of(chest);
    need(drawn.position.x == 6 && drawn.image.size().width == 4, "image");
    need(index.picture_of(chest).source.width == 4 && index.frames_of(chest).empty(), "picture");

    const Layer& things = index.layer_of(chest);
    const LayerPlacement& placement = index.placement_of(things);
    need(placement.offset.x == 2 && placement.parallax.x == 0.5 && placement.visible, "layer");
    need(class_of(*placement.group) == "floor" && class_of(map) == "level", "classes");
}

void use_tiles(const Map& map, const MapIndex& index) {
    const Tile& tile = *index.tile(0, 0);
    need(class_of(tile) == "chest" && class_of(map.tilesets.at(0)).empty(), "tile");
    const std::vector<Collider> colliders = colliders_of(map.tilesets.at(0), tile);
    const Collider& lid = colliders.at(0);
    need(lid.id == 1 && lid.name == "lid" && lid.class_name == "solid", "collider");
    need(lid.properties.empty() && lid.shape.bounds() == Bounds{0, 2, 4, 2}, "collider's shape");
}

}  // namespace

int main(int count, char** words) try {
    need(count == 2, "usage");
    const Map map = load_map(words[1]);
    const MapIndex index(map);
    use_shapes();
    use_objects(map, index);
    use_tiles(map, index);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
