#include "io/tiled/project.hpp"

#include <iterator>
#include <list>
#include <memory>
#include <utility>

#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "io/tiled/properties.hpp"
#include "runtime/model/class_defaults.hpp"
#include "runtime/model/property_parts.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// The projects in the nearest folder that has any, from `folder` upwards.
std::vector<fs::path> nearest_projects(fs::path folder, const FileSource& files) {
    std::error_code error;
    const fs::path whole = files.is_disk() ? fs::absolute(or_current(folder), error) : folder;
    const fs::path steps = whole.lexically_normal().relative_path();
    std::vector<fs::path> found;
    for (auto left = std::distance(steps.begin(), steps.end()); left >= 0 && found.empty();
         --left) {
        for (const std::string& name : files.list(folder)) {
            if (fs::path file = folder / path_from_utf8(name);
                is_project_name(file) && files.has(file)) {
                found.push_back(file.lexically_normal());
            }
        }
        folder = (folder / "..").lexically_normal();
        if (!files.is_disk() && *folder.begin() == "..") {
            break;
        }
    }
    return found;
}

/// Puts `way`, which leads to the project's folder, before each relative path in a value.
void prefix_paths(Value& value, const Property& about, const fs::path& way) {
    if (about.type == "file" && is_relative_reference(value.text())) {
        value = to_utf8((way / path_from_written(value.text())).lexically_normal());
    }
    for_each_described(value, about,
                       [&](Value& inner, const Property& part) { prefix_paths(inner, part, way); });
}

/// Gives one map its defaults. A path among them starts from the folder of the file that has the
/// element, as the element's own paths do.
class ProjectApplier {
public:
    ProjectApplier(TiledProject project, const FileSource& files)
        : project_(std::move(project)), files_(files) {}

    void apply(Map& map) {
        for (Tileset& tileset : map.tilesets) {
            folder_ = folder_of(tileset.source.empty() ? map.file : tileset.source);
            for_each_class_user(
                tileset, [&](Properties& properties, std::string_view name, std::string_view kind) {
                    add(properties, name, kind);
                });
        }
        folder_ = folder_of(map.file);
        add(map.properties, map.class_name, "map");
        const TileCatalog catalog(map.tilesets);
        for_each_layer(map.layers, [&](Layer& layer) {
            add(layer.properties, layer.class_name, "layer");
            for (MapObject& object : layer.objects) {
                add(object.properties, {}, {});
                defaults_.renew(object,
                                object.tile ? catalog.entry(tile_of(*object.tile)) : nullptr);
            }
        });
        map.project = seen_from(folder_);
    }

private:
    void add(Properties& properties, std::string_view name, std::string_view kind) {
        for (Property& property : properties) {
            if (!property.folder.empty()) {
                defaults_.use(*seen_from(property.folder));
                defaults_.complete(property);
            }
        }
        defaults_.use(*seen_from(folder_));
        defaults_.add_members(properties, name, kind);
    }

    /// The project with paths that start from `folder`.
    const std::shared_ptr<TiledProject>& seen_from(const fs::path& folder) {
        for (const auto& [known, project] : by_folder_) {
            if (known.native() == folder.native()) {
                return project;
            }
        }
        const fs::path way =
            (files_.is_disk()
                 ? path_from_utf8(make_reference(folder, project_.file))
                 : project_.file.lexically_normal().lexically_relative(folder.lexically_normal()))
                .parent_path();
        const auto project = std::make_shared<TiledProject>(project_);
        for (PropertyClass& each : project->classes) {
            for (Property& member : each.members) {
                prefix_paths(member.value, member, way);
                member.folder = member.folder.empty() ? member.folder : folder;
            }
        }
        return by_folder_.emplace_back(folder, project).second;
    }

    TiledProject project_;
    const FileSource& files_;
    ClassDefaults defaults_{project_, limits::class_defaults};
    fs::path folder_;  // Of the file that has the elements which are being given their defaults.
    std::list<std::pair<fs::path, std::shared_ptr<TiledProject>>> by_folder_;
};

/// Whether any element has a class, or a property of a custom type.
bool uses_custom_types(Map& map) {
    bool uses = false;
    const auto note = [&](const Properties& properties, std::string_view name, std::string_view) {
        uses |= !name.empty();
        for (const Property& property : properties) {
            uses |= !property.custom_type.empty() || !property.parts.empty();
        }
    };
    note(map.properties, map.class_name, {});
    for (Tileset& tileset : map.tilesets) {
        for_each_class_user(tileset, note);
    }
    for_each_layer(map.layers, [&](const Layer& layer) {
        note(layer.properties, layer.class_name, {});
        for (const MapObject& object : layer.objects) {
            note(object.properties, object.class_name, {});
        }
    });
    return uses;
}

/// The project that a search finds for `map`; empty if there is none.
fs::path find_project(Map& map, Loading& loading) {
    const fs::path folder = map.file.parent_path();
    NearestProjects own;
    NearestProjects& nearest = loading.shared() != nullptr ? loading.shared()->projects : own;
    if (nearest.folder != folder) {
        nearest = {folder, nearest_projects(folder, loading.files())};
    }
    if (nearest.files.size() > 1 && uses_custom_types(map)) {
        add_warning(loading.warnings, "several-projects", {nearest.files[0]},
                    "this project is used, but its folder has others too",
                    "name the right one with --project, or the option `project`");
    }
    return nearest.files.empty() ? fs::path() : nearest.files[0];
}

}  // namespace

bool is_project_name(const fs::path& file) {
    const std::string name = ascii_lower(to_utf8(file.filename()));
    // macOS keeps a file's attributes in "._NAME" on a disk of another kind.
    return name.ends_with(".tiled-project") && !name.starts_with("._");
}

TiledProject read_project(std::string text, const fs::path& file) {
    const Value root = parse_json(std::move(text), file);
    const Source source{&root, &file};
    const bool is_list = root.get<Value::Array>() != nullptr;
    if (const FileKind kind = kind_of(root);
        kind != FileKind::tiled_project && kind != FileKind::unknown) {
        throw Error("wrong-kind", {file},
                    "a Tiled project is needed, but this is " + describe(kind));
    }
    TiledProject project{file};
    for (const Node& node :
         is_list ? Node(source).items() : Fields(Node(source)).items("propertyTypes")) {
        Fields type(node);
        std::string name = type.require("name").text();
        if (type.text("type") != "class") {
            project.enums.push_back({std::move(name), type.texts("values")});
            continue;
        }
        project.classes.push_back({std::move(name), {}, type.texts("useAs")});
        for (const Node& member : type.items("members")) {
            project.classes.back().members.push_back(read_property(member));
        }
    }
    std::vector<PropertyClass> completed = project.classes;
    for (PropertyClass& each : completed) {
        ClassDefaults defaults(project, limits::class_values);
        for (Property& member : each.members) {
            defaults.complete(member);
        }
    }
    project.classes = std::move(completed);
    if (root["objectTypesFile"].truthy()) {
        add_warning(project.warnings, "unsupported", {file, "/objectTypesFile"},
                    "object types from before Tiled 1.9 are not read, so they give no defaults",
                    "open and save the project in Tiled, which turns them into classes");
    }
    return project;
}

TiledProject load_tiled_project(const fs::path& file, const FileSource& files) {
    return read_project(files.read(file), file);
}

void apply_project(Map& map, Loading& loading) {
    if (map.kind != MapKind::tiled) {
        return;
    }
    const std::optional<fs::path>& named = loading.options().project;
    const fs::path file = named ? *named : find_project(map, loading);
    if (file.empty()) {
        return;
    }
    try {
        TiledProject project = read_project(loading.read(file), file);
        append(loading.warnings, project.warnings);
        ProjectApplier(std::move(project), loading.files()).apply(map);
    } catch (const Error& error) {
        const Diagnostic& cause = error.diagnostic();
        loading.report({.code = cause.code, .message = cause.message, .hint = cause.hint},
                       cause.where, named || uses_custom_types(map));
    }
}

}  // namespace tilereel
