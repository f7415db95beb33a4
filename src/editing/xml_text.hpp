#pragma once

#include <cstddef>
#include <functional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace tilereel {

/// Edits well-formed XML within its text. Edits take effect together, in finish(), and must not
/// overlap.
class XmlText {
public:
    /// `text` must outlive it.
    explicit XmlText(std::string_view text);

    [[nodiscard]] pugi::xml_node root() const { return xml_.document_element(); }

    /// The attribute must exist.
    void set_attribute(pugi::xml_node element, std::string_view name, std::string_view value);
    /// Replaces all that lies between the element's two tags with what `edit` returns for it.
    void edit_text(pugi::xml_node element,
                   const std::function<std::string(std::string_view)>& edit);
    void replace(pugi::xml_node element, std::string text);
    /// With the blanks before it.
    void remove(pugi::xml_node element);
    /// The same, and its parent too if that holds nothing else and has at most one attribute.
    void remove_with_bare_parent(pugi::xml_node element);
    /// Adds children before `next`, or last if that is empty. Their `tags` are laid out as the file
    /// is. A parent with no children takes only one such call.
    void insert(pugi::xml_node parent, pugi::xml_node next, const std::vector<std::string>& tags);

    [[nodiscard]] std::string finish();

    /// For a value between quotes of either kind. Throws Error for what XML cannot hold.
    [[nodiscard]] static std::string escaped(std::string_view value);

private:
    struct Splice {
        std::size_t begin = 0;
        std::size_t end = 0;
        std::string text;
    };

    /// Past the tag, comment or other markup that starts at `begin`.
    [[nodiscard]] std::size_t markup_end(std::size_t begin) const;
    [[nodiscard]] std::size_t end_of(pugi::xml_node element) const;
    /// The blanks before an element, from the last line break on.
    [[nodiscard]] std::string gap_before(pugi::xml_node element) const;

    std::string_view text_;
    pugi::xml_document xml_;
    std::vector<Splice> splices_;
};

}  // namespace tilereel
