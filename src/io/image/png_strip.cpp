#include "io/image/png_strip.hpp"

#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

#include "io/image/deflate.hpp"
#include "io/image/png_format.hpp"

namespace tilereel {
namespace {

/// What a byte is stored as the difference from. The numbers are PNG's.
enum class RowFilter : std::uint8_t { none = 0, left = 1, up = 2, paeth = 4 };

/// From this many pixels, strips of noise are compressed quickly: they take most of the time, and
/// effort gains the least on them.
constexpr Coord large_picture = Coord{1} << 23;
/// The quick deflater finds no repeat across the end of a line, so short lines would look like
/// noise.
constexpr std::size_t shortest_quick_line = 128;
constexpr double noisy_bytes_per_pixel = 0.6;
/// Lines that shrink so many times over have so few repeats that a longer search costs little.
constexpr std::size_t plain_shrinkage = 100;

/// Goes backwards, so that each prediction is made from bytes that are still unfiltered.
template <typename Predict>
void subtract(std::uint8_t* row, const std::uint8_t* above, std::size_t length, std::size_t step,
              Predict predict) noexcept {
    for (std::size_t x = length; x-- > step;) {
        row[x] =
            static_cast<std::uint8_t>(row[x] - predict(row[x - step], above[x], above[x - step]));
    }
    for (std::size_t x = 0; x < step; ++x) {
        row[x] = static_cast<std::uint8_t>(row[x] - predict(0, above[x], 0));
    }
}

/// Filters all of `lines` but the first, in place, and returns those.
std::string_view filter_lines(std::string& lines, const PngStrip& strip, RowFilter filter) {
    const std::size_t length = strip.line_bytes - 1;
    const auto step = static_cast<std::size_t>((strip.bits_per_pixel + 7) / 8);
    for (std::size_t start = lines.size(); (start -= strip.line_bytes) > 0;) {
        auto* row = reinterpret_cast<std::uint8_t*>(&lines[start + 1]);
        const std::uint8_t* above = row - strip.line_bytes;
        const bool repeated = std::memcmp(row, above, length) == 0;
        lines[start] = static_cast<char>(repeated ? RowFilter::up : filter);
        if (repeated) {
            std::memset(row, 0, length);
        } else if (filter == RowFilter::left) {
            subtract(row, above, length, step, [](int left, int, int) { return left; });
        } else if (filter == RowFilter::up) {
            subtract(row, above, length, step, [](int, int up, int) { return up; });
        } else if (filter == RowFilter::paeth) {
            subtract(row, above, length, step,
                     [](int left, int up, int corner) { return paeth(left, up, corner); });
        }
    }
    return std::string_view(lines).substr(strip.line_bytes);
}

/// Some filtered lines of a strip, and those that lead up to them.
struct LineSample {
    std::string before;
    std::string lines;
};

/// Samples the lines in the middle of one of a strip's `parts`.
LineSample sample_of(const PngStrip& strip, RowFilter filter, std::size_t bytes,
                     std::size_t bytes_before, std::size_t part = 0, std::size_t parts = 1) {
    const std::size_t line = strip.line_bytes;
    const std::size_t count = strip.lines.size() / line - 1;
    const std::size_t sampled = std::min(count, bytes / line + 1);
    const std::size_t first = (count - sampled) * (2 * part + 1) / (2 * parts);
    const std::size_t leading = std::min(first, (bytes_before + line - 1) / line);
    std::string copy = strip.lines.substr((first - leading) * line, (leading + sampled + 1) * line);
    const std::string_view filtered = filter_lines(copy, strip, filter);
    return {std::string(filtered.substr(0, leading * line)),
            std::string(filtered.substr(leading * line))};
}

/// How to pack a strip.
struct StripPlan {
    RowFilter filter = RowFilter::none;
    std::optional<DeflateSettings> settings{};  ///< Unset to compress quickly.
};

/// The plan for a strip of noise in a large picture. Unset for any other strip.
std::optional<StripPlan> quick_plan(const PngStrip& strip) {
    if (strip.picture.width * strip.picture.height < large_picture ||
        strip.line_bytes < shortest_quick_line) {
        return std::nullopt;
    }
    const auto bytes_per_pixel = [&](RowFilter filter) {
        const std::string lines = sample_of(strip, filter, 40'000, 0).lines;
        const auto rows = static_cast<Coord>(lines.size() / strip.line_bytes);
        return static_cast<double>(
                   deflate_quickly(lines, strip.line_bytes, strip.bits_per_pixel).size()) /
               static_cast<double>(rows * strip.picture.width);
    };
    const double plain = bytes_per_pixel(RowFilter::none);
    const double filtered = bytes_per_pixel(RowFilter::paeth);
    if (std::min(plain, filtered) <= noisy_bytes_per_pixel) {
        return std::nullopt;
    }
    // A filter looks better than it is in so short a sample, which lacks the rows above.
    return StripPlan{filtered < 0.8 * plain ? RowFilter::paeth : RowFilter::none};
}

/// Tries each filter on samples. Tiles repeat exactly, which a filter only hides from deflate;
/// painted art gains by one.
StripPlan careful_plan(const PngStrip& strip) {
    const std::size_t parts = std::clamp<std::size_t>(strip.lines.size() / 500'000, 1, 8);
    const std::size_t bytes = std::clamp<std::size_t>(strip.lines.size() / 8, 16'000, 32'000);
    StripPlan best;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (const RowFilter filter :
         {RowFilter::none, RowFilter::left, RowFilter::up, RowFilter::paeth}) {
        DeflateSettings settings{.skip_short_repeats = filter >= RowFilter::up};
        std::size_t sampled = 0;
        std::size_t packed = 0;
        for (std::size_t part = 0; part < parts; ++part) {
            const LineSample sample = sample_of(strip, filter, bytes, deflate_reach, part, parts);
            sampled += sample.lines.size();
            packed += deflate_well(sample.lines, settings, sample.before).size();
        }
        if (packed < fewest) {
            fewest = packed;
            settings.search_longer = packed * plain_shrinkage < sampled;
            best = {filter, settings};
        }
    }
    return best;
}

}  // namespace

PackedStrip pack_strip(PngStrip& strip) {
    const std::optional<StripPlan> quick = quick_plan(strip);
    const StripPlan plan = quick ? *quick : careful_plan(strip);
    const std::string_view lines = filter_lines(strip.lines, strip, plan.filter);
    const uLong checksum = adler32_z(1, reinterpret_cast<const Bytef*>(lines.data()), lines.size());
    return {plan.settings ? deflate_well(lines, *plan.settings)
                          : deflate_quickly(lines, strip.line_bytes, strip.bits_per_pixel),
            static_cast<std::uint32_t>(checksum), lines.size()};
}

}  // namespace tilereel
