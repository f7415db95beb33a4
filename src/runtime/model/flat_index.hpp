#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace tilereel {

/// Numbers by keys of a few words, for a lookup at each cell of a frame. It takes a third of the
/// time of std::unordered_map, and allocates only to grow.
template <std::size_t words>
class FlatIndex {
public:
    using Key = std::array<std::uint64_t, words>;

    /// The number of a key. For a new key it is what make() gives, which must not be 0.
    template <typename Make>
    std::uint32_t find(const Key& key, const Make& make) {
        Slot& slot = slots_[place_of(key)];
        if (slot.number != 0) [[likely]] {
            return slot.number;
        }
        const std::uint32_t number = make();
        slot = {key, number};
        if (2 * ++count_ > slots_.size()) {
            grow();
        }
        return number;
    }

    /// The number of a key, or 0 if it has none.
    [[nodiscard]] std::uint32_t number_of(const Key& key) const noexcept {
        return slots_[place_of(key)].number;
    }
    /// What to prefetch before a key is looked up.
    [[nodiscard]] const void* first_slot(const Key& key) const noexcept {
        return &slots_[home_of(key)];
    }
    /// Gives another number to a key that has one.
    void renumber(const Key& key, std::uint32_t number) noexcept {
        slots_[place_of(key)].number = number;
    }
    /// Removes a key that has a number.
    void erase(const Key& key) noexcept {
        std::size_t index = place_of(key);
        slots_[index] = {};
        --count_;
        // A search stops at an empty slot, so the keys that follow must find their places again.
        while (slots_[index = next(index)].number != 0) {
            const Slot later = std::exchange(slots_[index], {});
            slots_[place_of(later.key)] = later;
        }
    }

    void clear() {
        std::ranges::fill(slots_, Slot{});
        count_ = 0;
    }

private:
    struct Slot {
        Key key{};
        std::uint32_t number = 0;
    };

    [[nodiscard]] std::size_t next(std::size_t index) const noexcept {
        return (index + 1) & (slots_.size() - 1);
    }

    /// Where the search for a key starts.
    [[nodiscard]] std::size_t home_of(const Key& key) const noexcept {
        std::uint64_t hash = 0;
        for (const std::uint64_t word : key) {
            hash = ((hash ^ word) + (hash >> 32U)) * 0x9E3779B97F4A7C15U;
        }
        return static_cast<std::size_t>(hash >> shift_);
    }

    /// The slot that holds a key, or else the empty one that would take it.
    [[nodiscard]] std::size_t place_of(const Key& key) const noexcept {
        std::size_t index = home_of(key);
        const auto differs = [&](const Slot& slot) {
            std::uint64_t bits = 0;
            for (std::size_t word = 0; word < words; ++word) {
                bits |= slot.key[word] ^ key[word];
            }
            return bits != 0;
        };
        while (differs(slots_[index]) && slots_[index].number != 0) {
            index = next(index);
        }
        return index;
    }

    void grow() {
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(4 * slots_.size()));
        shift_ -= 2;
        for (const Slot& slot : old) {
            if (slot.number != 0) {
                slots_[place_of(slot.key)] = slot;
            }
        }
    }

    std::vector<Slot> slots_ = std::vector<Slot>(16);
    unsigned shift_ = 60;  // The hash's bits above it are an index.
    std::size_t count_ = 0;
};

}  // namespace tilereel
