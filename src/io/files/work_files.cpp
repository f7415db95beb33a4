#include "io/files/work_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <random>

#include "io/files/fingerprint.hpp"
#include "io/files/process.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/diagnostics.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

constexpr std::string_view work_prefix = ".tilereel-";

const std::string& machine_mark() {
    static const std::string mark = fingerprint_of(ascii_lower(this_machine())).substr(0, 8);
    return mark;
}

std::chrono::seconds seconds_now() {
    return std::chrono::duration_cast<std::chrono::seconds>(
        std::chrono::system_clock::now().time_since_epoch());
}

fs::path new_work_name(std::string_view extension) {
    return fmt::format("{}{}-{}-{}-{:08x}{}", work_prefix, machine_mark(), this_process(),
                       seconds_now().count(), std::random_device()(), extension);
}

std::error_code make_folder(const fs::path& folder, Leftovers& leftovers,
                            const Uninterrupted& held) {
    std::error_code error;
    if (!folder.has_relative_path() || fs::exists(folder, error)) {
        return {};
    }
    error = make_folder(folder.parent_path(), leftovers, held);
    if (!error && fs::create_directory(folder, error)) {
        leftovers.add_folder(folder, held);
    }
    return error;
}

}  // namespace

void cannot_write(const fs::path& file, const std::string& cause) {
    throw Error("cannot-write", {file}, "cannot write the file: " + cause);
}

fs::path reserve_work_file(const fs::path& folder, std::string_view extension,
                           Leftovers& leftovers) {
    fs::path file = folder / new_work_name(extension);
    leftovers.add_file(file);
    return file;
}

WorkFile create_work_file(const fs::path& folder, std::string_view extension,
                          const fs::path& target, Leftovers& files, Leftovers& folders) {
    // Another run that made the folder takes it away again if it fails.
    constexpr int most_attempts = 5;
    WorkFile file{reserve_work_file(folder, extension, files), nullptr};
    for (int attempt = 1;; ++attempt) {
        const Uninterrupted held;
        std::error_code error = make_folder(folder, folders, held);
        if (!error) {
            file.stream = create_file(file.path);
            if (file.stream) {
                return file;
            }
            error = {errno, std::generic_category()};
        }
        if (error != std::errc::no_such_file_or_directory || attempt == most_attempts) {
            cannot_write(target, error.message());
        }
    }
}

WorkFileState state_of_work_file(std::string_view name) {
    using namespace std::chrono_literals;
    const bool is_lock = name.ends_with(lock_extension);
    if (!name.starts_with(work_prefix) || !(is_lock || name.ends_with(temporary_extension))) {
        return WorkFileState::other_file;
    }
    const std::vector<std::string_view> parts = split(name.substr(work_prefix.size()), '-');
    const std::int64_t process = parts.size() == 4 ? parse_integer(parts[1]).value_or(0) : 0;
    if (process <= 0 || process > INT32_MAX) {
        return WorkFileState::other_file;
    }
    // Age decides where the process cannot be looked up, or its number has been given to another.
    const bool is_local = parts[0] == machine_mark();
    const std::chrono::seconds lock_life = is_local ? 1h : 2min;
    const std::int64_t made =
        std::clamp<std::int64_t>(parse_integer(parts[2]).value_or(0), 0, UINT32_MAX);
    const std::chrono::seconds age = abs(seconds_now() - std::chrono::seconds(made));
    if (age > (is_lock ? lock_life : 24h) ||
        (is_local && !is_running(static_cast<std::uint32_t>(process)))) {
        return WorkFileState::abandoned;
    }
    return is_lock && age > 3min ? WorkFileState::overdue : WorkFileState::in_use;
}

}  // namespace tilereel
