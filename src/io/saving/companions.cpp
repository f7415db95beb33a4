#include "io/saving/companions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "io/state_sheet.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// A sheet of an external tileset is that file's, not the map's.
References references_in(Map map) {
    References found{.names = property_texts(map),
                     .first_tileset = map.tilesets.empty() ? "" : map.tilesets[0].name};
    std::erase_if(map.tilesets, [](const Tileset& tileset) { return !tileset.source.empty(); });
    for_each_sheet(map, [&](const Sheet& sheet) { found.sheets.push_back(sheet.file); });
    return found;
}

References references_in_state(const Value& state, const fs::path& file) {
    References found;
    const Source source{&state, &file};
    for (const Node& tileset : Fields(Node(source)).items("tilesets")) {
        found.sheets.push_back(find_state_sheet(tileset, file.parent_path()));
    }
    return found;
}

bool has_sheet(const References& references, const fs::path& file) {
    return std::any_of(references.sheets.begin(), references.sheets.end(),
                       [&](const fs::path& sheet) { return same_file(sheet, file); });
}

/// The longest stretch of a word that neither JSON nor XML would escape.
std::string_view unescaped_part(std::string_view word) {
    std::string_view longest;
    std::size_t start = 0;
    for (std::size_t end = 0; end <= word.size(); ++end) {
        const char letter = end < word.size() ? word[end] : '\0';
        if (letter < ' ' || letter > '~' ||
            std::string_view("\"'&<>/\\").find(letter) != std::string_view::npos) {
            longest = end - start > longest.size() ? word.substr(start, end - start) : longest;
            start = end + 1;
        }
    }
    return longest;
}

/// A quick look, which spares parsing most files.
bool may_hold(const fs::path& file, const std::vector<std::string>& words) {
    if (!may_refer_to_sheets(file)) {
        return false;
    }
    try {
        const std::string text = FileSource().read(file);
        return std::any_of(words.begin(), words.end(), [&](const std::string& word) {
            return text.find(unescaped_part(word)) != std::string::npos;
        });
    } catch (const Error&) {
        return false;
    }
}

fs::path numbered(const fs::path& file, int number) {
    std::string name = to_utf8(file.filename());
    const std::size_t extension =
        is_sidecar_name(file) ? sidecar_extension.size() : extension_of(file).size();
    name.insert(name.size() - extension, fmt::format("-{}", number));
    return file.parent_path() / path_from_utf8(name);
}

}  // namespace

bool may_refer_to_sheets(const fs::path& file) {
    const std::set<std::string> documents{".json", ".tmj", ".tmx", ".tsj", ".tsx", ".xml"};
    return documents.contains(extension_of(file)) && !is_sidecar_name(file);
}

std::optional<References> references_of(const fs::path& file) {
    try {
        Loading loading = Loading::without_images();
        const FileKind kind = kind_of_file(file);
        if (kind == FileKind::clip_map || kind == FileKind::tiled_map) {
            return references_in(read_map(loading.read(file), file, loading));
        }
        if (kind == FileKind::tileset) {
            Map holder{.tilesets = {read_tileset_document(loading.read(file), file, loading)}};
            holder.tilesets[0].source.clear();
            return references_in(std::move(holder));
        }
        return kind == FileKind::editor_state
                   ? references_in_state(parse_json(loading.read(file), file), file)
                   : References{};
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::set<std::string> property_texts(const Map& map) {
    std::set<std::string> texts;
    const auto add = [&](const Properties& properties) {
        for (const Property& property : properties) {
            texts.insert(property.value.text());
        }
    };
    for (const Tileset& tileset : map.tilesets) {
        for (const Tile& tile : tileset.tiles) {
            add(tile.properties);
        }
    }
    for_each_layer(map.layers, [&](const Layer& layer) {
        for (const Cell& cell : layer.cells.palette()) {
            add(cell.properties);
        }
        for (const MapObject& object : layer.objects) {
            add(object.properties);
        }
    });
    return texts;
}

Companions::Companions(OutputSet& set, std::vector<fs::path> outputs)
    : set_(&set), outputs_(std::move(outputs)) {}

Companions::Companions(OutputSet& set, const fs::path& output, References replaced,
                       std::vector<fs::path> neighbours)
    : set_(&set),
      outputs_{output},
      replaced_(std::move(replaced)),
      neighbours_(std::move(neighbours)) {}

const References& Companions::replaced() {
    if (!replaced_) {
        References& all = replaced_.emplace();
        for (const fs::path& output : outputs_) {
            References own = references_of(output).value_or(References{});
            all.sheets.insert(all.sheets.end(), own.sheets.begin(), own.sheets.end());
            all.names.merge(own.names);
        }
    }
    return *replaced_;
}

bool Companions::is_output(const fs::path& file) const {
    return set_->writes(file) ||
           std::any_of(outputs_.begin(), outputs_.end(), [&](const fs::path& output) {
               return same_file(output, file) ||
                      output.lexically_normal() == file.lexically_normal();
           });
}

bool Companions::any_neighbour(const fs::path& folder, const std::vector<std::string>& words,
                               const std::function<bool(const References&)>& needs) const {
    std::vector<fs::path> files = neighbours_.value_or(std::vector<fs::path>());
    for (const std::string& name :
         neighbours_ ? std::vector<std::string>() : FileSource().list(folder)) {
        files.push_back(folder / path_from_utf8(name));
    }
    return std::any_of(files.begin(), files.end(), [&](const fs::path& file) {
        if (!may_hold(file, words) || is_output(file)) {
            return false;
        }
        const std::optional<References> references = references_of(file);
        return !references || needs(*references);  // One that is broken today may be mended.
    });
}

fs::path Companions::place(const fs::path& wanted, const Test& is_replaceable) {
    for (int number = 1;; ++number) {
        fs::path file = number == 1 ? wanted : numbered(wanted, number);
        if (is_output(file) || set_->is_input(file)) {
            continue;
        }
        std::error_code error;
        const bool is_free = !fs::exists(fs::symlink_status(file, error));
        if (is_free && number > 1) {
            add_warning(set_->warnings,
                        {Severity::warning,
                         "name-taken",
                         {wanted},
                         "another file has this name and is left alone, so the new one is " +
                             quote(to_utf8(file.filename()))});
        }
        if (is_free || (why_not_writable(file).empty() && is_replaceable(file))) {
            return file;
        }
    }
}

fs::path Companions::place_sheet(const fs::path& wanted) {
    return place(wanted, [&](const fs::path& file) {
        const auto needs = [&](const References& other) { return has_sheet(other, file); };
        return needs(replaced()) &&
               !any_neighbour(file.parent_path(), {to_utf8(file.filename())}, needs);
    });
}

fs::path Companions::place_sidecar(const fs::path& wanted) {
    return place(wanted, [&](const fs::path& file) {
        const TileAnimFile old = load_tile_anim_file(file);
        std::vector<std::string> clips(old.clips.size());
        std::transform(old.clips.begin(), old.clips.end(), clips.begin(),
                       [](const TileAnimClip& clip) { return clip.name; });
        const auto named_by = [&](const References& map) {
            return std::count_if(clips.begin(), clips.end(),
                                 [&](const std::string& clip) { return map.names.contains(clip); });
        };
        return !clips.empty() && old.warnings.empty() &&
               named_by(replaced()) == std::ssize(clips) &&
               !any_neighbour(file.parent_path(), clips,
                              [&](const References& other) { return named_by(other) > 0; });
    });
}

fs::path Companions::place_map(const fs::path& wanted) {
    return place(wanted, [&](const fs::path& file) {
        const std::vector<fs::path> sheets = references_of(file).value_or(References{}).sheets;
        return !sheets.empty() &&
               std::all_of(sheets.begin(), sheets.end(),
                           [&](const fs::path& sheet) { return has_sheet(replaced(), sheet); });
    });
}

}  // namespace tilereel
