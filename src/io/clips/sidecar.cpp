#include "io/clips/sidecar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/clips/unrolling.hpp"
#include "io/documents.hpp"
#include "io/image/decoders.hpp"
#include "io/json/fields.hpp"
#include "io/json/json_writer.hpp"
#include "runtime/model/number_text.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/words.hpp"
#include "tilereel/files.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

TileAnimFile unusable(const Diagnostic& cause) {
    TileAnimFile empty;
    empty.warnings.push_back({Severity::warning, cause.code, cause.where,
                              "the sidecar gives no clips: " + cause.message, cause.hint});
    return empty;
}

TileClipFrame read_frame(const Node& node) {
    Fields fields(node);
    TileClipFrame frame{.sheet = fields.text("sheet"),
                        .variant = whole_number(fields.any("variant")).value_or(0),
                        .duration_ms = fields.number("duration_ms", 100)};
    frame.extra = fields.rest();
    frame.spellings =
        fields.spellings({{"variant", frame.variant}, {"duration_ms", frame.duration_ms}});
    return frame;
}

class SidecarReader {
public:
    explicit SidecarReader(const fs::path& file) : file_(file) {}

    TileAnimFile read(const Node& root) {
        Fields fields(root);
        if (const FileKind kind = kind_of(root.value());
            kind >= FileKind::tiled_world && kind <= FileKind::tiled_types) {
            throw Error("wrong-kind", {file_},
                        "a sidecar is needed, but this is " + describe(kind));
        }
        fields.any("version");
        content_.tileset = fields.any("tileset").text();
        const Node clips = fields.require("clips");
        for (const auto& [name, clip] : clips.members()) {
            add_clip(name, clips.child(clip));
        }
        if (content_.clips.empty()) {
            return unusable(content_.warnings.empty() ? Diagnostic{.code = "empty-sidecar",
                                                                   .where = clips.location(),
                                                                   .message = "'clips' is empty"}
                                                      : content_.warnings.front());
        }
        content_.extra = fields.rest();
        return std::move(content_);
    }

private:
    void add_clip(const std::string& name, const Node& node) {
        const auto skip = [&](const char* code, std::string_view why) {
            warnings_.add(node, code, fmt::format("clip {} is skipped: {}", quote(name), why));
        };
        if (name.empty() || node.value()["frames"].get<Value::Array>() == nullptr) {
            return skip("bad-clip", name.empty() ? "it has no name"
                                                 : "it must be an object with an array 'frames'");
        }
        if (names_.contains(name)) {
            return skip("duplicate-clip", "an earlier clip has that name");
        }
        Fields fields(node);
        TileAnimClip clip{.name = name, .frames = read_frames(name, fields.require("frames"))};
        if (clip.frames.empty()) {
            return skip("empty-clip", "it has no usable frame");
        }
        clip.loop = read_loop(fields);
        clip.mode = read_choice<ClipMode>(fields, "mode", mode_names);
        clip.direction = read_choice<ClipDirection>(fields, "direction", direction_names);
        clip.extra = fields.rest();
        clip.where = {file_, "/clips" + pointer_step(name)};
        names_.insert(name);
        content_.clips.push_back(std::move(clip));
    }

    std::vector<TileClipFrame> read_frames(const std::string& name, const Node& list) {
        if (std::ssize(list.value().items()) > limits::clip_frames) {
            throw Error("limit", list.location(),
                        fmt::format("clip {} is over the limit of {} frames", quote(name),
                                    limits::clip_frames));
        }
        std::vector<TileClipFrame> frames;
        for (const Node& frame : list.items()) {
            if (const std::string fault = frame_fault(frame.value()); fault.empty()) {
                frames.push_back(read_frame(frame));
            } else {
                warnings_.add(frame, "bad-frame",
                              fmt::format("a frame of clip {} is skipped: {}", quote(name), fault));
            }
        }
        return frames;
    }

    bool read_loop(Fields& fields) {
        const Value& loop = fields.any("loop");
        if (fields.node().value().find("loop") == nullptr) {
            return true;
        }
        if (loop.get<bool>() == nullptr) {
            warnings_.add(fields.node().child(loop), "bad-clip-option",
                          fmt::format("'loop' is {}, so the clip does not loop", describe(loop)),
                          "write true or false");
        }
        return loop == Value(true);
    }

    template <typename Enum>
    Enum read_choice(Fields& fields, std::string_view key,
                     const std::array<std::string_view, 3>& names) {
        const Value& value = fields.any(key);
        const auto found = std::find(names.begin(), names.end(), value.text());
        if (found == names.end() && !value.is_null()) {
            warnings_.add(
                fields.node().child(value), "bad-clip-option",
                fmt::format("'{}' is {}, which counts as '{}'", key, describe(value), names[0]),
                fmt::format("the others are '{}' and '{}'", names[1], names[2]));
        }
        return static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
    }

    const fs::path& file_;
    TileAnimFile content_;
    WarningList warnings_{content_.warnings};
    std::set<std::string> names_;
};

Value clip_tree(const TileAnimClip& clip) {
    Value tree = Value::Object{{"loop", clip.loop},
                               {"mode", mode_names.at(static_cast<std::size_t>(clip.mode))}};
    if (clip.direction != ClipDirection::forward) {
        tree.set("direction", direction_names.at(static_cast<std::size_t>(clip.direction)));
    }
    Value& frames = tree.set("frames", Value::Array{});
    for (const TileClipFrame& frame : clip.frames) {
        Value& item = frames.push_back(Value::Object{{"sheet", frame.sheet},
                                                     {"variant", frame.variant},
                                                     {"duration_ms", frame.duration_ms}});
        respell_numbers(item, frame.spellings);
        append_members(item, frame.extra);
    }
    append_members(tree, clip.extra);
    return tree;
}

}  // namespace

std::string frame_fault(const Value& frame) {
    const auto wrong = [&](std::string_view key, std::string_view rule) {
        return frame.find(key) == nullptr
                   ? fmt::format("'{}' is missing", key)
                   : fmt::format("'{}' must be {}, but is {}", key, rule, describe(frame[key]));
    };
    if (frame.get<Value::Object>() == nullptr) {
        return "it must be an object, but is " + describe(frame);
    }
    if (frame["sheet"].text().empty()) {
        return wrong("sheet", "a path");
    }
    if (whole_number(frame["variant"]).value_or(-1) < 0) {
        return wrong("variant", "an integer of 0 or more");
    }
    const double duration = frame["duration_ms"].number().value_or(0);
    if (frame.find("duration_ms") != nullptr && (!std::isfinite(duration) || duration <= 0)) {
        return wrong("duration_ms", "a finite number above 0");
    }
    return {};
}

TileAnimFile read_sidecar(const Value& root, const fs::path& file) {
    const Value::Object& clips = root["clips"].members();
    const bool has_unrolled = std::ranges::any_of(
        clips, [](const auto& clip) { return clip.second.find(unrolled_key) != nullptr; });
    const Value folded = has_unrolled ? with_directions_folded(root) : Value();
    try {
        const Source source{has_unrolled ? &folded : &root, &file};
        return SidecarReader(file).read(Node(source));
    } catch (const Error& error) {
        return unusable(error.diagnostic());
    }
}

Value sidecar_tree(const TileAnimFile& content) {
    Value::Object clips;
    for (const TileAnimClip& clip : content.clips) {
        clips.emplace_back(clip.name, clip_tree(clip));
    }
    Value tree =
        Value::Object{{"version", 1}, {"tileset", content.tileset}, {"clips", std::move(clips)}};
    append_members(tree, content.extra);
    return with_directions_unrolled(std::move(tree));
}

const TileAnimClip* TileAnimFile::by_name(std::string_view name) const noexcept {
    const auto found =
        std::ranges::find_if(clips, [&](const TileAnimClip& clip) { return clip.name == name; });
    return found == clips.end() ? nullptr : &*found;
}

TileAnimFile parse_tile_anim_file(std::string_view json, const fs::path& name) {
    try {
        if (looks_like_aseprite(json)) {
            throw Error("wrong-kind", {name}, "this is an Aseprite file",
                        "its tags play without a sidecar where it is a tileset's sheet");
        }
        return read_sidecar(parse_json(std::string(json), name), name);
    } catch (const Error& error) {
        return unusable(error.diagnostic());
    } catch (const std::bad_alloc&) {
        return unusable({.code = "limit", .where = {name}, .message = "memory ran out"});
    }
}

TileAnimFile load_tile_anim_file(const fs::path& file, const FileSource& files) {
    try {
        return parse_tile_anim_file(files.read(file), file);
    } catch (const Error& error) {
        return unusable(error.diagnostic());
    }
}

}  // namespace tilereel
