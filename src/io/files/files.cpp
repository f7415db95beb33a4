#include "io/files/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <random>

#include "runtime/model/limits.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

[[noreturn]] void cannot_write(const fs::path& file, const std::string& cause) {
    throw Error("cannot-write", {file}, "cannot write the file: " + cause);
}

fs::path or_current(const fs::path& folder) { return folder.empty() ? fs::path(".") : folder; }

}  // namespace

std::string read_file(const fs::path& file) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) {
        throw Error("missing-file", {file}, "there is no such file", letter_case_hint(file));
    }
    if (!error && !fs::is_regular_file(status)) {
        throw Error("cannot-read", {file},
                    fs::is_directory(status) ? "this is a folder, not a file"
                                             : "this is not a regular file");
    }
    const std::uintmax_t size = fs::file_size(file, error);
    if (error) {
        throw Error("cannot-read", {file}, "cannot read the file: " + error.message());
    }
    if (size > limits::file_bytes) {
        throw Error("limit", {file},
                    fmt::format("the file has {} bytes, over the limit of 1 GiB", size));
    }
    std::string bytes;
    bytes.reserve(size + read_padding);
    bytes.resize(size);
    std::ifstream stream(file, std::ios::binary);
    if (!stream || !stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw Error("cannot-read", {file}, "cannot read the file: " + last_system_error());
    }
    return bytes;
}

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

OutputFile::OutputFile(fs::path target) : target_(std::move(target)) {
    std::error_code error;
    const fs::file_status status = fs::status(target_, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        cannot_write(target_, "it is a folder or a device");
    }
    fs::create_directories(or_current(target_.parent_path()), error);
    if (error) {
        cannot_write(target_, error.message());
    }
    std::random_device random;
    temporary_ =
        target_.parent_path() / fmt::format(".tilereel-{:08x}{:08x}.tmp", random(), random());
    stream_.open(temporary_, std::ios::binary);
    check();
    if (fs::exists(status)) {
        fs::permissions(temporary_, status.permissions(), error);
    }
}

OutputFile::~OutputFile() {
    stream_.close();
    std::error_code error;
    fs::remove(temporary_, error);
}

void OutputFile::check() const {
    if (!stream_) {
        cannot_write(target_, last_system_error());
    }
}

void OutputFile::write(std::string_view bytes) {
    stream_ << bytes;
    check();
}

void OutputFile::overwrite(std::size_t offset, std::string_view bytes) {
    stream_.seekp(static_cast<std::streamoff>(offset));
    write(bytes);
    stream_.seekp(0, std::ios::end);
}

void OutputFile::close() {
    if (stream_.is_open()) {
        stream_.close();
    }
    check();
}

void OutputFile::publish() {
    close();
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) {
        cannot_write(target_, error.message());
    }
}

Outputs::Outputs(std::vector<fs::path> inputs) : inputs_(std::move(inputs)) {}

OutputFile& Outputs::open(const fs::path& file) {
    const auto is_target = [&](const fs::path& input) { return same_file(input, file); };
    if (is_file(file) && std::any_of(inputs_.begin(), inputs_.end(), is_target)) {
        throw Error("overwrites-input", {file}, "the output would replace a file that is an input",
                    "choose another name or folder");
    }
    if (!opened_.insert(ascii_lower(to_utf8(file.lexically_normal()))).second) {
        cannot_write(file, "two of the outputs would have this name");
    }
    if (!files_.empty()) {
        files_.back().close();
    }
    return files_.emplace_back(file);
}

void Outputs::add(const fs::path& file, std::string_view bytes) {
    OutputFile& output = open(file);
    output.write(bytes);
    output.close();
}

std::vector<fs::path> Outputs::publish() {
    for (OutputFile& file : files_) {
        file.close();
    }
    std::vector<fs::path> written;
    for (OutputFile& file : files_) {
        file.publish();
        written.push_back(file.target());
    }
    files_.clear();
    return written;
}

void write_file(const fs::path& file, std::string_view bytes) {
    OutputFile output(file);
    output.write(bytes);
    output.publish();
}

}  // namespace tilereel
