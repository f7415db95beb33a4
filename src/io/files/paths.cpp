#include "io/files/paths.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "io/files/system.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/diagnostics.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// An absolute path. A drive's letter becomes a capital, since paths are compared as text.
fs::path absolute_path(const fs::path& path, std::error_code& error) {
    fs::path::string_type text = fs::absolute(or_current(path), error).native();
    if (text.size() > 1 && text[1] == ':' && text[0] >= 'a' && text[0] <= 'z') {
        text[0] -= 'a' - 'A';
    }
    return text;
}

/// Whether Windows takes the name for a device, as it does even if spaces or an extension follow.
bool is_device_name(std::string_view name) {
    constexpr auto devices =
        std::to_array<std::string_view>({"con", "prn", "aux", "nul", "conin$", "conout$"});
    // Windows counts the superscripts 1, 2 and 3 as digits.
    constexpr auto superscripts =
        std::to_array<std::string_view>({"\xC2\xB9", "\xC2\xB2", "\xC2\xB3"});
    const std::string stem = ascii_lower(trim(name.substr(0, name.find('.'))));
    if (!stem.starts_with("com") && !stem.starts_with("lpt")) {
        return std::ranges::count(devices, stem) > 0;
    }
    const std::string_view port = std::string_view(stem).substr(3);
    return (port.size() == 1 && port[0] >= '0' && port[0] <= '9') ||
           std::ranges::count(superscripts, port) > 0;
}

/// `name` with "_" for whatever some system forbids, drops or hides. Its length is not checked.
std::string portable_name(std::string name) {
    const auto is_forbidden = [](char letter) {
        return static_cast<unsigned char>(letter) < ' ' ||
               std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos;
    };
    if (name.empty()) {
        return "_";
    }
    std::ranges::replace_if(name, is_forbidden, '_');
    for (char* end : {&name.front(), &name.back()}) {
        *end = *end == '.' || *end == ' ' ? '_' : *end;
    }
    return is_device_name(name) ? "_" + name : name;
}

/// At most `most_bytes` of `name`. It keeps its extension, and no UTF-8 character is split.
std::string shortened_name(std::string_view name, std::size_t most_bytes) {
    constexpr std::size_t longest_extension = 16;
    if (name.size() <= most_bytes) {
        return std::string(name);
    }
    const std::string_view extension =
        name.substr(std::min(name.find('.', name.size() - longest_extension), name.size()));
    std::size_t length = most_bytes - extension.size();
    while (length > 0 && (static_cast<unsigned char>(name[length]) & 0xC0U) == 0x80U) {
        --length;
    }
    return std::string(name.substr(0, length)).append(extension);
}

}  // namespace

fs::path or_current(const fs::path& folder) { return folder.empty() ? fs::path(".") : folder; }

fs::path path_from_written(std::string_view written) {
    std::string forward(written);
    std::replace(forward.begin(), forward.end(), '\\', '/');
    return path_from_utf8(forward);
}

fs::path resolve_reference(const fs::path& folder, std::string_view written,
                           const FileSource& files) {
    const fs::path joined = folder / path_from_written(written);
    // Tidying ".." changes the meaning if `folder` is a link, so the path as given comes first.
    const fs::path tidy = joined.lexically_normal();
    return files.is_disk() && is_file(joined) && !same_file(joined, tidy) ? joined : tidy;
}

std::string make_reference(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const auto as_named = [&](const fs::path& path) {
        return absolute_path(path, error).lexically_normal();
    };
    const auto real = [&](const fs::path& path) {
        const fs::path resolved = fs::weakly_canonical(absolute_path(path, error), error);
        return ((error ? as_named(path) : resolved) / "").parent_path();
    };
    // Only folders are resolved: a sheet that is itself a link keeps its name.
    const fs::path home = real(file.parent_path());
    const fs::path from = real(folder);
#ifdef __EMSCRIPTEN__
    // Node on Windows shows C:\art as /C:/art, and no relative path leads to another drive.
    if (const std::string whole = to_utf8(home / file.filename());
        whole.find(":/") == 2 && !to_utf8(from).starts_with(whole.substr(0, 3))) {
        return whole.substr(1);
    }
#endif
    for (const fs::path& start : {as_named(folder), from}) {
        const fs::path way = as_named(file.parent_path()).lexically_proximate(start);
        if (real((from / way).lexically_normal()) == home) {
            return to_utf8((way / file.filename()).lexically_normal());
        }
    }
    return to_utf8((home / file.filename()).lexically_proximate(from));
}

std::string reference_to_save(const fs::path& folder, const fs::path& file) {
    std::string reference = make_reference(folder, file);
    if (reference.find('\\') != std::string::npos) {
        throw Error("cannot-write", {file},
                    "nothing is written, since the output would refer to this path, and a "
                    "backslash in it would be read as the end of a folder's name",
                    "rename it");
    }
    return reference;
}

bool is_file(const fs::path& file) {
    std::error_code error;
    return fs::is_regular_file(file, error);
}

bool is_folder(const fs::path& path, const FileSource& files) {
    std::error_code error;
    return files.is_disk() ? files.allows(path) && fs::is_directory(path, error)
                           : !files.list(path).empty();
}

bool same_file(const fs::path& a, const fs::path& b, const FileSource& files) {
    std::error_code error;
    return files.is_disk() ? fs::equivalent(a, b, error)
                           : a.lexically_normal() == b.lexically_normal();
}

std::string final_name(const fs::path& file) {
    std::string name = ascii_lower(to_utf8(follow_links(file).filename()));
    const auto is_ascii = [](char letter) { return static_cast<unsigned char>(letter) < 128; };
    return std::ranges::all_of(name, is_ascii) ? name : "";
}

fs::path follow_links(fs::path file) {
    constexpr int most_links = 40;  // Ends a loop of links, which then fails to open.
    for (int count = 0; count < most_links; ++count) {
        std::optional<fs::path> target = link_target(file);
        if (!target) {
            break;
        }
        file = std::move(*target);
    }
    return file;
}

fs::path real_path(const fs::path& file) {
    std::error_code error;
    fs::path real = resolve_links(or_current(follow_links(file)), error);
    return error ? file.lexically_normal() : real;
}

bool is_within(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const fs::path root = (resolve_links(or_current(folder), error) / "").parent_path();
    if (error || !fs::exists(root, error)) {
        return false;
    }
    // A missing folder followed by ".." is tidied away unchecked, so what remains is resolved
    // again.
    fs::path target = or_current(file);
    for (int pass = 0; pass < 2 && !error; ++pass) {
        target = resolve_links(follow_links(target), error);
    }
    return !error && std::mismatch(root.begin(), root.end(), target.begin(), target.end()).first ==
                         root.end();
}

std::string safe_file_name(std::string_view name) {
    // Callers add suffixes, and Windows allows 260 characters for the whole path.
    constexpr std::size_t most_bytes = 100;
    return portable_name(shortened_name(name, most_bytes));
}

bool is_portable_name(const std::string& name) { return portable_name(name) == name; }

std::string extension_of(const fs::path& file) { return ascii_lower(to_utf8(file.extension())); }

std::string letter_case_hint(const fs::path& missing, const FileSource& files) {
    fs::path found;
    for (const fs::path& part : missing) {
        const std::vector<std::string> names = files.list(found);
        const std::string wanted = to_utf8(part);
        const auto alike = std::ranges::find_if(names, [&](const std::string& name) {
            return ascii_lower(name) == ascii_lower(wanted);
        });
        const bool as_it_is =
            alike == names.end() || std::binary_search(names.begin(), names.end(), wanted);
        found /= as_it_is ? part : path_from_utf8(*alike);
    }
    return found != missing && files.has(found)
               ? quote(to_utf8(found)) + " differs only in letter case"
               : "";
}

}  // namespace tilereel
