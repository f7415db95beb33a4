// Plays a map through OpenGL. Given a picture's name, it saves the first frame there instead.
//
// usage: opengl-map MAP [ZOOM [PICTURE]]

#include <SDL.h>
#include <SDL_opengl.h>

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <tilereel/mesh.hpp>

using namespace tilereel;

namespace {

constexpr int width = 640;
constexpr int height = 400;

/// A page's texture is named by its number, from 1. It is premultiplied, as blend modes need.
void upload(const Image& page, const AtlasChange& change) {
    Image pixels = page;
    std::for_each(pixels.row(0), pixels.row(page.size().height), [](Color& pixel) {
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
            *channel = static_cast<std::uint8_t>((*channel * pixel.a + 127) / 255);
        }
    });
    const auto side = static_cast<GLsizei>(page.size().width);
    glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(change.page + 1));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels.row(0));
}

void draw(const Mesh& mesh) {
    glClearColor(0.2F, 0.2F, 0.2F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    for (const MeshBatch& batch : mesh.batches) {
        switch (batch.blend_mode) {
            case BlendMode::normal: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
            case BlendMode::add: glBlendFunc(GL_ONE, GL_ONE); break;
            case BlendMode::multiply: glBlendFunc(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA); break;
            case BlendMode::screen: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR); break;
        }
        const auto [red, green, blue, alpha] = batch.tint;
        const double share = alpha / 255.0 / 255.0;
        glColor4d(red * share, green * share, blue * share, alpha / 255.0);
        glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(batch.page + 1));
        glVertexPointer(2, GL_FLOAT, sizeof(MeshVertex), &mesh.vertices[0].x);
        glTexCoordPointer(2, GL_FLOAT, sizeof(MeshVertex), &mesh.vertices[0].u);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.index_count), GL_UNSIGNED_INT,
                       &mesh.indices[batch.first_index]);
    }
}

Image screenshot() {
    Image picture({width, height});
    for (int y = 0; y < height; ++y) {
        glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, picture.row(y));
    }
    return picture;
}

}  // namespace

int main(int count, char** words) try {
    const std::filesystem::path file = count > 1 ? words[1] : "examples/harbour/harbour.json";
    TileLayerRenderer renderer(load_map(file), {.tile_clips = find_tileanims(file.parent_path())});
    const double zoom = count > 2 ? std::stod(words[2]) : 2;

    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = SDL_CreateWindow("OpenGL", 64, 64, width, height, SDL_WINDOW_OPENGL);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
        throw std::runtime_error(SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    glOrtho(0, width, height, 0, -1, 1);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);

    TileAtlas atlas;
    for (Milliseconds time{0}; SDL_QuitRequested() == 0; time = Milliseconds(SDL_GetTicks())) {
        const Mesh mesh = atlas.mesh(renderer, {width, height}, {.time = time, .zoom = zoom});
        for (const AtlasChange& change : atlas.take_changes()) {
            upload(atlas.pages()[change.page], change);
        }
        draw(mesh);
        if (count > 3) {
            save_png(screenshot(), words[3]);
            std::printf("pages: %zu, draw calls: %zu\n", atlas.pages().size(), mesh.batches.size());
            break;
        }
        SDL_GL_SwapWindow(window);
    }
    SDL_Quit();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
