#include "mapgen/world/fitting_size.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapgen/generate/plan.hpp"

namespace tilereel::generator {
namespace {

/// The most cells to generate in search of a size that fits. More would make the refusal slow.
constexpr Coord most_cells_to_try = Coord{1} << 18;

/// Generates the map at `size`, and returns the size that it got. Unset if it cannot be generated.
std::optional<Size> try_size(Recipe recipe, Size size) {
    recipe.settings.fixed_size = size;
    try {
        return generate_unpacked(recipe, {}).size;
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace

std::string size_hint(const WorldPlan& plan, const Recipe& failed) {
    const Size fixed = failed.settings.fixed_size;
    if (fixed == Size{}) {
        return "";
    }
    const std::string& name = failed.settings.wiring.size_name;
    Settings automatic = failed.settings;
    automatic.fixed_size = {};
    Diagnostics repeated;
    const Size guess = starting_size(Materials(*failed.composite, automatic, repeated), automatic);
    if (guess.width * guess.height > most_cells_to_try) {
        return fmt::format("leave the {} out, and the map will be {}x{} or a little more", name,
                           guess.width, guess.height);
    }
    const std::optional<Size> roomy = try_size(failed, {});
    if (!roomy) {
        return "";
    }
    std::vector<const Recipe*> alike{&failed};
    for (const Recipe& recipe : plan.recipes()) {
        if (recipe.settings.fixed_size == fixed && &recipe != &failed) {
            alike.push_back(&recipe);
        }
    }
    // Only a side that is shorter than `side` is raised.
    const auto size_at = [&](Coord side) {
        return Size{std::max(fixed.width, side), std::max(fixed.height, side)};
    };
    const auto fits = [&](Coord side) {
        return std::ranges::all_of(alike, [&](const Recipe* recipe) {
            return try_size(*recipe, size_at(side)).has_value();
        });
    };
    Coord too_short = std::min(fixed.width, fixed.height);
    Coord enough = roomy->width;
    for (int tries = 0; !fits(enough); ++tries) {
        if (tries == 8) {
            return fmt::format("leave the {} out, and each map will be as large as it needs", name);
        }
        too_short = enough;
        enough += 1 + enough / 4;
    }
    for (Coord spent = 0; too_short + 1 < enough && spent < most_cells_to_try;) {
        const Coord side = (too_short + enough) / 2;
        (fits(side) ? enough : too_short) = side;
        spent += size_at(side).width * size_at(side).height * std::ssize(alike);
    }
    return fmt::format("a {} of {}x{} fits with this seed; or leave it out", name,
                       size_at(enough).width, size_at(enough).height);
}

}  // namespace tilereel::generator
