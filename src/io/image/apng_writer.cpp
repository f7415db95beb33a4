#include "io/image/animation_writer.hpp"
#include "io/image/png_writer.hpp"

namespace tilereel {
namespace {

/// The signature and the header chunk come before the frame count.
constexpr std::size_t frame_count_offset = 8 + 25;

class ApngWriter final : public AnimationWriter {
public:
    ApngWriter(OutputFile& file, Size size, bool opaque) : file_(file), png_(file, size, opaque) {
        file.write(frame_count_chunk());
    }

    void add(const AnimationFrame& frame) override {
        const auto number = PngWriter::big_endian;
        const Rect& area = frame.changed;
        // The last two bytes: nothing is cleared afterwards, and the area is replaced, not blended.
        png_.write_chunk("fcTL", number(sequence_++, 4) + number(area.width, 4) +
                                     number(area.height, 4) + number(area.x, 4) +
                                     number(area.y, 4) + number(frame.duration_ms, 2) +
                                     number(1000, 2) + number(0, 2));
        png_.compress(area.size(), rows_of(*frame.picture, area), [&](std::string_view piece) {
            if (frames_ == 0) {
                png_.write_chunk("IDAT", piece);
            } else {
                png_.write_chunk("fdAT", number(sequence_++, 4).append(piece));
            }
        });
        ++frames_;
    }

    Diagnostics finish() override {
        png_.write_chunk("IEND", "");
        file_.overwrite(frame_count_offset, frame_count_chunk());
        return {};
    }

private:
    [[nodiscard]] std::string frame_count_chunk() const {
        return PngWriter::chunk("acTL", PngWriter::big_endian(frames_) + PngWriter::big_endian(0));
    }

    OutputFile& file_;
    PngWriter png_;
    std::int64_t frames_ = 0;
    std::int64_t sequence_ = 0;
};

}  // namespace

std::unique_ptr<AnimationWriter> make_apng_writer(OutputFile& file, Size size, bool opaque) {
    return std::make_unique<ApngWriter>(file, size, opaque);
}

}  // namespace tilereel
