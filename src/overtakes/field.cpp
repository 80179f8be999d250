#include "overtakes/field.hpp"

#include <algorithm>

#include "core/select.hpp"
#include "core/sort.hpp"

namespace mirante::race {

Field::Field(std::span<const Time> times, std::size_t checkpoints, core::Work& work)
    : riders_(times.size() / checkpoints), ranks_(times.size()), earlier_(checkpoints), first_timed_(riders_) {
    work.for_each(checkpoints, [&](std::size_t checkpoint) { rank(times, checkpoint); });
    for (std::uint32_t checkpoint = 0; checkpoint < checkpoints; ++checkpoint) {
        if (earlier_[checkpoint].size() > 2) deciding_.push_back(checkpoint);
    }
    for (std::size_t rider = 0; rider < riders_; ++rider) {
        std::uint32_t first = 0;
        while (first < checkpoints && ranks(first)[rider] == untimed) ++first;
        first_timed_[rider] = first;
    }
}

void Field::rank(std::span<const Time> times, std::size_t checkpoint) {
    core::Buffer<Time> column(riders_);
    for (std::size_t rider = 0; rider < riders_; ++rider) column[rider] = times[(rider * checkpoints()) + checkpoint];
    core::Buffer<RowIndex> order(riders_);
    std::size_t timed = 0;
    core::for_each_passing(
        riders_, [&](std::size_t rider) { return column[rider] != no_time; },
        [&](std::size_t rider) { order[timed++] = static_cast<RowIndex>(rider); });
    order.resize(timed);

    core::Buffer<std::uint8_t> is_new(timed, 1);
    core::sort_by_key(
        order, [&](RowIndex rider) { return column[rider]; },
        [&](std::span<RowIndex> tied) {
            std::fill_n(is_new.begin() + (tied.data() - order.data()) + 1, tied.size() - 1, 0);
        });

    Rank* ranks = ranks_.data() + (checkpoint * riders_);
    std::fill_n(ranks, riders_, untimed);
    std::vector<std::uint32_t>& earlier = earlier_[checkpoint];
    earlier.reserve(static_cast<std::size_t>(std::ranges::count(is_new, 1)) + 1);
    for (std::uint32_t i = 0; i < timed; ++i) {
        if (is_new[i] != 0) earlier.push_back(i);
        ranks[order[i]] = static_cast<Rank>(earlier.size() - 1);
    }
    earlier.push_back(static_cast<std::uint32_t>(timed));
}

}  // namespace mirante::race
