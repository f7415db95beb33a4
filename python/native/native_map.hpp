#pragma once

#include <memory>
#include <vector>

#include "tilereel/map.hpp"

namespace tilereel::python {

/// A loaded map. It never changes, so it needs no lock.
struct NativeMap {
    explicit NativeMap(Map loaded);

    const std::shared_ptr<const Map> shared;  ///< Its scenes hold this too.
    const Map& map;
    std::vector<const Layer*> layers;  ///< By their indexes, as all_layers() gives them.
};

}  // namespace tilereel::python
