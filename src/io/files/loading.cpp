#include "io/files/loading.hpp"

#include <fmt/format.h>

#include <bit>
#include <fstream>

#include "io/files/paths.hpp"
#include "io/files/source.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace tilereel {
namespace {

void clear_color(Image& image, Color key) {
    key.a = 255;
    const auto bits = std::bit_cast<std::uint32_t>(key);
    std::replace_if(
        image.row(0), image.row(image.size().height),
        [=](Color pixel) { return std::bit_cast<std::uint32_t>(pixel) == bits; }, Color{});
}

/// What a PNG's header declares; more than any limit for another kind of file.
double png_pixels(std::string_view header) {
    const auto number = [&](std::size_t offset) {
        double value = 0;
        for (const char byte : header.substr(offset, 4)) {
            value = value * 256 + static_cast<unsigned char>(byte);
        }
        return value;
    };
    return header.starts_with("\x89PNG") ? number(16) * number(20) : 0x1p62;
}

}  // namespace

bool Loading::may_read(const std::filesystem::path& file) const {
    return options_.confine_to.empty() || is_within(options_.confine_to, file);
}

void Loading::prefetch(const std::vector<std::filesystem::path>& files) {
    // The first is left to this thread. The bounds keep what is decoded at once small.
    constexpr std::size_t most_files = 8;
    constexpr std::uintmax_t most_bytes = 4 << 20;
    constexpr std::int64_t most_pixels = 1 << 24;
    for (std::size_t index = 1; index < std::min(files.size(), most_files); ++index) {
        const std::filesystem::path& file = files[index];
        std::error_code error;
        if (may_read(file) && !prefetched_.contains(file) &&
            std::filesystem::file_size(file, error) <= most_bytes) {
            std::ifstream stream(file, std::ios::binary);
            std::string header(24, '\0');
            if (stream.read(header.data(), std::ssize(header)) &&
                png_pixels(header) <= most_pixels) {
                sources.push_back(file);
                prefetched_[file] =
                    std::async(std::launch::async | std::launch::deferred, load_image, file);
            }
        }
    }
}

Image Loading::take_image(const std::filesystem::path& file) {
    auto ready = prefetched_.extract(file);
    return ready.empty() ? decode_image(read(file), file) : ready.mapped().get();
}

std::string Loading::read(const std::filesystem::path& file) {
    if (!may_read(file)) {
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
            Image image = take_image(sheet.file);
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
    add_warning(warnings, std::move(fault));
}

}  // namespace tilereel
