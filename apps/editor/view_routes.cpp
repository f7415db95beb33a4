#include <cstdint>
#include <utility>

#include "frame_numbers.hpp"
#include "on_show.hpp"
#include "routes.hpp"
#include "tilereel/json.hpp"

namespace tilereel::editor {
namespace {

Point point_in(const Node& node) {
    Fields fields(node);
    return {fields.require("x").integer(), fields.require("y").integer()};
}

Rect rect_in(const Node& node) {
    Fields fields(node);
    return rect_at(point_in(node),
                   {fields.require("width").integer(1), fields.require("height").integer(1)});
}

Milliseconds time_in(Fields& request) {
    return Milliseconds(request.integer("time", 0, 0, std::int64_t{1} << 52));
}

/// The numbers of a frame. The vertices and pixels that they refer to are appended to `bytes`.
Value::Array numbers_of(const GpuFrame& frame, std::string& bytes) {
    Value::Array numbers;
    js::give_frame(
        frame, [&](auto... values) { (numbers.emplace_back(values), ...); },
        [&](std::span<const std::byte> added) {
            bytes.append(reinterpret_cast<const char*>(added.data()), added.size());
            return bytes.size() - added.size();
        });
    return numbers;
}

FrameRun run_in(const Node& node) {
    constexpr std::int64_t most_frames = 256;
    Fields fields(node);
    return {point_in(fields.require("start")), point_in(fields.require("step")),
            fields.require("count").integer(1, most_frames),
            fields.integer("perRow", 0, 0, most_frames),
            fields.integer("first", 0, 0, most_frames)};
}

}  // namespace

std::string draw_reel(const Workspace& workspace, Fields& request) {
    constexpr Milliseconds tick{16};
    constexpr std::size_t enough_bytes = std::size_t{4} << 20;
    const auto shown = workspace.on_show().map(request.require("scene").text());
    const Rect view = rect_in(request.require("view"));
    const std::lock_guard lock(shown->mutex);
    const Scene& scene = shown->renderer.scene();
    if (const Vec2 size = to_vec(view.size()); size.x * size.y > 4 * largest_view(scene)) {
        throw Error("limit", {scene.map().file}, "that is too much of the map to draw at once");
    }
    if (request.boolean("anew", false)) {
        shown->gpu = GpuScene();
    }
    Milliseconds time = time_in(request);
    const Milliseconds last = time + Milliseconds(request.integer("span", 0, 0, 2000));
    std::string bytes;
    Value::Array frames;
    Value::Array draws;
    for (; time <= last && bytes.size() < enough_bytes; time += tick) {
        const GpuFrame frame =
            shown->gpu.frame(scene, view.size(), {.time = time, .camera = to_vec(corner(view))});
        if (frames.empty() || !frame.buffers.empty() || !frame.textures.empty()) {
            Value& tree = frames.emplace_back(Value::Object{{"time", time.count()}});
            tree.set("changes", numbers_of({frame.buffers, frame.textures}, bytes));
            if (Value::Array now = numbers_of({.draws = frame.draws}, bytes); now != draws) {
                tree.set("draws", draws = std::move(now));
            }
        }
    }
    const Value reel = Value::Object{{"frames", std::move(frames)}, {"until", time.count()}};
    return to_json(reel, {.indent = 0}) + '\0' + bytes;
}

Value probe_map(const Workspace& workspace, Fields& request) {
    const auto shown = workspace.on_show().map(request.require("scene").text());
    LayerRange layers;
    if (const std::optional<Node> only = request.find("layer")) {
        layers.first = static_cast<std::size_t>(only->integer(0));
        layers.last = layers.first + 1;
    }
    const std::lock_guard lock(shown->mutex);
    const std::optional<ProbedTile> hit =
        probe(shown->renderer, point_in(request.require("point")), time_in(request), layers);
    if (!hit) {
        return Value::Object{{"hit", Value()}};
    }
    return Value::Object{{"hit", Value::Object{{"tileset", hit->tile.tileset},
                                               {"tile", hit->tile.tile},
                                               {"layer", hit->layer},
                                               {"cell", description_of(hit->cell)},
                                               {"box", description_of(hit->bounds)},
                                               {"clip", hit->clip},
                                               {"name", hit->name},
                                               {"rule", word_for(hit->rule)}}}};
}

Value find_places(const Workspace& workspace, Fields& request) {
    const auto shown = workspace.on_show().map(request.require("scene").text());
    std::set<TileRef> tiles;
    for (const Node& node : request.items("tiles")) {
        Fields fields(node);
        tiles.insert({static_cast<int>(fields.require("tileset").integer(0, INT32_MAX)),
                      fields.require("tile").integer()});
    }
    const std::vector<std::string> names = request.texts("clips");
    const std::set<std::string> clips(names.begin(), names.end());
    const Rect view = rect_in(request.require("view"));
    const std::lock_guard lock(shown->mutex);
    return Value::Object{
        {"boxes", descriptions_of(places_of(shown->renderer.scene(), tiles, clips, view))}};
}

Value propose_frames(const Workspace& workspace, Fields& request) {
    Fields cut(request.require("sheet"));
    const auto image = workspace.on_show().sheet(cut.require("pixels").text());
    const Tileset tileset{.sheet = Sheet{.image = image, .size = image->size()},
                          .tile_size = {cut.require("tileWidth").integer(1, limits::tile_side),
                                        cut.require("tileHeight").integer(1, limits::tile_side)},
                          .margin = cut.integer("margin", 0, 0, limits::tile_side),
                          .spacing = cut.integer("spacing", 0, 0, limits::tile_side)};
    std::vector<Point> block;
    for (const Node& node : request.items("block")) {
        if (!rect_at({}, tileset.grid()).contains(block.emplace_back(point_in(node)))) {
            node.fail("the selection does not lie on the sheet");
        }
    }
    if (block.empty()) {
        request.node().fail("no tile is selected");
    }
    const std::optional<Node> given = request.find("run");
    const auto duration = static_cast<double>(request.integer("duration", 100, 1));
    Value::Array proposals;
    for (const FrameRun& run : given ? std::vector{run_in(*given)} : find_frames(tileset, block)) {
        const std::vector<Point> offsets = offsets_of(run, block, tileset.grid().width);
        proposals.emplace_back(
            Value::Object{{"run", Value::Object{{"start", description_of(run.start)},
                                                {"step", description_of(run.step)},
                                                {"count", run.count},
                                                {"perRow", run.per_row},
                                                {"first", run.first}}},
                          {"offsets", descriptions_of(offsets)},
                          {"cells", descriptions_of(painted_cells(tileset, block, run))},
                          {"timing", timing_tree({run.count, duration})},
                          {"fault", fault_of(run, block, tileset.grid())}});
    }
    return Value::Object{{"proposals", std::move(proposals)}};
}

}  // namespace tilereel::editor
