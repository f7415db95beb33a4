#include "mapgen/generate/plan.hpp"

#include <fmt/format.h>

#include "mapgen/generate/outline.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/text.hpp"

namespace tilereel::generator {
namespace {

constexpr Coord smallest_side = 8;
constexpr Coord most_cells = Coord{1} << 24;

void check_size(Size size, Coord layers, const std::filesystem::path& config) {
    if (std::max(size.width, size.height) > most_cells || size.width * size.height > most_cells) {
        throw Error("limit", {config},
                    fmt::format("a map of {}x{} is over the generator's limit of {} (2^24) cells",
                                size.width, size.height, most_cells));
    }
    if (size.width * size.height > limits::cells / layers) {
        limits::refuse_cells({config});
    }
}

Size automatic_size(const Materials& materials, const Settings& settings) {
    double area = 0;
    Coord longest = 0;
    const auto add = [&](Size size, const Placing& placing) {
        const Coord pad = placing.free_space * settings.free_space_multiplier + settings.padding;
        const Vec2 padded = to_vec(Size{size.width + pad, size.height + pad});
        area += static_cast<double>(placing.quantity) * padded.x * padded.y;
        longest =
            std::max(longest, placing.quantity > 0 ? std::max(size.width, size.height) + pad : 0);
    };
    for (const Element& element : materials.elements()) {
        add(grown(rect_at({}, element.size), settings.element_padding).size(), element.placing);
    }
    for (const SpotSettings& spot : settings.spots) {
        add(spot.size, spot.placing);
    }
    const Coord side = std::max(ceil_coord(std::sqrt(area)), longest) + 2 * settings.edge_gap +
                       (settings.border ? 1 : 0);
    return {std::max(side, smallest_side), std::max(side, smallest_side)};
}

/// One try at placing everything on a map of one size.
class Attempt {
public:
    Attempt(Size size, const Settings& settings, Random& random)
        : settings_(settings),
          random_(random),
          site_(size, settings),
          entrance_(choose_entrance(size, settings, random)) {
        if (!entrance_.cells.empty()) {
            site_.reserve(grown(entrance_.cells, 1));
        }
    }

    /// Paths are laid once the first `early` items stand; the others then keep clear of them.
    std::optional<Plan> run(std::vector<Item>& items, std::size_t early) {
        const std::span<Item> all(items);
        if (!place(all.first(early))) {
            return std::nullopt;
        }
        Paths paths = lay_paths(site_, all.first(early), entrance_, settings_, random_);
        if (paths.unreachable != nullptr) {
            unreachable = paths.unreachable->name();
            return std::nullopt;
        }
        const Coord edge = settings_.path_edges.outer_walls.empty() ? 1 : 2 + wall_height;
        for_each_point(early < all.size() ? paths.floor.area() : Rect{}, [&](Point at) {
            if (paths.floor[at] != 0) {
                site_.reserve(grown(rect_at(at, {1, 1}), edge));
            }
        });
        if (!place(all.subspan(early))) {
            return std::nullopt;
        }
        return Plan{std::move(items), entrance_, std::move(paths.floor)};
    }

    std::map<std::string, Coord> left_out;
    std::string unreachable;

private:
    bool place(std::span<Item> items) {
        for (Item& item : items) {
            if (left_out.contains(item.name()) || !site_.place(item, random_)) {
                ++left_out[item.name()];
            }
        }
        return left_out.empty();
    }

    const Settings& settings_;
    Random& random_;
    Site site_;
    Entrance entrance_;
};

[[noreturn]] void give_up(const Attempt& attempt, Size size, const std::filesystem::path& config) {
    if (attempt.left_out.empty()) {
        throw Error(
            "cannot-generate", {config},
            fmt::format("no path can reach the anchor of {}", quote(attempt.unreachable)),
            "leave a way from its path tile past its own collision tiles, or make the map larger");
    }
    std::string list;
    for (const auto& [name, count] : attempt.left_out) {
        list += fmt::format("{}{} of {}", list.empty() ? "" : ", ", count, quote(name));
    }
    throw Error("cannot-generate", {config},
                fmt::format("a map of {}x{} has no room for {}", size.width, size.height, list),
                "raise mapSize or leave it out, or lower quantities and free space");
}

}  // namespace

Plan make_plan(const Materials& materials, const Settings& settings,
               const std::filesystem::path& config, Random& random) {
    Coord layers = 4;
    for (const Element& element : materials.elements()) {
        layers += std::ssize(element.parts);
    }
    for (const SpotSettings& spot : settings.spots) {
        layers += spot.placing.quantity;
    }
    const bool fixed = !settings.fixed_size.empty();
    Size size = automatic_size(materials, settings);
    check_size(size, 1, config);  // This also bounds the items, before any is made.
    size = fixed ? settings.fixed_size : size;
    check_size(size, layers, config);
    std::vector<Item> items = make_items(materials, settings, random);

    // Large maps get fewer tries, so that a refusal stays quick.
    const Coord most_failures =
        std::clamp<Coord>(most_cells / 8 / (size.width * size.height), 3, 24);
    std::size_t early = items.size();
    Settings tight = settings;
    for (Coord failures = 0;;) {
        // Row by row packs best, so it is the last resort on a map that cannot grow.
        tight.order =
            fixed && failures >= most_failures * 2 / 3 ? PlaceOrder::in_order : settings.order;
        Attempt attempt(size, tight, random);
        if (std::optional<Plan> plan = attempt.run(items, early)) {
            return std::move(*plan);
        }
        if (attempt.left_out.empty()) {
            const auto is_early = [](const Item& item) {
                return !item.anchors.empty() || item.placing.centred > 0;
            };
            early = std::stable_partition(items.begin(), items.end(), is_early) - items.begin();
        }
        if ((fixed || attempt.left_out.empty()) && ++failures == most_failures) {
            give_up(attempt, size, config);
        }
        if (!fixed) {
            size.width = size.height += 1 + size.height / 16;
            check_size(size, layers, config);
        }
    }
}

}  // namespace tilereel::generator
