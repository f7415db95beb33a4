#include "io/files/paths.hpp"

#include <algorithm>

#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
fs::path or_current(const fs::path& folder) { return folder.empty() ? fs::path(".") : folder; }

fs::path resolve_reference(const fs::path& folder, std::string_view written) {
    std::string forward(written);
    std::replace(forward.begin(), forward.end(), '\\', '/');
    const fs::path joined = folder / path_from_utf8(forward);
    // Tidying ".." changes the meaning if `folder` is a link, so the path as given comes first.
    const fs::path tidy = joined.lexically_normal();
    return is_file(joined) && !same_file(joined, tidy) ? joined : tidy;
}

std::string make_reference(const fs::path& folder, const fs::path& file) {
    // Only folders are resolved: a sheet that is itself a link keeps its name.
    const auto real = [](const fs::path& path) {
        std::error_code error;
        const fs::path absolute = fs::absolute(or_current(path), error);
        const fs::path resolved = fs::weakly_canonical(absolute, error);
        return error ? absolute : resolved;
    };
    const fs::path target = real(file.parent_path()) / file.filename();
    return to_utf8(target.lexically_proximate(real(folder)));
}

bool is_file(const fs::path& file) {
    std::error_code error;
    return fs::is_regular_file(file, error);
}

bool same_file(const fs::path& a, const fs::path& b) {
    std::error_code error;
    return fs::equivalent(a, b, error);
}

bool is_within(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const fs::path root = fs::canonical(or_current(folder), error);
    // A missing folder followed by ".." is tidied away unchecked, so what remains is resolved
    // again.
    fs::path target = fs::absolute(or_current(file), error);
    for (int pass = 0; pass < 2 && !error; ++pass) {
        target = fs::weakly_canonical(target, error);
    }
    return !error && !root.empty() &&
           std::mismatch(root.begin(), root.end(), target.begin(), target.end()).first ==
               root.end();
}

std::string safe_file_name(std::string_view name) {
    std::string safe;
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        if (safe.size() >= 100 && (byte & 0xC0U) != 0x80U) {
            break;
        }
        const bool reserved =
            byte < 0x20 || std::string_view("/\\:*?\"<>|").find(letter) != std::string_view::npos;
        safe += reserved || (safe.empty() && letter == '.') ? '_' : letter;
    }
    return safe.empty() ? "_" : safe;
}

std::string extension_of(const fs::path& file) { return ascii_lower(to_utf8(file.extension())); }

std::string letter_case_hint(const fs::path& missing) {
    std::error_code error;
    fs::path found;
    for (const fs::path& part : missing) {
        if (fs::exists(found / part, error)) {
            found /= part;
            continue;
        }
        const std::string wanted = ascii_lower(to_utf8(part));
        fs::directory_iterator entry(or_current(found), error);
        while (entry != fs::directory_iterator() &&
               ascii_lower(to_utf8(entry->path().filename())) != wanted) {
            entry.increment(error);
        }
        if (entry == fs::directory_iterator()) {
            return {};
        }
        found /= entry->path().filename();
    }
    return found == missing ? "" : quote(to_utf8(found)) + " differs only in letter case";
}

}  // namespace tilereel
