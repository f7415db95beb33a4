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

Coord automatic_side(const Materials& materials, const Settings& settings) {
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
    return std::max(side, smallest_side);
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

    /// Places the first `early` items, lays the paths, and then places the rest clear of those.
    /// Unset if an item does not fit or cannot be reached.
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
        if (settings_.wiring.clearance == Clearance::walkways) {
            site_.reserve_ways(stops(all.first(early)));
        }
        if (!place(all.subspan(early))) {
            return std::nullopt;
        }
        return Plan{std::move(items), entrance_, std::move(paths.floor)};
    }

    std::map<std::string, Coord> left_out;
    std::string unreachable;

private:
    [[nodiscard]] std::vector<Point> stops(std::span<const Item> placed) const {
        std::vector<Point> cells;
        if (!entrance_.cells.empty()) {
            cells.push_back(entrance_.inside);
        }
        for (const Item& item : placed) {
            if (const std::optional<Point> doorstep = item.doorstep()) {
                cells.push_back(*doorstep);
            }
        }
        return cells;
    }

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

[[noreturn]] void give_up(const Attempt& attempt, Size size, const Settings& settings,
                          const std::filesystem::path& config) {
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
                fmt::format("raise the {} or leave it out, or lower quantities and free space",
                            settings.wiring.size_name));
}

/// Moves the items that paths or walkways lead to, and the centred ones, to the front. Returns
/// their number.
std::size_t put_goals_first(std::vector<Item>& items, const Settings& settings) {
    const auto is_goal = [&](const Item& item) {
        return !item.anchors.empty() || item.placing.centred > 0 ||
               (item.has_door() && settings.wiring.clearance == Clearance::walkways);
    };
    return std::stable_partition(items.begin(), items.end(), is_goal) - items.begin();
}

/// Whether a longer automatic side could give the items more room.
bool may_grow(Size size, const std::vector<Item>& items, const Settings& settings) {
    const Size fixed = settings.fixed_size;
    if ((fixed.width > 0) == (fixed.height > 0)) {
        return fixed.width == 0;
    }
    const Coord margins = 2 * std::max<Coord>(1, settings.edge_gap);
    Coord in_one_row = margins + smallest_side;
    for (const Item& item : items) {
        const Size room = grown(item.box(), item.takes_room() ? item.placing.free_space : 0).size();
        if ((fixed.width > 0 ? room.width : room.height) + 2 * settings.edge_gap >
            std::max(fixed.width, fixed.height)) {
            return false;
        }
        in_one_row += fixed.width > 0 ? room.height : room.width;
    }
    return (fixed.width > 0 ? size.height : size.width) < 2 * in_one_row;
}

Size enlarged(Size size, Size fixed) {
    const auto side = [](Coord now, Coord given) { return given > 0 ? now : now + 1 + now / 16; };
    return {side(size.width, fixed.width), side(size.height, fixed.height)};
}

/// `size`, with an automatic side grown until the entrance fits. Throws Error if none can grow.
Size with_room_for_entrance(Size size, const Settings& settings,
                            const std::filesystem::path& config) {
    const Size fixed = settings.fixed_size;
    const bool is_entry = settings.entry.width > 0;
    while (!entrance_fits(size, settings)) {
        if (fixed.width > 0 && (is_entry || fixed.height > 0)) {
            throw Error("cannot-generate", {config},
                        fmt::format("{} is {}, which is wider than a map of {}x{} allows",
                                    is_entry ? "entryPositionSize" : "mainPathSize",
                                    entrance_width(settings), size.width, size.height),
                        fmt::format("lower it, or raise the {}", settings.wiring.size_name));
        }
        size = enlarged(size, fixed);
    }
    return size;
}

}  // namespace

Size starting_size(const Materials& materials, const Settings& settings) {
    const Size fixed = settings.fixed_size;
    const Coord side = automatic_side(materials, settings);
    const auto beside = [&](Coord given) {
        const auto length = static_cast<double>(side);
        return given > 0 ? std::max(smallest_side,
                                    ceil_coord(length * length / static_cast<double>(given)))
                         : side;
    };
    return {fixed.width > 0 ? fixed.width : beside(fixed.height),
            fixed.height > 0 ? fixed.height : beside(fixed.width)};
}

Coord expected_layers(const Materials& materials, const Settings& settings) {
    Coord layers = 4;
    for (const Element& element : materials.elements()) {
        layers += std::ssize(element.parts);
    }
    for (const SpotSettings& spot : settings.spots) {
        layers += spot.placing.quantity;
    }
    return layers;
}

Plan make_plan(const Materials& materials, const Settings& settings,
               const std::filesystem::path& config, Random& random) {
    const Coord layers = expected_layers(materials, settings);
    const Coord side = automatic_side(materials, settings);
    check_size({side, side}, 1, config);  // This also bounds the items, before any is made.
    Size size = with_room_for_entrance(starting_size(materials, settings), settings, config);
    check_size(size, layers, config);
    std::vector<Item> items = make_items(materials, settings, random);

    // A large map gets fewer attempts, so that a refusal stays quick.
    const Coord most_failures =
        std::clamp<Coord>(most_cells / 8 / (size.width * size.height), 3, 24);
    std::size_t early = settings.wiring.clearance == Clearance::walkways
                            ? put_goals_first(items, settings)
                            : items.size();
    Settings tight = settings;
    for (Coord failures = 0;;) {
        const bool fixed = !may_grow(size, items, settings);
        // Placing row by row packs most tightly, so it is the last resort on a map that cannot
        // grow.
        tight.order =
            fixed && failures >= most_failures * 2 / 3 ? PlaceOrder::in_order : settings.order;
        Attempt attempt(size, tight, random);
        if (std::optional<Plan> plan = attempt.run(items, early)) {
            return std::move(*plan);
        }
        if (attempt.left_out.empty()) {
            early = put_goals_first(items, settings);
        }
        if ((fixed || attempt.left_out.empty()) && ++failures == most_failures) {
            give_up(attempt, size, settings, config);
        }
        if (!fixed) {
            size = enlarged(size, settings.fixed_size);
            check_size(size, layers, config);
        }
    }
}

}  // namespace tilereel::generator
