#include "request.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "words.hpp"

namespace tilereel::js {

std::map<std::int64_t, std::shared_ptr<void>>& held_objects() {
    static std::map<std::int64_t, std::shared_ptr<void>> objects;
    return objects;
}

Value hold(std::shared_ptr<void> object) {
    static std::int64_t last = 0;
    held_objects().emplace(++last, std::move(object));
    return last;
}

void Request::refuse(std::string_view expected) const {
    throw std::invalid_argument(fmt::format("{} must be {}", name_, expected));
}

void Request::allow_only(std::initializer_list<std::string_view> keys) const {
    if (value_->get<Value::Object>() == nullptr) {
        refuse("an object");
    }
    for (const auto& member : value_->members()) {
        if (std::ranges::find(keys, member.first) == keys.end()) {
            std::string known;
            for (const std::string_view key : keys) {
                known.append(known.empty() ? "" : ", ").append(key);
            }
            throw std::invalid_argument(fmt::format("'{}' is not one of {}", member.first, known));
        }
    }
}

void Request::read(bool& flag) const { flag = value_->truthy(); }

void Request::read(double& number) const {
    const std::optional<double> given = value_->number();
    if (!given) {
        refuse("a finite number");
    }
    number = *given;
}

void Request::read(std::int64_t& number) const {
    const auto real = as<double>();
    if (real != std::floor(real) || std::abs(real) > 0x1p53) {
        refuse("a whole number");
    }
    number = static_cast<std::int64_t>(real);
}

void Request::read(int& number) const {
    const auto wide = as<std::int64_t>();
    if (!std::in_range<int>(wide)) {
        refuse("within 2^31");
    }
    number = static_cast<int>(wide);
}

void Request::read(std::string& text) const {
    if (value_->get<std::string>() == nullptr) {
        refuse("a string");
    }
    text = value_->text();
}

void Request::read(std::filesystem::path& path) const { path = cli::as_path(as<std::string>()); }

void Request::read(Milliseconds& time) const { time = Milliseconds(as<double>()); }

void Request::read(Color& color) const {
    auto channels = as<std::vector<int>>();
    if (channels.size() == 3) {
        channels.push_back(255);
    }
    const auto is_byte = [](int channel) { return std::in_range<std::uint8_t>(channel); };
    if (channels.size() != 4 || !std::ranges::all_of(channels, is_byte)) {
        refuse("[r, g, b] or [r, g, b, a], each from 0 to 255");
    }
    const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(channels[index]); };
    color = {byte(0), byte(1), byte(2), byte(3)};
}

void Request::read(Point& point) const {
    point = {(*this)["x"].as<Coord>(), (*this)["y"].as<Coord>()};
}

void Request::read(Vec2& point) const {
    point = {(*this)["x"].as<double>(), (*this)["y"].as<double>()};
}

void Request::read(Size& size) const {
    size = {(*this)["width"].as<Coord>(), (*this)["height"].as<Coord>()};
}

void Request::read(Rect& area) const {
    const auto [x, y] = as<Point>();
    const auto [width, height] = as<Size>();
    area = {x, y, width, height};
}

void Request::read(ShapeKind& kind) const {
    for (int index = 0; index <= static_cast<int>(ShapeKind::tile); ++index) {
        kind = static_cast<ShapeKind>(index);
        if (word_for(kind) == value_->text()) {
            return;
        }
    }
    refuse("a kind of shape, such as 'polygon'");
}

void Request::read(Properties& properties) const {
    if (value_->get<Value::Object>() == nullptr) {
        refuse("an object");
    }
    for (const auto& [name, value] : value_->members()) {
        properties.push_back({name, value});
    }
}

}  // namespace tilereel::js
