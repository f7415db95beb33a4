#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/files/renames.hpp"
#include "io/files/work_files.hpp"
#include "tilereel/diagnostics.hpp"

namespace tilereel {

/// One file of an OutputSet, while it has its temporary name. Each function throws Error.
class OutputFile {
public:
    /// The temporary file, and any folder that is made for it, are added to `leftovers`.
    OutputFile(std::filesystem::path target, Leftovers& leftovers);

    [[nodiscard]] const std::filesystem::path& target() const noexcept { return target_; }
    void write(std::string_view bytes);
    /// Replaces bytes that were written earlier.
    void overwrite(std::size_t offset, std::string_view bytes);

private:
    friend class OutputSet;

    /// Returns once the bytes are on the disk. It may be called again.
    void close();
    [[nodiscard]] Rename rename() const { return {temporary_.path, destination_}; }
    void check(bool succeeded) const;

    std::filesystem::path target_;
    std::filesystem::path destination_;  // Where the target leads, if it is a link.
    WorkFile temporary_;
    std::int64_t size_ = 0;
};

/// Writes a temporary file beside `target`, without waiting for the disk, and returns its path.
[[nodiscard]] std::filesystem::path write_temporary(std::string_view bytes,
                                                    const std::filesystem::path& target,
                                                    Leftovers& leftovers);
/// Why what is at `file` must not be replaced; empty if it may be, or if nothing is there.
[[nodiscard]] std::string why_not_writable(const std::filesystem::path& file);
/// Throws if a file of this size could not be read again.
void check_output_size(std::int64_t bytes, const std::filesystem::path& file);

}  // namespace tilereel
