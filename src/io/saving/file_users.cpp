#include "io/saving/file_users.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "io/clips/clip_choice.hpp"
#include "io/clips/sidecar.hpp"
#include "io/files/paths.hpp"
#include "io/files/project_walk.hpp"
#include "io/saving/mentions.hpp"
#include "io/saving/references.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/model/doors.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

bool lie_together(const fs::path& a, const fs::path& b) {
    return same_file(or_current(a.parent_path()), or_current(b.parent_path()));
}

bool is_near(const fs::path& sidecar, const fs::path& map) {
    return std::ranges::any_of(sidecar_places, [&](const char* place) {
        return lie_together(sidecar, map.parent_path() / place / "any");
    });
}

/// Marks the old files that the project's documents need, and then those that these need.
class UserFinder {
public:
    UserFinder(std::vector<OldFile>& old, const UserSearch& search) : old_(old), search_(search) {
        for (std::size_t index = 0; index < old.size(); ++index) {
            add_names(index);
        }
    }

    void run() {
        if (search_.new_map != nullptr) {
            mark_needs(search_.new_map_file, references_in(*search_.new_map));
        }
        for (const fs::path& document : list_documents()) {
            if (all_are_needed()) {
                return;
            }
            const OldFile* own = find(document);
            if ((own == nullptr || !own->is_disposable) && !search_.is_rewritten(document)) {
                look_into(document);
            }
        }
    }

private:
    static std::string stem_key(const fs::path& file) { return ascii_lower(to_utf8(file.stem())); }

    void add_names(std::size_t index) {
        const fs::path& file = old_[index].file;
        by_stem_.emplace(stem_key(file), index);
        if (is_sidecar_name(file)) {
            for (const TileAnimClip& clip :
                 sidecars_.emplace(index, load_tile_anim_file(file).clips).first->second) {
                mentions_.add(clip.name, index);
            }
            return;
        }
        mentions_.add(to_utf8(file.filename()), index);
        mentions_.add(std::string(may_have_references(file) ? door_prefix : "") + stem_key(file),
                      index);
    }

    [[nodiscard]] bool all_are_needed() const { return needed_count_ == old_.size(); }

    /// Null unless the path, perhaps through a link, leads to one of the old files.
    OldFile* find(const fs::path& file) {
        const auto [first, last] = by_stem_.equal_range(stem_key(follow_links(file)));
        const auto found = std::find_if(
            first, last, [&](const auto& each) { return same_file(old_[each.second].file, file); });
        return found == last ? nullptr : &old_[found->second];
    }

    /// Lists the project's documents. It also records the name of each link to an old file, since
    /// documents may refer to the file by that.
    std::set<fs::path> list_documents() {
        std::set<fs::path> documents;
        const auto visit = [&](const fs::path& file, bool is_link) {
            if (may_have_references(file)) {
                documents.insert(file);
            } else if (const OldFile* own = is_link ? find(file) : nullptr) {
                mentions_.add(to_utf8(file.filename()), own - old_.data());
            }
        };
        walk_project(search_.project, visit);
        const fs::path folder = (real_path(search_.folder) / "").parent_path();
        if (folder != search_.project) {
            walk_project(folder, visit);
        }
        return documents;
    }

    void look_into(const fs::path& document) {
        std::string text;
        try {
            text = search_.files.read(document);
        } catch (const Error&) {
            return;  // It is gone, or is not for us to read.
        }
        const std::set<std::size_t> mentioned = mentions_.subjects_in(text);
        if (mentioned.empty()) {
            return;
        }
        if (const std::optional<References> references = references_of(document, search_.files)) {
            return mark_needs(document, *references);
        }
        const auto is_separator = [](char letter) { return letter == '/' || letter == '\\'; };
        std::erase_if(text, is_separator);
        for (const std::size_t index : mentioned) {
            const fs::path& file = old_[index].file;
            std::string path = make_reference(document.parent_path(), file);
            std::erase_if(path, is_separator);
            if (lie_together(file, document) || text.find(path) != std::string::npos) {
                mark(old_[index], document);
            }
        }
    }

    void mark(OldFile& own, const fs::path& user) {
        if (!own.user.empty()) {
            return;
        }
        own.user = user;
        ++needed_count_;
        if (own.is_disposable && may_have_references(own.file)) {
            mark_needs(own.file, references_of(own.file, search_.files).value_or(References{}));
        }
    }

    /// Marks the sidecars with a clip that can play on these sheets, and that `is_wanted`.
    template <typename IsWanted>
    void mark_sidecars(const fs::path& user, const std::vector<std::string>& sheets,
                       const IsWanted& is_wanted) {
        for (const auto& [index, clips] : sidecars_) {
            const SheetLookup lookup(sheets);
            OldFile& sidecar = old_[index];
            if (std::ranges::any_of(clips, [&](const TileAnimClip& clip) {
                    return fits(clip, lookup) && is_wanted(sidecar.file, clip);
                })) {
                mark(sidecar, user);
            }
        }
    }

    void mark_needs(const fs::path& document, const References& references) {
        std::vector<std::string> old_sheets;
        for (const fs::path& sheet : references.sheets) {
            if (OldFile* own = find(sheet)) {
                mark(*own, document);
                old_sheets.push_back(to_utf8(own->file.filename()));
            }
        }
        if (references.kind != FileKind::sidecar) {
            mark_sidecars(document, old_sheets, [](const auto&...) { return true; });
        }
        mark_sidecars(
            document, references.sheet_paths,
            [&](const fs::path& sidecar, const TileAnimClip& clip) {
                return references.texts.contains(clip.name) &&
                       (references.kind == FileKind::tileset || is_near(sidecar, document));
            });
        for (const std::string& stem : references.maps) {
            for (auto [each, last] = by_stem_.equal_range(ascii_lower(stem)); each != last;
                 ++each) {
                OldFile& own = old_[each->second];
                if (may_have_references(own.file) && lie_together(own.file, document)) {
                    mark(own, document);
                }
            }
        }
    }

    std::vector<OldFile>& old_;
    const UserSearch& search_;
    std::multimap<std::string, std::size_t> by_stem_;            // Indexes into old_.
    std::map<std::size_t, std::vector<TileAnimClip>> sidecars_;  // By index into old_.
    MentionFinder mentions_;
    std::size_t needed_count_ = 0;
};

}  // namespace

void find_users(std::vector<OldFile>& old, const UserSearch& search) {
    try {
        UserFinder(old, search).run();
    } catch (const Error&) {
        for (OldFile& each : old) {
            each.user = search.project;
        }
    }
}

}  // namespace tilereel
