#include "overtakes/leg.hpp"

#include <algorithm>
#include <vector>

namespace mirante::race {

Leg::Leg(const Field& field, std::size_t end) : field_(field), before_(field.deciding().first(end)) {
    const std::span earlier = field.earlier(field.deciding()[end]);
    const Rank* ranks = field.ranks(field.deciding()[end]);
    riders_.resize(earlier.back());
    std::vector<Slot> next(earlier.begin(), earlier.end());
    for (RowIndex rider = 0; rider < field.riders(); ++rider) {
        if (ranks[rider] != untimed) riders_[next[ranks[rider]]++] = rider;
    }
    arrivals_.resize(size());
    for (Rank rank = 0; rank + 1 < earlier.size(); ++rank) {
        std::fill(arrivals_.begin() + earlier[rank], arrivals_.begin() + earlier[rank + 1], rank);
    }
    for (std::size_t step = 0; step < std::min(near_steps, steps()); ++step) {
        near_[step].resize(size());
        std::ranges::transform(riders_, near_[step].begin(),
                               [before = field.ranks(checkpoint(step))](RowIndex rider) { return before[rider]; });
    }
}

}  // namespace mirante::race
