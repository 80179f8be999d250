// One, two and three criteria: sort, then sweep. O(n log n) on any input.
#include <algorithm>

#include "skyline/blocks.hpp"
#include "skyline/ordered.hpp"
#include "skyline/place_set.hpp"
#include "skyline/search.hpp"

namespace mirante::pareto {
namespace {

using Flags = core::Buffer<std::uint8_t>;

/// Visits the rows in sorted order. beaten_by(place) names an earlier row that is no worse, or no_row; it is not
/// asked about a row that repeats the one before, so that earlier row does dominate.
template <class BeatenBy>
Flags sweep(const Search& search, Rows rows, const Ordered& ordered, const BeatenBy& beaten_by) {
    constexpr std::size_t lookahead = 16;
    const KeyColumn last = search.keys[search.keys.width() - 1];
    Flags kept(rows.size());
    RowIndex better = no_row;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i % (1 << 16) == 0) search.work.poll();
        if (i + lookahead < rows.size()) last.prefetch(rows[ordered.places[i + lookahead]]);
        const std::uint32_t place = ordered.places[i];
        if (!ordered.repeats[i]) better = beaten_by(place, last[rows[place]]);
        kept[place] = better == no_row ? 1 : 0;
        if (better != no_row) search.hide(rows[place], better);
    }
    return kept;
}

Flags sweep_staircase(const Search& search, Rows rows) {
    const Ordered ordered(search.keys, rows);

    // The rows seen so far form a staircase: as the second column rises, the third falls. Each row has its own step,
    // and of rows that tie on the second column, the one visited first has the lower.
    core::Buffer<std::uint32_t> on_step = core::counting(rows.size());
    core::sort_by_key(on_step,
                      [&, second = search.keys[1]](std::uint32_t i) { return second[rows[ordered.places[i]]]; });
    core::Buffer<std::uint32_t> step_of(rows.size());
    for (std::uint32_t step = 0; step < on_step.size(); ++step) {
        on_step[step] = ordered.places[on_step[step]];
        step_of[on_step[step]] = step;
    }

    PlaceSet staircase(rows.size());
    core::Buffer<Key> third_at(rows.size());
    return sweep(search, rows, ordered, [&](std::uint32_t place, Key third) {
        const std::size_t step = step_of[place];
        const std::size_t below = staircase.before(step);
        if (below != PlaceSet::none && third_at[below] <= third) return rows[on_step[below]];
        for (std::size_t above = staircase.after(step); above != PlaceSet::none && third_at[above] >= third;
             above = staircase.after(above)) {
            staircase.erase(above);
        }
        staircase.insert(step);
        third_at[step] = third;
        return no_row;
    });
}

/// Called once the sweep's own arrays are gone, which keeps the peak of memory down.
RowList kept_rows(Rows rows, const Flags& kept) {
    return rows.where([&](std::size_t i) { return kept[i] != 0; });
}

}  // namespace

RowList least_of_one(const Search& search, Rows rows) {
    RowList least;
    Key best = INT64_MAX;
    for_each_block(search.keys, rows, [&](Block<Key> block, std::size_t, Rows part) {
        const Key* keys = block.data;
        for (std::size_t i = 0; i < part.size(); ++i) {
            if (keys[i] > best) continue;
            if (keys[i] < best) least.clear();
            best = keys[i];
            least.push_back(part[i]);
        }
    });
    if (search.witness != nullptr) {
        for (std::size_t i = 0; i < rows.size(); ++i) search.hide(rows[i], least.front());
    }
    return least;
}

RowList sweep_two(const Search& search, Rows rows) {
    RowIndex best_row = no_row;
    Key best = 0;
    const Flags kept = sweep(search, rows, Ordered(search.keys, rows), [&](std::uint32_t place, Key second) {
        if (best_row != no_row && best <= second) return best_row;
        best_row = rows[place];
        best = second;
        return no_row;
    });
    return kept_rows(rows, kept);
}

RowList sweep_three(const Search& search, Rows rows) {
    return kept_rows(rows, sweep_staircase(search, rows));
}

}  // namespace mirante::pareto
