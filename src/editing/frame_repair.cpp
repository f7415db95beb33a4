#include "editing/frame_repair.hpp"

#include "editing/json_matching.hpp"
#include "io/clips/sidecar.hpp"

namespace tilereel {

std::set<std::string> sheets_named_in(const Value& sidecar) {
    std::set<std::string> sheets;
    for (const Value& entry : sidecar["clips"].items()) {
        for (const Value& frame : entry["clip"]["frames"].items()) {
            sheets.insert(frame["sheet"].text());
        }
    }
    return sheets;
}

std::int64_t repair_frames(Value& sidecar, const std::string& sheet, const TileMoves& moves) {
    std::int64_t lost = 0;
    for (Value& entry : items_under(sidecar, "clips")) {
        Value* clip = entry.find("clip");
        for (Value& frame : clip != nullptr ? items_under(*clip, "frames") : std::span<Value>()) {
            if (frame["sheet"].text() != sheet || !frame_fault(frame).empty()) {
                continue;
            }
            const TileId tile = id_in(frame["variant"]).value_or(0);
            if (const std::optional<TileId> place = moves.follow(tile)) {
                frame.set("variant", *place);
            } else if (tile < std::ssize(moves.places)) {
                ++lost;
            }
        }
    }
    return lost;
}

}  // namespace tilereel
