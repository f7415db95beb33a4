#include "editing/sheet_history.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "io/files/folder_walk.hpp"
#include "io/files/paths.hpp"

namespace fs = std::filesystem;

namespace tilereel {

void SheetHistory::note(const Listing& earlier, const Listing& listing, const FileSource& files) {
    const std::lock_guard lock(mutex_);
    ++now_;
    for (const auto& [file, listed] : listing) {
        if (const auto known = earlier.find(file);
            listed.kind == FileKind::unknown ||
            (known != earlier.end() && known->second == listed)) {
            continue;
        }
        if (listed.kind == FileKind::image) {
            note_image(real_path(file), files);
            continue;
        }
        const auto [document, is_new] = documents_.try_emplace(real_path(file), Document{now_});
        if (!is_new && document->second.own_stamp != listed.stamp) {
            document->second.last_foreign_write = now_;
        }
    }
}

void SheetHistory::note_image(const fs::path& image, const FileSource& files) {
    constexpr std::size_t most_bytes = std::size_t{256} << 20;
    constexpr std::size_t most_versions = 12;
    std::error_code error;
    if (!images_.contains(image) && bytes_held_ + fs::file_size(image, error) > most_bytes) {
        return;
    }
    std::string bytes;
    try {
        bytes = files.read(image);
    } catch (const Error&) {
        return;  // It is being replaced, and the next listing will have it.
    }
    std::map<Version, Picture>& versions = images_[image];
    if (!versions.empty() && versions.rbegin()->second.bytes == bytes) {
        return;
    }
    bytes_held_ += bytes.size();
    versions[now_] = {std::move(bytes)};
    if (versions.size() <= most_versions) {
        return;
    }
    // The first version stays, and so does any that a file was fitted to.
    for (auto old = std::next(versions.upper_bound(0)); old != versions.end() && old->first != now_;
         ++old) {
        if (std::ranges::none_of(documents_, [&](const auto& each) {
                const auto fit = each.second.fits.find(image);
                return fit != each.second.fits.end() && fit->second == old->first;
            })) {
            bytes_held_ -= old->second.bytes.size();
            versions.erase(old);
            return;
        }
    }
}

void SheetHistory::note_own_write(const fs::path& file) {
    const std::lock_guard lock(mutex_);
    documents_.try_emplace(file, Document{now_}).first->second.own_stamp = stamp_of(file);
}

bool SheetHistory::note_unseen_version(const fs::path& file, const fs::path& image,
                                       const SheetArt& art, bool is_doubtful) {
    const std::lock_guard lock(mutex_);
    Document& document = documents_.try_emplace(file, Document{now_}).first->second;
    if (!images_.contains(image) || document.fits.contains(image)) {
        return false;
    }
    std::map<Version, Picture>& versions = images_[image];
    Version version = -1;
    while (versions.contains(version) && (versions[version].cuts[0]->pixels != art.pixels ||
                                          versions[version].cuts[0]->cut != art.cut)) {
        --version;
    }
    document.fits[image] = version;
    document.doubts_unseen = is_doubtful;
    return versions.try_emplace(version, Picture{.cuts = {std::make_shared<SheetArt>(art)}}).second;
}

bool SheetHistory::is_first_look_at(const fs::path& file) {
    const std::lock_guard lock(mutex_);
    return looked_at_.insert(file).second;
}

std::vector<fs::path> SheetHistory::changed_images() const {
    const std::lock_guard lock(mutex_);
    std::vector<fs::path> changed;
    for (const auto& [image, versions] : images_) {
        if (versions.size() > 1) {
            changed.push_back(image);
        }
    }
    return changed;
}

std::vector<SheetHistory::Version> SheetHistory::versions_of(const fs::path& image) const {
    const std::lock_guard lock(mutex_);
    std::vector<Version> versions;
    if (const auto known = images_.find(image); known != images_.end()) {
        for (const auto& [version, picture] : known->second) {
            versions.insert(versions.begin(), version);
        }
    }
    return versions;
}

SheetHistory::Version SheetHistory::latest(const fs::path& image) const {
    const std::vector<Version> versions = versions_of(image);
    return versions.empty() ? 0 : versions.front();
}

std::shared_ptr<const SheetArt> SheetHistory::art(const fs::path& image, Version version,
                                                  const SheetCut& cut) {
    const std::lock_guard lock(mutex_);
    if (!images_.contains(image) || !images_[image].contains(version)) {
        return nullptr;
    }
    Picture& picture = images_[image][version];
    for (const std::shared_ptr<const SheetArt>& known : picture.cuts) {
        if (known->cut == cut) {
            return known;
        }
    }
    try {
        return picture.cuts.emplace_back(
            std::make_shared<SheetArt>(decode_image(picture.bytes), cut));
    } catch (const Error&) {
        return nullptr;
    }
}

SheetHistory::Fit SheetHistory::fit_of(const fs::path& file, const fs::path& image) const {
    const std::lock_guard lock(mutex_);
    const auto versions = images_.find(image);
    const auto found = documents_.find(file);
    if (versions == images_.end()) {
        return {};
    }
    const Document document = found != documents_.end() ? found->second : Document{now_};
    const auto set = document.fits.find(image);
    const auto first_seen = versions->second.upper_bound(0);
    const Version since = set != document.fits.end() ? set->second : document.first_seen;
    // An image that came after the file is taken to fit it.
    const auto next =
        versions->second.upper_bound(since < 0 ? since : std::max(since, first_seen->first));
    const auto change = since < 0 ? first_seen : next;
    return {std::prev(next)->first,
            (since < 0 && document.doubts_unseen) ||
                (change != versions->second.end() && document.last_foreign_write >= change->first)};
}

void SheetHistory::set_fit(const fs::path& file, const fs::path& image, Version version) {
    const std::lock_guard lock(mutex_);
    documents_.try_emplace(file, Document{now_}).first->second.fits[image] = version;
}

}  // namespace tilereel
