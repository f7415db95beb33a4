#include "open_map.hpp"
#include "replies.hpp"
#include "tilereel/camera.hpp"
#include "tilereel/mesh.hpp"
#include "tilereel/queries.hpp"

namespace tilereel::js {
namespace {

/// Gives the address of the RGBA pixels, which last until the next call.
Value draw_pixels(const Request& request) {
    auto& image = request["self"].held<Image>();
    if (image.size() != request.as<Size>()) {
        image = Image(request.as<Size>());
    }
    RenderOptions options = render_options(request["view"]);
    options.background = options.background.value_or(Color{});
    request["map"].held<OpenMap>().renderer.render(image.view(), options);
    return address_of(image.row(0));
}

/// Of the screen with a `margin` on every side. It stays right `until` that time.
Value make_mesh(const Request& request) {
    auto& atlas = request["self"].held<TileAtlas>();
    TileLayerRenderer& renderer = request["map"].held<OpenMap>().renderer;
    RenderOptions options = render_options(request["view"]);
    const auto margin = request["margin"].as<Coord>();
    const auto screen = request.as<Size>();
    Camera wider = options.camera_for({screen.width + 2 * margin, screen.height + 2 * margin});
    if (margin > 0) {
        wider.scroll({-margin, -margin});
        options.camera = wider;
    }
    const Mesh mesh = atlas.mesh(renderer, wider.screen, options);
    const auto describe_batch = [](const MeshBatch& batch) {
        return object({{"page", batch.page},
                       {"blendMode", word_for(batch.blend_mode)},
                       {"first", batch.first_index},
                       {"count", batch.index_count},
                       {"layer", tree(batch.layer)}});
    };
    // Whole rows, since WebGL 1 cannot take a part of each.
    const auto describe_change = [&](const AtlasChange& change) {
        return object({{"page", change.page},
                       {"top", change.area.y},
                       {"rows", change.area.height},
                       {"pixels", address_of(atlas.pages()[change.page].row(change.area.y))}});
    };
    return object({{"until", mesh.until.count()},
                   {"quads", mesh.vertices.size() / 4},
                   {"vertices", address_of(mesh.vertices.data())},
                   {"indices", address_of(mesh.indices.data())},
                   {"batches", list(mesh.batches, describe_batch)},
                   {"changes", list(atlas.take_changes(), describe_change)}});
}

}  // namespace

void add_drawing_calls(Calls& calls) {
    calls["image.new"] = [](const Request&) { return hold(std::make_shared<Image>()); };
    calls["image.draw"] = draw_pixels;
    calls["atlas.new"] = [](const Request& request) {
        return hold(std::make_shared<TileAtlas>(request["pageSide"].as<Coord>()));
    };
    calls["atlas.mesh"] = make_mesh;
}

}  // namespace tilereel::js
