#include "mirante/skyline.hpp"

#include <algorithm>
#include <string>

#include "skyline/query.hpp"
#include "skyline/ranking.hpp"
#include "skyline/search.hpp"

namespace mirante {

using pareto::Query;
using pareto::RowList;
using pareto::Rows;

MissingValue::MissingValue(RowIndex at_row, std::size_t at_criterion)
    : InvalidArgument("criterion " + std::to_string(at_criterion) + " is missing in row " + std::to_string(at_row)),
      row(at_row),
      criterion(at_criterion) {}

std::vector<RowIndex> skyline(std::span<const Criterion> criteria, const SkylineOptions& options) {
    Query query(criteria, options);
    RowList front;
    std::vector<std::uint8_t> kept(query.grouped() ? query.size() : 0);
    query.for_each_group([&](Rows rows, std::size_t) {
        RowList found = pareto::find_skyline({query.keys, query.work}, rows);
        if (!query.grouped()) {
            front = std::move(found);
            return;
        }
        for (const RowIndex row : found) kept[row] = 1;
    });
    if (query.grouped()) front = Rows(query.size()).where([&](std::size_t row) { return kept[row] != 0; });
    return {front.data(), front.data() + front.size()};
}

std::vector<RowIndex> dominated_by(std::span<const Criterion> criteria, const SkylineOptions& options) {
    Query query(criteria, options);
    std::vector<RowIndex> better(query.size(), no_row);
    query.for_each_group([&](Rows rows, std::size_t) {
        for (const RowIndex row : pareto::find_skyline({query.keys, query.work, better.data()}, rows))
            better[row] = row;
    });
    // A stage may have named a row that a later stage dropped. Dominance is transitive, so follow the chain.
    for (RowIndex row = 0; row < better.size(); ++row) {
        if (better[row] == no_row) continue;
        RowIndex root = better[row];
        while (better[root] != root) root = better[root];
        for (RowIndex link = row; better[link] != root;) link = std::exchange(better[link], root);
    }
    return better;
}

std::vector<std::uint32_t> ranks(std::span<const Criterion> criteria, const SkylineOptions& options) {
    Query query(criteria, options);
    std::vector<std::uint32_t> rank_of(query.size());
    query.for_each_group([&](Rows rows, std::size_t) {
        const auto found = pareto::rank_rows(query.keys, rows, query.work);
        for (std::size_t i = 0; i < rows.size(); ++i) rank_of[rows[i]] = found[i];
    });
    return rank_of;
}

std::vector<RankedRow> top(std::span<const Criterion> criteria, std::size_t count, const SkylineOptions& options) {
    Query query(criteria, options);
    std::vector<RankedRow> best(query.grouped() ? query.size() : std::min(count, query.size()), {no_row, 0});
    query.for_each_group([&](Rows rows, std::size_t start) {
        std::ranges::copy(pareto::best_rows(query.keys, rows, count, query.work), best.data() + start);
    });
    std::erase(best, RankedRow{no_row, 0});
    return best;
}

}  // namespace mirante
