#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/files/renames.hpp"

// A folder's ledger lists the files there that Tilereel both named and wrote. Its format is in
// docs/reference/saving.md.
namespace tilereel {

inline constexpr const char* ledger_name = ".tilereel-files";

struct LedgerEntry {
    std::string fingerprint;
    std::string owner;  ///< The name of the output that it goes with, or a job's in parentheses.
    friend bool operator==(const LedgerEntry&, const LedgerEntry&) = default;
};

/// By each file's path from the folder. After a killed save a file has two entries, and is either.
using Ledger = std::multimap<std::string, LedgerEntry>;
/// An unset entry takes the file off the ledger.
using LedgerChanges = std::map<std::string, std::optional<LedgerEntry>>;

/// Whatever cannot be understood is left out, and so counts as someone else's file.
[[nodiscard]] Ledger read_ledger(const std::filesystem::path& folder);

/// Adds the renames that update the ledger, before and after those of the files. While the files
/// are being renamed it lists both the old and the new, so the run after a kill knows either.
void add_ledger_renames(const std::filesystem::path& folder, const LedgerChanges& changes,
                        std::vector<Rename>& renames, Leftovers& leftovers);

}  // namespace tilereel
