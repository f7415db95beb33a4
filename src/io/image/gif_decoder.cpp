#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "io/image/decoders.hpp"

namespace tilereel {
namespace {

/// A code of 12 bits stands for at most 4096 pixels.
constexpr double best_lzw_ratio = 4096 / 1.5;

class GifReader {
public:
    GifReader(std::string_view bytes, const std::filesystem::path& file)
        : bytes_(bytes), unread_(bytes), file_(file) {
        int error = 0;
        gif_.reset(DGifOpen(this, on_read, &error));
        if (!gif_) {
            refuse(error);
        }
    }
    GifReader(const GifReader&) = delete;
    GifReader& operator=(const GifReader&) = delete;

    /// Goes to the next frame's pixels. False at the end of the file.
    bool next_frame() {
        for (;;) {
            GifRecordType record = UNDEFINED_RECORD_TYPE;
            check(DGifGetRecordType(gif_.get(), &record));
            if (record == TERMINATE_RECORD_TYPE) {
                return false;
            }
            if (record == IMAGE_DESC_RECORD_TYPE) {
                check(DGifGetImageHeader(gif_.get()));
                return true;
            }
            read_extension();
        }
    }

    /// What the frame leaves of the screen has the transparent colour, or else the first.
    Image read_frame() {
        const GifImageDesc& frame = gif_->Image;
        if (frame.Width <= 0 || frame.Height <= 0) {
            refuse_image(file_, "its first frame is empty");
        }
        check_declared_size({frame.Width, frame.Height}, bytes_, best_lzw_ratio, file_);
        const Size size{std::max(gif_->SWidth, frame.Left + frame.Width),
                        std::max(gif_->SHeight, frame.Top + frame.Height)};
        check_plausible_size(size, bytes_, file_);
        const std::array<Color, 256> colors = frame_colors();
        Image image(size, colors.at(static_cast<std::size_t>(std::max(0, transparent_))));
        std::vector<GifPixelType> line(static_cast<std::size_t>(frame.Width));
        const auto read_rows = [&](int first, int step) {
            for (int y = first; y < frame.Height; y += step) {
                check(DGifGetLine(gif_.get(), line.data(), frame.Width));
                std::transform(line.begin(), line.end(), image.row(frame.Top + y) + frame.Left,
                               [&](GifPixelType index) { return colors[index]; });
            }
        };
        if (frame.Interlace) {
            read_rows(0, 8);
            read_rows(4, 8);
            read_rows(2, 4);
            read_rows(1, 2);
        } else {
            read_rows(0, 1);
        }
        return image;
    }

private:
    struct Closer {
        void operator()(GifFileType* gif) const noexcept { DGifCloseFile(gif, nullptr); }
    };

    static int on_read(GifFileType* gif, GifByteType* into, int wanted) noexcept {
        auto& reader = *static_cast<GifReader*>(gif->UserData);
        const auto count = static_cast<int>(
            reader.unread_.copy(reinterpret_cast<char*>(into), static_cast<std::size_t>(wanted)));
        reader.unread_.remove_prefix(static_cast<std::size_t>(count));
        reader.ran_out_ |= count < wanted;
        return count;
    }

    [[noreturn]] void refuse(int error) const {
        const char* cause = ran_out_ ? "the file is cut off" : GifErrorString(error);
        refuse_image(file_, cause != nullptr ? cause : "its GIF data is damaged");
    }

    void check(int status) const {
        if (status != GIF_OK) {
            refuse(gif_->Error);
        }
    }

    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;  // Its length, then its bytes.
        check(DGifGetExtension(gif_.get(), &code, &block));
        GraphicsControlBlock control{};
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr &&
            DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK) {
            transparent_ = control.TransparentColor;
        }
        while (block != nullptr) {
            check(DGifGetExtensionNext(gif_.get(), &block));
        }
    }

    /// An index beyond the palette is black.
    [[nodiscard]] std::array<Color, 256> frame_colors() const {
        const ColorMapObject* table =
            gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        if (table == nullptr) {
            refuse_image(file_, "it has no palette");
        }
        std::array<Color, 256> colors;
        for (int index = 0; index < std::ssize(colors); ++index) {
            const GifColorType entry =
                index < table->ColorCount ? table->Colors[index] : GifColorType{};
            colors[static_cast<std::size_t>(index)] = {
                entry.Red, entry.Green, entry.Blue,
                static_cast<std::uint8_t>(index == transparent_ ? 0 : 255)};
        }
        return colors;
    }

    std::string_view bytes_;
    std::string_view unread_;
    const std::filesystem::path& file_;
    bool ran_out_ = false;
    int transparent_ = NO_TRANSPARENT_COLOR;
    std::unique_ptr<GifFileType, Closer> gif_;
};

}  // namespace

DecodedImage decode_gif(std::string_view bytes, const std::filesystem::path& file) {
    GifReader reader(bytes, file);
    if (!reader.next_frame()) {
        refuse_image(file, "it has no frame");
    }
    DecodedImage decoded{reader.read_frame()};
    try {
        decoded.animated = reader.next_frame();
    } catch (const Error&) {  // Only the first frame is drawn, and that is whole.
        decoded.animated = false;
    }
    return decoded;
}

}  // namespace tilereel
