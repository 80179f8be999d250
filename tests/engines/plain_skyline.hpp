// The skyline's rules, pair by pair.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "mirante/skyline.hpp"
#include "support.hpp"

namespace mirante::test {

/// Row after row. A cost is a value as it compares: lower is better, and a missing one is the highest.
struct Points {
    std::vector<Goal> goals;
    std::vector<double> values;
    std::vector<std::uint32_t> groups;
    std::vector<double> costs;

    [[nodiscard]] std::size_t width() const { return goals.size(); }
    [[nodiscard]] RowIndex size() const { return static_cast<RowIndex>(values.size() / width()); }
    [[nodiscard]] double cost(RowIndex row, std::size_t c) const { return costs[(row * width()) + c]; }
    [[nodiscard]] bool compete(RowIndex a, RowIndex b) const { return groups.empty() || groups[a] == groups[b]; }

    void add(double value) {
        const double finite = std::clamp(goals[values.size() % width()] == Goal::min ? value : -value, -1e305, 1e305);
        costs.push_back(std::isnan(value) ? HUGE_VAL : finite);
        values.push_back(value);
    }

    [[nodiscard]] std::vector<Criterion> criteria() const {
        std::vector<Criterion> all;
        all.reserve(width());
        for (std::size_t c = 0; c < width(); ++c)
            all.push_back({{values.empty() ? nullptr : &values[c], size(), std::ssize(goals)}, goals[c]});
        return all;
    }

    [[nodiscard]] bool dominates(RowIndex a, RowIndex b) const {
        const double* better = &costs[a * width()];
        const double* worse = &costs[b * width()];
        return std::equal(better, better + width(), worse, std::less_equal()) &&
               !std::equal(better, better + width(), worse) && compete(a, b);
    }

    /// The rows that the options leave in.
    [[nodiscard]] std::vector<RowIndex> taking_part(const SkylineOptions& options) const {
        std::vector<RowIndex> rows;
        for (RowIndex row = 0; row < size(); ++row) {
            const auto own = std::span(costs).subspan(row * width(), width());
            const auto is_twin = [&](RowIndex other) {
                return compete(row, other) && std::equal(own.begin(), own.end(), &costs[other * width()]);
            };
            if (options.missing == Missing::drop && std::ranges::count(own, HUGE_VAL) > 0) continue;
            if (!options.distinct || std::ranges::none_of(rows, is_twin)) rows.push_back(row);
        }
        return rows;
    }

    /// A row's rank is one more than the highest of those that dominate it. With `only_front`, the others get 2.
    [[nodiscard]] std::vector<std::uint32_t> plain_ranks(const SkylineOptions& options, bool only_front = false) const {
        std::vector<RowIndex> rows = taking_part(options);
        std::ranges::sort(rows, [&](RowIndex a, RowIndex b) {
            return std::ranges::lexicographical_compare(std::span(costs).subspan(a * width(), width()),
                                                        std::span(costs).subspan(b * width(), width()));
        });
        std::vector<std::uint32_t> ranks(size());
        std::vector<RowIndex> before;
        for (const RowIndex row : rows) {
            ranks[row] = 1;
            for (std::size_t i = 0; i < before.size() && (!only_front || ranks[row] == 1); ++i) {
                if (ranks[before[i]] >= ranks[row] && dominates(before[i], row)) ranks[row] = ranks[before[i]] + 1;
            }
            if (!only_front || ranks[row] == 1) before.push_back(row);
        }
        return ranks;
    }
};

/// On a grid that may be tiny, near a plane or a line or anywhere, and with values that attack a method.
inline Points random_points(Dice& dice, std::size_t rows, std::size_t width) {
    Points points;
    for (std::size_t c = 0; c < width; ++c) points.goals.push_back(dice.pick({Goal::min, Goal::max}));
    const double grid = dice.pick({2.0, 4.0, 30.0, 1e3, 1e15});
    const double slope = dice.pick({0.0, 0.0, 0.9, 1.0, -3.0});
    const std::size_t oddity = dice.pick({20, 1000, 1 << 30, 1 << 30});
    const std::size_t constant = dice.below(4 * width);
    const std::size_t coarse = dice.below(2 * width);
    const bool has_heavy_tails = dice.one_in(4);
    std::vector<double> row(width);
    for (std::size_t i = 0; i < rows; ++i) {
        std::ranges::generate(row, [&] { return dice.unit(); });
        const double mean = std::reduce(row.begin(), row.end()) / static_cast<double>(width);
        for (std::size_t c = 0; c < width; ++c) {
            const double steps = c == coarse ? 5 : grid;
            double value = c == constant ? 1 : std::floor(steps * (row[c] - (slope * mean))) / steps;
            if (has_heavy_tails) value = std::exp(40 * value);
            if (dice.one_in(oddity))
                value = dice.pick<double>({NAN, NAN, HUGE_VAL, -HUGE_VAL, -0.0, 0.0, 1e300, 5e-324});
            points.add(points.goals[c] == Goal::min ? value : -value);
        }
    }
    return points;
}

}  // namespace mirante::test
