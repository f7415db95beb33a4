#include "runtime/model/words.hpp"

#include "tilereel/queries.hpp"
#include "tilereel/shape.hpp"

namespace tilereel {

std::string_view word_for(LayerKind kind) {
    return layer_kind_names.at(static_cast<std::size_t>(kind));
}
std::string_view word_for(Orientation orientation) {
    return orientation_names.at(static_cast<std::size_t>(orientation));
}
std::string_view word_for(BlendMode mode) {
    return blend_mode_names.at(static_cast<std::size_t>(mode));
}
std::string_view word_for(ShapeKind kind) {
    return shape_kind_names.at(static_cast<std::size_t>(kind));
}
std::string_view word_for(AnimationRule rule) {
    return rule_names.at(static_cast<std::size_t>(rule));
}
std::string_view word_for(ClipMode mode) { return mode_names.at(static_cast<std::size_t>(mode)); }
std::string_view word_for(ClipDirection direction) {
    return direction_names.at(static_cast<std::size_t>(direction));
}

}  // namespace tilereel
