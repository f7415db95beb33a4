#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "check/listing.hpp"
#include "editing/sheet_art.hpp"

namespace tilereel {

/// Remembers what a folder's images looked like, and which version of an image the tile numbers of
/// each other file mean. Files are given by their real paths. Any thread may use it.
class SheetHistory {
public:
    /// Later versions have higher numbers. 0 is none. One below 0 is from before the first listing,
    /// and only its size is known.
    using Version = std::int64_t;

    struct Fit {
        Version version = 0;
        /// Whether the file may fit a later version, as when another program has written it since.
        bool is_doubtful = false;
    };

    /// Takes in the files that differ between two listings.
    void note(const Listing& earlier, const Listing& listing, const FileSource& files);
    /// Call it after writing a file, so that the write does not make its fit doubtful.
    void note_own_write(const std::filesystem::path& file);

    /// Records that `file` was made for an earlier version of `image`, of which `art` has the size.
    /// It does nothing if a fit was set for the two. Returns whether that size is new to it.
    bool note_unseen_version(const std::filesystem::path& file, const std::filesystem::path& image,
                             const SheetArt& art, bool is_doubtful);
    /// True the first time that it is asked about a file.
    [[nodiscard]] bool is_first_look_at(const std::filesystem::path& file);

    /// Those of which there are several versions.
    [[nodiscard]] std::vector<std::filesystem::path> changed_images() const;
    /// Newest first.
    [[nodiscard]] std::vector<Version> versions_of(const std::filesystem::path& image) const;
    [[nodiscard]] Version latest(const std::filesystem::path& image) const;
    /// Null if that version is not remembered, or cannot be decoded.
    [[nodiscard]] std::shared_ptr<const SheetArt> art(const std::filesystem::path& image,
                                                      Version version, const SheetCut& cut);

    [[nodiscard]] Fit fit_of(const std::filesystem::path& file,
                             const std::filesystem::path& image) const;
    void set_fit(const std::filesystem::path& file, const std::filesystem::path& image,
                 Version version);

private:
    struct Picture {
        std::string bytes{};
        std::vector<std::shared_ptr<const SheetArt>> cuts{};
    };
    struct Document {
        Version first_seen = 0;
        Version last_foreign_write = 0;
        std::string own_stamp{};
        bool doubts_unseen = false;
        std::map<std::filesystem::path, Version> fits{};  ///< By image, where one was set.
    };

    void note_image(const std::filesystem::path& image, const FileSource& files);

    mutable std::mutex mutex_;
    Version now_ = 0;  // Counts the listings.
    std::size_t bytes_held_ = 0;
    std::map<std::filesystem::path, std::map<Version, Picture>> images_;
    std::map<std::filesystem::path, Document> documents_;
    std::set<std::filesystem::path> looked_at_;
};

}  // namespace tilereel
