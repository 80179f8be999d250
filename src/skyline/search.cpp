#include "skyline/search.hpp"

#include <array>
#include <utility>

#include "skyline/equal_rows.hpp"

namespace mirante::pareto {
namespace {

constexpr std::size_t rows_for_pairs = 8;
constexpr std::size_t rows_for_vector_pairs = 1536;
constexpr std::size_t rows_for_pivots = 2048;
constexpr std::size_t rows_for_grid = 16384;
constexpr std::size_t columns_for_grid = 5;

/// Allocates nothing but the answer, because a table may hold a million such groups.
RowList compare_few(const Search& search, Rows rows) {
    return rows.where([&](std::size_t i) {
        for (std::size_t j = 0; j < rows.size(); ++j) {
            if (j != i && search.keys.dominates(rows[j], rows[i])) {
                search.hide(rows[i], rows[j]);
                return false;
            }
        }
        return true;
    });
}

/// Bitmaps compare every pair of equal rows in full, so only one of each takes part.
RowList screen_distinct(const Search& search, Rows rows) {
    if (!sample_has_equal_rows(search.keys, rows)) return screen_in_rounds(search, rows);
    const RowList first = first_equal(search.keys, rows, search.work);
    const RowList distinct = rows.where([&](std::size_t i) { return first[i] == i; });
    const RowList front =
        distinct.size() <= rows_for_vector_pairs ? compare_all(search, distinct) : screen_in_rounds(search, distinct);
    std::vector<bool> kept(rows.size());
    auto next = front.begin();
    return rows.where([&](std::size_t i) {
        if (next != front.end() && *next == rows[i]) {
            kept[i] = true;
            ++next;
        }
        if (!kept[first[i]] && search.witness != nullptr) search.hide(rows[i], search.witness[rows[first[i]]]);
        return static_cast<bool>(kept[first[i]]);
    });
}

}  // namespace

RowList find_skyline(const Search& whole, Rows rows) {
    if (rows.size() <= rows_for_pairs) return compare_few(whole, rows);

    Keys keys = whole.keys.varying(rows);
    const Search search{keys, whole.work, whole.witness};
    RowList survivors;
    const auto narrow_to = [&](RowList fewer) {
        const bool halved = fewer.size() <= rows.size() / 2;
        survivors = std::move(fewer);
        rows = survivors;
        keys = keys.varying(rows);
        return halved;
    };
    while (keys.width() > 1 && rows.size() >= rows_for_pivots) {
        std::optional<RowList> fewer = sieve_by_pivots(search, rows);
        if (!fewer || !narrow_to(std::move(*fewer))) break;
    }
    while (keys.width() > 1 && keys.width() <= columns_for_grid && rows.size() >= rows_for_grid) {
        if (!narrow_to(sieve_by_grid(search, rows))) break;
    }

    switch (keys.width()) {
        case 0:
            return rows.list();
        case 1:
            return least_of_one(search, rows);
        case 2:
            return sweep_two(search, rows);
        case 3:
            return sweep_three(search, rows);
        default:
            return rows.size() <= rows_for_vector_pairs ? compare_all(search, rows) : screen_distinct(search, rows);
    }
}

}  // namespace mirante::pareto
