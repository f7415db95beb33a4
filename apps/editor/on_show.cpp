#include "on_show.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "access.hpp"
#include "editing/editing.hpp"

namespace tilereel::editor {

std::string OnShow::hold(const Scene& scene) {
    constexpr std::size_t most_maps = 4;
    auto shown = std::make_shared<ShownMap>(scene);
    const std::lock_guard lock(mutex_);
    maps_.resize(std::min(maps_.size(), most_maps - 1));
    return maps_.emplace_front(make_token(), std::move(shown)).first;
}

std::string OnShow::hold(const std::shared_ptr<const Image>& sheet) {
    constexpr Coord most_pixels = Coord{1} << 27;
    std::string key = fmt::format("{:x}-{}", std::hash<std::string_view>{}(pixel_bytes(*sheet)),
                                  sheet->size().width);
    const std::lock_guard lock(mutex_);
    Coord pixels = 0;
    sheets_.remove_if([&](const auto& held) {
        pixels += held.second->size().width * held.second->size().height;
        return held.first == key || pixels > most_pixels;
    });
    sheets_.emplace_front(key, sheet);
    return key;
}

template <typename Held>
std::shared_ptr<Held> OnShow::use(Recent<Held>& recent, const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(recent, key, &Recent<Held>::value_type::first);
    if (found == recent.end()) {
        throw Error("stale", {}, "the server no longer holds what the page shows");
    }
    recent.splice(recent.begin(), recent, found);
    return found->second;
}

std::shared_ptr<ShownMap> OnShow::map(const std::string& key) { return use(maps_, key); }

std::shared_ptr<const Image> OnShow::sheet(const std::string& key) { return use(sheets_, key); }

}  // namespace tilereel::editor
