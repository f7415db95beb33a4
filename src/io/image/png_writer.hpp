#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "io/files/output_file.hpp"
#include "io/image/png_colors.hpp"
#include "tilereel/image.hpp"

namespace tilereel {

/// Gives rows [top, top + count) of a picture, which must stay valid until the next call.
/// The view's format is RGBA.
using RowSource = std::function<ImageView(Coord top, Coord count)>;

[[nodiscard]] RowSource rows_of(const Image& image, const Rect& area);
/// Adds a picture to `colors`, asking only for as many rows as that takes.
void add_colors(PngColors& colors, Size size, const RowSource& rows);

/// The parts of PNG and APNG files.
class PngEncoder {
public:
    /// Every pixel to come must have been added to `colors`.
    explicit PngEncoder(PngColors colors);

    /// The signature, and the chunks that give the size and the colours.
    [[nodiscard]] std::string header(Size size) const;
    /// Passes the zlib stream of a picture to `emit`, in pieces. Strips are compressed on several
    /// threads, if any can start. Memory does not grow with the height, and the bytes do not depend
    /// on the number of threads.
    void compress(Size size, const RowSource& rows,
                  const std::function<void(std::string_view)>& emit) const;

    [[nodiscard]] static std::string chunk(std::string_view type, std::string_view body);
    [[nodiscard]] static std::string big_endian(std::int64_t number, int bytes = 4);

private:
    PngColors colors_;
};

/// Every pixel must have been added to `colors`.
void write_png(OutputFile& file, Size size, const PngColors& colors, const RowSource& rows);
void write_png(OutputFile& file, const Image& image);
/// What write_png() would write.
[[nodiscard]] std::string png_bytes(const Image& image);

}  // namespace tilereel
