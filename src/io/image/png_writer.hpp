#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "io/files/files.hpp"
#include "tilereel/image.hpp"

namespace tilereel {

/// Gives rows [top, top + count) of a picture, which must stay valid until the next call.
/// The view's format is RGBA.
using RowSource = std::function<ImageView(Coord top, Coord count)>;

[[nodiscard]] RowSource rows_of(const Image& image, const Rect& area);
[[nodiscard]] bool is_opaque(const Image& image) noexcept;

/// The parts of PNG and APNG files. Pictures are compressed in strips, on several threads; memory
/// does not grow with their height, and the bytes do not depend on the number of threads.
class PngWriter {
public:
    /// Writes the header. With `opaque`, alpha is left out.
    PngWriter(OutputFile& file, Size size, bool opaque);

    void write_chunk(std::string_view type, std::string_view body);
    /// Passes the zlib stream of a picture to `emit`, in pieces.
    void compress(Size size, const RowSource& rows,
                  const std::function<void(std::string_view)>& emit) const;

    [[nodiscard]] static std::string chunk(std::string_view type, std::string_view body);
    [[nodiscard]] static std::string big_endian(std::int64_t number, int bytes = 4);

private:
    OutputFile* file_;
    int channels_;
};

void write_png(OutputFile& file, Size size, bool opaque, const RowSource& rows);
void write_png(OutputFile& file, const Image& image);

}  // namespace tilereel
