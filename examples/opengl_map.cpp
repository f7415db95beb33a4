// Plays a map through OpenGL. Given a picture's name, it saves the first frame there instead.
//
// usage: opengl-map MAP [ZOOM [PICTURE]]

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#include <cstddef>
#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>
#include <tilereel/gpu.hpp>
#include <utility>

using namespace tilereel;

// Finds a function of OpenGL 2, as a game's loader would.
#define GL(name) reinterpret_cast<decltype(&gl##name)>(SDL_GL_GetProcAddress("gl" #name))

namespace {

constexpr int width = 640;
constexpr int height = 400;

constexpr const char* vertex_shader = R"(#version 120
attribute vec4 corner;  // GpuVertex's x, y, u and v.
attribute vec2 track;   // Its column and row.
uniform sampler2D table;
uniform vec2 table_size, offset, shift;
uniform float page_number, zoom;
varying vec2 texel;
void main() {
    vec4 bytes = floor(texture2DLod(table, (track + 0.5) / table_size, 0.0) * 255.0 + 0.5);
    float high = floor(bytes.b / 16.0);
    texel = (bytes.rg + 256.0 * vec2(bytes.b - 16.0 * high, high) + corner.zw) / 2048.0;
    vec4 on_screen = vec4((corner.xy + offset) * zoom + shift, 0.0, 1.0);
    gl_Position = bytes.a == page_number ? gl_ModelViewProjectionMatrix * on_screen : vec4(2, 2, 2, 1);
})";

constexpr const char* fragment_shader = R"(#version 120
uniform sampler2D page;
uniform vec4 tint;
varying vec2 texel;
void main() {
    vec4 color = texture2D(page, texel) * tint / 255.0;
    gl_FragColor = vec4(color.rgb, 1.0) * color.a;
})";

/// Does what a GpuScene says. OpenGL's name for a buffer or a texture is its number plus 1.
class Gpu {
public:
    Gpu() {
        for (const auto& [type, source] : {std::pair{GL_VERTEX_SHADER, vertex_shader},
                                           std::pair{GL_FRAGMENT_SHADER, fragment_shader}}) {
            const GLuint shader = GL(CreateShader)(type);
            GL(ShaderSource)(shader, 1, &source, nullptr);
            GL(CompileShader)(shader);
            GL(AttachShader)(program_, shader);
        }
        GL(BindAttribLocation)(program_, 0, "corner");
        GL(BindAttribLocation)(program_, 1, "track");
        GL(LinkProgram)(program_);
        GL(UseProgram)(program_);
        GL(EnableVertexAttribArray)(0);
        GL(EnableVertexAttribArray)(1);
        GL(Uniform1i)(uniform("table"), 1);
        GL(ActiveTexture)(GL_TEXTURE1);
        glBindTexture(GL_TEXTURE_2D, 1);
        GL(ActiveTexture)(GL_TEXTURE0);
        glEnable(GL_BLEND);
    }

    void show(const GpuFrame& frame) {
        for (const GpuBufferChange& change : frame.buffers) {
            write(change);
        }
        for (const GpuTextureChange& change : frame.textures) {
            write(change);
        }
        GL(Uniform1f)(uniform("zoom"), static_cast<float>(frame.zoom));
        set("shift", frame.shift.x, frame.shift.y);
        for (const GpuDraw& each : frame.draws) {
            draw(each);  // A game would draw its sprite here, if `each.sprite` is set.
        }
    }

private:
    [[nodiscard]] GLint uniform(const char* name) const {
        return GL(GetUniformLocation)(program_, name);
    }
    void set(const char* name, auto x, auto y) const {
        GL(Uniform2f)(uniform(name), static_cast<float>(x), static_cast<float>(y));
    }

    void write(const GpuBufferChange& change) {
        const auto bytes = [](std::size_t count) {
            return static_cast<GLsizeiptr>(count * sizeof(GpuVertex));
        };
        GL(BindBuffer)(GL_ARRAY_BUFFER, static_cast<GLuint>(change.buffer + 1));
        if (std::exchange(capacities_[change.buffer], change.capacity) != change.capacity) {
            GL(BufferData)(GL_ARRAY_BUFFER, bytes(change.capacity), nullptr, GL_STATIC_DRAW);
        }
        GL(BufferSubData)(GL_ARRAY_BUFFER, bytes(change.first), bytes(change.vertices.size()),
                          change.vertices.data());
    }

    void write(const GpuTextureChange& change) {
        const auto gl_int = [](Coord value) { return static_cast<GLint>(value); };
        const auto [size, area] = std::pair(change.size, change.area);
        glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(change.texture + 1));
        if (std::exchange(sizes_[change.texture], size) != size) {
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
            glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, gl_int(size.width), gl_int(size.height), 0,
                         GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
            set("table_size", sizes_[0].width, sizes_[0].height);
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, gl_int(area.x), gl_int(area.y), gl_int(area.width),
                        gl_int(area.height), GL_RGBA, GL_UNSIGNED_BYTE, change.pixels.data());
    }

    void draw(const GpuDraw& each) const {
        switch (each.blend_mode) {
            case BlendMode::normal: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); break;
            case BlendMode::add: glBlendFunc(GL_ONE, GL_ONE); break;
            case BlendMode::multiply: glBlendFunc(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA); break;
            case BlendMode::screen: glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR); break;
        }
        GL(Uniform4f)(uniform("tint"), each.tint.r, each.tint.g, each.tint.b, each.tint.a);
        GL(Uniform1f)(uniform("page_number"), static_cast<float>(each.page % 255 + 1));
        set("offset", each.offset.x, each.offset.y);
        glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(each.page + 2));
        GL(BindBuffer)(GL_ARRAY_BUFFER, static_cast<GLuint>(each.buffer + 1));
        GL(VertexAttribPointer)(0, 4, GL_SHORT, GL_FALSE, sizeof(GpuVertex), nullptr);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        const auto* const track = reinterpret_cast<const void*>(offsetof(GpuVertex, column));
        GL(VertexAttribPointer)(1, 2, GL_SHORT, GL_FALSE, sizeof(GpuVertex), track);
        glDrawArrays(GL_QUADS, static_cast<GLint>(4 * each.first_quad),
                     static_cast<GLsizei>(4 * each.quad_count));
    }

    GLuint program_ = GL(CreateProgram)();
    std::map<std::size_t, std::size_t> capacities_;
    std::map<std::size_t, Size> sizes_;
};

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
    const Scene scene(load_map(file), {.tile_clips = find_tileanims(file.parent_path())});
    const double zoom = count > 2 ? std::stod(words[2]) : 2;

    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = SDL_CreateWindow("OpenGL", 64, 64, width, height, SDL_WINDOW_OPENGL);
    if (window == nullptr || SDL_GL_CreateContext(window) == nullptr) {
        throw std::runtime_error(SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    glOrtho(0, width, height, 0, -1, 1);
    glClearColor(0.2F, 0.2F, 0.2F, 1);

    GpuScene chunks;
    Gpu gpu;
    for (Milliseconds time{0}; SDL_QuitRequested() == 0; time = Milliseconds(SDL_GetTicks())) {
        glClear(GL_COLOR_BUFFER_BIT);
        gpu.show(chunks.frame(scene, {width, height}, {.time = time, .zoom = zoom}));
        if (count > 3) {
            save_png(screenshot(), words[3]);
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
