#include "io/json/fields.hpp"
#include "tilereel/pipeline.hpp"

namespace tilereel {

SavedSettings saved_settings(const EditorState& state) {
    const Source source{&state.document, &state.file};
    const std::optional<Node> saved = Fields(Node(source)).find("tilereel");
    if (!saved) {
        return {};
    }
    Fields fields(*saved);
    SavedSettings settings;
    if (const std::optional<Node> seed = fields.find("seed")) {
        settings.seed = static_cast<std::uint64_t>(seed->integer(0, INT64_MAX));
    }
    if (const std::optional<Node> extrude = fields.find("extrude")) {
        settings.extrude = static_cast<int>(extrude->integer(0, 64));
    }
    if (const std::optional<Node> config = fields.find("config")) {
        settings.config = config->members();
    }
    return settings;
}

}  // namespace tilereel
