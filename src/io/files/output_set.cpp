#include "io/files/output_set.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/background.hpp"
#include "io/files/paths.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// Equal for two names of one file, on a file system that ignores letter case too.
std::string identity_of(const fs::path& file) { return ascii_lower(to_utf8(real_path(file))); }

}  // namespace

OutputSet::OutputSet(std::vector<fs::path> inputs, fs::path confine_to)
    : inputs_(std::move(inputs)), confine_to_(std::move(confine_to)) {}

void OutputSet::protect(const std::vector<fs::path>& inputs) {
    inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
}

bool OutputSet::is_input(const fs::path& file) const {
    // An input that is missing counts too: what refers to it would find the output instead.
    const bool exists = is_file(file);
    return std::any_of(inputs_.begin(), inputs_.end(), [&](const fs::path& input) {
        return exists
                   ? same_file(input, file)
                   : input.filename() == file.filename() && identity_of(input) == identity_of(file);
    });
}

bool OutputSet::writes(const fs::path& file) const { return opened_.contains(identity_of(file)); }

void OutputSet::refuse_if_input(const fs::path& file) const {
    if (is_file(file) && is_input(file)) {
        throw Error("overwrites-input", {file}, "the output would replace a file that is an input",
                    "choose another name or folder");
    }
}

void OutputSet::expect_extension(const fs::path& file, std::string_view format,
                                 std::initializer_list<std::string_view> extensions) {
    const std::string extension = extension_of(file);
    if (std::find(extensions.begin(), extensions.end(), extension) == extensions.end()) {
        add_warning(warnings, {Severity::warning,
                               "unknown-extension",
                               {file},
                               fmt::format("this is written as {}, though its name {}", format,
                                           extension.empty() ? "has no extension"
                                                             : "ends in " + quote(extension)),
                               fmt::format("end it in {}", *extensions.begin())});
    }
}

OutputFile& OutputSet::open(const fs::path& file) {
    if (!confine_to_.empty() && !is_within(confine_to_, file)) {
        throw Error("outside-folder", {file}, "the file is outside the folder that may be written");
    }
    refuse_if_input(file);
    if (!opened_.insert(identity_of(file)).second) {
        throw Error("cannot-write", {file}, "two of the outputs would have this name");
    }
    if (!files_.empty()) {
        close_last();
    }
    return files_.emplace_back(file, leftovers_);
}

/// Closing waits for the disk, so in a large set a few files do that while the next are made.
void OutputSet::close_last() {
    constexpr std::size_t at_once = 8;
    if (files_.size() <= at_once) {
        return files_.back().close();
    }
    if (closing_.size() + at_once == files_.size()) {
        return;  // The open() that followed it has failed.
    }
    if (closing_.size() >= at_once) {
        closing_[closing_.size() - at_once].get();
    }
    closing_.emplace_back(in_background([file = &files_.back()] { file->close(); }));
}

void OutputSet::add_document(const fs::path& file, std::string text,
                             const std::function<void(std::string)>& read) {
    open(file).write(text);
    try {
        read(std::move(text));
    } catch (const Error& error) {
        // A tileset or template that it refers to may well be saved later.
        const Diagnostic& cause = error.diagnostic();
        if (cause.where.file == file && cause.code != "missing-file") {
            throw Error(cause.code == "limit" ? "limit" : "cannot-write", cause.where,
                        "nothing is written, since it could not be read again: " + cause.message);
        }
    }
}

void OutputSet::add_json(const fs::path& file, const Value& document) {
    add_document(file, to_json(document),
                 [&](std::string text) { static_cast<void>(parse_json(std::move(text), file)); });
}

Saved OutputSet::commit() {
    Saved saved{.warnings = std::exchange(warnings, {})};
    std::list<OutputFile> files = std::exchange(files_, {});
    opened_.clear();
    for (const std::shared_future<void>& closed : std::exchange(closing_, {})) {
        closed.get();
    }
    for (OutputFile& file : files) {
        refuse_if_input(file.target());  // A later output may have brought more inputs.
        file.close();
        saved.files.push_back(file.target());
    }
    const Uninterrupted held;
    for (const OutputFile& file : files) {
        file.rename_into_place(held);
    }
    return saved;
}

Outputs::Outputs(std::vector<fs::path> inputs, fs::path confine_to)
    : set_(std::make_unique<OutputSet>(std::move(inputs), std::move(confine_to))) {}
Outputs::Outputs(Outputs&& other) noexcept = default;
Outputs& Outputs::operator=(Outputs&& other) noexcept = default;
Outputs::~Outputs() = default;

void Outputs::add_bytes(std::string_view bytes, const fs::path& file) {
    set_->open(file).write(bytes);
}

Saved Outputs::commit() { return set_->commit(); }

}  // namespace tilereel
