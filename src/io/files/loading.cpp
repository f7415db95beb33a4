#include "io/files/loading.hpp"

#include <fmt/format.h>

#include "io/background.hpp"
#include "io/files/paths.hpp"
#include "io/image/decoders.hpp"
#include "io/image/png_format.hpp"
#include "io/tiled/map_as_sheet.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/sheet_frames.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel {
namespace {

/// The number of pixels that a PNG's header declares. For any other file, it is more than any
/// limit.
double png_pixels(std::string_view header) {
    return header.size() >= 24 && header.starts_with("\x89PNG")
               ? static_cast<double>(png_number(header, 16)) * png_number(header, 20)
               : 0x1p62;
}

}  // namespace

std::filesystem::path Loading::resolve(const std::filesystem::path& document,
                                       std::string_view written) const {
    return resolve_reference(document.parent_path(), written, files());
}

void Loading::prefetch(const std::vector<std::filesystem::path>& files) {
    // This thread decodes the first file itself. The limits bound the memory that is in use at
    // once.
    constexpr std::size_t most_files = 8;
    constexpr std::size_t most_bytes = 4 << 20;
    constexpr std::int64_t most_pixels = 1 << 24;
    bool small = options_.read_images;
    for (std::size_t index = 1; small && index < std::min(files.size(), most_files); ++index) {
        const std::filesystem::path& file = files[index];
        if (file == files[0] || prefetched_.contains(file) ||
            (shared_ != nullptr && shared_->images.contains({file, ""}))) {
            continue;
        }
        try {
            std::string bytes = read(file);
            small = bytes.size() <= most_bytes && png_pixels(bytes) <= most_pixels;
            prefetched_[file] = in_background(
                [file, content = std::move(bytes)] { return decode_any_image(content, file); },
                small);
        } catch (const Error&) {
            // load_sheet() will meet the fault again, and can say where the file was named.
            return;
        }
    }
}

DecodedImage Loading::take_image(const std::filesystem::path& file) {
    if (is_map_used_as_sheet(file)) {
        return {draw_map_as_sheet(file, *this)};
    }
    return has_threads && prefetched_.contains(file) ? prefetched_.extract(file).mapped().get()
                                                     : decode_any_image(read(file), file);
}

std::string Loading::read(const std::filesystem::path& file) {
    sources.push_back(file);
    std::string bytes = files().read(file);
    if (shared_ != nullptr && shared_->revise) {
        shared_->revise(file, bytes);
    }
    return bytes;
}

Sheet Loading::image_of(const Sheet& sheet, const SheetImages::key_type& key) {
    const bool is_shared =
        shared_ != nullptr && !sheet.embedded && !is_map_used_as_sheet(sheet.file);
    if (is_shared && shared_->images.contains(key)) {
        sources.push_back(sheet.file);
        return shared_->images[key];
    }
    DecodedImage decoded =
        sheet.embedded ? decode_embedded(*sheet.embedded) : take_image(sheet.file);
    Sheet image = decoded.timeline ? Sheet{.image = decoded.timeline->frames[0].image,
                                           .timeline = decoded.timeline}
                                   : new_sheet(std::move(decoded.image));
    if (const std::optional<Color> key_color = sheet.color_key) {
        image = repainted(image, [&](Image frame) {
            clear_color(frame, *key_color);
            return frame;
        });
    }
    if (is_shared) {
        constexpr std::int64_t most_kept_pixels = 1 << 27;
        if (shared_->pixels > most_kept_pixels) {
            shared_->images.clear();
            shared_->pixels = 0;
        }
        shared_->pixels += pixels_in(image);
        shared_->images[key] = image;
    }
    return image;
}

std::optional<Diagnostic> Loading::load_sheet(Sheet& sheet) {
    if (!options_.read_images) {
        return std::nullopt;
    }
    const std::pair key(sheet.file, sheet.color_key ? format_argb(*sheet.color_key) : "");
    if (sheet.embedded || !images_.contains(key)) {
        try {
            Sheet image = image_of(sheet, key);
            pixels_ += pixels_in(image);
            images_[key] = std::move(image);
        } catch (const Error& error) {
            const Diagnostic& cause = error.diagnostic();
            if (cause.code == "limit" || cause.code == "outside-folder") {
                throw;
            }
            return Diagnostic{
                .code = cause.code == "missing-file" ? "missing-image" : "bad-image",
                .message = sheet.embedded ? "cannot use the embedded image: " + cause.message
                                          : fmt::format("cannot use the image {} (tried {}): {}",
                                                        quote(sheet.path),
                                                        quote(to_utf8(sheet.file)), cause.message),
                .hint = cause.hint};
        }
    }
    limits::check_all_pixels(pixels_, {sheet.file});
    sheet.image = images_[key].image;
    sheet.timeline = images_[key].timeline;
    sheet.size = sheet.image->size();
    return std::nullopt;
}

void Loading::report(Diagnostic fault, Location where, bool fatal) {
    if (fatal) {
        throw Error(fault.code, std::move(where), fault.message, fault.hint);
    }
    fault.where = std::move(where);
    add_warning(warnings, std::move(fault));
}

}  // namespace tilereel
