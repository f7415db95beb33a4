#pragma once

#include <filesystem>
#include <future>
#include <initializer_list>
#include <list>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/files/folder_locks.hpp"
#include "io/files/ledger.hpp"
#include "io/files/output_file.hpp"
#include "tilereel/outputs.hpp"

namespace tilereel {

/// The code of the Error for a watched file that has changed.
inline constexpr const char* changed_on_disk = "changed-on-disk";

/// What lies behind Outputs. Every byte that the library writes goes through commit().
class OutputSet {
public:
    explicit OutputSet(std::vector<std::filesystem::path> inputs = {});
    [[nodiscard]] static OutputSet& of(Outputs& outputs) noexcept { return *outputs.set_; }

    [[nodiscard]] const std::vector<std::filesystem::path>& inputs() const noexcept {
        return inputs_;
    }
    void refuse_if_outside(const std::filesystem::path& file) const;
    void protect(const std::vector<std::filesystem::path>& inputs);
    [[nodiscard]] bool is_input(const std::filesystem::path& file) const;
    /// Whether the file is one of the set's, under whatever name or letter case.
    [[nodiscard]] bool writes(const std::filesystem::path& file) const;
    /// In the order in which they were added.
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const noexcept {
        return saved_.files;
    }

    /// From now on, lock() and commit() throw `changed-on-disk` if the file is written, made or
    /// deleted by anything else.
    void watch(const std::filesystem::path& file);
    void refuse_if_watched_changed() const;
    /// Keeps other saves away from the folders of these files until the commit, and from those
    /// where they could replace a watched file. Call it before reading what decides the outputs.
    void lock(const std::vector<std::filesystem::path>& files);
    void unlock() noexcept { locks_.clear(); }

    /// Warns unless the file has one of the extensions, which are those of `format`.
    void expect_extension(const std::filesystem::path& file, std::string_view format,
                          std::initializer_list<std::string_view> extensions);
    /// Closes the file that was opened before.
    OutputFile& open(const std::filesystem::path& file);
    /// Lists a file that is already as it should be.
    void keep(const std::filesystem::path& file);
    /// Deletes the file at the commit, unless it has become an input or an output by then.
    void remove(const std::filesystem::path& file) { saved_.removed.push_back(file); }
    /// What the commit changes in a folder's ledger.
    [[nodiscard]] LedgerChanges& ledger_changes(const std::filesystem::path& folder) {
        return ledgers_[folder];
    }
    /// Renames the files in the order in which they were opened.
    Saved commit();

    Diagnostics warnings;
    bool is_forced = false;  ///< As Outputs::force().
    /// Whether the job, and not the user, chose the names of the maps that are added. Such a map
    /// replaces only one that Tilereel wrote, as a sheet does.
    bool names_maps_itself = false;
    /// If not empty, nothing is written outside this folder. Set it before adding any file.
    std::filesystem::path boundary;

private:
    void refuse_if_input(const std::filesystem::path& file) const;
    void add_name(const std::filesystem::path& file);
    void close_last();
    void rename_all();

    std::vector<std::filesystem::path> inputs_;
    mutable std::multimap<std::string, std::size_t> inputs_by_name_;  // By final_name().
    Saved saved_;
    std::set<std::string> identities_;                      // Of saved_.files.
    std::map<std::filesystem::path, std::string> watched_;  // Each file's stamp.
    std::map<std::filesystem::path, LedgerChanges> ledgers_;
    Leftovers leftovers_;  // Outlives the locks and the files, which lie in its folders.
    FolderLocks locks_;
    std::list<OutputFile> files_;
    std::vector<std::shared_future<void>> closing_;  // Waits for its threads before files_ goes.
};

}  // namespace tilereel
