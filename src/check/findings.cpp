#include "check/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <utility>

#include "io/files/paths.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// The PATH in a message with "(tried 'PATH')", which a reader adds when it cannot use a file that
/// another refers to. Empty for any other message.
std::string tried_path(const std::string& message) {
    constexpr std::string_view opening = " (tried '";
    const std::size_t start = message.find(opening);
    const std::size_t end = message.find("')", start);
    return end == std::string::npos
               ? ""
               : message.substr(start + opening.size(), end - start - opening.size());
}

/// Whether nothing at all could be read from the file in `where`.
bool is_about_whole_file(const Diagnostic& diagnostic) {
    constexpr auto codes = std::to_array<std::string_view>(
        {"missing-file", "cannot-read", "outside-folder", "bad-image", "wrong-kind"});
    const bool has_place = !diagnostic.where.pointer.empty() || diagnostic.where.line > 0;
    return diagnostic.code == "syntax" || diagnostic.code == "encoding" ||
           (!has_place && std::ranges::count(codes, diagnostic.code) > 0);
}

/// The tileset of the tile that a binder's warning names. Null unless there is exactly one.
const Tileset* tileset_named_in(const Diagnostic& warning, const Map& map) {
    const auto is_named = [&](const Tileset& tileset) {
        return warning.message.find(" of " + quote(label_of(tileset))) != std::string::npos;
    };
    return std::ranges::count_if(map.tilesets, is_named) == 1
               ? &*std::ranges::find_if(map.tilesets, is_named)
               : nullptr;
}

bool lacks_picture(const Tileset& tileset) {
    const auto is_unread = [](const std::optional<Sheet>& sheet) { return sheet && !sheet->image; };
    return is_unread(tileset.sheet) || std::ranges::any_of(tileset.tiles, is_unread, &Tile::sheet);
}

std::string sidecars_identity(const ClipSet& clips, const FileSource& files) {
    std::set<std::string> sorted;
    for (const fs::path& sidecar : clips.sidecars) {
        sorted.insert(file_identity(sidecar, files));
    }
    return fmt::format("{}", fmt::join(sorted, "\n"));
}

/// Names a few files, as in "'a.tmx', 'b.tmx', 'c.tmx' and 2 other files".
std::string some_names(const std::vector<fs::path>& files) {
    constexpr std::size_t most_names = 3;
    std::vector<std::string> names;
    for (std::size_t index = 0; index < std::min(files.size(), most_names); ++index) {
        names.push_back(quote(to_utf8(files[index].filename())));
    }
    const std::int64_t more = std::ssize(files) - std::ssize(names);
    return fmt::format("{}{}", fmt::join(names, ", "),
                       more > 0 ? " and " + counted(more, "other file") : "");
}

}  // namespace

std::string file_identity(const fs::path& file, const FileSource& files) {
    return to_utf8(files.is_disk() ? real_path(file) : file.lexically_normal());
}

Finding reading_finding(Diagnostic diagnostic, const FileSource& files) {
    const Location& where = diagnostic.where;
    const std::string tried = tried_path(diagnostic.message);
    std::string file = file_identity(where.file, files);
    std::string cause;
    if (!tried.empty() && !tried.ends_with("...")) {  // quote() cuts a very long path short.
        cause = file_identity(path_from_utf8(tried), files);
    } else if (is_about_whole_file(diagnostic)) {
        cause = file;
    } else {
        cause = fmt::format("{}\n{}:{}:{}\n{}\n{}", file, where.pointer, where.line, where.column,
                            diagnostic.code, tried.empty() ? diagnostic.message : "");
    }
    return {std::move(diagnostic), std::move(cause), std::move(file)};
}

Findings reading_findings(const Diagnostics& diagnostics, const FileSource& files) {
    Findings findings;
    for (const Diagnostic& diagnostic : diagnostics) {
        findings.push_back(reading_finding(diagnostic, files));
    }
    return findings;
}

Findings binding_findings(const Diagnostics& warnings, const Map& map, const ClipSet& clips,
                          const FileSource& files) {
    const bool may_lack_clips = std::ranges::any_of(clips.warnings, is_about_whole_file);
    Findings findings;
    for (const Diagnostic& warning : warnings) {
        const bool is_unknown_clip = warning.code == "unknown-clip";
        const Tileset* tileset = tileset_named_in(warning, map);
        if ((is_unknown_clip && may_lack_clips) ||
            (warning.code == "frame-out-of-range" && tileset != nullptr &&
             lacks_picture(*tileset))) {
            continue;
        }
        Finding& finding = findings.emplace_back(reading_finding(warning, files));
        if (warning.where.file == map.file && tileset != nullptr && !tileset->source.empty()) {
            // The fault is in a tileset that other maps may share. A map with other sidecars may
            // lack the same clip for another reason.
            finding.cause =
                fmt::format("{}\n{}\n{}", file_identity(tileset->source, files), warning.message,
                            is_unknown_clip ? sidecars_identity(clips, files) : "");
        }
    }
    return findings;
}

void FindingList::add(const Findings& findings) {
    for (const Finding& finding : findings) {
        const auto [known, added] = index_of_cause_.try_emplace(finding.cause, faults_.size());
        Fault& fault = added ? faults_.emplace_back(Fault{finding, {}}) : faults_[known->second];
        if (finding.diagnostic.severity > fault.listed.diagnostic.severity) {
            fault.listed = finding;
        }
        fault.files.try_emplace(finding.file, finding.diagnostic.where.file);
    }
}

Diagnostics FindingList::diagnostics() const {
    Diagnostics all;
    for (const Fault& fault : faults_) {
        std::vector<fs::path> others;
        for (const auto& [identity, file] : fault.files) {
            if (identity != fault.listed.file && identity != fault.listed.cause) {
                others.push_back(file);
            }
        }
        Diagnostic& diagnostic = all.emplace_back(fault.listed.diagnostic);
        if (!others.empty()) {
            diagnostic.message += "; this also affects " + some_names(others);
        }
    }
    return all;
}

}  // namespace tilereel
