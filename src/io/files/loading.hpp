#pragma once

#include <functional>
#include <future>
#include <map>
#include <optional>

#include "io/image/decoders.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

/// Decoded sheets, by file and colour key.
using SheetImages = std::map<std::pair<std::filesystem::path, std::string>, Sheet>;

/// The Tiled projects that the latest search found, and the folder from which it started.
struct NearestProjects {
    std::optional<std::filesystem::path> folder;
    std::vector<std::filesystem::path> files;
};

/// What several loads have in common, while no file changes.
struct SharedFiles {
    /// If set, it may alter the bytes of each file that is read.
    std::function<void(const std::filesystem::path&, std::string&)> revise;
    SheetImages images;
    std::int64_t pixels = 0;  ///< In `images`.
    NearestProjects projects{};
};

/// What the readers share while one document and the files that it refers to are loaded.
class Loading {
public:
    explicit Loading(LoadOptions options, SharedFiles* shared = nullptr)
        : options_(std::move(options)), shared_(shared) {}

    [[nodiscard]] const LoadOptions& options() const noexcept { return options_; }
    [[nodiscard]] const FileSource& files() const noexcept { return options_.files; }
    /// Null unless this load shares files with others.
    [[nodiscard]] SharedFiles* shared() const noexcept { return shared_; }
    /// The file that a path written in `document` means.
    [[nodiscard]] std::filesystem::path resolve(const std::filesystem::path& document,
                                                std::string_view written) const;
    /// Reads a file, and records it as a source. Throws Error.
    [[nodiscard]] std::string read(const std::filesystem::path& file);
    /// Decodes images on other threads, for load_sheet() to pick up. Faults wait until then.
    void prefetch(const std::vector<std::filesystem::path>& files);
    /// Decodes the sheet, or shares an earlier copy, and clears its colour key. If it is
    /// missing or damaged the image stays null and the cause is returned, without a location.
    [[nodiscard]] std::optional<Diagnostic> load_sheet(Sheet& sheet);
    /// Throws `fault` as an Error if it is fatal; otherwise keeps it as a warning.
    void report(Diagnostic fault, Location where, bool fatal);

    std::vector<std::filesystem::path> sources;
    Diagnostics warnings;
    Loading* outer = nullptr;  ///< If this loads a map that is used as a sheet, its user's Loading.
    int maps_drawn = 0;        ///< In the outermost Loading, the number of such maps so far.

private:
    [[nodiscard]] DecodedImage take_image(const std::filesystem::path& file);
    /// A sheet that has only its pixels.
    [[nodiscard]] Sheet image_of(const Sheet& sheet, const SheetImages::key_type& key);

    LoadOptions options_;
    SharedFiles* shared_;
    std::map<std::filesystem::path, std::future<DecodedImage>> prefetched_;
    SheetImages images_;
    std::int64_t pixels_ = 0;
};

}  // namespace tilereel
