#include "editing/xml_text.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/model/text.hpp"
#include "tilereel/diagnostics.hpp"

namespace tilereel {
namespace {

constexpr std::string_view xml_blanks = " \t\r\n";

std::size_t begin_of(pugi::xml_node element) {
    return static_cast<std::size_t>(element.offset_debug() - 1);
}

pugi::xml_node last_element(pugi::xml_node parent) {
    pugi::xml_node child = parent.last_child();
    while (!child.empty() && child.type() != pugi::node_element) {
        child = child.previous_sibling();
    }
    return child;
}

}  // namespace

XmlText::XmlText(std::string_view text) : text_(text) {
    xml_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
}

std::size_t XmlText::markup_end(std::size_t begin) const {
    for (const auto& [open, close] : {std::pair<std::string_view, std::string_view>{"<!--", "-->"},
                                      {"<![CDATA[", "]]>"},
                                      {"<?", "?>"}}) {
        if (text_.substr(begin).starts_with(open)) {
            return text_.find(close, begin + open.size()) + close.size();
        }
    }
    std::size_t at = text_.find_first_of("\"'>", begin);
    while (text_.at(at) != '>') {
        at = text_.find_first_of("\"'>", text_.find(text_[at], at + 1) + 1);
    }
    return at + 1;
}

std::size_t XmlText::end_of(pugi::xml_node element) const {
    std::size_t end = begin_of(element);
    for (int depth = 0;;) {
        const std::size_t begin = text_.find('<', end);
        end = markup_end(begin);
        if (const char kind = text_[begin + 1]; kind == '/') {
            --depth;
        } else if (kind != '!' && kind != '?' && text_[end - 2] != '/') {
            ++depth;
        }
        if (depth == 0) {
            return end;
        }
    }
}

std::string XmlText::gap_before(pugi::xml_node element) const {
    std::string_view gap = text_.substr(0, begin_of(element));
    gap.remove_prefix(gap.find_last_not_of(xml_blanks) + 1);
    const std::size_t line = gap.find_last_of("\r\n");
    if (line == std::string_view::npos) {
        return std::string(gap);
    }
    return std::string(gap.substr(gap.substr(0, line + 1).ends_with("\r\n") ? line - 1 : line));
}

void XmlText::set_attribute(pugi::xml_node element, std::string_view name, std::string_view value) {
    std::size_t end = begin_of(element);
    for (const pugi::xml_attribute attribute : element.attributes()) {
        const std::size_t begin = text_.find_first_of("\"'", end + 1);
        end = text_.find(text_.at(begin), begin + 1);
        if (attribute.name() == name) {
            return splices_.push_back({begin + 1, end, escaped(value)});
        }
    }
}

void XmlText::edit_text(pugi::xml_node element,
                        const std::function<std::string(std::string_view)>& edit) {
    const std::size_t begin = markup_end(begin_of(element));
    const std::size_t end = text_.rfind('<', end_of(element) - 1);
    splices_.push_back({begin, end, edit(text_.substr(begin, end - begin))});
}

void XmlText::replace(pugi::xml_node element, std::string text) {
    splices_.push_back({begin_of(element), end_of(element), std::move(text)});
}

void XmlText::remove(pugi::xml_node element) {
    splices_.push_back({begin_of(element) - gap_before(element).size(), end_of(element), ""});
}

void XmlText::remove_with_bare_parent(pugi::xml_node element) {
    const pugi::xml_node parent = element.parent();
    const bool is_bare = parent.first_child() == parent.last_child() &&
                         parent.first_attribute() == parent.last_attribute();
    remove(is_bare ? parent : element);
}

void XmlText::insert(pugi::xml_node parent, pugi::xml_node next,
                     const std::vector<std::string>& tags) {
    const std::string top = gap_before(last_element(root()));
    const std::size_t line = top.find_last_of("\r\n");
    const pugi::xml_node last = last_element(parent);
    const pugi::xml_node model = last.empty() ? parent : (next.empty() ? last : next);
    const bool has_own_line = gap_before(model).find_first_of("\r\n") != std::string::npos;
    const std::string step = line != std::string::npos && has_own_line ? top.substr(line + 1) : "";
    const std::string gap = gap_before(model) + (last.empty() ? step : "");
    std::string text;
    int depth = 0;
    for (const std::string& tag : tags) {
        const bool closes = tag.starts_with("</");
        depth -= closes ? 1 : 0;
        text += gap;
        for (int level = 0; level < depth; ++level) {
            text += step;
        }
        text += tag;
        depth += closes || tag.ends_with("/>") ? 0 : 1;
    }
    const std::size_t opened = markup_end(begin_of(parent));
    if (!last.empty()) {
        const std::size_t at = next.empty() ? end_of(last) : begin_of(next) - gap.size();
        splices_.push_back({at, at, std::move(text)});
    } else if (text_[opened - 2] == '/') {
        splices_.push_back(
            {opened - 2, opened, ">" + text + gap_before(parent) + "</" + parent.name() + ">"});
    } else {
        splices_.push_back(
            {opened, opened, text + (text_[opened] == '<' ? gap_before(parent) : "")});
    }
}

std::string XmlText::finish() {
    std::stable_sort(splices_.begin(), splices_.end(), [](const Splice& a, const Splice& b) {
        return std::pair(a.begin, a.end) < std::pair(b.begin, b.end);
    });
    std::string result;
    std::size_t copied = 0;
    for (const Splice& splice : splices_) {
        result.append(text_.substr(copied, splice.begin - copied)).append(splice.text);
        copied = splice.end;
    }
    return result.append(text_.substr(copied));
}

std::string XmlText::escaped(std::string_view value) {
    static const std::map<char, std::string_view> entities{
        {'&', "&amp;"},   {'<', "&lt;"},  {'>', "&gt;"},   {'"', "&quot;"},
        {'\'', "&apos;"}, {'\t', "&#9;"}, {'\n', "&#10;"}, {'\r', "&#13;"}};
    std::string text;
    for (const char letter : value) {
        if (const auto entity = entities.find(letter); entity != entities.end()) {
            text += entity->second;
        } else if (static_cast<unsigned char>(letter) < 0x20) {
            throw Error("bad-value", {},
                        "XML cannot hold the control character in " + quote(value));
        } else {
            text += letter;
        }
    }
    return text;
}

}  // namespace tilereel
