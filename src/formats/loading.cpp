#include "formats/loading.hpp"

#include <fmt/core.h>

#include "formats/files.hpp"
#include "model/limits.hpp"
#include "model/text.hpp"

namespace tilereel {
namespace {

void clear_color(Image& image, Color key) {
    key.a = 255;
    std::replace(image.row(0), image.row(image.size().height), key, Color{});
}

}  // namespace

std::string Loading::read(const std::filesystem::path& file) {
    if (!options_.confine_to.empty() && !is_within(options_.confine_to, file)) {
        throw Error("outside-folder", {file}, "the file is outside the folder that may be read",
                    "copy it into that folder, or open a folder that holds both");
    }
    sources.push_back(file);
    return read_file(file);
}

std::optional<Diagnostic> Loading::load_sheet(Sheet& sheet) {
    const std::pair key(sheet.file, sheet.color_key ? format_argb(*sheet.color_key) : "");
    if (!images_.contains(key)) {
        try {
            Image image = decode_image(read(sheet.file), sheet.file);
            if (sheet.color_key) {
                clear_color(image, *sheet.color_key);
            }
            pixels_ += image.size().width * image.size().height;
            images_[key] = std::make_shared<const Image>(std::move(image));
        } catch (const Error& error) {
            const Diagnostic& cause = error.diagnostic();
            if (cause.code == "limit" || cause.code == "outside-folder") {
                throw;
            }
            return Diagnostic{
                .code = cause.code == "missing-file" ? "missing-image" : "bad-image",
                .message = fmt::format("cannot use the image {} (tried {}): {}", quote(sheet.path),
                                       quote(to_utf8(sheet.file)), cause.message),
                .hint = cause.hint};
        }
    }
    if (pixels_ > 2 * limits::pixels) {
        throw Error("limit", {sheet.file}, "the images together are over the limit of 2^30 pixels");
    }
    sheet.image = images_[key];
    sheet.size = sheet.image->size();
    return std::nullopt;
}

void Loading::report(Diagnostic fault, Location where, bool fatal) {
    if (fatal) {
        throw Error(fault.code, std::move(where), fault.message, fault.hint);
    }
    fault.where = std::move(where);
    warnings.push_back(std::move(fault));
}

}  // namespace tilereel
