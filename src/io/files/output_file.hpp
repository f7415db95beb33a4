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
