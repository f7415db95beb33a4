#include "io/files/encoding.hpp"

#include <algorithm>

namespace fs = std::filesystem;

namespace tilereel {

std::string_view utf8_content(std::string_view text, const fs::path& file) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
        (text.size() >= 2 && (text[0] == '\0') != (text[1] == '\0'))) {
        throw Error("encoding", {file, "", 1, 1}, "the file is UTF-16 or UTF-32, not UTF-8",
                    "save it as UTF-8");
    }
    return text.starts_with("\xEF\xBB\xBF") ? text.substr(3) : text;
}

Location locate_offset(std::string_view text, std::size_t offset, const fs::path& file) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;  // npos + 1 is 0.
    return {.file = file,
            .line = static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n')) + 1,
            .column = before.size() - line_start + 1};
}

}  // namespace tilereel
