#include "io/files/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>
#include <utility>

#include "io/files/paths.hpp"
#include "runtime/model/limits.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

[[noreturn]] void cannot_write(const fs::path& file, const std::string& cause) {
    throw Error("cannot-write", {file}, "cannot write the file: " + cause);
}

void make_folder(const fs::path& folder, const fs::path& target, Leftovers& leftovers,
                 const Uninterrupted& held) {
    std::error_code error;
    if (!folder.has_relative_path() || fs::exists(folder, error)) {
        return;
    }
    make_folder(folder.parent_path(), target, leftovers, held);
    if (fs::create_directory(folder, error)) {
        leftovers.add(folder, held);
    } else if (error) {
        cannot_write(target, error.message());
    }
}

}  // namespace

std::string why_not_writable(const fs::path& file) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (!fs::exists(status)) {
        return status.type() == fs::file_type::not_found ? "" : error.message();
    }
    if (!fs::is_regular_file(status)) {
        return "it is a folder or a device";
    }
    // The system lets an administrator write anything, so the file's own bits count too.
    constexpr fs::perms writing =
        fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    return (status.permissions() & writing) == fs::perms::none || !user_may_write(file)
               ? "it is read-only"
               : "";
}

void check_output_size(std::int64_t bytes, const fs::path& file) {
    if (bytes > limits::file_bytes) {
        throw Error("limit", {file},
                    "the file would be over the limit of 1 GiB, so nothing is written");
    }
}

OutputFile::OutputFile(fs::path target, Leftovers& leftovers)
    : target_(std::move(target)), destination_(follow_links(target_)) {
    if (const std::string cause = why_not_writable(target_); !cause.empty()) {
        cannot_write(target_, cause);
    }
    std::random_device random;
    temporary_ =
        destination_.parent_path() / fmt::format(".tilereel-{:08x}{:08x}.tmp", random(), random());

    const Uninterrupted held;
    make_folder(destination_.parent_path(), target_, leftovers, held);
    leftovers.add(temporary_, held);
    stream_ = create_file(temporary_);
    check(stream_ != nullptr);
    std::error_code error;
    if (const fs::file_status old = fs::status(destination_, error); fs::exists(old)) {
        fs::permissions(temporary_, old.permissions(), error);
    }
}

void OutputFile::check(bool succeeded) const {
    if (!succeeded) {
        cannot_write(target_, std::generic_category().message(errno));
    }
}

void OutputFile::write(std::string_view bytes) {
    size_ += std::ssize(bytes);
    check_output_size(size_, target_);
    check(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, stream_.get()) == 1);
}

void OutputFile::overwrite(std::size_t offset, std::string_view bytes) {
    check(std::fseek(stream_.get(), static_cast<long>(offset), SEEK_SET) == 0 &&
          std::fwrite(bytes.data(), bytes.size(), 1, stream_.get()) == 1 &&
          std::fseek(stream_.get(), 0, SEEK_END) == 0);
}

void OutputFile::close() {
    if (stream_) {
        check(std::fflush(stream_.get()) == 0 && sync_file(stream_.get()));
        check(std::fclose(stream_.release()) == 0);
    }
}

void OutputFile::rename_into_place(const Uninterrupted& /*held*/) const {
    std::error_code error;
    fs::rename(temporary_, destination_, error);
    if (error) {
        cannot_write(target_, error.message());
    }
}

}  // namespace tilereel
