#include "io/tiled/xml_repair.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "io/json/utf8.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// The overlong form of NUL, which valid UTF-8 never has.
constexpr std::string_view marked_nul = "\xC0\x80";
constexpr std::string_view u_fffd = "\xEF\xBF\xBD";
constexpr std::string_view u_fffe = "\xEF\xBF\xBE";
constexpr std::string_view u_ffff = "\xEF\xBF\xBF";

std::string with_each_replaced(std::string text, std::string_view from, std::string_view to) {
    if (text.find(from) == std::string::npos) {
        return text;
    }
    std::string result;
    std::size_t done = 0;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
        result.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    result.append(text, done);
    return result;
}

struct Forbidden {
    std::size_t offset = 0;
    std::size_t size = 1;
    std::string name{};
};

/// The first character from `offset` on that XML 1.0 does not allow, even as a reference.
std::optional<Forbidden> find_forbidden(std::string_view text, std::size_t offset = 0) {
    while (offset < text.size()) {
        const auto byte = static_cast<unsigned char>(text[offset]);
        if (byte < 0x20 && byte != '\t' && byte != '\n' && byte != '\r') {
            return Forbidden{offset, 1, fmt::format("the control character U+{:04X}", byte)};
        }
        if (byte < 0x80) {
            ++offset;
            continue;
        }
        const std::size_t size = 2U + (byte >= 0xE0 ? 1U : 0U) + (byte >= 0xF0 ? 1U : 0U);
        const std::string_view letter = text.substr(offset, size);
        if (letter == marked_nul) {
            return Forbidden{offset, size, "the control character U+0000"};
        }
        if (letter == u_fffe || letter == u_ffff) {
            return Forbidden{offset, size, letter == u_fffe ? "U+FFFE" : "U+FFFF"};
        }
        if (find_bad_utf8(letter)) {
            return Forbidden{offset, 1, "bytes that are not UTF-8"};
        }
        offset += size;
    }
    return std::nullopt;
}

std::string without_forbidden(std::string_view text) {
    std::string result;
    std::size_t done = 0;
    while (const std::optional<Forbidden> found = find_forbidden(text, done)) {
        result.append(text.substr(done, found->offset - done)).append(u_fffd);
        done = found->offset + found->size;
    }
    result.append(text.substr(done));
    return result;
}

bool holds_path(pugi::xml_node element, std::string_view attribute) {
    return attribute == "source" || attribute == "template" ||
           (attribute == "value" && std::string_view(element.attribute("type").value()) == "file");
}

/// "<text> in <object> 'sign'": the element, and the nearest one around it that has a name.
std::string place_of(pugi::xml_node element) {
    pugi::xml_node named = element;
    while (!named.empty() && *named.attribute("name").value() == '\0') {
        named = named.parent();
    }
    std::string place = fmt::format("<{}>", element.name());
    if (named.empty()) {
        return place;
    }
    return fmt::format("{}{} {}", place,
                       named == element ? "" : fmt::format(" in <{}>", named.name()),
                       quote(without_forbidden(named.attribute("name").value())));
}

class CharacterReplacer : public pugi::xml_tree_walker {
public:
    CharacterReplacer(const fs::path& file, Diagnostics* warnings)
        : file_(file), warnings_(warnings) {}

    bool for_each(pugi::xml_node& node) override {
        replace_in(node, node.parent(), "text");
        for (const pugi::xml_attribute attribute : node.attributes()) {
            replace_in(attribute, node, attribute.name());
        }
        return true;
    }

private:
    template <typename Holder>
    void replace_in(Holder holder, pugi::xml_node element, std::string_view part) {
        const std::optional<Forbidden> found = find_forbidden(holder.value());
        if (!found) {
            return;
        }
        const std::string cause =
            fmt::format("XML cannot hold {} in the {} of {}", found->name, part, place_of(element));
        const char* hint = "remove it, or save as JSON";
        if (warnings_ == nullptr || holds_path(element, part)) {
            throw Error("cannot-write", {file_}, cause, hint);
        }
        add_warning(*warnings_, "not-saved", {file_}, cause + ", so U+FFFD takes its place", hint);
        holder.set_value(without_forbidden(holder.value()).c_str());
    }

    const fs::path& file_;
    Diagnostics* warnings_;
};

/// A name's namespace prefix must be declared on `element` or on one around it.
bool is_portable_name(std::string_view name, pugi::xml_node element) {
    const std::size_t colon = name.find(':');
    if (colon == std::string_view::npos) {
        return is_ascii_name(name);
    }
    const std::string prefix(name.substr(0, colon));
    const std::string declaration = "xmlns:" + prefix;
    bool declared = prefix == "xml" || prefix == "xmlns";
    for (; !declared && !element.empty(); element = element.parent()) {
        declared = *element.attribute(declaration.c_str()).value() != '\0';
    }
    return declared && is_ascii_name(prefix) && is_ascii_name(name.substr(colon + 1));
}

bool is_portable_node(pugi::xml_node node) {
    std::set<std::string_view> names;
    for (const pugi::xml_attribute attribute : node.attributes()) {
        if (!is_portable_name(attribute.name(), node) || !names.insert(attribute.name()).second ||
            find_forbidden(attribute.value())) {
            return false;
        }
    }
    return node.type() == pugi::node_element ? is_portable_name(node.name(), node)
                                             : !find_forbidden(node.value());
}

}  // namespace

bool is_ascii_name(std::string_view name) {
    const std::string lower = ascii_lower(name);
    return !lower.empty() && lower[0] >= '_' &&
           lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.") == std::string::npos;
}

std::string with_marked_nuls(std::string text) {
    return with_each_replaced(std::move(text), {"\0", 1}, marked_nul);
}

void replace_forbidden_characters(pugi::xml_document& xml, const fs::path& file,
                                  Diagnostics* warnings) {
    CharacterReplacer replacer(file, warnings);
    xml.traverse(replacer);
}

std::string json_for_xml(std::string json) {
    return with_each_replaced(with_each_replaced(std::move(json), u_fffe, "\\ufffe"), u_ffff,
                              "\\uffff");
}

bool is_portable_element(std::string_view markup) {
    pugi::xml_document xml;
    return !find_forbidden(markup) &&
           xml.load_buffer(markup.data(), markup.size(), pugi::parse_default | pugi::parse_fragment,
                           pugi::encoding_utf8)
                   .status == pugi::status_ok &&
           xml.first_child().type() == pugi::node_element &&
           xml.first_child() == xml.last_child() &&
           xml.find_node([](pugi::xml_node node) { return !is_portable_node(node); }).empty();
}

std::string with_escaped_returns(std::string markup) {
    return with_each_replaced(std::move(markup), "\r", "&#13;");
}

}  // namespace tilereel
