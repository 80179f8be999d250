#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "skyline/codes.hpp"
#include "skyline/leaves.hpp"

namespace mirante::pareto {

/// The records from begin to end that no row of the leaves dominates.
/// Gives up if the codes leave too much to the real values.
[[nodiscard]] std::optional<RowList> screen(const Search& search, std::span<const Leaves> judges, const CodedRows& rows,
                                            std::size_t begin, std::size_t end);

}  // namespace mirante::pareto
