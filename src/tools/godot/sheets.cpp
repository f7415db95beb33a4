#include "tools/godot/sheets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/model/limits.hpp"
#include "runtime/model/pictures.hpp"

namespace tilereel::godot {
namespace {

constexpr Coord longest_sheet_side = 16384;
constexpr std::size_t most_table_entries = std::size_t{1} << 22U;
constexpr std::size_t most_clocks = 4096;

Size pitch_of(Size picture) noexcept {
    return {picture.width + 2 * sheet_border, picture.height + 2 * sheet_border};
}

Rect region_of(Point slot, Size picture) noexcept {
    const Size pitch = pitch_of(picture);
    return rect_at({slot.x * pitch.width + sheet_border, slot.y * pitch.height + sheet_border},
                   picture);
}

Image blank_sheet(Size size) {
    if (std::max(size.width, size.height) > longest_sheet_side) {
        throw Error("limit", {},
                    fmt::format("a sheet would be {}x{} pixels, but Godot takes at most {} a side",
                                size.width, size.height, longest_sheet_side),
                    "make the largest tiles or repeated images smaller, or animations shorter");
    }
    return Image(size);
}

void copy_with_border(const Image& picture, const Rect& part, Image& sheet, Point at) {
    copy_enlarged(picture, part, sheet, at);
    extrude(sheet, rect_at(at, part.size()), sheet_border);
}

void set_entry(FrameTable& table, std::size_t index, Vec2 first, Vec2 second) {
    if (index >= most_table_entries || table.periods.size() > most_clocks) {
        throw Error("limit", {},
                    "the animations are over the limit for Godot, of 2^22 steps in all and 4096 "
                    "different lengths",
                    "use shorter clips, or fewer that start at random frames");
    }
    table.entries.resize(std::max(table.entries.size(), 4 * index + 4));
    std::ranges::copy(std::array{first.x, first.y, second.x, second.y}, &table.entries[4 * index]);
}

Vec2 counts(std::size_t first, std::size_t second) {
    return {static_cast<double>(first), static_cast<double>(second)};
}

}  // namespace

Coord sheet_capacity(Size picture) noexcept {
    // Part of each side is left for the padding by which the shader recognizes a sheet.
    constexpr Coord side = usual_sheet_side - 64;
    const Size pitch = pitch_of(picture);
    return std::max<Coord>(1, (side / pitch.width) * (side / pitch.height));
}

/// Draws one grid, and enters its animations in the table.
class Sheets::GridDrawer {
public:
    explicit GridDrawer(const Plan& plan) : plan_(plan), pitch_(pitch_of(plan.picture)) {
        std::set<std::pair<Coord, Coord>> taken;
        for (const Slot& slot : plan.slots) {
            cells_ = unite(cells_, rect_at({}, {slot.at.x + 1, slot.at.y + 1}));
            places_.try_emplace(slot.reel.at_start(), slot.at);
            taken.emplace(slot.at.x, slot.at.y);
        }
        slot_rows_ = cells_.height;
        const auto count = static_cast<double>(taken.size() + plan.frames.size() - places_.size());
        const Coord square = ceil_coord(std::sqrt(count * to_vec(pitch_).y / to_vec(pitch_).x));
        const Coord columns = cells_.width = std::max(cells_.width, square);
        Coord next = 0;
        for (const Slot& slot : plan.slots) {
            for (const Image* frame : slot.reel.frames) {
                while (!places_.contains(frame)) {
                    if (const Point at{next % columns, next / columns};
                        !taken.contains({at.x, at.y})) {
                        places_.emplace(frame, at);
                        cells_.height = std::max(cells_.height, at.y + 1);
                    }
                    ++next;
                }
            }
        }
    }

    [[nodiscard]] Image draw(FrameTable& table, std::size_t index) const {
        // The shader recognizes a sheet by its size: only sheets with animations have an odd
        // height.
        Size size{cells_.width * pitch_.width, cells_.height * pitch_.height};
        size.height += (size.height + (plan_.moves ? 1 : 0)) & 1;
        if (plan_.moves) {
            size.width += floor_mod(static_cast<Coord>(index) - size.width,
                                    static_cast<Coord>(table.sheet_count));
        }
        Image sheet = blank_sheet(size);
        const auto copy = [&](const Image* picture, Point at) {
            copy_with_border(*picture, rect_at({}, plan_.picture), sheet,
                             corner(region_of(at, plan_.picture)));
        };
        for (const Slot& slot : plan_.slots) {
            copy(slot.reel.at_start(), slot.at);
        }
        for (const auto& [picture, at] : places_) {
            copy(picture, at);
        }
        if (plan_.moves) {
            enter(table, index, size);
        }
        return sheet;
    }

private:
    void enter(FrameTable& table, std::size_t index, Size size) const {
        const std::size_t first_slot = table.entries.size() / 4;
        const auto slots = static_cast<std::size_t>(cells_.width * slot_rows_);
        set_entry(table, 2 * index, to_vec(size), counts(first_slot, slots));
        set_entry(table, 2 * index + 1, to_vec(pitch_), to_vec(Point{cells_.width, 0}));
        set_entry(table, first_slot + slots - 1, {}, {});
        std::map<std::pair<std::vector<const Image*>, std::vector<double>>, std::size_t> steps;
        for (const auto& [at, reel] : plan_.slots) {
            if (!reel.moves()) {
                continue;
            }
            const auto [known, is_new] =
                steps.try_emplace({reel.frames, reel.ends}, table.entries.size() / 4);
            for (std::size_t step = 0; is_new && step < reel.frames.size(); ++step) {
                const Vec2 place = to_vec(places_.at(reel.frames[step]));
                set_entry(table, known->second + step, {reel.ends[step], place.x}, {place.y, 0});
            }
            std::vector<double>& periods = table.periods;
            const auto clock = std::ranges::find(periods, reel.period) - periods.begin();
            if (clock == std::ssize(periods)) {
                periods.push_back(reel.period);
            }
            set_entry(table, first_slot + at.y * cells_.width + at.x,
                      {static_cast<double>(clock), reel.offset},
                      counts(known->second, reel.frames.size()));
        }
    }

    const Plan& plan_;
    Size pitch_;
    Rect cells_;
    Coord slot_rows_ = 0;
    std::map<const Image*, Point> places_;
};

std::size_t Sheets::add_grid(std::string name, Size picture) {
    plans_.push_back({std::move(name), picture});
    return plans_.size() - 1;
}

void Sheets::put(std::size_t grid, Point slot, const Reel& reel) {
    Plan& plan = plans_[grid];
    plan.slots.push_back({slot, reel});
    plan.frames.insert(reel.frames.begin(), reel.frames.end());
    plan.moves |= reel.moves();
    has_motion_ |= reel.moves();
}

std::string Sheets::next_sprite_sheet() { return fmt::format("sprites_{}", sprite_sheets_++); }

SheetPiece Sheets::place_moving(const Reel& reel) {
    const auto [known, is_new] =
        moving_.try_emplace({reel.frames, reel.ends, reel.period, reel.offset});
    if (!is_new) {
        return known->second;
    }
    const Size size = reel.frames[0]->size();
    const auto [latest, is_first] = sprite_grids_.try_emplace({size.width, size.height});
    std::size_t& grid = latest->second;
    if (is_first || std::ssize(plans_[grid].slots) + std::ssize(plans_[grid].frames) +
                            std::ssize(reel.frames) >=
                        sheet_capacity(size)) {
        grid = add_grid(next_sprite_sheet(), size);
    }
    const Coord columns = std::max<Coord>(1, usual_sheet_side / pitch_of(size).width - 1);
    const Point slot{std::ssize(plans_[grid].slots) % columns,
                     std::ssize(plans_[grid].slots) / columns};
    put(grid, slot, reel);
    return known->second = {grid, region_of(slot, size)};
}

std::vector<SheetPiece> Sheets::place(const Reel& reel) {
    if (reel.moves()) {
        return {place_moving(reel)};
    }
    const Image* picture = reel.frames[0];
    std::vector<SheetPiece>& pieces = placed_[picture];
    constexpr Coord side = usual_sheet_side - 2 * sheet_border;
    const Rect whole = pieces.empty() ? rect_at({}, picture->size()) : Rect{};
    for_each_point(cells_touching(whole, {side, side}), [&](Point piece) {
        const Rect part = intersect(whole, rect_at(piece * side, {side, side}));
        const auto [page, top_left] = packer_.take(pitch_of(part.size()));
        if (page == pages_.size()) {
            pages_.push_back(plans_.size());
            plans_.push_back({next_sprite_sheet()});
        }
        const Point at = top_left + Point{sheet_border, sheet_border};
        plans_[pages_[page]].loose.push_back({picture, part, at});
        pieces.push_back({pages_[page], rect_at(at, part.size()), corner(part)});
    });
    return pieces;
}

SheetPiece Sheets::place_alone(const Image& picture) {
    const Rect whole = rect_at({}, picture.size());
    const auto [known, is_new] = alone_.try_emplace(&picture, plans_.size());
    if (is_new) {
        plans_.push_back(
            {.name = next_sprite_sheet(), .loose = {{&picture, whole, {}}}, .is_alone = true});
    }
    return {known->second, whole};
}

Image Sheets::draw_loose(const Plan& plan) {
    if (plan.is_alone) {
        Image sheet = blank_sheet(plan.loose[0].part.size());
        copy_enlarged(*plan.loose[0].picture, plan.loose[0].part, sheet, {});
        return sheet;
    }
    Rect used;
    for (const Loose& each : plan.loose) {
        used = unite(used, grown(rect_at(each.at, each.part.size()), sheet_border));
    }
    Image sheet = blank_sheet({used.right(), used.bottom() + (used.bottom() & 1)});
    for (const Loose& each : plan.loose) {
        copy_with_border(*each.picture, each.part, sheet, each.at);
    }
    return sheet;
}

std::vector<PackedSheet> Sheets::finish(FrameTable& table) const {
    table.sheet_count = std::ranges::count(plans_, true, &Plan::moves);
    table.entries.assign(8 * table.sheet_count, 0);
    std::vector<PackedSheet> sheets;
    std::size_t moving = 0;
    std::int64_t pixels = 0;
    for (const Plan& plan : plans_) {
        sheets.push_back({plan.name, plan.picture.empty() ? draw_loose(plan)
                                                          : GridDrawer(plan).draw(table, moving)});
        moving += plan.moves ? 1 : 0;
        const Size size = sheets.back().image.size();
        limits::check_all_pixels(pixels += size.width * size.height, {});
    }
    return sheets;
}

}  // namespace tilereel::godot
