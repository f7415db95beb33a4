#include "io/image/gif_runs.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace tilereel {
namespace {

/// The strings that giflib's encoder will have codes for. If it came to have others, the frame
/// would still be right, and only larger.
class CodeTable {
public:
    using Code = std::uint16_t;
    static constexpr Code most_codes = 4095;

    explicit CodeTable(int bits)
        : bits_(bits), longer_(std::size_t{most_codes} << bits), count_(first_free()) {}

    /// The code of a string and one more index, or 0.
    [[nodiscard]] Code longer(Code code, std::uint8_t index) const noexcept {
        return longer_[place_of(code, index)];
    }

    void add(Code code, std::uint8_t index) {
        if (count_ < most_codes) {
            steps_[count_] = {code, index};
            longer_[place_of(code, index)] = count_++;
            return;
        }
        for (; count_ > first_free(); --count_) {
            longer_[place_of(steps_[count_ - 1].first, steps_[count_ - 1].second)] = 0;
        }
    }

    /// Writes a code's string so that it ends at `last`.
    void spell(Code code, std::uint8_t* last) const noexcept {
        for (; code >= first_free(); code = steps_[code].first) {
            *last-- = steps_[code].second;
        }
        *last = static_cast<std::uint8_t>(code);
    }

private:
    [[nodiscard]] Code first_free() const noexcept { return static_cast<Code>((1 << bits_) + 2); }
    [[nodiscard]] std::size_t place_of(Code code, std::uint8_t index) const noexcept {
        return (std::size_t{code} << bits_) + index;
    }

    int bits_;
    std::vector<Code> longer_;
    std::vector<std::pair<Code, std::uint8_t>> steps_{most_codes};  // By code: what it extends.
    Code count_;
};

}  // namespace

void choose_longest_runs(std::span<std::uint8_t> indexes, std::span<const std::uint8_t> others,
                         int bits) {
    using Code = CodeTable::Code;
    constexpr std::size_t most_followed = 8;
    CodeTable table(bits);
    // All the known strings that fit the pixels from `start` to `end`, the preferred one first.
    std::vector<Code> fitting;
    std::vector<Code> longer;
    for (std::size_t start = 0; start < indexes.size();) {
        fitting.assign(1, indexes[start]);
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
                table.add(fitting[0], indexes[end]);
                break;
            }
            fitting.swap(longer);
        }
        table.spell(fitting[0], &indexes[end - 1]);
        start = end;
    }
}

}  // namespace tilereel
