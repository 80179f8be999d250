#pragma once

#include <string>
#include <vector>

namespace mirante::table {

/// One line for each thing that was assumed or left out.
using Notes = std::vector<std::string>;

}  // namespace mirante::table
