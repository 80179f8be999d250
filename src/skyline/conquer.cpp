// The rows are distinct and sorted, so an earlier row dominates a later one exactly when it is no worse in the
// columns after the first. The first half is solved, then offers its labels to the second half, which is then solved.
// Lists of places are kept in the order of the second column, so that one needs no comparing either.
#include "skyline/conquer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "skyline/kernels.hpp"
#include "skyline/ordered.hpp"
#include "skyline/search.hpp"

namespace mirante::pareto {
namespace {

using Value = std::int32_t;
using Places = std::span<std::uint32_t>;

constexpr std::size_t few_rows = 128;
constexpr std::size_t few_givers = 192;
constexpr std::size_t rows_for_threads = 1 << 13;

template <class Test>
std::size_t partition(Places places, const Test& test) {
    core::Buffer<std::uint32_t> scratch(places.size());
    return core::partition(places, std::span(scratch), [&](std::size_t i) { return test(places[i]); });
}

/// The highest label offered so far with a value at or below a given one: a Fenwick tree of the least value for each
/// label, from the highest label down.
class Offers {
public:
    Offers(Value lowest, Value highest) : highest_(highest), least_(highest - lowest + 2, INT32_MAX) {}

    void add(Value label, Value value) {
        for (std::size_t i = highest_ - label + 1; i < least_.size() && least_[i] > value; i += i & (0 - i)) {
            least_[i] = value;
        }
    }

    [[nodiscard]] Value highest_within(Value value) const {
        std::size_t skipped = 0;
        for (std::size_t step = std::bit_floor(least_.size() - 1); step > 0; step /= 2) {
            const std::size_t next = skipped + step;
            skipped += next < least_.size() && least_[next] > value ? step : 0;
        }
        return skipped == least_.size() - 1 ? 0 : highest_ - static_cast<Value>(skipped);
    }

private:
    Value highest_;
    std::vector<Value> least_;
};

class Conquest {
public:
    Conquest(const Keys& keys, Rows rows, Offer offer, core::Work& work)
        : offer_(offer),
          work_(work),
          size_(rows.size()),
          width_(keys.width() - 1),
          stride_(size_ + block_rows),
          values_(width_ * stride_, 0),
          labels_(size_, 0),
          offers_(stride_, 0) {
        for (std::size_t c = 0; c < width_; ++c) {
            work.poll();
            auto order = core::counting(size_);
            core::sort_by_key(order, [&, column = keys[c + 1]](std::uint32_t i) { return column[rows[i]]; });
            // Ties go by place, so an earlier row that is no worse has the lower value.
            for (std::size_t i = 0; i < size_; ++i) values_[(c * stride_) + order[i]] = static_cast<Value>(i);
            if (c == 0) order_ = std::move(order);
        }
    }

    core::Buffer<Value> run() && {
        solve(0, size_);
        return std::move(labels_);
    }

private:
    /// One half offering to the other: places below `middle` give, the rest take.
    struct Handover {
        Places places;
        std::size_t middle;
        /// Columns 1 to `last` are still to be compared.
        std::size_t last;
    };

    struct Range {
        Value low = INT32_MAX;
        Value high = INT32_MIN;

        void add(Value value) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    };

    [[nodiscard]] const Value* column(std::size_t c) const { return &values_[c * stride_]; }

    void solve(std::size_t begin, std::size_t end) {
        if (end - begin <= few_rows) {
            solve_by_pairs(begin, end);
            return;
        }
        if (end - begin >= rows_for_threads) work_.reached(static_cast<double>(begin) / static_cast<double>(size_));
        const std::size_t middle = begin + ((end - begin) / 2);
        const Places both(&order_[begin], end - begin);
        core::Buffer<std::uint32_t> merged(both.begin(), both.end());
        partition(both, [&](std::uint32_t place) { return place < middle; });
        solve(begin, middle);
        hand_over_in_parallel({merged, middle, width_ - 1});
        merged = {};
        solve(middle, end);
    }

    void solve_by_pairs(std::size_t begin, std::size_t end) {
        std::array<Value, max_criteria> point;
        for (std::size_t i = begin; i < end; ++i) {
            if (offer_ == Offer::place && labels_[i] != 0) continue;
            for (std::size_t c = 0; c < width_; ++c) point[c] = column(c)[i];
            const Value best =
                kernel_.highest_below({column(0) + begin, stride_, width_}, &offers_[begin], i - begin, point.data());
            labels_[i] = std::max(labels_[i], best);
            if (offer_ == Offer::rank) {
                offers_[i] = labels_[i] + 1;
            } else if (labels_[i] == 0) {
                offers_[i] = static_cast<Value>(i + 1);
            }
        }
    }

    /// Each thread serves the takers in one band of the last column, and needs only the givers below its top.
    void hand_over_in_parallel(Handover it) {
        const std::size_t bands = std::min<std::size_t>(it.places.size() / rows_for_threads, 2 * work_.threads());
        if (bands < 2 || work_.threads() == 1 || it.last == 1) {
            hand_over(it);
            return;
        }
        const Value* values = column(it.last);
        work_.for_each(bands, [&](std::size_t i) {
            const auto low = static_cast<Value>(size_ * (bands - 1 - i) / bands);
            const auto high = static_cast<Value>(size_ * (bands - i) / bands);
            RowList band = Rows(it.places).where([&](std::size_t k) {
                const std::uint32_t place = it.places[k];
                return values[place] < high && (place < it.middle || values[place] >= low);
            });
            hand_over({band, it.middle, it.last});
        });
    }

    void hand_over(Handover it) {
        if (it.places.size() >= rows_for_threads) work_.poll();
        Range offered;
        const std::size_t givers = prune(it, offered);
        const std::size_t takers = it.places.size() - givers;
        if (givers == 0 || takers == 0) return;
        if (it.last <= 1 && offer_ == Offer::place) {
            sweep_for_any(it);
        } else if (it.last <= 1 && static_cast<std::size_t>(offered.high - offered.low) <= 8 * it.places.size()) {
            sweep_for_highest(it, offered);
        } else if (givers <= few_givers || takers <= 4) {
            hand_over_by_pairs(it, givers);
        } else {
            divide(it);
        }
    }

    /// Leaves out the givers with nothing to offer and the takers that no offer could raise. Returns the givers' count.
    std::size_t prune(Handover& it, Range& offered) const {
        const auto middle = static_cast<std::uint32_t>(it.middle);
        Value least_label = INT32_MAX;
        Value most_offer = 0;
        for (const std::uint32_t place : it.places) {
            const Value gives = -static_cast<Value>(place < middle);
            most_offer = std::max(most_offer, offers_[place] & gives);
            least_label = std::min(least_label, labels_[place] | (gives & INT32_MAX));
        }
        const Value label_limit = offer_ == Offer::rank ? most_offer : 1;
        const Value offer_floor = offer_ == Offer::rank ? least_label : 0;
        std::size_t kept = 0;
        std::size_t givers = 0;
        Value least_offer = most_offer;
        core::for_each_passing(it.places.size(), [&](std::size_t i) {
            const std::uint32_t place = it.places[i];
            const bool gives = (place < middle) & (offers_[place] > offer_floor);
            const bool takes = (place >= middle) & (labels_[place] < label_limit);
            least_offer = std::min(least_offer, offers_[place] | ((static_cast<Value>(gives) - 1) & INT32_MAX));
            givers += static_cast<std::size_t>(gives);
            return gives | takes;
        }, [&](std::size_t i) { it.places[kept++] = it.places[i]; });
        it.places = it.places.first(kept);
        offered = {least_offer, most_offer};
        return givers;
    }

    /// Low givers beat high takers in the last column, so that pairing drops it; the other two keep it.
    void divide(Handover it) {
        const Value* values = column(it.last);
        Range given;
        Range taken;
        for (const std::uint32_t place : it.places) {
            const Value gives = -static_cast<Value>(place < it.middle);
            given.low = std::min(given.low, values[place] | (~gives & INT32_MAX));
            given.high = std::max(given.high, values[place] & gives);
            taken.low = std::min(taken.low, values[place] | (gives & INT32_MAX));
            taken.high = std::max(taken.high, values[place] & ~gives);
        }
        if (given.low > taken.high) return;
        if (given.high < taken.low) {
            hand_over_without_last(it);
            return;
        }
        const Value low = std::max(given.low, taken.low);
        const Value cut = low + ((std::min(given.high, taken.high) - low) / 2);
        const auto is_low = [&](std::uint32_t place) { return values[place] < cut + Value{place < it.middle}; };
        {
            RowList across = Rows(it.places).where(
                [&](std::size_t i) { return is_low(it.places[i]) == (it.places[i] < it.middle); });
            hand_over_without_last({across, it.middle, it.last});
        }
        const std::size_t lower = partition(it.places, is_low);
        hand_over({it.places.first(lower), it.middle, it.last});
        hand_over({it.places.subspan(lower), it.middle, it.last});
    }

    void hand_over_without_last(Handover it) {
        if (it.last > 1) {
            hand_over({it.places, it.middle, it.last - 1});
            return;
        }
        Value best = 0;
        for (const std::uint32_t place : it.places) {
            if (place < it.middle) {
                best = std::max(best, offers_[place]);
            } else {
                labels_[place] = std::max(labels_[place], best);
            }
        }
    }

    void sweep_for_any(Handover it) {
        const Value* values = column(1);
        Value least = INT32_MAX;
        Value offer = 0;
        for (const std::uint32_t place : it.places) {
            if (place >= it.middle) {
                if (least < values[place]) labels_[place] = offer;
            } else if (values[place] < least) {
                least = values[place];
                offer = offers_[place];
            }
        }
    }

    void sweep_for_highest(Handover it, Range offered) {
        const Value* values = column(1);
        Offers seen(offered.low, offered.high);
        for (const std::uint32_t place : it.places) {
            if (place < it.middle) {
                seen.add(offers_[place], values[place]);
            } else {
                labels_[place] = std::max(labels_[place], seen.highest_within(values[place]));
            }
        }
    }

    void hand_over_by_pairs(Handover it, std::size_t givers) {
        const std::size_t stride = blocks_for(givers) * block_rows;
        std::vector<Value> gathered((it.last + 1) * stride);
        Value* offers = &gathered[it.last * stride];
        std::array<Value, max_criteria> point;
        std::size_t count = 0;
        for (const std::uint32_t place : it.places) {
            if (place < it.middle) {
                for (std::size_t c = 0; c < it.last; ++c) gathered[(c * stride) + count] = column(c + 1)[place];
                offers[count++] = offers_[place];
            } else {
                for (std::size_t c = 0; c < it.last; ++c) point[c] = column(c + 1)[place];
                const Value best = kernel_.highest_below({gathered.data(), stride, it.last}, offers, count, point.data());
                labels_[place] = std::max(labels_[place], best);
            }
        }
    }

    const Kernels& kernel_ = kernels();
    Offer offer_;
    core::Work& work_;
    std::size_t size_;
    std::size_t width_;
    std::size_t stride_;
    core::Buffer<Value> values_;  ///< Column-major, without the first column: each row's place in that column's order.
    core::Buffer<Value> labels_;
    core::Buffer<Value> offers_;  ///< Set once a row's label is final.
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
