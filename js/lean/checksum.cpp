// In place of zlib's crc32(), whose 5 kB of tables do not compress.

#include <zlib.h>

#include <array>
#include <cstdint>
#include <cstring>

namespace {

/// For each of eight places from the end, what a byte there adds to the checksum.
struct CrcTables {
    std::array<std::array<std::uint32_t, 256>, 8> by_place{};
    bool is_filled = false;

    // At the first use. A compiler could evaluate a constructor, and store the tables after all.
    void fill() {
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t sum = byte;
            for (auto& table : by_place) {
                for (int bit = 0; bit < 8; ++bit) {
                    sum = sum >> 1U ^ (sum & 1U) * 0xEDB88320U;
                }
                table[byte] = sum;
            }
        }
        is_filled = true;
    }
};

}  // namespace

extern "C" uLong crc32(uLong crc, const Bytef* buf, uInt len) {
    static constinit CrcTables tables;
    if (!tables.is_filled) {
        tables.fill();
    }
    if (buf == nullptr) {
        return 0;
    }
    auto sum = ~static_cast<std::uint32_t>(crc);
    for (; len >= 8; len -= 8, buf += 8) {
        std::uint64_t word = 0;
        std::memcpy(&word, buf, sizeof word);  // WebAssembly is little-endian.
        word ^= sum;
        sum = 0;
        for (unsigned place = 0; place < 8; ++place) {
            sum ^= tables.by_place[place][word >> (56 - 8 * place) & 255U];
        }
    }
    for (; len > 0; --len) {
        sum = sum >> 8U ^ tables.by_place[0][(sum ^ *buf++) & 255U];
    }
    return ~sum;
}
