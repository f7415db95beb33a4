#include "tools/godot/shader.hpp"

#include <fmt/format.h>

#include "tools/godot/literals.hpp"

namespace tilereel::godot {
namespace {

// FrameTable describes the entries. The script sets the uniforms; without it, nothing moves.
constexpr std::string_view frame_lookup = R"(
uniform highp sampler2D frames : filter_nearest;
uniform highp sampler2D clocks : filter_nearest;
uniform int sheet_count = 0;

vec4 entry(int index) {
	return texelFetch(frames, ivec2(index & 1023, index >> 10), 0);
}

// Moves a corner of a tile from the tile's own place on its sheet to that of its current frame.
void vertex() {
	vec2 size = round(1.0 / TEXTURE_PIXEL_SIZE);
	if (sheet_count > 0 && (int(size.y) & 1) == 1) {
		int index = 2 * (int(size.x) % sheet_count);
		vec4 sheet = entry(index);
		vec4 grid = entry(index + 1);
		vec2 cell = floor(UV * size / grid.xy);
		int number = int(cell.y) * int(grid.z) + int(cell.x);
		vec4 slot = entry(int(sheet.z) + number);
		if (sheet.xy == size && number < int(sheet.w) && slot.w > 0.0) {
			vec2 clock = texelFetch(clocks, ivec2(int(slot.x), 0), 0).xy;
			float time = clock.x + slot.y;
			time -= time >= clock.y ? clock.y : 0.0;
			int first = int(slot.z);
			int last = first + int(slot.w) - 1;
			while (first < last) {
				int middle = (first + last) >> 1;
				if (entry(middle).x > time) {
					last = middle;
				} else {
					first = middle + 1;
				}
			}
			UV += (entry(first).yz - cell) * grid.xy / size;
		}
	}
}
)";

/// Godot's own multiplying ignores alpha. Screen, and a faded sum, are added to what lies below.
std::string blending(Blend blend) {
    if (blend.mode == BlendMode::multiply) {
        return "\nvoid fragment() {\n"
               "\tCOLOR = vec4(mix(vec3(1.0), COLOR.rgb, COLOR.a), 1.0);\n}\n";
    }
    if (!reads_backdrop(blend)) {
        return {};
    }
    const std::string added = blend.mode == BlendMode::screen
                                  ? "COLOR.rgb * room"
                                  : fmt::format("min(COLOR.rgb, room * {} / max(COLOR.a, 0.001))",
                                                float_of(blend.ceiling / 255.0));
    return "\nuniform sampler2D backdrop : hint_screen_texture, filter_nearest;\n\n"
           "void fragment() {\n"
           "\tvec3 room = 1.0 - texture(backdrop, SCREEN_UV).rgb;\n"
           "\tCOLOR.rgb = " +
           added + ";\n}\n";
}

}  // namespace

std::string shader_code(Blend blend) {
    const std::string_view mode = blend.mode == BlendMode::normal     ? "mix"
                                  : blend.mode == BlendMode::multiply ? "mul"
                                                                      : "add";
    return fmt::format("shader_type canvas_item;\nrender_mode blend_{};\n{}{}", mode, frame_lookup,
                       blending(blend));
}

}  // namespace tilereel::godot
