#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <set>
#include <utility>

#include "io/files/paths.hpp"
#include "io/files/system.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/sorting.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/files.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

void check_file_size(std::uintmax_t size, const fs::path& file) {
    if (size > limits::file_bytes) {
        throw Error("limit", {file},
                    fmt::format("the file has {} bytes, over the limit of 1 GiB", size));
    }
}

std::optional<std::string> read_from_disk(const fs::path& file) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) {
        return std::nullopt;
    }
    if (!error && !fs::is_regular_file(status)) {
        throw Error("cannot-read", {file},
                    fs::is_directory(status) ? "this is a folder, not a file"
                                             : "this is not a regular file");
    }
    std::uintmax_t size = fs::file_size(file, error);
    if (error) {
        throw Error("cannot-read", {file}, "cannot read the file: " + error.message());
    }
    check_file_size(size, file);
    const FileStream stream = open_to_read(file);
    // A save may have put another file under the name since, so the open one gives the size.
    if (stream && std::fseek(stream.get(), 0, SEEK_END) == 0) {
        size = static_cast<std::uintmax_t>(std::max(std::ftell(stream.get()), 0L));
        check_file_size(size, file);
        std::fseek(stream.get(), 0, SEEK_SET);
    }
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (!stream || std::fread(bytes.data(), 1, bytes.size(), stream.get()) != bytes.size()) {
        throw Error("cannot-read", {file},
                    "cannot read the file: " + std::generic_category().message(errno));
    }
    return bytes;
}

std::vector<std::string> list_on_disk(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (const FolderEntry& entry : list_folder(or_current(folder), error)) {
        names.push_back(to_utf8(entry.path.filename()));
    }
    return names;
}

/// A path as Read and List get it.
std::string plain_path(const fs::path& path) {
    std::string text = to_utf8(path.lexically_normal());
    if (text.size() > 1 && text.ends_with('/')) {
        text.pop_back();
    }
    return text == "." ? "" : text;
}

bool is_lexically_within(const fs::path& folder, const fs::path& file) {
    const fs::path inside = file.lexically_normal().lexically_relative(folder.lexically_normal());
    return file.has_root_directory() == folder.has_root_directory() && !inside.empty() &&
           *inside.begin() != "..";
}

}  // namespace

struct FileSource::Functions {
    Read read;
    List list;
};

FileSource::FileSource(Read read, List list)
    : functions_(std::make_shared<const Functions>(Functions{std::move(read), std::move(list)})) {}

FileSource FileSource::in_memory(std::map<std::string, std::string> files) {
    const auto content = std::make_shared<std::map<std::string, std::string>>();
    for (auto& [path, bytes] : files) {
        (*content)[plain_path(path_from_written(path))] = std::move(bytes);
    }
    const auto read = [content](const std::string& path) {
        const auto found = content->find(path);
        return found == content->end() ? std::nullopt : std::optional(found->second);
    };
    const auto list = [content](const std::string& folder) {
        const std::string prefix = folder.empty() || folder == "/" ? folder : folder + "/";
        std::set<std::string> names;
        for (auto file = content->lower_bound(prefix);
             file != content->end() && file->first.starts_with(prefix); ++file) {
            const std::string below = file->first.substr(prefix.size());
            names.insert(below.substr(0, below.find('/')));
        }
        return std::vector(names.begin(), names.end());
    };
    return FileSource(read, list);
}

FileSource FileSource::confined_to(const fs::path& folder) const {
    FileSource confined = *this;
    confined.confines_.push_back(folder);
    return confined;
}

bool FileSource::allows(const fs::path& file) const {
    return std::ranges::all_of(confines_, [&](const fs::path& folder) {
        return is_disk() ? is_within(folder, file) : is_lexically_within(folder, file);
    });
}

std::optional<std::string> FileSource::call_read(const fs::path& file) const {
    // A web page has no disk, so there a source without functions has no files.
    return functions_ ? functions_->read(plain_path(file)) : std::nullopt;
}

std::string FileSource::read(const fs::path& file) const {
    if (!allows(file)) {
        throw Error("outside-folder", {file}, "the file is outside the folder that may be read",
                    "copy it into that folder, or open a folder that holds both");
    }
    std::optional<std::string> bytes = is_disk() ? read_from_disk(file) : call_read(file);
    if (!bytes) {
        throw Error("missing-file", {file}, "there is no such file", letter_case_hint(file, *this));
    }
    check_file_size(bytes->size(), file);
    return std::move(*bytes);
}

bool FileSource::has(const fs::path& file) const {
    return allows(file) && (is_disk() ? is_file(file) : call_read(file).has_value());
}

std::vector<std::string> FileSource::list(const fs::path& folder) const {
    if (!allows(folder) || (!is_disk() && !(functions_ && functions_->list))) {
        return {};
    }
    std::vector<std::string> names =
        is_disk() ? list_on_disk(folder) : functions_->list(plain_path(folder));
    sort_compactly(names);
    return names;
}

}  // namespace tilereel
