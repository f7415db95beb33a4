#include <memory>
#include <string>
#include <vector>

#include "io/image/animation_writer.hpp"
#include "io/image/png_writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pictures.hpp"

namespace tilereel {
namespace {

/// All frames share one palette, which comes first in the file. So frames are held back while their
/// colours fit in one, up to this many pixels.
constexpr Coord most_held_pixels = Coord{1} << 24;

class ApngWriter final : public AnimationWriter {
public:
    ApngWriter(OutputFile& file, Size size, bool opaque)
        : file_(file), size_(size), opaque_(opaque) {}

    void add(const AnimationFrame& frame) override {
        const Rect& area = frame.changed;
        const RowSource rows = rows_of(*frame.picture, area);
        if (!encoder_) {
            add_colors(colors_, area.size(), rows);
            held_pixels_ += area.width * area.height;
            if (colors_.indexed() && held_pixels_ <= most_held_pixels) {
                held_.push_back({Image(area.size()), area, frame.duration_ms});
                return copy_enlarged(*frame.picture, area, held_.back().pixels, {});
            }
            begin(PngColors::direct(opaque_));
        }
        write_frame(rows, area, frame.duration_ms);
    }

    Diagnostics finish() override {
        if (!encoder_) {
            begin(colors_);
        }
        file_.write(PngEncoder::chunk("IEND", ""));
        file_.overwrite(frame_count_offset_, frame_count_chunk());
        return {};
    }

private:
    struct HeldFrame {
        Image pixels;
        Rect area;
        std::int64_t duration_ms = 0;
    };

    void begin(const PngColors& colors) {
        encoder_ = std::make_unique<PngEncoder>(colors);
        const std::string header = encoder_->header(size_);
        frame_count_offset_ = header.size();
        file_.write(header + frame_count_chunk());
        for (const HeldFrame& frame : held_) {
            write_frame(rows_of(frame.pixels, rect_at({}, frame.area.size())), frame.area,
                        frame.duration_ms);
        }
        held_.clear();
    }

    void write_frame(const RowSource& rows, const Rect& area, std::int64_t duration_ms) {
        const auto number = PngEncoder::big_endian;
        // The last two bytes: nothing is cleared afterwards, and the area is replaced, not blended.
        file_.write(PngEncoder::chunk("fcTL", number(sequence_++, 4) + number(area.width, 4) +
                                                  number(area.height, 4) + number(area.x, 4) +
                                                  number(area.y, 4) + number(duration_ms, 2) +
                                                  number(1000, 2) + number(0, 2)));
        encoder_->compress(area.size(), rows, [&](std::string_view piece) {
            file_.write(frames_ == 0
                            ? PngEncoder::chunk("IDAT", piece)
                            : PngEncoder::chunk("fdAT", number(sequence_++, 4).append(piece)));
        });
        ++frames_;
    }

    [[nodiscard]] std::string frame_count_chunk() const {
        return PngEncoder::chunk("acTL",
                                 PngEncoder::big_endian(frames_) + PngEncoder::big_endian(0));
    }

    OutputFile& file_;
    Size size_;
    bool opaque_;
    PngColors colors_;
    std::vector<HeldFrame> held_;
    Coord held_pixels_ = 0;
    std::unique_ptr<PngEncoder> encoder_;  // Null while frames are held back.
    std::size_t frame_count_offset_ = 0;
    std::int64_t frames_ = 0;
    std::int64_t sequence_ = 0;
};

}  // namespace

std::unique_ptr<AnimationWriter> make_apng_writer(OutputFile& file, Size size, bool opaque) {
    return std::make_unique<ApngWriter>(file, size, opaque);
}

}  // namespace tilereel
