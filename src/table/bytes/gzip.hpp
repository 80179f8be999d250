#pragma once

#include "table/bytes/source.hpp"

namespace mirante::table {

[[nodiscard]] Stream gunzip(Stream packed);

}  // namespace mirante::table
