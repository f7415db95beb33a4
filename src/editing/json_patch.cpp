#include "editing/json_patch.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "editing/json_matching.hpp"
#include "io/files/encoding.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/json.hpp"

namespace tilereel {
namespace {

constexpr std::string_view json_blanks = " \t\r\n";

bool has_line_break(std::string_view text) {
    return text.find_first_of("\r\n") != std::string_view::npos;
}

/// Removes the first `count` bytes from `text`, and returns them.
std::string_view take_front(std::string_view& text, std::size_t count) {
    const std::string_view front = text.substr(0, count);
    text.remove_prefix(front.size());
    return front;
}

/// Removes the JSON value at the start of `text`, which must be valid, and returns it.
std::string_view take_value(std::string_view& text) {
    std::size_t end = 0;
    for (int depth = 0; end == 0 || depth > 0; ++end) {
        if (text[end] == '"') {
            for (++end; text[end] != '"'; ++end) {
                end += text[end] == '\\' ? 1 : 0;
            }
        } else if (text[end] == '[' || text[end] == '{') {
            ++depth;
        } else if (text[end] == ']' || text[end] == '}') {
            --depth;
        } else if (depth == 0) {
            return take_front(text, text.find_first_of(",]} \t\r\n"));
        }
    }
    return take_front(text, end);
}

struct ChildText {
    std::string_view lead;  ///< The comma and whitespace before the child.
    std::string_view key;
    std::string_view colon;  ///< With the whitespace around it.
    std::string_view value;
};

struct ContainerText {
    std::vector<ChildText> children;
    std::string_view tail;  ///< The closing bracket and the whitespace before it.
};

ContainerText split_container(std::string_view text) {
    ContainerText parts;
    const bool has_keys = take_front(text, 1) == "{";
    for (std::size_t start = 0; (start = text.find_first_not_of(", \t\r\n")) + 1 < text.size();) {
        ChildText& child = parts.children.emplace_back(ChildText{take_front(text, start)});
        if (has_keys) {
            child.key = take_value(text);
            child.colon = take_front(text, text.find_first_not_of(": \t\r\n"));
        }
        child.value = take_value(text);
    }
    parts.tail = text;
    return parts;
}

/// As ==, except that 100 equals 100.0, because the page's JavaScript cannot tell them apart.
bool means_the_same(const Value& a, const Value& b) {
    return a == b ||
           (a.number() && a.number() == b.number() && std::abs(a.number().value_or(0)) < 0x1p53);
}

class JsonPatcher {
public:
    std::string patch(std::string_view text, const Value& was, const Value& now) {
        out_ = take_front(text, text.size() - utf8_content(text, {}).size());
        out_ += take_front(text, text.find_first_not_of(json_blanks));
        const std::string_view root = take_value(text);
        learn_style(root, text);
        write(root, was, now, has_line_break(root) || child_count(was) == 0);
        return std::move(out_.append(text));
    }

private:
    void learn_style(std::string_view root, std::string_view after) {
        const std::string_view lined = has_line_break(root) ? root : after;
        const std::size_t end = lined.find_first_of("\r\n");
        if (end != std::string_view::npos) {
            line_break_ = lined.substr(end, lined.substr(end).starts_with("\r\n") ? 2 : 1);
        }
        if (has_line_break(root)) {
            const std::string_view blank = root.substr(0, root.find_first_not_of(json_blanks, end));
            indent_ = blank.substr(blank.find_last_of("\r\n") + 1);
        }
        const std::size_t colon = root.find("\":");
        spaced_ = colon == std::string_view::npos || root[colon + 2] == ' ';
    }

    /// Writes `now` in place of `text`, which holds `was`. `spread` is true if each sibling has a
    /// line of its own.
    void write(std::string_view text, const Value& was, const Value& now, bool spread) {
        if (means_the_same(was, now)) {
            out_ += text;
        } else if (are_like_containers(was, now) && child_count(was) > 0 && child_count(now) > 0) {
            write_container(text, was, now);
        } else {
            write_new(now, spread);
            out_ += text.ends_with(".0") && now.get<std::int64_t>() != nullptr ? ".0" : "";
        }
    }

    void write_container(std::string_view text, const Value& was, const Value& now) {
        const auto [children, tail] = split_container(text);
        const Origins origins = match_children(was, now);
        const bool spread = has_line_break(children.back().lead);
        const bool has_keys = !now.members().empty();
        out_ += text.front();
        std::size_t nearest = 0;
        for (std::size_t index = 0; index < origins.size(); ++index) {
            nearest = origins[index].value_or(nearest);
            write_lead(children, index, origins.size() == children.size() ? index : nearest);
            const ChildText& child = children[nearest];
            const bool same_key =
                !has_keys || was.members()[nearest].first == now.members()[index].first;
            if (has_keys) {
                out_ += same_key ? std::string(child.key)
                                 : to_json(now.members()[index].first, {.indent = 0});
                out_ += child.colon;
            }
            // A new child is written as an edit of its neighbour, and so takes that one's layout.
            const Value& value = child_at(now, index);
            if (same_key || are_like_containers(child_at(was, nearest), value)) {
                write(child.value, child_at(was, nearest), value, spread);
            } else {
                write_new(value, spread);
            }
        }
        out_ += tail;
    }

    /// Writes the comma and whitespace before new child `index`, copied from old child `model`.
    void write_lead(const std::vector<ChildText>& children, std::size_t index, std::size_t model) {
        const std::string_view first = children[0].lead;
        if (index == 0) {
            out_ += first;
        } else if (children.size() > 1) {
            out_ += children[std::max<std::size_t>(model, 1)].lead;
        } else {
            out_.append(",").append(has_line_break(first) || !spaced_ ? first : " ");
        }
    }

    void write_new(const Value& value, bool spread) {
        const std::string text = to_json(value, {.indent = spread || spaced_ ? 1 : 0});
        const std::string margin = spread ? current_margin() : "";
        bool first = true;
        for (std::string_view line : split(trim(text), '\n')) {
            const std::size_t depth = take_front(line, line.find_first_not_of(' ')).size();
            if (!std::exchange(first, false) && spread) {
                out_.append(line_break_).append(margin);
                for (std::size_t level = 0; level < depth; ++level) {
                    out_ += indent_;
                }
            } else if (depth > 0 && out_.ends_with(',')) {
                out_ += ' ';
            }
            out_ += line;
        }
    }

    /// The indentation of the line that is being written.
    [[nodiscard]] std::string current_margin() const {
        const std::size_t start = out_.find_last_of("\r\n") + 1;
        return out_.substr(start, out_.find_first_not_of(" \t", start) - start);
    }

    std::string out_;
    std::string_view line_break_ = "\n";
    std::string_view indent_ = "  ";
    bool spaced_ = true;
};

}  // namespace

std::string patched_json(std::string_view text, const Value& was, const Value& now) {
    return JsonPatcher().patch(text, was, now);
}

}  // namespace tilereel
