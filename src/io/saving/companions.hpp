#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/files/output_set.hpp"
#include "io/saving/file_users.hpp"

namespace tilereel {

/// Adds the files that go with an output, and that the user did not name: sheets, sidecars, a
/// world's other maps, the content of an output folder.
///
/// Such a file replaces only one that the folder's ledger lists for the same output, that is
/// unchanged, and that no other document in the project needs. A file that already has the right
/// bytes is left as it is.
class Companions {
public:
    struct Plan {
        std::filesystem::path folder;
        std::string owner;  ///< As in the ledger.
        /// The save's files whose names are settled: the main one, and then those for add_as().
        std::vector<std::filesystem::path> settled{};
        bool is_named = false;  ///< Whether the user named the main file.
        /// Whether the save makes several maps, and so deletes those that it no longer has.
        bool deletes_maps = false;
        const Map* new_map = nullptr;             ///< What it needs stays. It is the main file.
        std::filesystem::path shared_sidecars{};  ///< Those in this folder hold on to no sheet.
        /// Whether all that the folder's ledger lists goes with this output, whatever its name was.
        bool owns_folder = false;
    };

    /// The plan for the file that the user named.
    [[nodiscard]] static Plan beside(const std::filesystem::path& named);

    /// Locks the folder, until the set is committed.
    Companions(OutputSet& set, Plan plan);

    /// Writes the file as `wanted` or else as "town-2.png", "town-3.png" and so on, and returns it.
    std::filesystem::path add(const std::filesystem::path& wanted, std::string_view bytes);
    /// For a file that others find by its name. If it cannot have that, finish() refuses the save.
    void add_as(const std::filesystem::path& file, std::string_view bytes);
    /// As add_as(), where the caller knows that what is there holds nothing of the user's, even
    /// though another program has saved it again.
    void replace(const std::filesystem::path& file, std::string_view bytes);
    /// Replaces what is there if the user named the main file, and is otherwise as add_as().
    void add_main(std::string_view bytes);
    /// Whether an earlier run's file will be gone, or replaced, after the save.
    [[nodiscard]] bool is_leaving(const std::filesystem::path& file);
    /// Deletes what the save no longer needs, or warns that it stays. Call it last.
    void finish();

private:
    enum class Standing : std::uint8_t { foreign, changed, anothers, adoptable, own };

    [[nodiscard]] std::string name_in_ledger(const std::filesystem::path& file) const;
    [[nodiscard]] Standing standing_of(const std::string& name);
    [[nodiscard]] bool is_settled(const std::filesystem::path& file) const;
    [[nodiscard]] bool is_disposable(const std::string& name);
    /// The first call searches the project.
    [[nodiscard]] const std::filesystem::path& user_of(const std::string& name);
    /// Why what is at `file` must stay; empty if nothing is there, or if it may be replaced.
    [[nodiscard]] std::string why_kept(const std::filesystem::path& file);
    [[nodiscard]] std::string why_needed(const std::string& name);
    [[nodiscard]] bool is_taken_in_other_case(const std::filesystem::path& file);
    [[nodiscard]] bool keep_if_equal(const std::filesystem::path& file, std::string_view bytes,
                                     bool adopts);
    void write(const std::filesystem::path& file, std::string_view bytes);
    void record(const std::filesystem::path& file, std::string_view bytes);
    /// Takes the file off the ledger, so that it is the user's.
    void give_up(const std::string& name);
    void refuse_if_any_refused() const;
    void dispose_of(const std::string& name);

    OutputSet* set_;
    Plan plan_;
    Ledger ledger_;
    std::multimap<std::filesystem::path, std::filesystem::path> settled_;  // By real file name.
    std::map<std::string, Standing> standings_;
    std::optional<std::map<std::string, std::filesystem::path>> users_;
    std::map<std::filesystem::path, std::set<std::string>> listings_;  // Names in lower case.
    std::set<std::string> dealt_with_;  // In the save, or named in a warning.
    std::vector<std::pair<std::filesystem::path, std::string>> refused_;  // Each with its cause.
};

}  // namespace tilereel
