#pragma once

#include <vector>

#include "tilereel/map.hpp"

namespace tilereel::python {

/// A loaded map. It never changes, so it needs no lock.
struct NativeMap {
    explicit NativeMap(Map loaded);

    const Map map;
    std::vector<const Layer*> layers;  ///< By their indexes, as all_layers() gives them.
};

}  // namespace tilereel::python
