#include "editing/edited_documents.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "editing/json_matching.hpp"
#include "editing/json_merge.hpp"
#include "editing/json_patch.hpp"
#include "editing/thing_merge.hpp"
#include "io/clips/sidecar.hpp"
#include "io/clips/unrolling.hpp"
#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "io/json/fields.hpp"
#include "runtime/model/text.hpp"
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

Value parse_document(const std::string& text, const fs::path& file) {
    Value root = parse_json(text, file);
    if (root.get<Value::Object>() == nullptr) {
        throw Error("wrong-kind", {file},
                    "the file must hold an object, but holds " + describe(root));
    }
    return root;
}

Value state_tree_of(const std::string& text, const fs::path& file) {
    Value root = parse_document(text, file);
    if (root["tilesets"].get<Value::Array>() == nullptr) {
        throw Error("wrong-kind", {file}, "an editor state needs a list named 'tilesets'");
    }
    return root;
}

Value sidecar_tree_of(const std::string& text, const fs::path& file) {
    return editable_sidecar(parse_document(text, file), file);
}

Value unrolled_clip(const Value& clip) {
    const Value sidecar = Value::Object{{"clips", Value::Object{{"", clip}}}};
    return with_directions_unrolled(sidecar)["clips"][""];
}

/// The tree to write for `edited`, which was made from `root` by way of `unedited`.
Value written_sidecar(Value edited, const Value& root, const Value& unedited) {
    const Value::Array& listed = edited["clips"].items();
    const Origins origins = match_children(unedited["clips"], edited["clips"]);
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

std::string new_json_text(const Value& tree, const fs::path& file) {
    if (extension_of(file) != ".json") {
        throw Error("bad-request", {file}, "the name of a state or a sidecar must end in .json");
    }
    return to_json(tree);
}

std::string state_text_for(const std::string& text, const Value& before, const Value& after,
                           const fs::path& file) {
    if (text.empty()) {
        return new_json_text(after, file);
    }
    const Value root = state_tree_of(text, file);
    return patched_json(text, root, with_edits(root, before, after));
}

std::string sidecar_text_for(const std::string& text, const Value& before, const Value& after,
                             const fs::path& file) {
    if (text.empty()) {
        return new_json_text(written_sidecar(after, {}, {}), file);
    }
    const Value root = parse_document(text, file);
    const Value unedited = editable_sidecar(root, file);
    Value edited = with_edits(unedited, before, after);
    for (Value& entry : items_under(edited, "clips")) {
        entry.erase(serial_key);
    }
    return edited == unedited
               ? text
               : patched_json(text, root, written_sidecar(std::move(edited), root, unedited));
}

constexpr std::array document_kinds{DocumentKind{"state", state_tree_of, state_text_for},
                                    DocumentKind{"sidecar", sidecar_tree_of, sidecar_text_for}};

}  // namespace

const DocumentKind& document_kind(std::string_view name) {
    for (const DocumentKind& kind : document_kinds) {
        if (kind.name == name) {
            return kind;
        }
    }
    throw Error("bad-request", {}, "there is no kind of document named " + quote(name));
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
