#pragma once

#include <array>
#include <string_view>

#include "tilereel/pipeline.hpp"

namespace tilereel::generator {

/// The keys that a config with `layerElementsFiles` gives in place of a composite. The last five
/// only repeat facts of the sheet's image.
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
