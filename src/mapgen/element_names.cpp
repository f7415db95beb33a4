#include "mapgen/element_names.hpp"

#include <algorithm>
#include <set>

#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

bool is_number(std::string_view word) {
    return !word.empty() && word.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The element names that a layer's name could start with, shortest first: each prefix that ends in
/// a number and is followed by a word. If there is none, it is the first two words.
std::vector<std::string> possible_elements(std::string_view layer) {
    const std::vector<std::string_view> words = split(layer, '-');
    const auto before = [&](std::size_t word) {
        return std::string(layer.substr(0, words[word].data() - layer.data() - 1));
    };
    std::vector<std::string> names;
    for (std::size_t word = 2; word < words.size(); ++word) {
        if (is_number(words[word - 1]) && !is_number(words[word])) {
            names.push_back(before(word));
        }
    }
    if (names.empty() && words.size() > 2) {
        names.push_back(before(2));
    }
    return names;
}

}  // namespace

std::string short_element_name(std::string_view layer) {
    const std::vector<std::string> names = possible_elements(layer);
    return names.empty() ? "" : names[0];
}

std::vector<std::string> element_names(const std::vector<const Layer*>& layers) {
    std::vector<std::vector<std::string>> choices;
    std::set<std::string> with_layers;
    std::set<std::string> with_quantity;
    for (const Layer* layer : layers) {
        const Value* given = find_property(layer->properties, element_property);
        const std::vector<std::string>& names = choices.emplace_back(
            given != nullptr && !given->text().empty() ? std::vector{given->text()}
                                                       : possible_elements(layer->name));
        if (!names.empty()) {
            with_layers.insert(names.back());
        }
        if (!names.empty() && find_property(layer->properties, "quantity") != nullptr) {
            with_quantity.insert(names.back());
        }
    }
    std::vector<std::string> elements;
    elements.reserve(choices.size());
    for (const std::vector<std::string>& names : choices) {
        const auto counted = std::find_if(names.rbegin(), names.rend(), [&](const auto& name) {
            return with_quantity.contains(name);
        });
        const auto shortest = std::ranges::find_if(
            names, [&](const std::string& name) { return with_layers.contains(name); });
        elements.push_back(counted != names.rend() ? *counted : names.empty() ? "" : *shortest);
    }
    return elements;
}

}  // namespace tilereel
