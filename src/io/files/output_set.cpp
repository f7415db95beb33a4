#include "io/files/output_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/background.hpp"
#include "io/files/folder_walk.hpp"
#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// A key that is equal for two names of one file, also on a file system that ignores letter case.
std::string identity_of(const fs::path& file) { return ascii_lower(to_utf8(real_path(file))); }

}  // namespace

OutputSet::OutputSet(std::vector<fs::path> inputs) : inputs_(std::move(inputs)) {}

void OutputSet::protect(const std::vector<fs::path>& inputs) {
    inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
}

bool OutputSet::is_input(const fs::path& file) const {
    while (inputs_by_name_.size() < inputs_.size()) {
        const std::size_t index = inputs_by_name_.size();
        inputs_by_name_.emplace(final_name(inputs_[index]), index);
    }
    // An input that is missing counts too: what refers to it would find the output instead.
    const bool exists = is_file(file);
    const auto is_it = [&](const fs::path& input) {
        return exists
                   ? same_file(input, file)
                   : input.filename() == file.filename() && identity_of(input) == identity_of(file);
    };
    if (std::error_code error; exists && fs::hard_link_count(file, error) != 1) {
        return std::ranges::any_of(inputs_, is_it);
    }
    const auto [first, last] = inputs_by_name_.equal_range(final_name(file));
    return std::any_of(first, last,
                       [&](const auto& named) { return is_it(inputs_[named.second]); });
}

bool OutputSet::writes(const fs::path& file) const {
    return identities_.contains(identity_of(file));
}

void OutputSet::watch(const fs::path& file) { watched_.try_emplace(file, stamp_of(file)); }

void OutputSet::refuse_if_watched_changed() const {
    for (const auto& [file, stamp] : watched_) {
        if (stamp_of(file) != stamp) {
            throw Error(changed_on_disk, {file},
                        "the file was changed by something else meanwhile, so nothing is written");
        }
    }
}

void OutputSet::lock(const std::vector<fs::path>& files) {
    std::vector<FolderLocks::Wanted> wanted;
    std::set<fs::path> seen;
    for (const fs::path& file : files) {
        if (seen.insert(file.parent_path()).second) {
            refuse_if_outside(file.parent_path());
            wanted.push_back({file.parent_path(), file});
        }
    }
    for (const auto& [file, stamp] : watched_) {
        if (seen.insert(file.parent_path()).second && is_file(file.parent_path() / ledger_name)) {
            wanted.push_back({file.parent_path()});
        }
    }
    if (locks_.take(wanted, leftovers_)) {
        refuse_if_watched_changed();
    }
}

void OutputSet::refuse_if_outside(const fs::path& file) const {
    if (!boundary.empty() && !is_within(boundary, file)) {
        throw Error("outside-folder", {file}, "the file is outside the folder that may be written");
    }
}

void OutputSet::refuse_if_input(const fs::path& file) const {
    if (is_file(file) && is_input(file)) {
        throw Error("overwrites-input", {file}, "the output would replace a file that is an input",
                    "choose another name or folder");
    }
}

void OutputSet::expect_extension(const fs::path& file, std::string_view format,
                                 std::initializer_list<std::string_view> extensions) {
    const std::string extension = extension_of(file);
    if (std::find(extensions.begin(), extensions.end(), extension) == extensions.end()) {
        add_warning(
            warnings, "unknown-extension", {file},
            fmt::format("this is written as {}, though its name {}", format,
                        extension.empty() ? "has no extension" : "ends in " + quote(extension)),
            fmt::format("end it in {}", *extensions.begin()));
    }
}

void OutputSet::add_name(const fs::path& file) {
    if (!identities_.insert(identity_of(file)).second) {
        throw Error("cannot-write", {file}, "two of the outputs would have this name");
    }
    saved_.files.push_back(file);
}

OutputFile& OutputSet::open(const fs::path& file) {
    refuse_if_outside(file);
    refuse_if_input(file);
    if (!files_.empty()) {
        close_last();
    }
    OutputFile opened(file, leftovers_);
    add_name(file);
    return files_.emplace_back(std::move(opened));
}

void OutputSet::keep(const fs::path& file) {
    refuse_if_outside(file);
    add_name(file);
}

/// Closes the file that was opened last. Closing waits for the disk, so in a large set other
/// threads do it while the next files are made.
void OutputSet::close_last() {
    constexpr std::size_t at_once = 8;
    if (files_.size() <= at_once) {
        return files_.back().close();
    }
    if (closing_.size() + at_once == files_.size()) {
        return;  // The open() that followed it has failed.
    }
    if (closing_.size() >= at_once) {
        closing_[closing_.size() - at_once].get();
    }
    closing_.emplace_back(in_background([file = &files_.back()] { file->close(); }));
}

void OutputSet::rename_all() {
    for (const std::shared_future<void>& closed : std::exchange(closing_, {})) {
        closed.get();
    }
    std::vector<Rename> renames;
    std::vector<fs::path> destinations;
    for (OutputFile& file : files_) {
        refuse_if_input(file.target());  // A later output may have brought more inputs.
        file.close();
        destinations.push_back(renames.emplace_back(file.rename()).to);
    }
    lock(destinations);
    refuse_if_watched_changed();
    std::erase_if(saved_.removed,
                  [&](const fs::path& file) { return is_input(file) || writes(file); });
    for (const fs::path& file : saved_.removed) {
        renames.push_back({{}, file});
    }
    for (const auto& [folder, changes] : ledgers_) {
        add_ledger_renames(folder, changes, renames, leftovers_);
    }
    rename_together(renames);
}

Saved OutputSet::commit() {
    const auto empty = [this] {
        files_.clear();
        identities_.clear();
        watched_.clear();
        ledgers_.clear();
        unlock();
        saved_.warnings = std::exchange(warnings, {});
        return std::exchange(saved_, {});
    };
    try {
        rename_all();
    } catch (...) {
        empty();
        throw;
    }
    return empty();
}

Outputs::Outputs(std::vector<fs::path> inputs)
    : set_(std::make_unique<OutputSet>(std::move(inputs))) {}
Outputs::Outputs(Outputs&& other) noexcept = default;
Outputs& Outputs::operator=(Outputs&& other) noexcept = default;
Outputs::~Outputs() = default;

void Outputs::force() noexcept { set_->is_forced = true; }

void Outputs::add_bytes(std::string_view bytes, const fs::path& file) {
    set_->open(file).write(bytes);
}

Saved Outputs::commit() { return set_->commit(); }

}  // namespace tilereel
