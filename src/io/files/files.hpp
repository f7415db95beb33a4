#pragma once

#include <filesystem>
#include <fstream>
#include <list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/diagnostics.hpp"

namespace tilereel {

/// Spare capacity that read_file leaves after the content, so that the JSON parser need not copy.
inline constexpr std::size_t read_padding = 64;

/// The whole of a regular file, within the size limit. Throws Error.
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

/// `text` less a UTF-8 byte order mark. Throws if it is UTF-16 or UTF-32.
[[nodiscard]] std::string_view utf8_content(std::string_view text,
                                            const std::filesystem::path& file);

/// Line and column of a byte of `text`.
[[nodiscard]] Location locate_offset(std::string_view text, std::size_t offset,
                                     const std::filesystem::path& file);

/// The file that a path written inside a document means. Backslashes separate folders.
[[nodiscard]] std::filesystem::path resolve_reference(const std::filesystem::path& folder,
                                                      std::string_view written);
/// How a document in `folder` should write `file`: relative, where that is possible.
[[nodiscard]] std::string make_reference(const std::filesystem::path& folder,
                                         const std::filesystem::path& file);

[[nodiscard]] bool is_file(const std::filesystem::path& file);
[[nodiscard]] bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Whether `file`, once links are followed, is `folder` or lies below it. It need not exist.
[[nodiscard]] bool is_within(const std::filesystem::path& folder,
                             const std::filesystem::path& file);
/// A name from a document, made safe as one part of a path on any system.
[[nodiscard]] std::string safe_file_name(std::string_view name);
/// In lower case, with the dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);
/// For a file that does not exist: a hint if one does whose path differs only in letter case.
[[nodiscard]] std::string letter_case_hint(const std::filesystem::path& missing);

/// A file being written under a temporary name, which is removed unless it is published.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path target);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    [[nodiscard]] const std::filesystem::path& target() const noexcept { return target_; }
    void write(std::string_view bytes);
    /// Replaces bytes that were written earlier.
    void overwrite(std::size_t offset, std::string_view bytes);
    void close();
    void publish();

private:
    void check() const;

    std::filesystem::path target_;
    std::filesystem::path temporary_;
    std::ofstream stream_;
};

/// Files that appear together: none is renamed into place until all are written.
class Outputs {
public:
    /// No output may replace one of `inputs`.
    explicit Outputs(std::vector<std::filesystem::path> inputs = {});

    /// Closes the file that was opened before.
    OutputFile& open(const std::filesystem::path& file);
    void add(const std::filesystem::path& file, std::string_view bytes);
    /// Renames the files in the order in which they were opened, and lists them.
    std::vector<std::filesystem::path> publish();

private:
    std::vector<std::filesystem::path> inputs_;
    std::list<OutputFile> files_;
    std::set<std::string> opened_;
};

void write_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace tilereel
