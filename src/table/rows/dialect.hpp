#pragma once

#include <optional>

#include "table/bytes/source.hpp"
#include "table/rows/layout.hpp"

namespace mirante::table {

/// Skips a leading `sep=;` line, and gives what it names.
std::optional<char> take_declared_separator(Stream& text);

/// The separator that finds the wanted columns, splits the header, and gives most rows the header's width.
[[nodiscard]] char find_separator(Stream& text, const Wanted& wanted, bool has_header);

}  // namespace mirante::table
