#pragma once

#include <string_view>

#include "formats/shapes/shape_list.hpp"

namespace mirante::formats {

/// Adds the paths of one geometry in well-known text to the shape that is being built.
void read_wkt(std::string_view text, ShapeList& shapes);

}  // namespace mirante::formats
