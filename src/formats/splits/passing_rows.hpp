#pragma once

#include "formats/splits/splits.hpp"
#include "table/rows/table.hpp"

namespace mirante::formats {

/// A table with one row for each passing of a checkpoint. Needs: `id`, `at` and `time` in the request.
[[nodiscard]] Results read_passing_rows(table::Input input, const RaceRequest& request, table::Reading& reading);

}  // namespace mirante::formats
