#include "skyline/ordered.hpp"

namespace mirante::pareto {
namespace {

void sort_from(std::size_t column, const Keys& keys, Rows rows, std::span<std::uint32_t> run, Ordered& ordered) {
    if (column == keys.width()) {
        const auto first = ordered.repeats.begin() + (run.data() - ordered.places.data());
        if (!run.empty()) std::fill_n(first + 1, run.size() - 1, true);
        return;
    }
    core::sort_by_key(
        run, [values = keys[column], rows](std::uint32_t place) { return values[rows[place]]; },
        [&](std::span<std::uint32_t> tied) { sort_from(column + 1, keys, rows, tied, ordered); });
}

}  // namespace

Ordered::Ordered(const Keys& keys, Rows rows) : places(core::counting(rows.size())), repeats(rows.size()) {
    sort_from(0, keys, rows, places, *this);
}

RowList Ordered::distinct_rows(Rows rows) const {
    RowList distinct = Rows(places).where([&](std::size_t i) { return !repeats[i]; });
    for (RowIndex& place : distinct) place = rows[place];
    return distinct;
}

}  // namespace mirante::pareto
