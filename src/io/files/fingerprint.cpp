#include "io/files/fingerprint.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

namespace tilereel {

std::string fingerprint_of(std::string_view bytes) {
    const bool is_text = !bytes.starts_with("\x89PNG");
    uLong crc = 0;
    uLong adler = 1;
    std::size_t size = 0;
    while (!bytes.empty()) {
        const std::size_t count = is_text ? std::min(bytes.find('\r'), bytes.size()) : bytes.size();
        const auto* start = reinterpret_cast<const Bytef*>(bytes.data());
        crc = crc32_z(crc, start, count);
        adler = adler32_z(adler, start, count);
        size += count;
        bytes.remove_prefix(std::min(count + 1, bytes.size()));
    }
    return fmt::format("{:08x}{:08x}{:08x}", crc, adler, size);
}

}  // namespace tilereel
