#include "io/files/output_file.hpp"

#include <cerrno>
#include <utility>

#include "io/files/paths.hpp"
#include "runtime/model/limits.hpp"

namespace fs = std::filesystem;

namespace tilereel {

fs::path write_temporary(std::string_view bytes, const fs::path& target, Leftovers& leftovers) {
    WorkFile file =
        create_work_file(target.parent_path(), temporary_extension, target, leftovers, leftovers);
    if (std::fwrite(bytes.data(), bytes.size(), 1, file.stream.get()) != 1 ||
        std::fclose(file.stream.release()) != 0) {
        cannot_write(target, std::generic_category().message(errno));
    }
    return std::move(file.path);
}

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
    temporary_ = create_work_file(destination_.parent_path(), temporary_extension, target_,
                                  leftovers, leftovers);
    std::error_code error;
    if (const fs::file_status old = fs::status(destination_, error); fs::exists(old)) {
        fs::permissions(temporary_.path, old.permissions(), error);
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
    check(bytes.empty() ||
          std::fwrite(bytes.data(), bytes.size(), 1, temporary_.stream.get()) == 1);
}

void OutputFile::overwrite(std::size_t offset, std::string_view bytes) {
    check(std::fseek(temporary_.stream.get(), static_cast<long>(offset), SEEK_SET) == 0 &&
          std::fwrite(bytes.data(), bytes.size(), 1, temporary_.stream.get()) == 1 &&
          std::fseek(temporary_.stream.get(), 0, SEEK_END) == 0);
}

void OutputFile::close() {
    if (temporary_.stream) {
        check(std::fflush(temporary_.stream.get()) == 0 && sync_file(temporary_.stream.get()));
        check(std::fclose(temporary_.stream.release()) == 0);
    }
}

}  // namespace tilereel
