#include "editing/frame_repair.hpp"

#include "io/clips/sidecar.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/model/number_text.hpp"

namespace tilereel {

std::int64_t repair_frames(Value::Array& clips, const std::vector<std::string>& sheets,
                           const ResizedSheet& resized) {
    const SheetLookup lookup(sheets);
    std::int64_t lost = 0;
    for (Value& entry : clips) {
        if (entry["clip"]["frames"].items().empty()) {
            continue;
        }
        for (Value& frame : *entry.find("clip")->find("frames")->get<Value::Array>()) {
            if (!frame_fault(frame).empty() ||
                lookup.find(frame["sheet"].text()) != resized.index) {
                continue;
            }
            const std::int64_t tile = whole_number(frame["variant"]).value_or(0);
            const Point cell{tile % resized.old_columns, tile / resized.old_columns};
            if (cell.x < resized.grid.width && cell.y < resized.grid.height) {
                frame.set("variant", cell.y * resized.grid.width + cell.x);
            } else {
                ++lost;
            }
        }
    }
    return lost;
}

}  // namespace tilereel
