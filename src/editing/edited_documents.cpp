#include "editing/edited_documents.hpp"

#include <algorithm>
#include <utility>

#include "editing/json_matching.hpp"
#include "editing/json_merge.hpp"
#include "editing/json_patch.hpp"
#include "io/clips/sidecar.hpp"
#include "io/clips/unrolling.hpp"
#include "io/documents.hpp"
#include "io/json/fields.hpp"
#include "tilereel/json.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

Value editable_sidecar(const Value& root, const fs::path& file) {
    const Value& clips = root["clips"];
    if (const FileKind kind = kind_of(root);
        kind != FileKind::sidecar && kind != FileKind::unknown && root.find("clips") == nullptr) {
        throw Error("wrong-kind", {file}, "a sidecar is needed, but this is " + describe(kind));
    }
    if (clips.truthy() && clips.members().empty()) {
        throw Error("bad-value", {file, "/clips"},
                    "'clips' must be an object, but is " + describe(clips));
    }
    Value sidecar = with_directions_folded(root);
    Value::Array listed;
    for (const auto& [name, clip] : sidecar["clips"].members()) {
        listed.emplace_back(Value::Object{{"name", name}, {"clip", clip}});
    }
    sidecar.set("clips", std::move(listed));
    return sidecar;
}

Value editable(const Value& root, const fs::path& file) {
    if (root.get<Value::Object>() == nullptr) {
        throw Error("wrong-kind", {file},
                    "the file must hold an object, but holds " + describe(root));
    }
    if (is_sidecar_name(file)) {
        return editable_sidecar(root, file);
    }
    if (root["tilesets"].get<Value::Array>() == nullptr) {
        throw Error("wrong-kind", {file}, "an editor state needs a list named 'tilesets'");
    }
    return root;
}

Value unrolled_clip(const Value& clip) {
    const Value sidecar = Value::Object{{"clips", Value::Object{{"", clip}}}};
    return with_directions_unrolled(sidecar)["clips"][""];
}

/// The tree to write for `edited`, which was made from `root` by way of `unedited`.
Value written(Value edited, const Value& root, const Value& unedited, const fs::path& file) {
    if (!is_sidecar_name(file)) {
        return edited;
    }
    const Value::Array& listed = edited["clips"].items();
    const Origins origins = match_children(unedited["clips"], edited["clips"], Renames::guessed);
    Value::Object clips;
    for (std::size_t index = 0; index < listed.size(); ++index) {
        const Value& clip = listed[index]["clip"];
        Value& saved = clips.emplace_back(listed[index]["name"].text(), unrolled_clip(clip)).second;
        if (const std::optional<std::size_t> origin = origins[index]) {
            // A direction that the file spells in its own way keeps that way until it is changed.
            const Value& as_written = child_at(root["clips"], *origin);
            if (clip == child_at(unedited["clips"], *origin)["clip"]) {
                saved = as_written;
            } else if (clip["direction"].truthy() && clip["direction"] == as_written["direction"]) {
                saved = clip;
            }
        }
    }
    edited.set("clips", std::move(clips));
    return edited;
}

template <typename Edit>
std::string patched_document(const std::string& text, const fs::path& file, const Edit& edit) {
    const Value root = parse_json(text, file);
    const Value unedited = editable(root, file);
    Value edited = edit(unedited);
    return edited == unedited
               ? text
               : patched_json(text, root, written(std::move(edited), root, unedited, file));
}

}  // namespace

Value editable_tree(const std::string& text, const fs::path& file) {
    return editable(parse_json(text, file), file);
}

std::string edited_text(const std::string& text, const Value& before, const Value& after,
                        const fs::path& file) {
    if (text.empty()) {
        return to_json(written(after, {}, {}, file));
    }
    return patched_document(text, file,
                            [&](const Value& tree) { return with_edits(tree, before, after); });
}

std::string merged_text(const std::string& newer, const std::string& base,
                        const std::string& edited, const fs::path& file) {
    return patched_document(newer, file, [&](const Value& tree) {
        return with_edits_merged(tree, editable_tree(base, file), editable_tree(edited, file));
    });
}

bool can_play(const Value& clip) {
    return std::ranges::any_of(clip["frames"].items(),
                               [](const Value& frame) { return frame_fault(frame).empty(); });
}

std::optional<std::size_t> clip_named(const Value& sidecar, std::string_view name) {
    std::optional<std::size_t> first;
    const Value::Array& listed = sidecar["clips"].items();
    for (std::size_t index = 0; index < listed.size(); ++index) {
        if (listed[index]["name"].text() != name) {
            continue;
        }
        if (can_play(listed[index]["clip"])) {
            return index;
        }
        first = first.value_or(index);
    }
    return first;
}

}  // namespace tilereel
