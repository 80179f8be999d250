#pragma once

#include <cstddef>
#include <vector>

#include "plot/drawing/page.hpp"
#include "plot/pictures.hpp"

namespace mirante::plot {

/// The rows that a scatter has room for. The row that beats a hidden one is always among them.
struct ScatterPoints {
    explicit ScatterPoints(const Scatter& scatter);

    /// For each row: its number, its name, its group, the place here of the row that beats it, and its values.
    [[nodiscard]] Json json(const Scatter& scatter) const;

    std::vector<RowIndex> front;
    std::vector<RowIndex> hidden;
    std::size_t whole_front = 0;
    std::size_t all_hidden = 0;
    std::vector<RowIndex> first_of_group;
};

}  // namespace mirante::plot
