#pragma once

#include <filesystem>
#include <functional>
#include <future>
#include <initializer_list>
#include <list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "io/files/output_file.hpp"
#include "tilereel/outputs.hpp"

namespace tilereel {

/// What lies behind Outputs. Every byte that the library writes goes through commit().
class OutputSet {
public:
    explicit OutputSet(std::vector<std::filesystem::path> inputs = {},
                       std::filesystem::path confine_to = {});
    [[nodiscard]] static OutputSet& of(Outputs& outputs) noexcept { return *outputs.set_; }

    void protect(const std::vector<std::filesystem::path>& inputs);
    [[nodiscard]] bool is_input(const std::filesystem::path& file) const;
    /// Whether this set writes the file, under whatever name.
    [[nodiscard]] bool writes(const std::filesystem::path& file) const;

    /// Warns unless the file has one of the extensions, which are those of `format`.
    void expect_extension(const std::filesystem::path& file, std::string_view format,
                          std::initializer_list<std::string_view> extensions);
    /// Closes the file that was opened before.
    OutputFile& open(const std::filesystem::path& file);
    /// Writes a document, and refuses it if `read` throws Error for it.
    void add_document(const std::filesystem::path& file, std::string text,
                      const std::function<void(std::string)>& read);
    void add_json(const std::filesystem::path& file, const Value& document);
    /// Renames the files in the order in which they were opened.
    Saved commit();

    Diagnostics warnings;

private:
    void refuse_if_input(const std::filesystem::path& file) const;
    void close_last();

    std::vector<std::filesystem::path> inputs_;
    std::filesystem::path confine_to_;
    std::set<std::string> opened_;
    Leftovers leftovers_;  // Outlives the files, which are closed before they are removed.
    std::list<OutputFile> files_;
    std::vector<std::shared_future<void>> closing_;  // Waits for its threads before files_ goes.
};

}  // namespace tilereel
