#include "io/image/gif_runs.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace tilereel {
namespace {

/// The strings that have codes, and the codes that have been written.
class CodeTable {
public:
    using Code = std::uint16_t;

    explicit CodeTable(int bits) : bits_(bits), longer_(std::size_t{most_codes} << bits) {
        clear();
    }

    /// The code of a string and one more index, or 0.
    [[nodiscard]] Code longer(Code code, std::uint8_t index) const noexcept {
        return longer_[place_of(code, index)];
    }
    /// Whether it takes no more strings, so that the next one may start with any index.
    [[nodiscard]] bool is_full() const noexcept { return count_ == most_codes; }

    /// Writes the code of a run of so many pixels, after which `next` will come.
    void write(Code code, std::size_t pixels, std::uint8_t next) {
        put(code);
        since_clearing_.add(pixels, width_);
        if (!is_full()) {
            places_.push_back(place_of(code, next));
            longer_[places_.back()] = count_++;
            width_ += count_ > 1 << width_ ? 1 : 0;
            return;
        }
        // Tiles repeat, so a full table stays for as long as it does better than its average.
        constexpr std::size_t bits_in_a_trial = std::size_t{12} * 256;
        if (lately_.add(pixels, width_); lately_.bits >= bits_in_a_trial) {
            const Yield trial = std::exchange(lately_, {});
            if (trial.pixels * since_clearing_.bits < since_clearing_.pixels * trial.bits) {
                clear();
            }
        }
    }

    [[nodiscard]] std::vector<std::uint8_t> finish() && {
        put(clear_code() + 1);
        if (waiting_bits_ > 0) {
            bytes_.push_back(static_cast<std::uint8_t>(waiting_));
        }
        return std::move(bytes_);
    }

private:
    static constexpr Code most_codes = 4096;

    struct Yield {
        std::uint64_t pixels = 0;
        std::uint64_t bits = 0;
        void add(std::size_t more_pixels, int more_bits) noexcept {
            pixels += more_pixels;
            bits += more_bits;
        }
    };

    [[nodiscard]] unsigned clear_code() const noexcept { return 1U << bits_; }
    [[nodiscard]] std::size_t place_of(Code code, std::uint8_t index) const noexcept {
        return (std::size_t{code} << bits_) + index;
    }

    void put(unsigned code) {
        waiting_ |= code << waiting_bits_;
        for (waiting_bits_ += width_; waiting_bits_ >= 8; waiting_bits_ -= 8, waiting_ >>= 8U) {
            bytes_.push_back(static_cast<std::uint8_t>(waiting_));
        }
    }

    void clear() {
        put(clear_code());
        for (const std::size_t place : std::exchange(places_, {})) {
            longer_[place] = 0;
        }
        count_ = static_cast<Code>(clear_code() + 2);
        width_ = bits_ + 1;
        since_clearing_ = {};
    }

    int bits_;
    int width_ = bits_ + 1;  // Of a code, in bits.
    std::vector<Code> longer_;
    std::vector<std::size_t> places_;  // Those of `longer_` that are set.
    Code count_ = 0;
    Yield since_clearing_;
    Yield lately_;
    std::vector<std::uint8_t> bytes_;
    std::uint32_t waiting_ = 0;
    int waiting_bits_ = 0;
};

}  // namespace

std::vector<std::uint8_t> encode_runs(std::span<const std::uint8_t> indexes,
                                      std::span<const std::uint8_t> others, int bits) {
    using Code = CodeTable::Code;
    constexpr std::size_t most_followed = 8;
    CodeTable table(bits);
    // All the known strings that fit the pixels from `start` to `end`, the preferred one first.
    std::vector<Code> fitting;
    std::vector<Code> longer;
    bool starts_freely = false;
    for (std::size_t start = 0; start < indexes.size();) {
        fitting.assign(1, indexes[start]);
        if (starts_freely && others[start] != indexes[start]) {
            fitting.push_back(others[start]);
        }
        std::size_t end = start + 1;
        for (; end < indexes.size(); ++end) {
            longer.clear();
            for (const Code code : fitting) {
                if (const Code next = table.longer(code, indexes[end])) {
                    longer.push_back(next);
                }
                if (const Code next = table.longer(code, others[end]);
                    next != 0 && others[end] != indexes[end] && longer.size() < most_followed) {
                    longer.push_back(next);
                }
            }
            if (longer.empty()) {
                break;
            }
            fitting.swap(longer);
        }
        starts_freely = table.is_full();
        table.write(fitting[0], end - start, end < indexes.size() ? indexes[end] : 0);
        start = end;
    }
    return std::move(table).finish();
}

}  // namespace tilereel
