#include <fmt/format.h>
#include <gif_lib.h>

#include <array>
#include <bit>
#include <utility>

#include "io/image/animation_writer.hpp"
#include "io/image/gif_runs.hpp"
#include "io/image/palette.hpp"
#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

constexpr std::size_t most_colors = 256;
constexpr Coord longest_side = 65'535;

/// A GIF pixel is either clear or opaque.
Color as_shown(Color color) noexcept {
    return color.a < 128 ? Color{} : Color{color.r, color.g, color.b, 255};
}

/// The size of a colour table, with room for the index that leaves a pixel as it is.
int table_size(const std::vector<Color>& colors) noexcept {
    return static_cast<int>(std::min(most_colors, std::bit_ceil(colors.size() + 1)));
}

/// Each frame has its own palette, for the pixels that change. The rest are left as they are.
class GifWriter final : public AnimationWriter {
public:
    GifWriter(OutputFile& file, Size size)
        : file_(file), screen_(size), gif_(EGifOpen(this, on_write, nullptr)) {
        if (!gif_) {
            throw std::bad_alloc();
        }
        EGifSetGifVersion(gif_.get(), true);
        check(EGifPutScreenDesc(gif_.get(), static_cast<int>(size.width),
                                static_cast<int>(size.height), 8, 0, nullptr));
        constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(gif_.get(), 3, loop_for_ever.data()));
        check(EGifPutExtensionTrailer(gif_.get()));
    }

    void add(const AnimationFrame& frame) override {
        // The only way to make a pixel clear again is to wipe the frame before.
        const Rect vanishing = vanishing_part(frame);
        const Rect area = unite(unite(frame.changed, wiped_), vanishing);
        Palette palette;
        const bool keeps_pixels = count_colors(*frame.picture, area, palette);
        quantized_ |= palette.distinct() > most_colors - (keeps_pixels ? 1 : 0);
        const std::vector<Color> colors = palette.choose(most_colors - (keeps_pixels ? 1 : 0));
        const int kept_index =
            keeps_pixels ? static_cast<int>(colors.size()) : NO_TRANSPARENT_COLOR;
        begin_frame(area, colors,
                    {vanishing.empty() ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND, false,
                     static_cast<int>(frame.duration_ms / 10), kept_index});

        std::vector<GifPixelType> indexes(area.width * area.height);
        std::vector<GifPixelType> others(indexes.size());
        std::size_t next = 0;
        for_each_point(area, [&](Point at) {
            const Color color = as_shown(frame.picture->row(at.y)[at.x]);
            Color& shown = screen_.row(at.y)[at.x];
            const GifPixelType own = palette.index_of(color);
            const bool stays = keeps_pixels && color == shown;
            indexes[next] = stays ? static_cast<GifPixelType>(kept_index) : own;
            others[next] = own < colors.size() && colors[own] == color ? own : indexes[next];
            // A run of one colour is better left whole.
            if (next > 0 && indexes[next - 1] == others[next]) {
                std::swap(indexes[next], others[next]);
            }
            ++next;
            shown = vanishing.empty() ? color : Color{};
        });
        write_codes(encode_runs(indexes, others, std::max(2, GifBitSize(table_size(colors)))));
        wiped_ = vanishing.empty() ? Rect{} : area;
    }

    Diagnostics finish() override {
        gif_.reset();
        file_.write(bytes_);
        const auto lost = [&](const char* message) {
            return Diagnostic{Severity::warning,
                              "gif-approximated",
                              {file_.target()},
                              message,
                              "APNG and WebP are exact"};
        };
        Diagnostics warnings;
        if (quantized_) {
            warnings.push_back(lost("the colours were reduced to GIF's 256"));
        }
        if (translucent_) {
            warnings.push_back(lost("translucent pixels became clear or opaque"));
        }
        return warnings;
    }

private:
    struct Closer {
        void operator()(GifFileType* gif) const noexcept { EGifCloseFile(gif, nullptr); }
    };

    static int on_write(GifFileType* gif, const GifByteType* bytes, int count) noexcept {
        try {
            static_cast<GifWriter*>(gif->UserData)->bytes_.append(bytes, bytes + count);
            return count;
        } catch (const std::bad_alloc&) {
            return 0;
        }
    }

    void check(int status) const {
        if (status != GIF_OK) {
            throw Error("cannot-write", {file_.target()},
                        fmt::format("giflib failed with error {}", gif_->Error));
        }
    }

    static Rect vanishing_part(const AnimationFrame& frame) {
        Rect box;
        for_each_point(frame.next != nullptr ? frame.next_changed : Rect{}, [&](Point at) {
            if (as_shown(frame.next->row(at.y)[at.x]).a <
                as_shown(frame.picture->row(at.y)[at.x]).a) {
                box = unite(box, rect_at(at, {1, 1}));
            }
        });
        return box;
    }

    /// Returns whether one index is to mean "leave this pixel". Exact colours come before that.
    bool count_colors(const Image& picture, const Rect& area, Palette& palette) {
        bool any_clear = false;
        for_each_point(area, [&](Point at) {
            const Color exact = picture.row(at.y)[at.x];
            translucent_ |= exact.a != 0 && exact.a != 255;
            any_clear |= as_shown(exact).a == 0;
            if (as_shown(exact) != screen_.row(at.y)[at.x]) {
                palette.count(exact);
            }
        });
        if (any_clear || palette.distinct() != most_colors) {
            return true;
        }
        for_each_point(area, [&](Point at) { palette.count(picture.row(at.y)[at.x]); });
        return false;
    }

    void begin_frame(const Rect& area, const std::vector<Color>& colors,
                     const GraphicsControlBlock& control) {
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, 4, extension.data()));
        std::array<GifColorType, most_colors> entries{};
        std::transform(colors.begin(), colors.end(), entries.begin(),
                       [](Color color) { return GifColorType{color.r, color.g, color.b}; });
        const int count = table_size(colors);
        const ColorMapObject table{count, GifBitSize(count), false, entries.data()};
        check(EGifPutImageDesc(gif_.get(), static_cast<int>(area.x), static_cast<int>(area.y),
                               static_cast<int>(area.width), static_cast<int>(area.height), false,
                               &table));
    }

    void write_codes(std::span<const std::uint8_t> codes) {
        std::array<GifByteType, 256> block{};  // Its length, and then its bytes.
        for (; !codes.empty(); codes = codes.subspan(block[0])) {
            block[0] = static_cast<GifByteType>(std::min(codes.size(), block.size() - 1));
            std::copy_n(codes.begin(), block[0], block.begin() + 1);
            check(EGifPutCodeNext(gif_.get(), block.data()));
        }
        check(EGifPutCodeNext(gif_.get(), nullptr));
        file_.write(std::exchange(bytes_, {}));
    }

    OutputFile& file_;
    Image screen_;  // What a decoder shows, before colours are reduced.
    Rect wiped_;
    bool quantized_ = false;
    bool translucent_ = false;
    std::string bytes_;
    std::unique_ptr<GifFileType, Closer> gif_;
};

}  // namespace

std::unique_ptr<AnimationWriter> make_gif_writer(OutputFile& file, Size size, bool /*opaque*/) {
    if (std::max(size.width, size.height) > longest_side) {
        throw Error("limit", {file.target()},
                    fmt::format("{}x{} is over GIF's limit of {} pixels a side", size.width,
                                size.height, longest_side),
                    "choose a smaller view, or APNG");
    }
    return std::make_unique<GifWriter>(file, size);
}

}  // namespace tilereel
