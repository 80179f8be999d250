#pragma once

#include <span>
#include <string>

#include "formats/splits/splits.hpp"
#include "table/notes.hpp"
#include "table/rows/xml.hpp"

namespace mirante::formats {

/// An IOF XML 3.0 result list. Its riders have the columns club and bib to keep.
[[nodiscard]] Results read_iof(const table::Xml& xml, std::span<const std::string> keep, table::Notes& notes);

}  // namespace mirante::formats
