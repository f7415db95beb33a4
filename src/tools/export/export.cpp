#include <fmt/format.h>

#include <array>
#include <cmath>
#include <string_view>

#include "io/files/output_set.hpp"
#include "io/files/paths.hpp"
#include "io/image/animation_writer.hpp"
#include "io/image/png_writer.hpp"
#include "io/image/webp_writer.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/text.hpp"
#include "tools/export/export_plan.hpp"
#include "tools/export/patches.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

// Browsers show a frame of 10 ms or less for 100 ms, whatever the format.
constexpr FrameRule gif_frames{.unit = 10, .shortest = 20};
constexpr FrameRule other_frames{.unit = 1, .shortest = 11};

void report(const ExportOptions& options, Coord done, Coord total) {
    if (options.progress) {
        options.progress(static_cast<double>(done) / static_cast<double>(total));
    }
}

/// Draws one moment a strip at a time, so that memory does not grow with the picture's height.
class Strips {
public:
    Strips(ExportSubject& subject, Size view, const ExportOptions& options)
        : subject_(subject), view_(view), options_(options) {}

    [[nodiscard]] bool are_opaque() {
        constexpr Coord probed_rows = 256;
        bool opaque = true;
        for (Coord top = 0; top < view_.height && opaque && options_.background.a < 255;
             top += probed_rows) {
            const Size band{view_.width, std::min(probed_rows, view_.height - top)};
            opaque = list_from(top, band).opaque;
        }
        return opaque;
    }

    /// Draws `count` rows of the view from `top`, without the export's scale.
    ImageView draw(Coord top, Coord count) {
        fit(strip_, {view_.width, count});
        list_from(top, strip_.size());
        subject_.draw(strip_.view(), options_.background);
        return strip_.view();
    }

    /// A source of the scaled picture's rows. It reports progress as it is read.
    RowSource scaled_rows() {
        return [this, scale = Coord{options_.scale}](Coord top, Coord count) {
            report(options_, top, view_.height * scale);
            const ImageView drawn = draw(top / scale, ceil_div(top + count, scale) - top / scale);
            if (scale == 1) {
                return drawn;
            }
            fit(enlarged_, {view_.width * scale, count});
            copy_enlarged(strip_, rect_at({}, strip_.size()), enlarged_, {0, -(top % scale)},
                          scale);
            return enlarged_.view();
        };
    }

private:
    static void fit(Image& image, Size needed) {
        if (image.size() != needed) {
            image = Image(needed);
        }
    }

    ExportSubject::Listed list_from(Coord top, Size band) {
        return subject_.list(band, options_.time, options_.camera + to_vec(Point{0, top}));
    }

    ExportSubject& subject_;
    Size view_;
    const ExportOptions& options_;
    Image strip_;
    Image enlarged_;
};

/// Writes a still PNG. The view is drawn twice if its colours may fit in a palette, since that
/// comes first in the file.
void write_png_still(ExportSubject& subject, OutputFile& file, Size view,
                     const ExportOptions& options) {
    Strips strips(subject, view, options);
    const Size size{view.width * options.scale, view.height * options.scale};
    PngColors colors(strips.are_opaque());
    add_colors(colors, view, [&](Coord top, Coord count) {
        report(options, 0, size.height);
        return strips.draw(top, count);
    });
    write_png(file, size, colors, strips.scaled_rows());
}

/// Whether nothing in view changes during the export.
bool stands_still(ExportSubject& subject, Size view, const ExportOptions& options) {
    const double start = std::trunc(options.time.count());
    Patches patches(subject, view, options);
    patches.list_changed(start,
                         [](const Rect& /*area*/, const ExportSubject::Listed& /*frame*/) {});
    return patches.next_change() >=
           (options.duration ? start + options.duration->count() : forever);
}

/// Removes the steps that change no pixel. They make no frame, so they must not move the other
/// steps when those are fitted.
void drop_unseen_steps(ExportSubject& subject, Size view, ExportPlan& plan,
                       const ExportOptions& options) {
    Patches patches(subject, view, options);
    Image before(view);
    Image next(view);
    std::vector<ExportPlan::Step> seen;
    for (const ExportPlan::Step& step : plan.steps) {
        report(options, 0, plan.duration);
        const Rect change = patches.draw_changed(step.time, 1, next, before);
        copy_enlarged(next, change, before, corner(change));
        if (seen.empty() || !change.empty()) {
            seen.push_back(step);
        }
    }
    plan.steps = std::move(seen);
}

void fit_for_browsers(ExportSubject& subject, Size view, ExportPlan& plan,
                      const ExportOptions& options, const fs::path& file) {
    const bool is_gif = extension_of(file) == ".gif";
    const FrameRule rule = is_gif ? gif_frames : other_frames;
    if (plan.steps.size() > 1 && needs_fitting(plan, rule)) {
        drop_unseen_steps(subject, view, plan, options);
    }
    const std::string outcome = fit_frames(plan, rule);
    if (outcome.empty()) {
        return;
    }
    if (is_gif) {
        plan.warnings.push_back(
            {Severity::warning,
             "gif-approximated",
             {file},
             "a GIF counts in steps of 10 ms, and can have no frame under 20 ms, so " + outcome,
             "APNG and WebP come closer"});
    } else {
        plan.warnings.push_back({Severity::warning,
                                 "short-frames",
                                 {file},
                                 "browsers slow down any frame of 10 ms or less, so " + outcome});
    }
}

/// Gives the writer a frame for each visible change, once its duration is known. Returns the number
/// of frames.
std::int64_t write_frames(ExportSubject& subject, AnimationWriter& writer, Size view,
                          const ExportPlan& plan, const ExportOptions& options) {
    const Coord scale = options.scale;
    Patches patches(subject, view, options);
    Image held({view.width * scale, view.height * scale});
    Image next(held.size());
    Rect held_change;
    std::int64_t held_from = 0;
    std::int64_t frames = 0;
    const auto flush = [&](std::int64_t until, const Rect& next_change) {
        for (; held_from < until; held_change = {0, 0, 1, 1}, ++frames) {
            // A frame that is too long is split so that its last part is not too short.
            const std::int64_t left = until - held_from;
            const std::int64_t length = left > longest_frame_ms
                                            ? std::min(longest_frame_ms, left - gif_frames.shortest)
                                            : left;
            held_from += length;
            const bool changes = held_from == until && !next_change.empty();
            writer.add({&held, held_change, length, changes ? &next : nullptr, next_change});
        }
    };
    for (const ExportPlan::Step& step : plan.steps) {
        report(options, step.from, plan.duration);
        const Rect change = unite(patches.draw_changed(step.time, scale, next, held),
                                  step.from == 0 ? rect_at({}, held.size()) : Rect{});
        if (!change.empty()) {
            flush(step.from, change);
            copy_enlarged(next, change, held, corner(change));
            held_change = change;
        }
    }
    flush(plan.duration, {});
    return frames;
}

struct AnimationFormat {
    std::string_view extension;
    decltype(&make_gif_writer) make_writer;
    /// The most pixels in a frame, as a power of two. It keeps the two frames of write_frames(),
    /// with the writer's own memory, within 1 GB.
    int pixel_bits;
};

constexpr std::array<AnimationFormat, 3> animation_formats{{
    {".apng", make_apng_writer, 26},
    {".gif", make_gif_writer, 25},
    {".webp", make_webp_writer, 24},
}};

/// The format that the file's extension names. Throws Error if there is none, or if frames of this
/// size are too large for it.
const AnimationFormat& format_for(const fs::path& file, Size size) {
    const std::string extension = extension_of(file);
    for (const AnimationFormat& format : animation_formats) {
        if (format.extension != extension) {
            continue;
        }
        if (const Coord most = Coord{1} << format.pixel_bits; size.width * size.height > most) {
            throw Error("limit", {file},
                        fmt::format("an animation of {}x{} is over the limit of {} (2^{}) pixels "
                                    "for a {} file",
                                    size.width, size.height, most, format.pixel_bits, extension),
                        "choose a smaller view, or a still .png");
        }
        return format;
    }
    throw Error("bad-value", {file},
                fmt::format("{} is not a kind of picture that can be written", quote(extension)),
                "end the name in .png, .gif, .apng or .webp");
}

}  // namespace

ExportResult export_picture(const Scene& scene, const fs::path& file,
                            const ExportOptions& options) {
    ExportSubject subject(scene);
    return export_picture(subject, file, options);
}

ExportResult export_picture(ExportSubject& subject, const fs::path& file,
                            const ExportOptions& options) {
    const Size view = options.size.value_or(subject.size);
    if (view.empty() || options.scale < 1) {
        throw Error("bad-value", {subject.file},
                    fmt::format("there is nothing to draw in {}x{} pixels at scale {}", view.width,
                                view.height, options.scale));
    }
    limits::check_pixels(view, {subject.file});
    ExportResult result{{view.width * options.scale, view.height * options.scale}};
    limits::check_pixels(result.size, {file});
    OutputSet outputs(subject.sources);
    if (extension_of(file) == ".png") {
        write_png_still(subject, outputs.open(file), view, options);
        if (options.duration) {
            result.warnings.push_back({Severity::warning,
                                       "still-picture",
                                       {file},
                                       "a .png holds one moment, so the duration has no effect",
                                       "end the name in .apng, .gif or .webp for an animation"});
        }
    } else if (extension_of(file) == ".webp" && stands_still(subject, view, options)) {
        ExportPlan plan = plan_export(subject, view, options, file);
        plan.steps.resize(1);  // A long duration is planned as several equal steps.
        fit_for_browsers(subject, view, plan, options, file);
        Strips strips(subject, view, options);
        write_webp(outputs.open(file), result.size, strips.scaled_rows());
        result.duration = Milliseconds(plan.duration);
        result.warnings = std::move(plan.warnings);
    } else {
        const AnimationFormat& format = format_for(file, result.size);
        ExportPlan plan = plan_export(subject, view, options, file);
        const std::unique_ptr<AnimationWriter> writer =
            format.make_writer(outputs.open(file), result.size, plan.opaque);
        fit_for_browsers(subject, view, plan, options, file);
        result.frames = write_frames(subject, *writer, view, plan, options);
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
