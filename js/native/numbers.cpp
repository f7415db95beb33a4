#include "numbers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <exception>
#include <limits>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tilereel::js {
namespace {

constexpr double unset = std::numeric_limits<double>::quiet_NaN();
/// Over this many labels, the next call starts with none, so that they cannot fill the memory.
constexpr std::size_t most_labels = 1 << 14;

struct Label {
    std::string name;
    std::string class_name;
    Properties properties;
};

struct Conduit {
    std::vector<double> block;
    /// A label's number is its index plus one. 0 is the label that is all empty.
    std::vector<Label> labels;
    std::unordered_multimap<std::size_t, std::uint32_t> labels_by_hash;
    std::size_t labels_sent = 0;
    std::exception_ptr failure;
    bool has_news = false;  ///< There is a failure or a new label, or the block has moved.
};

Conduit conduit;  // NOLINT(bugprone-throwing-static-initialization): it allocates nothing.

std::size_t hashed(std::size_t hash, std::string_view text) {
    for (const char letter : text) {
        hash = hash * 31 + static_cast<unsigned char>(letter);
    }
    return hash;
}

std::size_t hashed_value(std::size_t hash, const Value& value) {
    const double number = value.number().value_or(value.truthy() ? 1 : 0);
    hash = hashed(hash, {reinterpret_cast<const char*>(&number), sizeof number});
    for (const Value& item : value.items()) {
        hash = hashed_value(hash, item);
    }
    for (const auto& [key, member] : value.members()) {
        hash = hashed_value(hashed(hash, key), member);
    }
    return hashed(hash, value.text());
}

[[gnu::noinline]] std::size_t number_of_label(std::string_view name, std::string_view class_name,
                                              const Properties& properties) {
    std::size_t hash = hashed(hashed(0, name), class_name);
    for (const Property& property : properties) {
        hash = hashed_value(hashed(hash, property.name), property.value);
    }
    for (auto [each, end] = conduit.labels_by_hash.equal_range(hash); each != end; ++each) {
        const Label& known = conduit.labels[each->second - 1];
        if (known.name == name && known.class_name == class_name &&
            known.properties == properties) {
            return each->second;
        }
    }
    conduit.labels.push_back({std::string(name), std::string(class_name), properties});
    const auto number = static_cast<std::uint32_t>(conduit.labels.size());
    conduit.labels_by_hash.emplace(hash, number);
    conduit.has_news = true;
    return number;
}

[[gnu::noinline]] void grow_block() {
    conduit.block.resize(2 * conduit.block.size());
    conduit.has_news = true;
}

/// Throws what a Request would. It is apart, so that a good argument needs no room on the stack.
[[gnu::noinline]] Coord refuse_number(double number, const char* name) {
    return Request(std::isfinite(number) ? Value(number) : Value(), name).as<Coord>();
}

/// Throws what the latest function threw. Otherwise it makes `room` for arguments, and tells where
/// the block is and which labels follow the `kept` ones.
Value news(const Request& request) {
    if (conduit.failure) {
        std::rethrow_exception(std::exchange(conduit.failure, nullptr));
    }
    conduit.block.resize(std::max<std::size_t>(conduit.block.size(), request["room"].as<int>()));
    const auto describe = [](const Label& label) {
        return object_of({{"name", label.name},
                          {"className", label.class_name},
                          {"properties", description_of(label.properties)}});
    };
    Value reply = object_of(
        {{"start", address_of(conduit.block.data())},
         {"count", conduit.block.size()},
         {"kept", conduit.labels_sent + 1},
         {"labels", array_of(std::span(conduit.labels).subspan(conduit.labels_sent), describe)}});
    conduit.labels_sent = conduit.labels.size();
    conduit.has_news = false;
    return reply;
}

}  // namespace

std::optional<std::size_t> Numbers::index_if_any() noexcept {
    const double number = next();
    return number >= 0 ? std::optional(static_cast<std::size_t>(number)) : std::nullopt;
}

std::optional<double> Numbers::real_if_any() noexcept {
    const double number = next();
    return std::isnan(number) ? std::nullopt : std::optional(number);
}

std::optional<bool> Numbers::flag_if_any() noexcept {
    const double number = next();
    return std::isnan(number) ? std::nullopt : std::optional(number > 0);
}

std::optional<Vec2> Numbers::vec2_if_any() noexcept {
    const Vec2 point{next(), next()};
    return std::isnan(point.x) ? std::nullopt : std::optional(point);
}

void* Numbers::held_object() {
    const auto number = static_cast<std::int64_t>(next());
    return number == 0 ? nullptr : held_objects().at(number).get();
}

double Numbers::real(const char* name) {
    const double number = next();
    return std::isfinite(number) ? number : static_cast<double>(refuse_number(number, name));
}

Coord Numbers::whole(const char* name) {
    const double number = next();
    return number == std::floor(number) && std::abs(number) <= 0x1p53 ? static_cast<Coord>(number)
                                                                      : refuse_number(number, name);
}

Point Numbers::point() { return {whole("x"), whole("y")}; }
Vec2 Numbers::vec2() { return {real("x"), real("y")}; }
Size Numbers::size() { return {whole("width"), whole("height")}; }
Rect Numbers::rect() { return {whole("x"), whole("y"), whole("width"), whole("height")}; }
Bounds Numbers::bounds() { return {real("x"), real("y"), real("width"), real("height")}; }

std::string Numbers::text(const char* name) {
    const std::optional<std::size_t> length = index_if_any();
    if (!length) {
        Request(Value(), name).refuse("a string");
    }
    std::string bytes(*length, '\0');
    for (char& byte : bytes) {
        byte = static_cast<char>(index());
    }
    return bytes;
}

void Numbers::append(double result) {
    if (given_ == conduit.block.size()) {
        grow_block();
    }
    conduit.block[given_++] = result + 0.0;  // That turns -0 into 0.
}

void Numbers::append(Point point) { give(point.x, point.y); }
void Numbers::append(Vec2 point) { give(point.x, point.y); }
void Numbers::append(const Rect& area) { give(area.x, area.y, area.width, area.height); }
void Numbers::append(const Bounds& area) { give(area.x, area.y, area.width, area.height); }

void Numbers::append(const std::optional<std::int64_t>& number) {
    append(number ? static_cast<double>(*number) : unset);
}

void Numbers::append(const std::optional<Point>& point) {
    if (point) {
        give(*point);
    } else {
        give(unset, unset);
    }
}

void Numbers::give_tile(const Cell& cell) {
    const Flips flips = cell.flips;
    give(cell.tileset, cell.tile, flips.horizontal, flips.vertical, flips.diagonal, flips.hex_120);
    give_label({}, {}, cell.properties);
}

void Numbers::give_tile(const std::optional<Cell>& cell) {
    if (!cell) {
        return give(unset, 0, 0, 0, 0, 0, 0);
    }
    give_tile(*cell);
}

void Numbers::give_points(std::span<const Vec2> points) {
    give(points.size());
    for (const Vec2 point : points) {
        give(point);
    }
}

void Numbers::give_shape(const Shape& shape) {
    give_label(word_for(shape.kind));
    give_points(shape.outline);
}

void Numbers::give_label(std::string_view name, std::string_view class_name,
                         const Properties& properties) {
    const bool is_empty = name.empty() && class_name.empty() && properties.empty();
    give(is_empty ? 0 : number_of_label(name, class_name, properties));
}

bool Numbers::run(void (*function)(Numbers&)) noexcept {
    if (conduit.labels.size() > most_labels) {
        conduit.labels.clear();
        conduit.labels_by_hash.clear();
        conduit.labels_sent = 0;
    }
    try {
        Numbers numbers(conduit.block.data());
        function(numbers);
    } catch (...) {
        conduit.failure = std::current_exception();
        conduit.has_news = true;
    }
    return !conduit.has_news;
}

void add_number_calls(Calls& calls) { calls["numbers.news"] = news; }

}  // namespace tilereel::js
