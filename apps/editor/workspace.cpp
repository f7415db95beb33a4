#include "workspace.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "embedded.hpp"
#include "on_show.hpp"
#include "project_index.hpp"
#include "tilereel/files.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

void replace_all(std::string& text, std::string_view old, std::string_view now) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += now.size()) {
        text.replace(at, old.size(), now);
    }
}

}  // namespace

Workspace::Workspace(const fs::path& folder) : on_show_(std::make_unique<OnShow>()) {
    std::error_code error;
    root_ = (real_path(folder) / "").parent_path();
    if (!fs::is_directory(folder, error)) {
        throw Error("missing-file", {folder}, "there is no such folder", "create it first");
    }
    index_ = std::make_unique<ProjectIndex>(root_);
}

Workspace::~Workspace() = default;

fs::path Workspace::resolve(std::string_view path) const {
    if (path.find('\0') != std::string_view::npos) {
        throw Error("bad-value", {}, "a path cannot hold a null character");
    }
    fs::path file = resolve_reference(root_, path);
    check(file);
    return file;
}

void Workspace::check(const fs::path& file) const {
    const fs::path inside = file.lexically_normal().lexically_relative(root_);
    const auto is_hidden = [](const fs::path& part) {
        return part != "." && to_utf8(part).starts_with('.');
    };
    if (!is_within(root_, file) || std::ranges::any_of(inside, is_hidden)) {
        throw Error("outside-folder", {file},
                    "the file is hidden, or outside the folder that is being edited",
                    "copy it into that folder, or start the editor in a folder that holds both");
    }
}

std::string Workspace::name_of(const fs::path& file) const {
    const fs::path inside = file.lexically_relative(root_);
    const bool is_plain = !inside.empty() && std::count(file.begin(), file.end(), "..") == 0 &&
                          *inside.begin() != "..";
    return is_plain ? to_utf8(inside.lexically_normal()) : make_reference(root_, file);
}

Outputs Workspace::outputs_for(const std::vector<fs::path>& files) const {
    std::vector<fs::path> destinations;
    for (const fs::path& file : files) {
        check(file);
        destinations.push_back(follow_links(file));
    }
    Outputs outputs;
    OutputSet::of(outputs).boundary = root_;
    OutputSet::of(outputs).lock(destinations);
    return outputs;
}

LoadOptions Workspace::load_options() const {
    return {.missing_images = MissingImages::warn, .files = files()};
}

Value Workspace::tree_of(const Diagnostic& diagnostic) const {
    Diagnostic shown = diagnostic;
    const Location& where = diagnostic.where;
    if (where.file.is_absolute()) {
        shown.where.file = where.file.lexically_normal().lexically_proximate(root_);
    }
    if (root_.has_relative_path()) {
        replace_all(shown.message, "'" + to_utf8(root_ / ""), "'");
    }
    Value tree = diagnostics_tree({shown}).items()[0];
    if (is_sidecar_name(where.file) && where.pointer.starts_with("/clips/")) {
        std::string name(split(where.pointer, '/')[2]);
        replace_all(name, "~1", "/");
        replace_all(name, "~0", "~");
        tree.set("clip", name);
    }
    return tree;
}

Value Workspace::tree_of(const Diagnostics& diagnostics) const {
    return array_of(diagnostics, [&](const Diagnostic& each) { return tree_of(each); });
}

std::string Workspace::version_of(std::string_view content) {
    return fmt::format("\"{:x}-{:x}\"", std::hash<std::string_view>{}(content), content.size());
}

void refuse_conflict(const fs::path& file) {
    throw Error("changed-on-disk", {file},
                "the file was changed by something else since it was opened");
}

void Workspace::write(const fs::path& file, std::string_view content,
                      const std::string& version) const {
    check(file);
    if (is_image_name(file)) {
        static_cast<void>(decode_image(content, file));
    } else if (extension_of(file) != ".json") {
        throw Error("bad-value", {file},
                    "the editor saves only JSON, PNG, JPEG, GIF, WebP and BMP files");
    }
    Outputs saving = outputs_for({file});
    const std::string now = is_file(file) ? version_of(FileSource().read(file)) : "";
    if (now == version_of(content)) {
        return;
    }
    if (now != version) {
        refuse_conflict(file);
    }
    saving.add_bytes(content, file);
    saving.commit();
}

void Workspace::add_examples() const {
    constexpr std::string_view prefix = "examples/";
    for (const auto& [name, content] : embedded_files()) {
        if (name.starts_with(prefix)) {
            write(resolve(name.substr(prefix.size())), content, "");
        }
    }
}

}  // namespace tilereel::editor
