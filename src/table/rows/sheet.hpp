#pragma once

#include <memory>
#include <string>

#include "table/bytes/source.hpp"
#include "table/notes.hpp"
#include "table/rows/format.hpp"

namespace mirante::table {

/// The rows of the named sheet of an xlsx file or, without a name, of the first visible one with data.
/// Dates and times become ISO 8601 text, which reads only one way.
[[nodiscard]] std::unique_ptr<Format> read_sheet(Stream bytes, const std::string& name, Notes& notes);

}  // namespace mirante::table
