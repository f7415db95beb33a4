#include <fmt/format.h>

#include "io/files/output_set.hpp"
#include "io/files/paths.hpp"
#include "io/image/animation_writer.hpp"
#include "io/image/png_writer.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/text.hpp"
#include "tools/export/export_plan.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

void report(const ExportOptions& options, Coord done, Coord total) {
    if (options.progress) {
        options.progress(static_cast<double>(done) / static_cast<double>(total));
    }
}

/// Draws a strip at a time, so that memory does not grow with the picture's height. It draws
/// twice if the colours may fit in a palette, which comes first in the file.
void write_still(TileLayerRenderer& renderer, OutputFile& file, Size view,
                 const ExportOptions& options) {
    const auto from_row = [&](Coord top) {
        return RenderOptions{.time = options.time,
                             .camera = options.camera + to_vec(Point{0, top}),
                             .background = options.background};
    };
    constexpr Coord probed_rows = 256;
    bool opaque = true;
    for (Coord top = 0; top < view.height && opaque && options.background.a < 255;
         top += probed_rows) {
        const Size band{view.width, std::min(probed_rows, view.height - top)};
        opaque = RendererState::of(renderer).lists.build(band, from_row(top)).opaque;
    }
    const Coord scale = options.scale;
    const Size size{view.width * scale, view.height * scale};
    Image strip;
    Image enlarged;
    const auto fit = [](Image& image, Size needed) {
        if (image.size() != needed) {
            image = Image(needed);
        }
    };
    const auto draw = [&](Coord top, Coord count) {
        fit(strip, {view.width, count});
        renderer.render(strip.view(), from_row(top));
        return strip.view();
    };
    PngColors colors(opaque);
    add_colors(colors, view, [&](Coord top, Coord count) {
        report(options, 0, size.height);
        return draw(top, count);
    });
    write_png(file, size, colors, [&](Coord top, Coord count) {
        report(options, top, size.height);
        const ImageView drawn = draw(top / scale, ceil_div(top + count, scale) - top / scale);
        if (scale == 1) {
            return drawn;
        }
        fit(enlarged, {size.width, count});
        copy_enlarged(strip, rect_at({}, strip.size()), enlarged, {0, -(top % scale)}, scale);
        return enlarged.view();
    });
}

/// Passes each visible change to a writer, once it is known how long it lasts.
std::int64_t write_frames(TileLayerRenderer& renderer, AnimationWriter& writer, Size view,
                          const ExportPlan& plan, const ExportOptions& options) {
    const Coord scale = options.scale;
    Image canvas(view);
    Image held({view.width * scale, view.height * scale});
    Image next(held.size());
    Rect held_change;
    std::int64_t held_from = 0;
    std::int64_t frames = 0;
    const auto flush = [&](std::int64_t until, const Rect& next_change) {
        for (; held_from < until; held_change = {0, 0, 1, 1}, ++frames) {
            const std::int64_t length = std::min(until - held_from, longest_frame_ms);
            held_from += length;
            const bool changes = held_from == until && !next_change.empty();
            writer.add({&held, held_change, length, changes ? &next : nullptr, next_change});
        }
    };
    renderer.invalidate();
    for (const ExportPlan::Step& step : plan.steps) {
        report(options, step.from, plan.duration);
        Rect change = step.from == 0 ? rect_at({}, held.size()) : Rect{};
        const RenderOptions moment{.time = Milliseconds(step.time),
                                   .camera = options.camera,
                                   .background = options.background};
        for (const Rect& drawn : renderer.update(canvas.view(), moment)) {
            const Rect area{drawn.x * scale, drawn.y * scale, drawn.width * scale,
                            drawn.height * scale};
            copy_enlarged(canvas, drawn, next, corner(area), scale);
            change = unite(change, differing_part(held, next, area));
        }
        if (!change.empty()) {
            flush(step.from, change);
            copy_enlarged(next, change, held, corner(change));
            held_change = change;
        }
    }
    renderer.invalidate();
    flush(plan.duration, {});
    return frames;
}

auto writer_maker(const fs::path& file) {
    const std::string extension = extension_of(file);
    if (extension == ".gif") {
        return make_gif_writer;
    }
    if (extension != ".apng" && extension != ".webp") {
        throw Error(
            "bad-value", {file},
            fmt::format("{} is not a kind of picture that can be written", quote(extension)),
            "end the name in .png, .gif, .apng or .webp");
    }
    return extension == ".apng" ? make_apng_writer : make_webp_writer;
}

}  // namespace

ExportResult export_picture(TileLayerRenderer& renderer, const fs::path& file,
                            const ExportOptions& options) {
    RendererState& state = RendererState::of(renderer);
    const Size view = options.size.value_or(renderer.size());
    if (view.empty() || options.scale < 1) {
        throw Error("bad-value", {state.scene.file},
                    fmt::format("there is nothing to draw in {}x{} pixels at scale {}", view.width,
                                view.height, options.scale));
    }
    limits::check_pixels(view, {state.scene.file});
    ExportResult result{{view.width * options.scale, view.height * options.scale}};
    limits::check_pixels(result.size, {file});
    OutputSet outputs(state.scene.sources);
    if (extension_of(file) == ".png") {
        write_still(renderer, outputs.open(file), view, options);
    } else {
        const auto make_writer = writer_maker(file);
        ExportPlan plan = plan_export(state, view, options, file);
        if (make_writer == make_gif_writer) {
            round_for_gif(plan, file);
        }
        const std::unique_ptr<AnimationWriter> writer =
            make_writer(outputs.open(file), result.size, plan.opaque);
        result.frames = write_frames(renderer, *writer, view, plan, options);
        result.duration = Milliseconds(plan.duration);
        result.warnings = std::move(plan.warnings);
        for (Diagnostic& warning : writer->finish()) {
            result.warnings.push_back(std::move(warning));
        }
    }
    outputs.commit();
    return result;
}

}  // namespace tilereel
