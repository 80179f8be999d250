#pragma once

#include "formats/splits/splits.hpp"
#include "table/rows/table.hpp"

namespace mirante::formats {

/// A table with one row a rider, and one column a checkpoint.
[[nodiscard]] Results read_rider_rows(table::Input input, const RaceRequest& request, table::Reading& reading);

}  // namespace mirante::formats
