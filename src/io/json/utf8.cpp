#include "io/json/utf8.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <cstdint>
#include <cstring>

namespace tilereel {

std::optional<std::size_t> find_bad_utf8(std::string_view text) noexcept {
    for (std::size_t offset = 0; offset < text.size();) {
        if (std::uint64_t eight = 0; text.size() - offset >= sizeof eight) {
            std::memcpy(&eight, &text[offset], sizeof eight);
            if ((eight & 0x8080'8080'8080'8080U) == 0) {  // All ASCII.
                offset += sizeof eight;
                continue;
            }
        }
        rapidjson::MemoryStream rest(&text[offset], text.size() - offset);
        if (unsigned code_point = 0; !rapidjson::UTF8<>::Decode(rest, &code_point)) {
            return offset;
        }
        offset += rest.Tell();
    }
    return std::nullopt;
}

void refuse_bad_utf8(const Location& where) {
    throw Error("encoding", where, "the text is not valid UTF-8", "save it as UTF-8");
}

}  // namespace tilereel
