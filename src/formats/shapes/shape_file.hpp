#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/shapes/shape_list.hpp"
#include "table/rows/table.hpp"

namespace mirante::formats {

struct ShapeRequest {
    std::vector<std::string> box;
    std::optional<std::string> label;
    bool in_degrees = false;
};

/// GeoJSON, or a table of boxes or of geometries.
[[nodiscard]] ShapeList read_shapes(table::Input input, const ShapeRequest& request, table::Reading& reading);

}  // namespace mirante::formats
