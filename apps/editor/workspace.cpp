#include "workspace.hpp"

#include <fmt/format.h>

#include <set>

#include "embedded.hpp"
#include "io/editing.hpp"
#include "tilereel/files.hpp"
#include "tilereel/pipeline.hpp"

namespace fs = std::filesystem;

namespace tilereel::editor {
namespace {

bool is_image_name(const std::string& extension) {
    return extension == ".png" || extension == ".jpg" || extension == ".jpeg" ||
           extension == ".gif" || extension == ".webp" || extension == ".bmp";
}

/// The key of the listing under which a file belongs; empty for none.
std::string shelf_of(const fs::path& file) {
    const std::string name = ascii_lower(to_utf8(file.filename()));
    const std::string extension = extension_of(file);
    if (is_image_name(extension) || name.ends_with(".tanim.json")) {
        return is_image_name(extension) ? "images" : "sidecars";
    }
    if (extension != ".json") {
        return extension == ".tmx" || extension == ".tmj" ? "maps" : "";
    }
    try {
        const FileKind kind = kind_of_file(file);
        if (kind == FileKind::editor_state) {
            return "states";
        }
        return kind == FileKind::clip_map || kind == FileKind::tiled_map ? "maps" : "";
    } catch (const Error&) {
        return name == editor_state_name ? "states" : "";  // Opening it says what is wrong.
    }
}

}  // namespace

Workspace::Workspace(const fs::path& folder) {
    std::error_code error;
    root_ = fs::canonical(folder, error);
    if (error || !fs::is_directory(root_)) {
        throw Error("missing-file", {folder}, "there is no such folder", "create it first");
    }
}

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
    if (!is_within(root_, file) || std::any_of(inside.begin(), inside.end(), is_hidden)) {
        throw Error("outside-folder", {file},
                    "the file is hidden, or outside the folder that is being edited",
                    "copy it into that folder, or start the editor in a folder that holds both");
    }
}

std::string Workspace::name_of(const fs::path& file) const { return make_reference(root_, file); }

LoadOptions Workspace::load_options() const {
    return {.missing_images = MissingImages::warn, .confine_to = root_};
}

Value Workspace::listing() const {
    constexpr int deepest = 5;
    int budget = 20'000;
    std::map<std::string, std::set<std::string>> shelves{
        {"states", {}}, {"maps", {}}, {"sidecars", {}}, {"images", {}}};
    std::error_code error;
    for (fs::recursive_directory_iterator entry(
             root_, fs::directory_options::skip_permission_denied, error);
         entry != fs::recursive_directory_iterator() && budget-- > 0; entry.increment(error)) {
        const fs::path& file = entry->path();
        const std::string name = to_utf8(file.filename());
        if (name.starts_with('.') || name == "node_modules" || name == "elements" ||
            entry.depth() > deepest) {
            entry.disable_recursion_pending();
        } else if (const std::string shelf =
                       is_file(file) && is_within(root_, file) ? shelf_of(file) : "";
                   !shelf.empty()) {
            shelves[shelf].insert(to_utf8(file.lexically_relative(root_)));
        }
    }
    Value tree = Value::Object{{"name", to_utf8(root_.filename())}};
    for (const auto& [shelf, names] : shelves) {
        tree.set(shelf, Value::Array(names.begin(), names.end()));
    }
    return tree;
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
    if (const std::string extension = extension_of(file);
        extension != ".json" && !is_image_name(extension)) {
        throw Error("bad-value", {file},
                    "the editor saves only JSON, PNG, JPEG, GIF, WebP and BMP files");
    }
    const std::string now = is_file(file) ? version_of(FileSource().read(file)) : "";
    if (now == version_of(content)) {
        return;
    }
    if (now != version) {
        refuse_conflict(file);
    }
    Outputs saving = outputs();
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
