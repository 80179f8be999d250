// A row's dominators have a sum of codes no higher than its own. So the rows go in rounds of rising sum: each is
// screened by the skyline so far, which drops most of it, and then by itself.
#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include "skyline/codes.hpp"
#include "skyline/leaves.hpp"
#include "skyline/screen.hpp"

namespace mirante::pareto {
namespace {

constexpr std::size_t growth = 8;
constexpr std::size_t first_round = 1024;

/// Gives each record a cell: its round, then the leading bits of its codes interleaved (Morton order), which makes
/// neighbours in a block alike.
class Cells {
public:
    explicit Cells(const CodedRows& rows)
        : width_(rows.width()),
          bits_(std::clamp<std::size_t>(std::bit_width(rows.size()), 10, 22) - 6),
          parts_(width_ * code_count),
          round_of_sum_(width_ * code_count) {
        for (std::size_t c = 0; c < width_; ++c) {
            for (std::uint32_t code = 0; code < code_count; ++code) {
                std::uint32_t& part = parts_[(c * code_count) + code] = code << 16;
                for (std::size_t bit = c, from = 7; bit < bits_; bit += width_, --from) {
                    part |= (code >> from & 1) << (bits_ - 1 - bit);
                }
            }
        }
        plan_rounds(rows);
    }

    [[nodiscard]] std::size_t per_round() const { return std::size_t{1} << bits_; }
    [[nodiscard]] std::size_t count() const { return (round_of_sum_.back() + 1) * per_round(); }

    [[nodiscard]] std::uint32_t of(const Code* codes) const {
        const std::uint32_t both = sum_and_morton(codes);
        return (round_of_sum_[both >> 16] << bits_) | (both & 0xFFFF);
    }

private:
    [[nodiscard]] std::uint32_t sum_and_morton(const Code* codes) const {
        std::uint32_t both = 0;
        for (std::size_t c = 0; c < width_; ++c) both += parts_[(c * code_count) + codes[c]];
        return both;
    }

    void plan_rounds(const CodedRows& rows) {
        const RowList sample = Rows(rows.size()).sample(1 << 14);
        std::vector<std::uint32_t> sums;
        sums.reserve(sample.size());
        for (const RowIndex i : sample) sums.push_back(sum_and_morton(rows.codes(i)) >> 16);
        core::sort(sums);
        for (std::size_t part = growth; rows.size() / part >= first_round; part *= growth) {
            for (std::size_t sum = sums[sums.size() / part] + 1; sum < round_of_sum_.size(); ++sum)
                ++round_of_sum_[sum];
        }
    }

    std::size_t width_;
    std::size_t bits_;
    std::vector<std::uint32_t> parts_;
    std::vector<std::uint32_t> round_of_sum_;
};

/// A stable counting sort by cell. Returns where each round ends.
std::vector<std::size_t> sort_into_rounds(CodedRows& rows, core::Work& work) {
    const Cells cells(rows);
    const std::size_t parts = std::clamp<std::size_t>(rows.size() >> 16, 1, std::min(8U, work.threads()));
    const std::size_t step = (rows.size() + parts - 1) / parts;
    core::Buffer<std::uint32_t> cell(rows.size());
    core::Buffer<std::uint32_t> next(parts * cells.count(), 0);
    work.for_ranges(rows.size(), step, [&](std::size_t begin, std::size_t end) {
        std::uint32_t* counts = &next[begin / step * cells.count()];
        for (std::size_t i = begin; i < end; ++i) cell[i] = cells.of(rows.codes(i));
        for (std::size_t i = begin; i < end; ++i) ++counts[cell[i]];
    });

    std::vector<std::size_t> ends;
    std::uint32_t total = 0;
    for (std::size_t k = 0; k < cells.count(); ++k) {
        for (std::size_t part = 0; part < parts; ++part)
            total += std::exchange(next[(part * cells.count()) + k], total);
        if (((k + 1) & (cells.per_round() - 1)) == 0) ends.push_back(total);
    }

    CodedRows sorted(rows.width(), rows.size());
    work.for_ranges(rows.size(), step, [&](std::size_t begin, std::size_t end) {
        std::uint32_t* places = &next[begin / step * cells.count()];
        for (std::size_t i = begin; i < end; ++i) cell[i] = places[cell[i]]++;
        for (std::size_t i = begin; i < end; ++i) {
            __builtin_prefetch(sorted.codes(cell[std::min(i + 16, end - 1)]));
            sorted.put(cell[i], rows, i);
        }
    });
    rows = std::move(sorted);
    return ends;
}

/// Returns whether `kept` is the skyline already, and not merely a set that holds it.
bool run_rounds(const Search& search, CodedRows rows, RowList& kept) {
    const std::vector<std::size_t> ends = sort_into_rounds(rows, search.work);
    const auto keep = [&](const CodedRows& source, Rows places) {
        kept.reserve(kept.size() + places.size());
        for (std::size_t i = 0; i < places.size(); ++i) kept.push_back(source.row(places[i]));
    };
    std::vector<Leaves> so_far;
    std::size_t begin = 0;
    bool nearly_all_stay = false;
    for (const std::size_t end : ends) {
        // Then further rounds would drop too little to pay for their own leaves.
        if (nearly_all_stay && end < rows.size()) continue;
        std::optional<RowList> places = screen(search, so_far, rows, begin, end);
        if (places) {
            const Leaves own(rows, std::move(*places), search.work);
            places = screen(search, {&own, 1}, own.rows(), 0, own.rows().size());
            if (places) {
                keep(own.rows(), *places);
                nearly_all_stay = end >= rows.size() / 100 && places->size() > (end - begin) / 64 * 63;
                if (end < rows.size()) so_far.emplace_back(own.rows(), std::move(*places), search.work);
            }
        }
        if (!places) {
            keep(rows, Rows(rows.size()).slice(begin, rows.size()));
            return false;
        }
        search.work.reached(static_cast<double>(end) / static_cast<double>(rows.size()));
        begin = end;
    }
    return true;
}

}  // namespace

RowList screen_in_rounds(const Search& search, Rows rows) {
    RowList kept;
    const bool finished = run_rounds(search, CodedRows(search, rows), kept);
    core::sort(kept);
    if (finished) return kept;
    return divide_and_conquer(search, kept);
}

}  // namespace mirante::pareto
