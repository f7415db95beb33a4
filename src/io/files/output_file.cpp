#include "io/files/output_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <random>

#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

std::string last_system_error() { return std::generic_category().message(errno); }

[[noreturn]] void cannot_write(const fs::path& file, const std::string& cause) {
    throw Error("cannot-write", {file}, "cannot write the file: " + cause);
}

}  // namespace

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
