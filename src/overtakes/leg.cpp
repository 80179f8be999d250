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
    constexpr std::size_t most_near_steps = 8;
    const std::size_t near_steps = std::min(steps(), 1 + steps_to_decide(0, most_near_steps));
    while (near_.size() < near_steps) {
        const Rank* before = field.ranks(checkpoint(near_.size()));
        std::ranges::transform(riders_, near_.emplace_back(size()).begin(),
                               [before](RowIndex rider) { return before[rider]; });
    }
}

std::size_t Leg::steps_to_decide(std::size_t step, std::size_t most) const {
    constexpr double few = 0.0005;
    std::size_t count = 0;
    for (double undecided = 1; undecided > few && count < std::min(most, steps() - step); ++count) {
        const std::span earlier = field_.earlier(checkpoint(step + count));
        const double timed = static_cast<double>(earlier.back()) / static_cast<double>(field_.riders());
        // Riders who tied at one checkpoint are close at the others, and so tie far more often than any two do.
        const double tied = std::min(0.5, 20.0 / static_cast<double>(earlier.size()));
        undecided *= 1 - (timed * timed * (1 - tied));
    }
    return count;
}

void Leg::load_ranks(std::span<const Slot> slots, std::size_t step, Rank* out) const {
    if (step < near_.size()) {
        std::ranges::transform(slots, out, [ranks = near_[step].data()](Slot slot) { return ranks[slot]; });
    } else {
        std::ranges::transform(
            slots, out, [this, ranks = field_.ranks(checkpoint(step))](Slot slot) { return ranks[riders_[slot]]; });
    }
}

}  // namespace mirante::race
