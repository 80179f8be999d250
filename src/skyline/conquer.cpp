// The rows are distinct and sorted, so an earlier row dominates a later one exactly when it is no worse in the
// columns after the first. The first half is solved, then offers its labels to the second half, which is then solved.
// Lists of places are kept in the order of the second column, so that one needs no comparing either.
#include "skyline/conquer.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/sort.hpp"
#include "skyline/handover.hpp"
#include "skyline/kernels.hpp"
#include "skyline/ordered.hpp"
#include "skyline/search.hpp"

namespace mirante::pareto {
namespace {

constexpr std::size_t few_rows = 128;
constexpr std::size_t rows_for_threads = 1 << 13;

class Conquest {
public:
    Conquest(const Keys& keys, Rows rows, Offer offer, core::Work& work)
        : offer_(offer), work_(work), size_(rows.size()), width_(keys.width() - 1), board_(size_, width_) {
        for (std::size_t c = width_; c-- > 0;) {
            work.poll();
            order_.resize(size_);
            std::iota(order_.begin(), order_.end(), 0U);
            core::sort_by_key(order_, [&, column = keys[c + 1]](std::uint32_t i) { return column[rows[i]]; });
            // Ties go by place, so an earlier row that is no worse has the lower value.
            for (std::size_t i = 0; i < size_; ++i) board_.column(c)[order_[i]] = static_cast<Value>(i);
        }
    }

    core::Buffer<Value> run() && {
        solve(0, size_);
        for (Value& label : board_.labels) label = offer_ == Offer::rank ? label - 1 : std::max(-label, 0);
        return std::move(board_.labels);
    }

private:
    void solve(std::size_t begin, std::size_t end) {
        if (end - begin <= few_rows) {
            solve_by_pairs(begin, end);
            return;
        }
        if (end - begin >= rows_for_threads) work_.reached(static_cast<double>(begin) / static_cast<double>(size_));
        const std::size_t middle = begin + ((end - begin) / 2);
        const Places both(&order_[begin], end - begin);
        core::Buffer<std::uint32_t> merged(both.begin(), both.end());
        partition_places(both, [&](std::uint32_t place) { return place < middle; });
        solve(begin, middle);
        hand_over_in_parallel({merged, middle, width_ - 1, end - begin});
        merged = core::Buffer<std::uint32_t>();
        solve(middle, end);
    }

    void solve_by_pairs(std::size_t begin, std::size_t end) {
        std::array<Value, max_criteria> point;
        std::array<Value, few_rows + block_rows> offers{};
        for (std::size_t i = begin; i < end; ++i) {
            Value label = board_.labels[i];
            if (offer_ == Offer::rank || label == 0) {
                for (std::size_t c = 0; c < width_; ++c) point[c] = board_.column(c)[i];
                label = std::max(label, kernel_.highest_below({board_.column(0) + begin, board_.stride, width_},
                                                              offers.data(), i - begin, point.data()));
            }
            // A row that is dominated has no place to offer, and keeps its label as a negative offer.
            board_.labels[i] = offers[i - begin] = offer_ == Offer::rank ? label + 1
                                                   : label == 0          ? static_cast<Value>(i + 1)
                                                                         : -label;
        }
    }

    /// Each thread serves the takers in one band of the last column, and needs only the givers below its top.
    void hand_over_in_parallel(Handover it) {
        const std::size_t bands =
            std::min<std::size_t>(it.places.size() / rows_for_threads, std::size_t{2} * work_.threads());
        if (bands < 2 || work_.threads() == 1 || it.last == 1) {
            hand_over(board_, it, offer_, work_);
            return;
        }
        const Value* values = board_.column(it.last);
        work_.for_each(bands, [&](std::size_t i) {
            const auto low = static_cast<Value>(size_ * (bands - 1 - i) / bands);
            const auto high = static_cast<Value>(size_ * (bands - i) / bands);
            RowList band = Rows(it.places).where([&](std::size_t k) {
                const std::uint32_t place = it.places[k];
                return values[place] < high && (place < it.middle || values[place] >= low);
            });
            hand_over(board_, {band, it.middle, it.last, it.stretch}, offer_, work_);
        });
    }

    const Kernels& kernel_ = kernels();
    Offer offer_;
    core::Work& work_;
    std::size_t size_;
    std::size_t width_;
    Board board_;  ///< Without the first column.

    core::Buffer<std::uint32_t> order_;
};

}  // namespace

core::Buffer<std::int32_t> conquer(const Keys& keys, Rows sorted, Offer offer, core::Work& work) {
    if (sorted.size() >= INT32_MAX - block_rows) throw InvalidArgument("this takes fewer than 2^31 distinct rows");
    return Conquest(keys, sorted, offer, work).run();
}

RowList divide_and_conquer(const Search& search, Rows rows) {
    const Ordered ordered(search.keys, rows);
    const RowList distinct = ordered.distinct_rows(rows);
    // Threads would change which dominator is named.
    const Execution alone{.threads = 1, .progress = [&](double) { return search.work.poll(), true; }};
    core::Work steady(alone);
    const auto labels = conquer(search.keys, distinct, Offer::place, search.witness != nullptr ? steady : search.work);

    core::Buffer<std::uint8_t> kept(rows.size());
    ordered.for_each([&](std::uint32_t place, std::size_t run) {
        kept[place] = labels[run] == 0 ? 1 : 0;
        if (labels[run] != 0) search.hide(rows[place], distinct[labels[run] - 1]);
    });
    return rows.where([&](std::size_t i) { return kept[i] != 0; });
}

}  // namespace mirante::pareto
