#include "mapgen/generate/composite_source.hpp"

#include <fmt/format.h>

#include "io/files/paths.hpp"
#include "mapgen/generate/element_files.hpp"
#include "runtime/model/text.hpp"

namespace tilereel::generator {
namespace {

bool has_element_files(const Value& config) {
    return !config["compositeElementsFile"].truthy() && !config["layerElementsFiles"].is_null();
}

}  // namespace

Map load_composite(const GeneratorConfig& config) {
    if (has_element_files(config.document)) {
        return composite_of_element_files(config);
    }
    const Source source{&config.document, &config.file};
    const Node name = Fields(Node(source)).require("compositeElementsFile");
    return load_composite_named(name.text(), name.location(), config);
}

Map load_composite_named(const std::string& written, const Location& where,
                         const GeneratorConfig& config) {
    return load_map(find_beside_config("composite", written, where, config),
                    {.files = config.files});
}

std::filesystem::path find_beside_config(std::string_view kind, const std::string& written,
                                         const Location& where, const GeneratorConfig& config) {
    std::filesystem::path file =
        resolve_reference(config.file.parent_path(), written, config.files);
    if (config.files.allows(file) && !config.files.has(file)) {
        throw Error("missing-file", where,
                    fmt::format("cannot find the {} {} (tried {})", kind, quote(written),
                                quote(to_utf8(file))),
                    letter_case_hint(file, config.files));
    }
    return file;
}

void accept_composite_keys(Fields& config) {
    if (!config.text("compositeElementsFile").empty() || !config.find("layerElementsFiles")) {
        return;
    }
    for (const std::string_view key : element_file_keys) {
        config.any(key);
    }
}

}  // namespace tilereel::generator
