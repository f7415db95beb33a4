#include "io/saving/companions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/clips/sidecar.hpp"
#include "io/files/fingerprint.hpp"
#include "io/files/paths.hpp"
#include "io/files/project_walk.hpp"
#include "io/saving/references.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

fs::path numbered(const fs::path& file, int number) {
    std::string name = to_utf8(file.filename());
    const std::size_t extension =
        is_sidecar_name(file) ? sidecar_extension.size() : extension_of(file).size();
    name.insert(name.size() - extension, fmt::format("-{}", number));
    return file.parent_path() / path_from_utf8(name);
}

bool is_anything_at(const fs::path& file) {
    std::error_code error;
    return fs::exists(fs::symlink_status(file, error));
}

/// The bytes of a file. Unset for a link, and for a file that cannot be read.
std::optional<std::string> content_of(const fs::path& file) {
    try {
        return follow_links(file) == file ? std::optional(FileSource().read(file)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// Whether replacing the file could change how another map looks. That holds for a sheet or a
/// sidecar, but not for a map or a config.
bool is_drawn_from(const fs::path& file) {
    return !may_have_references(file) || is_sidecar_name(file);
}

}  // namespace

Companions::Plan Companions::beside(const fs::path& named) {
    return {named.parent_path(), printable(to_utf8(named.filename())), {named}, true};
}

Companions::Companions(OutputSet& set, Plan plan) : set_(&set), plan_(std::move(plan)) {
    plan_.is_named = plan_.is_named && !set.names_maps_itself;
    std::vector<fs::path> locked{plan_.settled.at(0)};
    if (!plan_.shared_sidecars.empty()) {
        locked.push_back(plan_.shared_sidecars / "");
    }
    set.lock(locked);
    ledger_ = read_ledger(plan_.folder);
    for (auto& [name, entry] : ledger_) {
        entry.owner = plan_.owns_folder ? plan_.owner : entry.owner;
    }
    for (const fs::path& file : plan_.settled) {
        settled_.emplace(follow_links(file).filename(), file);
    }
}

std::string Companions::name_in_ledger(const fs::path& file) const {
    return to_utf8(file.lexically_relative(plan_.folder));
}

Companions::Standing Companions::standing_of(const std::string& name) {
    const auto [known, is_new] = standings_.try_emplace(name, Standing::foreign);
    const auto [first, last] = ledger_.equal_range(name);
    const fs::path file = plan_.folder / path_from_utf8(name);
    if (!is_new || first == last || !is_file(file) ||
        (name.find('/') != std::string::npos && !is_within(plan_.folder, file))) {
        return known->second;
    }
    set_->watch(file);
    const std::optional<std::string> bytes = content_of(file);
    const std::string fingerprint = bytes ? fingerprint_of(*bytes) : "";
    const auto entry = std::find_if(
        first, last, [&](const auto& line) { return line.second.fingerprint == fingerprint; });
    if (!bytes || entry == last) {
        return known->second = Standing::changed;
    }
    const std::string& owner = entry->second.owner;
    if (owner == plan_.owner) {
        return known->second = Standing::own;
    }
    const bool has_owner = (owner.starts_with('(') && owner.ends_with(')')) ||
                           is_anything_at(plan_.folder / path_from_utf8(owner));
    return known->second = has_owner ? Standing::anothers : Standing::adoptable;
}

bool Companions::is_settled(const fs::path& file) const {
    const auto [first, last] = settled_.equal_range(follow_links(file).filename());
    return std::any_of(first, last, [&](const auto& each) {
        return each.second == file || same_file(each.second, file);
    });
}

bool Companions::is_disposable(const std::string& name) {
    const fs::path file = plan_.folder / path_from_utf8(name);
    return standing_of(name) == Standing::own && (plan_.deletes_maps || is_drawn_from(file)) &&
           why_not_writable(file).empty() && !set_->is_input(file);
}

const fs::path& Companions::user_of(const std::string& name) {
    if (users_) {
        return (*users_)[name];
    }
    std::vector<OldFile> old;
    for (auto line = ledger_.begin(); line != ledger_.end();
         line = ledger_.upper_bound(line->first)) {
        const auto& [known, entry] = *line;
        const fs::path file = plan_.folder / path_from_utf8(known);
        const bool may_go = entry.owner == plan_.owner || ledger_.count(known) > 1 ||
                            !is_anything_at(plan_.folder / path_from_utf8(entry.owner));
        if (may_go && !is_settled(file) && standing_of(known) >= Standing::adoptable) {
            old.push_back({file, is_disposable(known)});
        }
    }
    const fs::path& confines = set_->boundary;
    const auto is_rewritten = [&](const fs::path& file) {
        const auto is_it = [&](const fs::path& output) {
            return output.filename() == file.filename() && same_file(output, file);
        };
        return is_settled(file) || std::ranges::any_of(set_->files(), is_it) ||
               (is_sidecar_name(file) && same_file(file.parent_path(), plan_.shared_sidecars));
    };
    find_users(
        old, {confines.empty() ? project_around(plan_.folder, set_->inputs()) : real_path(confines),
              plan_.folder, confines.empty() ? FileSource() : FileSource().confined_to(confines),
              is_rewritten, plan_.new_map, plan_.settled[0]});
    std::map<std::string, fs::path>& users = users_.emplace();
    for (const OldFile& each : old) {
        users.emplace(name_in_ledger(each.file), each.user);
    }
    return users[name];
}

std::string Companions::why_needed(const std::string& name) {
    const fs::path& user = user_of(name);
    if (std::error_code error; fs::is_directory(user, error)) {
        return "the project around it is too large to search for other maps that need it";
    }
    return user.empty() ? "" : quote(make_reference(plan_.folder, user)) + " needs it";
}

std::string Companions::why_kept(const fs::path& file) {
    if (!is_anything_at(file)) {
        return "";
    }
    const std::string name = name_in_ledger(file);
    const Standing standing = standing_of(name);
    if (standing == Standing::foreign) {
        return "Tilereel has no record of writing it";
    }
    if (standing == Standing::changed) {
        return "it was changed after Tilereel wrote it";
    }
    if (standing == Standing::anothers) {
        return "it goes with " + quote(ledger_.find(name)->second.owner);
    }
    const std::string cause = why_not_writable(file);
    return cause.empty() && is_drawn_from(file) ? why_needed(name) : cause;
}

/// Whether the folder has this name in another letter case. Windows and macOS could not hold both.
bool Companions::is_taken_in_other_case(const fs::path& file) {
    const auto [listing, is_new] = listings_.try_emplace(file.parent_path());
    for (const std::string& name :
         is_new ? FileSource().list(file.parent_path()) : std::vector<std::string>()) {
        listing->second.insert(ascii_lower(name));
    }
    return listing->second.contains(ascii_lower(to_utf8(file.filename()))) && !is_anything_at(file);
}

void Companions::record(const fs::path& file, std::string_view bytes) {
    const std::string name = name_in_ledger(file);
    set_->ledger_changes(plan_.folder)[printable(name)] = {fingerprint_of(bytes), plan_.owner};
    dealt_with_.insert(name);
}

bool Companions::keep_if_equal(const fs::path& file, std::string_view bytes, bool adopts) {
    if (std::error_code error;
        fs::file_size(file, error) != bytes.size() || content_of(file) != bytes) {
        return false;
    }
    const std::string name = name_in_ledger(file);
    set_->keep(file);
    dealt_with_.insert(name);
    if (adopts || standing_of(name) >= Standing::adoptable) {
        record(file, bytes);
    }
    return true;
}

void Companions::write(const fs::path& file, std::string_view bytes) {
    set_->watch(file);
    set_->open(file).write(bytes);
    record(file, bytes);
}

fs::path Companions::add(const fs::path& wanted, std::string_view bytes) {
    std::string cause;
    for (int number = 1;; ++number) {
        fs::path file = number == 1 ? wanted : numbered(wanted, number);
        if (set_->writes(file) || is_settled(file)) {
            continue;
        }
        if (keep_if_equal(file, bytes, false)) {
            return file;
        }
        if (set_->is_input(file)) {
            continue;
        }
        const std::string why =
            is_taken_in_other_case(file) ? "only its letter case differs" : why_kept(file);
        if (!why.empty()) {
            cause = cause.empty() ? why : cause;
            if (standing_of(name_in_ledger(file)) == Standing::changed) {
                give_up(name_in_ledger(file));
            }
            continue;
        }
        if (number > 1 && !is_anything_at(file)) {
            dealt_with_.insert(name_in_ledger(wanted));
            add_warning(set_->warnings, "name-taken", {wanted},
                        fmt::format("another file has this name and is left alone{}{}, so the "
                                    "new one is {}",
                                    cause.empty() ? "" : ", since ", cause,
                                    quote(to_utf8(file.filename()))));
        }
        write(file, bytes);
        return file;
    }
}

void Companions::add_as(const fs::path& file, std::string_view bytes) {
    set_->refuse_if_outside(file);
    // Two worlds do not share a map, since either could replace it.
    const bool is_anothers = standing_of(name_in_ledger(file)) == Standing::anothers;
    if ((set_->is_forced || !is_anothers) && keep_if_equal(file, bytes, set_->is_forced)) {
        return;
    }
    std::string cause = why_kept(file);
    // An input or a read-only file is passed to write(), whose error says why forcing cannot help.
    if (cause.empty() || set_->is_forced || set_->is_input(file) ||
        !why_not_writable(file).empty()) {
        write(file, bytes);
    } else {
        refused_.emplace_back(file, std::move(cause));
    }
}

void Companions::replace(const fs::path& file, std::string_view bytes) {
    set_->refuse_if_outside(file);
    if (!keep_if_equal(file, bytes, true)) {
        write(file, bytes);
    }
}

void Companions::add_main(std::string_view bytes) {
    const fs::path& file = plan_.settled[0];
    if (!plan_.is_named) {
        return add_as(file, bytes);
    }
    set_->open(file).write(bytes);
    // A world's first map is listed like its others, since the next save may not name it.
    if (plan_.deletes_maps) {
        record(file, bytes);
    } else if (ledger_.contains(name_in_ledger(file))) {
        give_up(name_in_ledger(file));
    }
}

void Companions::give_up(const std::string& name) {
    set_->ledger_changes(plan_.folder)[name].reset();
    dealt_with_.insert(name);
}

bool Companions::is_leaving(const fs::path& file) {
    const std::string name = to_utf8(file.filename());
    return same_file(plan_.folder / file.filename(), file) && is_disposable(name) &&
           user_of(name).empty();
}

void Companions::refuse_if_any_refused() const {
    if (refused_.empty()) {
        return;
    }
    std::string others;
    for (std::size_t index = 1; index < refused_.size(); ++index) {
        others += index == 1 ? "; nor can " : ", ";
        others += quote(name_in_ledger(refused_[index].first));
    }
    throw Error("name-taken", {refused_[0].first},
                fmt::format("nothing is written: one of the outputs must have this name, but the "
                            "file here cannot be replaced, since {}{}",
                            refused_[0].second, others),
                "move it away, write to another folder, or replace it with --force");
}

void Companions::dispose_of(const std::string& name) {
    const fs::path file = plan_.folder / path_from_utf8(name);
    const Standing standing = standing_of(name);
    if (is_disposable(name) && user_of(name).empty()) {
        set_->remove(file);
        return give_up(name);
    }
    std::string cause;
    if (standing == Standing::changed) {
        give_up(name);
        cause = plan_.deletes_maps || is_drawn_from(file) ? why_kept(file) : "";
    } else if (standing == Standing::own && !why_not_writable(file).empty()) {
        cause = why_kept(file);
    } else if (is_disposable(name) && !is_settled(user_of(name))) {
        const std::string user = make_reference(plan_.folder, user_of(name));
        cause = standing_of(user) == Standing::own ? "" : why_needed(name);
    }
    if (!cause.empty() && !set_->is_input(file)) {
        add_warning(set_->warnings, "left-behind", {file},
                    "an earlier run wrote this file and this one does not need it, but it stays, "
                    "since " +
                        cause);
    }
}

void Companions::finish() {
    refuse_if_any_refused();
    for (const auto& [name, entry] : ledger_) {
        if (entry.owner == plan_.owner && !is_settled(plan_.folder / path_from_utf8(name)) &&
            dealt_with_.insert(name).second) {
            dispose_of(name);
        }
    }
}

}  // namespace tilereel
