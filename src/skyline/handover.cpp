#include "skyline/handover.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "skyline/kernels.hpp"

namespace mirante::pareto {
namespace {

constexpr std::size_t few_givers = 192;
constexpr std::size_t rows_beyond_cache = 1 << 14;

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

class Handovers {
public:
    Handovers(Board& board, Offer offer, core::Work& work)
        : board_(board), labels_(board.labels.data()), offer_(offer), work_(work) {}

    void hand_over(Handover it) {
        if (it.places.size() >= rows_beyond_cache) work_.poll();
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
        } else if (it.stretch >= rows_beyond_cache && it.stretch >= 6 * it.places.size()) {
            divide_on_own_board(it, givers);
        } else {
            divide(it);
        }
    }

private:
    struct Range {
        Value low = INT32_MAX;
        Value high = INT32_MIN;

        void add(Value value) {
            low = std::min(low, value);
            high = std::max(high, value);
        }
    };

    [[nodiscard]] const Value* column(std::size_t c) const { return board_.column(c); }

    /// Leaves out the givers with nothing to offer and the takers that no offer could raise. Returns the givers' count.
    std::size_t prune(Handover& it, Range& offered) const {
        const auto middle = static_cast<std::uint32_t>(it.middle);
        Value least_label = INT32_MAX;
        Value most_offer = 0;
        for (const std::uint32_t place : it.places) {
            const Value gives = -static_cast<Value>(place < middle);
            most_offer = std::max(most_offer, labels_[place] & gives);
            least_label = std::min(least_label, (labels_[place] | gives) & INT32_MAX);
        }
        const Value label_limit = offer_ == Offer::rank ? most_offer : 1;
        const Value offer_floor = offer_ == Offer::rank ? least_label : 0;
        std::size_t kept = 0;
        std::size_t givers = 0;
        Value least_offer = most_offer;
        core::for_each_passing(
            it.places.size(),
            [&](std::size_t i) {
                const std::uint32_t place = it.places[i];
                const bool gives = (place < middle) & (labels_[place] > offer_floor);
                const bool takes = (place >= middle) & (labels_[place] < label_limit);
                least_offer = std::min(least_offer, gives ? labels_[place] : INT32_MAX);
                givers += static_cast<std::size_t>(gives);
                return gives | takes;
            },
            [&](std::size_t i) { it.places[kept++] = it.places[i]; });
        it.places = it.places.first(kept);
        offered = {least_offer, most_offer};
        return givers;
    }

    /// Places that lie thinly over a long stretch miss the cache on every pass, so they are copied side by side.
    void divide_on_own_board(Handover it, std::size_t givers) {
        Board own(it.places.size(), it.last + 1);
        core::Buffer<std::uint32_t> places(it.places.size());
        std::array<std::uint32_t, 2> next{0, static_cast<std::uint32_t>(givers)};
        for (std::size_t i = 0; i < places.size(); ++i) {
            const std::uint32_t takes = it.places[i] >= it.middle ? 1 : 0;
            places[i] = takes != 0 ? next[1] : next[0];
            next = {next[0] + 1 - takes, next[1] + takes};
            own.labels[places[i]] = labels_[it.places[i]];
        }
        for (std::size_t c = 1; c <= it.last; ++c) {
            for (std::size_t i = 0; i < places.size(); ++i) own.column(c)[places[i]] = column(c)[it.places[i]];
        }
        Handovers(own, offer_, work_).divide({places, givers, it.last, places.size()});
        std::size_t taker = givers;
        core::for_each_passing(
            it.places.size(), [&](std::size_t i) { return it.places[i] >= it.middle; },
            [&](std::size_t i) { labels_[it.places[i]] = own.labels[taker++]; });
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
            hand_over_without_last({across, it.middle, it.last, it.stretch});
        }
        const std::size_t lower = partition_places(it.places, is_low);
        hand_over({it.places.first(lower), it.middle, it.last, it.stretch});
        hand_over({it.places.subspan(lower), it.middle, it.last, it.stretch});
    }

    void hand_over_without_last(Handover it) {
        if (it.last > 1) {
            hand_over({it.places, it.middle, it.last - 1, it.stretch});
            return;
        }
        Value best = 0;
        for (const std::uint32_t place : it.places) {
            if (place < it.middle) {
                best = std::max(best, labels_[place]);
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
                offer = labels_[place];
            }
        }
    }

    void sweep_for_highest(Handover it, Range offered) {
        const Value* values = column(1);
        Offers seen(offered.low, offered.high);
        for (const std::uint32_t place : it.places) {
            if (place < it.middle) {
                seen.add(labels_[place], values[place]);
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
                offers[count++] = labels_[place];
            } else {
                for (std::size_t c = 0; c < it.last; ++c) point[c] = column(c + 1)[place];
                const Value best =
                    kernel_.highest_below({gathered.data(), stride, it.last}, offers, count, point.data());
                labels_[place] = std::max(labels_[place], best);
            }
        }
    }

    const Kernels& kernel_ = kernels();
    const Board& board_;
    Value* labels_;
    Offer offer_;
    core::Work& work_;
};

}  // namespace

void hand_over(Board& board, Handover handover, Offer offer, core::Work& work) {
    Handovers(board, offer, work).hand_over(handover);
}

}  // namespace mirante::pareto
