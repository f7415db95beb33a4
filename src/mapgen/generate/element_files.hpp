#pragma once

#include <array>
#include <string_view>

#include "tilereel/pipeline.hpp"

namespace tilereel::generator {

/// What a config with `layerElementsFiles` gives in place of a composite. The image itself says
/// what the last five do.
inline constexpr std::array<std::string_view, 19> element_file_keys{"layerElementsFiles",
                                                                    "elementsQuantity",
                                                                    "tileSheetPath",
                                                                    "tileSize",
                                                                    "margin",
                                                                    "spacing",
                                                                    "groundTile",
                                                                    "groundTiles",
                                                                    "pathTile",
                                                                    "randomGroundTiles",
                                                                    "surroundingTiles",
                                                                    "corners",
                                                                    "bordersTiles",
                                                                    "borderCornersTiles",
                                                                    "columns",
                                                                    "tileCount",
                                                                    "tileSheetName",
                                                                    "imageWidth",
                                                                    "imageHeight"};

/// A composite of the config's sheet, its roles and its element files. Throws Error.
[[nodiscard]] Map composite_of_element_files(const GeneratorConfig& config);

}  // namespace tilereel::generator
