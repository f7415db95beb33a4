#include "io/files/source.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>

#include "io/files/paths.hpp"
#include "runtime/model/limits.hpp"

namespace fs = std::filesystem;

namespace tilereel {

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
        throw Error("cannot-read", {file},
                    "cannot read the file: " + std::generic_category().message(errno));
    }
    return bytes;
}

}  // namespace tilereel
