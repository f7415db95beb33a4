#include "tilereel/cells.hpp"

#include <functional>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/cell_hash.hpp"
#include "runtime/model/map_queries.hpp"

namespace tilereel {
namespace {

std::uint64_t hash_text(std::uint64_t hash, std::string_view text) {
    return mix(hash, std::hash<std::string_view>{}(text));
}

std::uint64_t hash_value(std::uint64_t hash, const Value& value) {
    if (value.is_null()) {
        return hash;
    }
    // By a number's text, so that cells with 1.5 and 1.50 stay apart and each is saved as it was.
    hash = hash_text(hash_text(hash, value.number_text()), value.text());
    hash = mix(hash, value.truthy() ? 1 : 2);
    for (const Value& item : value.items()) {
        hash = hash_value(hash, item);
    }
    for (const auto& [key, member] : value.members()) {
        hash = hash_value(hash_text(hash, key), member);
    }
    return hash;
}

constexpr int side_bits = 4;
constexpr Coord side_mask = 15;

std::pair<Coord, Coord> chunk_key(Point position) noexcept {
    return {position.y >> side_bits, position.x >> side_bits};
}

std::size_t slot_in_chunk(Point position) noexcept {
    return ((position.y & side_mask) << side_bits) + (position.x & side_mask);
}

}  // namespace

std::size_t hash_cell(const Cell& cell) {
    std::uint64_t hash = mix(mix(flip_bits(cell.flips) + 1, cell.tileset), cell.tile);
    for (const Property& property : cell.properties) {
        hash = hash_value(hash_text(hash, property.name), property.value);
    }
    if (!cell.autotile_group.empty()) {
        hash = hash_text(hash, cell.autotile_group);
    }
    return hash_value(mix(hash, cell.noted_gid.value_or(0)), cell.extra);
}

const Value* find_property(const Properties& properties, std::string_view name) noexcept {
    for (std::size_t index = properties.size(); index-- > 0;) {
        if (properties[index].name == name) {
            return &properties[index].value;
        }
    }
    return nullptr;
}

const Cell* CellGrid::at(Point position) const noexcept {
    static_assert(side == 1 << side_bits);
    const auto found = index_.find(chunk_key(position));
    const Id stored = found == index_.end() ? 0 : chunks_[found->second][slot_in_chunk(position)];
    return stored == 0 ? nullptr : &palette_[stored - 1];
}

CellGrid::Id CellGrid::intern(const Cell& cell) {
    const std::size_t hash = hash_cell(cell);
    const auto [first, last] = by_hash_.equal_range(hash);
    for (auto candidate = first; candidate != last; ++candidate) {
        if (palette_[candidate->second] == cell) {
            return candidate->second;
        }
    }
    const auto id = static_cast<Id>(palette_.size());
    palette_.push_back(cell);
    by_hash_.emplace(hash, id);
    return id;
}

void CellGrid::set(Point position, Id id) {
    if (id >= palette_.size()) {
        throw std::out_of_range("the cell id did not come from this grid's intern()");
    }
    const Key key = chunk_key(position);
    if (chunks_.empty() || last_painted_.first != key) {
        const auto [entry, added] = index_.try_emplace(key, chunks_.size());
        if (added) {
            chunks_.emplace_back();
        }
        last_painted_ = *entry;
    }
    Id& stored = chunks_[last_painted_.second][slot_in_chunk(position)];
    count_ += stored == 0 ? 1 : 0;
    stored = id + 1;
}

void CellGrid::erase(Point position) {
    if (const auto found = index_.find(chunk_key(position)); found != index_.end()) {
        Id& stored = chunks_[found->second][slot_in_chunk(position)];
        count_ -= stored == 0 ? 0 : 1;
        stored = 0;
    }
}

Rect CellGrid::bounds() const {
    Rect box;
    for_each([&](Point position, Id) {
        if (!box.contains(position)) {
            box = unite(box, rect_at(position, {1, 1}));
        }
    });
    return box;
}

}  // namespace tilereel
