#include "io/clips/aseprite_source.hpp"

#include <fmt/format.h>

#include <string>

#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/diagnostics.hpp"

namespace tilereel {

void refuse_aseprite_source(std::string_view bytes, const std::filesystem::path& file,
                            const char* code) {
    // Text may hold the two magic bytes, but never a zero.
    const std::string_view header = bytes.substr(0, 128);
    const std::string extension = extension_of(file);
    if (header.find('\0') == std::string_view::npos ||
        (header.find("\xE0\xA5", 4) != 4 && extension != ".aseprite" && extension != ".ase")) {
        return;
    }
    throw Error(code, {file}, "this is Aseprite's own file, and only an export of it can be read",
                fmt::format("choose File > Export Sprite Sheet with JSON Data and Tags, or run: "
                            "aseprite -b \"{0}\" --sheet \"{1}.png\" --data \"{1}.json\" "
                            "--list-tags",
                            to_utf8(file.filename()), to_utf8(file.stem())));
}

}  // namespace tilereel
