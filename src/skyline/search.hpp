// The stages of a skyline search. Each takes rows in input order and returns, in input order, those that it could
// not show to be dominated.
#pragma once

#include <optional>

#include "core/work.hpp"
#include "skyline/keys.hpp"
#include "skyline/rows.hpp"

namespace mirante::pareto {

struct Search {
    const Keys& keys;
    core::Work& work;
    /// Null, or a place for each input row, where a stage names some row that dominates the one it drops.
    RowIndex* witness = nullptr;

    void hide(RowIndex row, RowIndex better) const {
        if (witness != nullptr) witness[row] = better;
    }
};

/// The skyline of the rows, by whichever of the stages below suit them.
[[nodiscard]] RowList find_skyline(const Search& whole, Rows rows);

/// Drops what a few strong rows dominate, in one pass. Declines when a sample shows that this would be little.
[[nodiscard]] std::optional<RowList> sieve_by_pivots(const Search& search, Rows rows);

/// Drops the rows whose cell in a coarse grid is dominated by an occupied cell. Needs: 2 to 5 columns.
[[nodiscard]] RowList sieve_by_grid(const Search& search, Rows rows);

/// The skyline of one, two and three columns.
[[nodiscard]] RowList least_of_one(const Search& search, Rows rows);
[[nodiscard]] RowList sweep_two(const Search& search, Rows rows);
[[nodiscard]] RowList sweep_three(const Search& search, Rows rows);

/// The skyline of a few rows, by comparing all pairs with vectors.
[[nodiscard]] RowList compare_all(const Search& search, Rows rows);

/// The skyline of many rows and columns, on 8-bit codes and bitmaps.
[[nodiscard]] RowList screen_in_rounds(const Search& search, Rows rows);

/// The skyline by divide and conquer: slower than the codes as a rule, but with a bound for every input.
[[nodiscard]] RowList divide_and_conquer(const Search& search, Rows rows);

}  // namespace mirante::pareto
