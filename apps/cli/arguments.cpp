#include "arguments.hpp"

#include <CLI/CLI.hpp>

#include "option_values.hpp"
#include "words.hpp"

namespace tilereel::cli {
namespace {

/// Declares the options of one command.
class Options {
public:
    Options(CLI::App& app, Arguments& arguments, Command& chosen, const char* name, Command command,
            const char* summary, const char* example)
        : command_(app.add_subcommand(name, summary)), arguments_(arguments) {
        command_->callback([&chosen, command] { chosen = command; });
        command_->footer(std::string("Example: tilereel ") + name + " " + example);
    }

    /// `parse` gives an optional; `type` is shown in the help and in the complaint.
    template <typename Target, typename Parse>
    CLI::Option* value(const std::string& name, const std::string& type, Target& target,
                       Parse parse, const std::string& help) {
        return each(name, type, help,
                    [=, parse = std::move(parse), &target](const std::string& text) {
                        const auto parsed = parse(text);
                        if (!parsed) {
                            throw CLI::ValidationError(
                                name, fmt::format("'{}' is not a valid {}", text, type));
                        }
                        target = *parsed;  // NOLINT(bugprone-optional-value-conversion): not every
                                           // target is optional
                    });
    }

    CLI::Option* each(const std::string& name, const std::string& type, const std::string& help,
                      std::function<void(const std::string&)> take) {
        const auto take_all = [take = std::move(take)](const CLI::results_t& texts) {
            std::for_each(texts.begin(), texts.end(), take);
            return true;
        };
        return command_->add_option(name, take_all, help)->type_name(type);
    }

    CLI::Option* text(const std::string& name, const std::string& type, std::string& target,
                      const std::string& help) {
        return each(name, type, help, [&target](const std::string& text) { target = text; });
    }

    CLI::Option* path(const std::string& name, const std::string& type,
                      std::filesystem::path& target, const std::string& help) {
        return each(name, type, help,
                    [&target](const std::string& text) { target = as_path(text); });
    }

    template <typename Target>
    void number(const std::string& name, Target& target, int least, int most,
                const std::string& help) {
        const auto parse = [=](std::string_view text) {
            const std::int64_t number = parse_whole(text).value_or(least - 1);
            return number >= least && number <= most ? std::optional(static_cast<int>(number))
                                                     : std::nullopt;
        };
        value(name, "N (" + std::to_string(least) + " to " + std::to_string(most) + ")", target,
              parse, help);
    }

    CLI::Option* flag(const std::string& name, bool& target, const std::string& help) {
        return command_->add_flag_callback(name, [&target] { target = true; }, help);
    }

    CLI::Option* switch_off(const std::string& name, bool& target, const std::string& help) {
        return command_->add_flag_callback(name, [&target] { target = false; }, help);
    }

    /// One of a few words.
    template <typename Target, typename Meaning>
    void choice(const std::string& name, const std::string& type, Target& target,
                std::map<std::string, Meaning> words, const std::string& help) {
        const auto parse = [words = std::move(words)](const std::string& word) {
            return words.contains(word) ? std::optional(words.at(word)) : std::nullopt;
        };
        value(name, type, target, parse, help);
    }

    CLI::Option* input(const std::string& name, const std::string& help) {
        return each(name, "", help,
                    [&inputs = arguments_.inputs](const std::string& text) {
                        inputs.push_back(as_path(text));
                    })
            ->required();
    }

    CLI::Option* output(const std::string& type, const std::string& help) {
        return path("-o,--output", type, arguments_.output, help)->required();
    }

    void map_input(ClipMapParts& parts, const char* help = "A clip map or a Tiled map") {
        input("MAP", help);
        map_options(parts);
    }

    void map_options(ClipMapParts& parts) {
        clip_options();
        project_options();
        part_options("layer-opacity", parts.layer_opacity, "Clip maps: draw every layer opaque");
        part_options("object-layers", parts.object_layers, "Clip maps: leave out the objects");
        part_options("image-layers", parts.image_layers, "Clip maps: leave out the images");
    }

    /// "--no-NAME", and "--NAME" for the default.
    void part_options(const std::string& name, bool& target, const std::string& help) {
        switch_off("--no-" + name, target, help)
            ->excludes(flag("--" + name, target, "")->group(""));
    }

    void force_option() {
        flag("--force", arguments_.settings.force,
             "Replace maps that were changed, or that Tilereel did not write");
    }

    void clip_options() {
        jobs::Settings& settings = arguments_.settings;
        CLI::Option* clips =
            each("--clips", "PATH",
                 "A sidecar or a folder of them; repeatable. Default: those beside the map, and in "
                 "tileanims/ and animations/ there or one level up",
                 [&list = settings.clips.tile_clips](const std::string& text) {
                     list.push_back(as_path(text));
                 })
                ->take_all();
        switch_off("--no-clips", settings.nearby_sidecars, "Use no sidecars")->excludes(clips);
        text("--clip-property", "NAME", settings.clips.clip_property,
             "The property that names a cell's clip (anim_clip)");
        text("--anim-flag", "NAME", settings.clips.load_optional_anim,
             "Stride only on cells where this property is true");
    }

    void project_options() {
        std::optional<std::filesystem::path>& project = arguments_.settings.project;
        CLI::Option* named = each(
            "--project", "FILE",
            "The Tiled project whose classes give defaults. Default: the nearest above the map",
            [&project](const std::string& text) { project = as_path(text); });
        command_
            ->add_flag_callback(
                "--no-project", [&project] { project.emplace(); }, "Use no Tiled project")
            ->excludes(named);
    }

    void layer_options() {
        each("--hide-layer", "NAME", "Leave out a layer or a group; repeatable",
             [&list = arguments_.layers.hidden](const std::string& name) { list.push_back(name); })
            ->take_all();
    }

    void time_option() {
        value("--time", "MS", arguments_.picture.time, parse_time, "The moment to show (0)");
    }

    template <typename Target>
    void extrude_option(Target& target) {
        number("--extrude", target, 0, 64, "Repeat each tile's edge by N pixels (0)");
    }

    void engine_option(jobs::Conversion& conversion) {
        each("--for", "phaser|godot", "Meet this engine's needs. OUT.tscn implies godot",
             [&conversion](const std::string& engine) {
                 if (engine != "phaser" && engine != "godot") {
                     throw CLI::ValidationError(
                         "--for", fmt::format("'{}' is not a valid phaser|godot", engine));
                 }
                 (engine == "godot" ? conversion.for_godot : conversion.for_phaser) = true;
             });
    }

    void generator_options() {
        value("--seed", "N", arguments_.generation.seed, parse_seed,
              "The same seed gives the same map. Default: a state's saved one, or a new one, "
              "printed");
        extrude_option(arguments_.generation.extrude);
        choice("--for", "godot", arguments_.generation.for_godot,
               std::map<std::string, bool>{{"godot", true}}, "Write scenes; so does -o OUT.tscn");
        force_option();
        output("OUT.json", "The map; its sheet and any other maps are written beside it");
    }

private:
    CLI::App* command_;
    Arguments& arguments_;
};

std::string check_picture_name(const std::string& name) {
    const std::string kind = lower_case(as_text(as_path(name).extension()));
    return kind == ".png" || kind == ".gif" || kind == ".apng" || kind == ".webp"
               ? ""
               : "the name must end in .png, .gif, .apng or .webp";
}

void declare_viewing(CLI::App& app, Arguments& arguments, Command& chosen) {
    const char* map_or_world = "A clip map, a Tiled map or a Tiled .world";
    ExportOptions& picture = arguments.picture;
    Options render(app, arguments, chosen, "render", run_render,
                   "Draw a map to a still or a seamless loop", "lake.json -o lake.gif --scale 2");
    render.map_input(arguments.layers.parts, map_or_world);
    render.output("OUT", "A still (.png) or a loop (.gif, .apng, .webp)")
        ->check(check_picture_name);
    render.time_option();
    render.value("--duration", "MS", picture.duration, parse_time,
                 "The length of an animation. Default: one seamless loop");
    render.value("--camera", "X,Y", picture.camera, parse_position,
                 "The view's top left, in pixels (0,0)");
    render.value("--size", "WxH", picture.size, parse_size,
                 "The view's size in pixels. Default: the whole map");
    render.value("--background", "COLOUR", picture.background, parse_color,
                 "#RRGGBB, #RRGGBBAA or a name (transparent)");
    render.number("--scale", picture.scale, 1, 256, "Output pixels for each pixel of the view (1)");
    render.layer_options();

    Options play(app, arguments, chosen, "play", run_play,
                 "Watch a map in a window that reloads on every save", "lake.tmx");
    play.map_input(arguments.layers.parts, map_or_world);
    play.layer_options();

    Options check(app, arguments, chosen, "check", run_check,
                  "List what is wrong with any file that Tilereel reads", "assets --strict");
    check
        .input("FILE",
               "Maps, worlds, sidecars, tilesets, editor states, configs, images or folders")
        ->expected(1, -1)
        ->allow_extra_args();
    check.map_options(arguments.layers.parts);
    check.flag("--json", arguments.json, "Print the diagnostics as JSON");
    check.flag("--strict", arguments.strict, "Fail on warnings too");

    Options info(app, arguments, chosen, "info", run_info,
                 "Summarize a map, or explain what one cell shows",
                 "lake.json --cell 4,7 --time 250");
    info.map_input(arguments.layers.parts);
    info.value("--cell", "X,Y", arguments.cell, parse_cell,
               "Say what this cell shows on each layer, and why");
    info.time_option();
    info.flag("--json", arguments.json, "Print JSON");

    Options diff(app, arguments, chosen, "diff", run_diff,
                 "Say whether two maps look alike at every instant",
                 "lake.tmx packed.tmj -o difference.png");
    diff.input("A", "A map");
    diff.input("B", "Another map");
    diff.map_options(arguments.layers.parts);
    diff.layer_options();
    diff.path("-o,--output", "OUT.png", arguments.output,
              "If they differ, write a picture of where");
}

void declare_pipeline(CLI::App& app, Arguments& arguments, Command& chosen) {
    const char* state = "A session-editor-state.json";
    Options composite(app, arguments, chosen, "composite", run_composite,
                      "Turn an editor state into a composite map and a generator config",
                      "session-editor-state.json -o out");
    composite.input("STATE", state);
    composite.output("DIR", "The folder for the composite, its config, sheets and element maps");
    composite.force_option();

    Options merge(app, arguments, chosen, "merge", run_merge,
                  "Merge an editor state's tilesets onto one sheet",
                  "session-editor-state.json -o merged");
    merge.input("STATE", state);
    merge.output("DIR", "The folder for the sheet and the new state");
    merge.choice(
        "--resize", "bigger|smaller|never", arguments.merge.resize,
        std::map<std::string, Resize>{
            {"bigger", Resize::bigger}, {"smaller", Resize::smaller}, {"never", Resize::never}},
        "The size to which unlike tiles are brought (bigger)");
    merge.force_option();

    Options optimize(app, arguments, chosen, "optimize", run_optimize,
                     "Pack the tiles that a map uses onto new sheets",
                     "town.tmx -o out/town.tmj --extrude 1 --verify");
    optimize.map_input(arguments.optimize.parts);
    optimize.output("OUT.tmj", "The map; its sheets and clips are written beside it");
    optimize.extrude_option(arguments.optimize.extrude);
    optimize.number("--max-size", arguments.optimize.max_size, 1, 1 << 20,
                    "The longest side of a sheet (4096)");
    optimize.number("--scale", arguments.optimize.scale, 1, 64,
                    "Enlarge the tiles and the map (1)");
    optimize.flag("--keep-unpainted-animations", arguments.optimize.keep_unpainted_animations,
                  "Also keep animated tiles that no cell uses");
    optimize.flag("--drop-unused-clips", arguments.optimize.drop_unused_clips,
                  "Write no sidecar, and pack no clip that only a game would trigger");
    optimize.force_option();
    optimize.flag("--verify", arguments.optimize.verify,
                  "Write nothing unless the result looks like the source at every instant");

    Options generate(app, arguments, chosen, "generate", run_generate,
                     "Generate a random map, or a world of them, from a composite",
                     "out/map-generator-config.json --seed 7 -o maps/town.json");
    generate.input("CONFIG", "A map-generator-config.json");
    generate.generator_options();

    Options build(app, arguments, chosen, "build", run_build,
                  "Go from an editor state to a finished map in one step",
                  "session-editor-state.json --seed 7 -o maps/town.json");
    build.input("STATE", state);
    build.generator_options();
    build.path("--config", "FILE", arguments.config,
               "Generator settings that replace the defaults");

    Options convert(
        app, arguments, chosen, "convert", run_convert,
        "Bake a map for Tiled, lift it into clips, or turn an Aseprite sheet into a sidecar",
        "lake.json -o out/lake.tmj --for phaser");
    convert.input("MAP", "A clip map, a Tiled map or .world, an Aseprite file or its JSON export");
    convert.map_options(arguments.conversion.parts);
    convert.output(
        "OUT", "A map (.tmx, .tmj, .json or .tscn), a .world, or an Aseprite sheet's .tanim.json");
    convert.choice(
        "--to", "tiled|clips", arguments.conversion.to,
        std::map<std::string, MapKind>{{"tiled", MapKind::tiled}, {"clips", MapKind::clip_map}},
        "A Tiled map, or a clip map with its sidecar (tiled)");
    convert.engine_option(arguments.conversion);
    convert.path(
        "--sidecar-dir", "DIR", arguments.conversion.sidecar_dir,
        "Write a clip map, and add its clips to DIR/<sheet>.tanim.json, as tilemap-editor needs");
    convert.force_option();

    Options edit(app, arguments, chosen, "edit", run_edit,
                 "Author animations and clips in a browser", "art/");
    edit.input("DIR", "The folder to work in (the current one)")->required(false);
    edit.number("--port", arguments.port, 0, 65535, "On 127.0.0.1. Default: any that is free");
    edit.flag("--no-browser", arguments.no_browser, "Only print the address");
}

}  // namespace

Command parse_arguments(Arguments& arguments, int& status) {
    CLI::App app("Tilereel carries tile animations from the editor to the screen unchanged.",
                 "tilereel");
    app.allow_windows_style_options(false);  // On Windows too, /art/map.tmx is a path.
    app.set_version_flag("--version", "tilereel " TILEREEL_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(32);
    app.footer(
        "Run 'tilereel COMMAND --help' for a command's options.\n"
        "Exit status: 0 done; 1 bad input, a difference, or a warning under --strict; 2 wrong "
        "usage.");
    Command chosen = nullptr;
    declare_viewing(app, arguments, chosen);
    declare_pipeline(app, arguments, chosen);
    try {
        // CLI11 takes them last first.
        app.parse(std::vector(arguments.words.rbegin(), arguments.words.rend() - 1));
    } catch (const CLI::ParseError& error) {
        status = app.exit(error) == 0 ? exit_done : exit_usage;
        return nullptr;
    }
    if (chosen == nullptr) {
        std::cerr << app.help();
        status = exit_usage;
    }
    return chosen;
}

}  // namespace tilereel::cli
