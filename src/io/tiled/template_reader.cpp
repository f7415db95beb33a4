#include <fmt/format.h>

#include <utility>

#include "io/tiled/cell_reader.hpp"
#include "io/tiled/reader.hpp"
#include "io/tiled/tiled_keys.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {

TiledDocument parse_referenced(const Node& path, const fs::path& file, std::string_view what,
                               Loading& loading) {
    try {
        return parse_tiled(loading.read(file), file);
    } catch (const Error& error) {
        if (error.diagnostic().code != "missing-file") {
            throw;
        }
        throw Error("missing-file", path.location(),
                    fmt::format("cannot find the {} {} (tried {})", what, quote(path.text()),
                                quote(to_utf8(file))),
                    error.diagnostic().hint);
    }
}

const MapObject& TemplateReader::object_at(const Node& path) {
    const fs::path file = loading_->resolve(path.file(), path.text());
    if (const auto known = objects_.find(file); known != objects_.end()) {
        return known->second;
    }
    const TiledDocument document = parse_referenced(path, file, "template", *loading_);
    const Source source{&document.root, &file};
    Fields root{Node(source)};
    CellReader cells(document);
    if (const std::optional<Node> node = root.find("tileset")) {
        Fields tileset(*node);
        cells.add_tileset(static_cast<Gid>(tileset.require("firstgid").integer(1, gid_mask)),
                          tileset_index_ ? tileset_index_(tileset.require("source")) : 0);
    }
    Fields fields(root.require("object"));
    if (const std::optional<Node> nested = fields.find("template")) {
        nested->fail("a template cannot use a template");
    }
    MapObject object{.template_file = file};
    WarningList warnings(loading_->warnings);
    read_object_over(fields, cells, object, warnings);
    if (!tileset_index_) {
        object.tile.reset();
    }
    object.inherited = inheritable_values(object);
    return objects_[file] = std::move(object);
}

}  // namespace tilereel
