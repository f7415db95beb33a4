// The jobs of the pipeline, from an editor state to a world.

#include <fmt/format.h>

#include <random>

#include "io/files/paths.hpp"
#include "io/saving/written_text.hpp"
#include "jobs/run.hpp"
#include "jobs/state_export.hpp"
#include "mapgen/composite/composite_parts.hpp"
#include "mapgen/state/state_file.hpp"
#include "mapgen/world/world_files.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel::jobs {
namespace {

/// Where a world goes, and how it is generated.
struct WorldOrder {
    fs::path first_map;
    bool is_named;
    Generation generation;
    SavedSettings saved{};
};

GeneratedMap summary_of(const NamedMap& each, const fs::path& file) {
    const Value* title = find_property(each.map.properties, "mapTitle");
    return {each.name,     title != nullptr ? title->text() : "", file,
            each.map.size, std::ssize(each.map.layers),           links_of(each.map)};
}

/// Adds the world that make(options) gives. The result lacks what the commit reports.
Generated add_world(Run& run, const WorldOrder& order,
                    const std::function<World(const GenerateOptions&)>& make) {
    const Generation& given = order.generation;
    const bool is_scene = order.is_named && is_for_godot(order.first_map, given.for_godot);
    const bool picks = given.picks_seed && !given.seed && !order.saved.seed;
    Generated result;
    result.seed =
        given.seed.value_or(order.saved.seed.value_or(picks ? std::random_device()() : 0));
    run.begin("generating");
    World world;
    try {
        world = make({result.seed, given.extrude, to_utf8(order.first_map.stem())});
    } catch (const Error& error) {
        const Diagnostic& cause = error.diagnostic();
        throw Error(cause.code, cause.where,
                    cause.message + (picks ? fmt::format(" (with seed {})", result.seed) : ""),
                    cause.hint);
    }
    run.warn(world.warnings);
    run.begin("writing");
    for (const fs::path& file :
         is_scene ? add_world_scenes(run.set(), world, order.first_map)
                  : add_world_files(run.set(), world, order.first_map, order.is_named)) {
        result.maps.push_back(summary_of(world.maps[result.maps.size()], file));
    }
    result.animations = std::move(world.animations);
    return result;
}

Generated add_built_world(Run& run, const EditorState& state, WorldOrder order,
                          const GeneratorConfig& config) {
    order.saved = saved_settings(state);
    return add_world(run, order, [&](const GenerateOptions& options) {
        return build_world(state, options, config);
    });
}

Generated committed(Run& run, Generated result) {
    static_cast<Saved&>(result) = run.commit();
    return result;
}

GeneratorConfig load_config(Run& run, const Input& input) {
    run.will_read(input);
    return load_generator_config(input.file, input.files);
}

void add_documents(Run& run, const StateExport& wanted) {
    Companions::Plan plan{.folder = wanted.folder, .owner = "(editor)"};
    for (const auto& [file, document] : wanted.documents) {
        plan.settled.push_back(file);
    }
    Companions companions(run.set(), std::move(plan));
    for (const auto& [file, document] : wanted.documents) {
        companions.add_as(file, json_text(document, file));
    }
    companions.finish();
}

}  // namespace

Composited composite(const Input& state, const fs::path& folder, const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        const std::vector<Composite> composites =
            make_composites(run.load_state(state), run.warnings);
        run.begin("writing");
        std::vector<fs::path> configs = run.outputs.add_composites(composites, folder);
        return Composited{run.commit(), std::move(configs)};
    });
}

Saved merge(const Input& state, const fs::path& folder, const MergeOptions& options,
            const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        const EditorState loaded = run.load_state(state);
        run.begin("merging");
        const EditorState merged = tilereel::merge(loaded, options);
        run.warn(merged.warnings);
        run.set().protect(files_of(loaded));
        add_state_files(run.set(), merged, {folder, "(merge)", {folder / editor_state_name}});
        return run.commit();
    });
}

Generated generate(const Input& config, const fs::path& output, const Generation& generation,
                   const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        const GeneratorConfig loaded = load_config(run, config);
        // Watch the composite too, since making it again leaves an up-to-date config unchanged.
        if (const std::string& name = loaded.document["compositeElementsFile"].text();
            !name.empty()) {
            run.will_read({config.file.parent_path() / path_from_written(name), config.files});
        }
        const auto make = [&](const GenerateOptions& options) {
            return generate_world(loaded, options);
        };
        return committed(run, add_world(run, {output, true, generation}, make));
    });
}

Generated build(const Input& state, const fs::path& output, const Generation& generation,
                const ConfigInput& config, const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        const EditorState loaded = run.load_state(state);
        const Input* file = std::get_if<Input>(&config);
        const GeneratorConfig overrides =
            file != nullptr ? load_config(run, *file) : GeneratorConfig{std::get<Value>(config)};
        return committed(run, add_built_world(run, loaded, {output, true, generation}, overrides));
    });
}

Generated export_state(const EditorState& state, const StateExport& wanted,
                       const Settings& settings) {
    const auto attempt = [&](Run& run) {
        // A build repeats the composite's warnings, so they are dropped here.
        const bool builds = !wanted.first_map.empty();
        Diagnostics repeated;
        std::vector<Composite> composites =
            make_composites(state, builds ? repeated : run.warnings);
        for (Composite& each : composites) {
            for (const auto& [key, value] : wanted.config_keys) {
                each.config.document.set(key, value);
            }
        }
        const fs::path in_folder = wanted.documents.at(0).first;
        run.set().lock({in_folder, builds ? wanted.first_map : in_folder});
        add_documents(run, wanted);
        Generated result;
        if (builds) {
            result = add_built_world(run, state, {wanted.first_map, false, wanted.generation},
                                     {wanted.config});
        }
        run.outputs.add_composites(composites, wanted.folder);
        return committed(run, std::move(result));
    };
    return run_job(settings, attempt, wanted.boundary);
}

}  // namespace tilereel::jobs
