#include "io/files/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/files/output_file.hpp"
#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

constexpr std::string_view ledger_heading =
    "# Tilereel wrote these files, and replaces one only while it is unchanged. Keep this list "
    "with them.\n";

bool is_plain_file(const fs::path& file) {
    std::error_code error;
    return fs::is_regular_file(fs::symlink_status(file, error));
}

Rename ledger_rename(const fs::path& file, const Ledger& ledger, Leftovers& leftovers) {
    if (ledger.empty()) {
        return {{}, file};
    }
    std::string text(ledger_heading);
    for (const auto& [name, entry] : ledger) {
        text += fmt::format("{}\t{}\t{}\n", entry.fingerprint, entry.owner, name);
    }
    return {write_temporary(text, file, leftovers), file};
}

}  // namespace

Ledger read_ledger(const fs::path& folder) {
    Ledger ledger;
    if (!is_plain_file(folder / ledger_name)) {
        return ledger;
    }
    const std::string text = FileSource().read(folder / ledger_name);
    for (std::string_view line : split(text, '\n')) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        const std::vector<std::string_view> parts = split(line, '\t');
        if (parts.size() != 3) {
            continue;
        }
        const std::vector<std::string_view> steps = split(parts[2], '/');
        const auto is_safe = [](std::string_view step) {
            return !step.empty() && !step.starts_with('.') &&
                   step.find_first_of("\\:") == std::string_view::npos;
        };
        if (!steps.empty() && std::ranges::all_of(steps, is_safe)) {
            ledger.emplace(parts[2], LedgerEntry{std::string(parts[0]), std::string(parts[1])});
        }
    }
    return ledger;
}

void add_ledger_renames(const fs::path& folder, const LedgerChanges& changes,
                        std::vector<Rename>& renames, Leftovers& leftovers) {
    const Ledger before = read_ledger(folder);
    Ledger during = before;
    Ledger after = before;
    std::erase_if(after, [&](const auto& line) {
        return changes.contains(line.first) || !is_file(folder / path_from_utf8(line.first));
    });
    for (const auto& [name, entry] : changes) {
        if (!entry) {
            continue;
        }
        const auto [first, last] = before.equal_range(name);
        if (std::find(first, last, Ledger::value_type(name, *entry)) == last) {
            during.emplace(name, *entry);
        }
        after.emplace(name, *entry);
    }
    if (during != before) {
        renames.insert(renames.begin(), ledger_rename(folder / ledger_name, during, leftovers));
    }
    if (after != during) {
        renames.push_back(ledger_rename(folder / ledger_name, after, leftovers));
    }
}

}  // namespace tilereel
