// Ways to name the first release's functions that an overload or a new parameter would break.
// It must keep compiling, unedited.

#include <tilereel/export.hpp>
#include <tilereel/pipeline.hpp>
#include <tilereel/transform.hpp>
#include <type_traits>

namespace {

using namespace tilereel;
using Path = const std::filesystem::path&;
using Paths = std::vector<std::filesystem::path>;

template <auto function, typename Signature>
constexpr bool is = std::is_same_v<decltype(function), Signature*>;

static_assert(is<load_map, Map(Path, const LoadOptions&)>);
static_assert(is<save_map, Diagnostics(const Map&, Path)>);
static_assert(is<load_tileset, Tileset(Path, Diagnostics*)>);
static_assert(is<save_tileset, void(const Tileset&, Path)>);
static_assert(is<load_image, Image(Path)>);
static_assert(is<save_png, void(const Image&, Path)>);
static_assert(is<load_tile_anim_file, TileAnimFile(Path)>);
static_assert(is<save_tile_anim_file, void(const TileAnimFile&, Path)>);
static_assert(is<find_tileanims, Paths(Path)>);
static_assert(is<import_aseprite, TileAnimFile(Path)>);
static_assert(is<load_editor_state, EditorState(Path, const LoadOptions&)>);
static_assert(is<load_generator_config, GeneratorConfig(Path)>);
static_assert(is<save_composites, Paths(const std::vector<Composite>&, Path)>);
static_assert(std::is_member_function_pointer_v<decltype(&TileLayerRenderer::reload_clips)>);
static_assert(std::is_member_function_pointer_v<decltype(&TileLayerRenderer::inspect)>);

[[maybe_unused]] void make_renderers(const Map& map, const Paths& sidecars) {
    const TileLayerRenderer plain(map);
    const TileLayerRenderer empty(map, {});
    const TileLayerRenderer threaded(map, {}, {.threads = 2});
    const TileLayerRenderer by_position(map, {sidecars, {}, "clip"});
    const TileLayerRenderer by_braces(map, {{}, {}, "clip"});
    const TileLayerRenderer by_name(map, {.clip_property = "clip"});
    const TileLayerRenderer in_braces{map, {.parsed_clips = {TileAnimClip{}}}};
}

}  // namespace
