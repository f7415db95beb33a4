#include "io/image/palette.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace tilereel {
namespace {

using Channels = std::array<std::int64_t, 3>;
/// The eye is keenest on green and dullest on blue.
constexpr Channels channel_weights{3, 4, 2};

struct Sample {
    std::uint32_t key = 0;
    std::uint32_t weight = 0;
    [[nodiscard]] std::int64_t operator[](std::size_t channel) const noexcept {
        return (key >> (16 - 8 * channel)) & 0xFFU;
    }
};

struct Centre {
    Channels sums{};
    std::int64_t weight = 0;

    void add(const Sample& sample) noexcept {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            sums[channel] += sample[channel] * sample.weight;
        }
        weight += sample.weight;
    }
    [[nodiscard]] Channels mean() const noexcept {
        const std::int64_t total = std::max<std::int64_t>(1, weight);
        return {(sums[0] + total / 2) / total, (sums[1] + total / 2) / total,
                (sums[2] + total / 2) / total};
    }
};

/// Samples that share a colour, and the error of that along the channel where it is greatest.
struct Box {
    std::span<Sample> samples;
    Channels mean{};
    std::size_t channel = 0;
    std::int64_t error = 0;

    explicit Box(std::span<Sample> members) : samples(members) {
        Centre centre;
        for (const Sample& sample : samples) {
            centre.add(sample);
        }
        mean = centre.mean();
        for (std::size_t each = 0; each < 3; ++each) {
            std::int64_t sum = 0;
            for (const Sample& sample : samples) {
                sum += (sample[each] - mean[each]) * (sample[each] - mean[each]) * sample.weight;
            }
            if (sum * channel_weights[each] > error) {
                error = sum * channel_weights[each];
                channel = each;
            }
        }
    }
};

/// Splits the box with the greatest error at its mean, until there are enough.
std::vector<Channels> split_into(std::span<Sample> samples, std::size_t count) {
    std::vector<Box> boxes{Box(samples)};
    while (boxes.size() < count) {
        Box& worst = *std::max_element(boxes.begin(), boxes.end(), [](const Box& a, const Box& b) {
            return a.error < b.error;
        });
        if (worst.error == 0) {
            break;
        }
        const std::span<Sample> all = worst.samples;
        const auto partition_below = [&](std::int64_t bound) {
            return std::partition(all.begin(), all.end(), [&](const Sample& sample) {
                return sample[worst.channel] < bound;
            });
        };
        auto middle = partition_below(worst.mean[worst.channel]);
        if (middle == all.begin()) {
            middle = partition_below(worst.mean[worst.channel] + 1);
        }
        worst = Box({all.begin(), middle});
        boxes.emplace_back(std::span(middle, all.end()));
    }
    std::vector<Channels> means;
    means.reserve(boxes.size());
    for (const Box& box : boxes) {
        means.push_back(box.mean);
    }
    return means;
}

std::size_t nearest(const std::vector<Channels>& means, const Sample& sample) {
    std::pair<std::int64_t, std::size_t> best{INT64_MAX, 0};
    for (std::size_t index = 0; index < means.size(); ++index) {
        std::int64_t distance = 0;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const std::int64_t step = sample[channel] - means[index][channel];
            distance += step * step * channel_weights[channel];
        }
        best = std::min(best, {distance, index});
    }
    return best.second;
}

}  // namespace

std::vector<Color> Palette::choose(std::size_t most) {
    std::vector<Sample> samples;
    samples.reserve(keys_.size());
    for (const std::uint32_t key : keys_) {
        samples.push_back({key, uses_[place_of(key)]});
    }
    std::vector<Channels> means = split_into(samples, most);
    // Each colour goes to its nearest mean, and each mean to the middle of its colours.
    std::vector<Centre> centres(means.size());
    for (const Sample& sample : samples) {
        const std::size_t index = nearest(means, sample);
        centres[index].add(sample);
        uses_[place_of(sample.key)] = static_cast<std::uint32_t>(index);
    }
    std::vector<Color> colors;
    for (const Centre& centre : centres) {
        const auto [red, green, blue] = centre.mean();
        colors.push_back({static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green),
                          static_cast<std::uint8_t>(blue), 255});
    }
    return colors;
}

}  // namespace tilereel
