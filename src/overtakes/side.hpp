#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/buffer.hpp"
#include "overtakes/leg.hpp"

namespace mirante::race {

/// Always in ascending order.
using Slots = core::Buffer<Slot>;
using SlotView = std::span<const Slot>;

/// Some riders of a leg, as seen at one step.
struct Side {
    Slots timed;
    core::Buffer<std::uint32_t> keys;  ///< The ranks of `timed`, or smaller numbers in the same order.
    Slots missed;                      ///< Only those who were timed further back.
    /// For each key, how many of this side's keys are lower; and last, how many there are.
    std::vector<std::uint32_t> lower;

    void look_back(const Leg& leg, Slots slots, std::size_t step);
    void count_keys(std::uint32_t key_count);

    /// After count_keys: sorts `timed` by key into a list of its own, for with_key.
    void group_by_key();
    [[nodiscard]] SlotView with_key(std::uint32_t key) const {
        return SlotView(grouped).subspan(lower[key], lower[key + 1] - lower[key]);
    }

    Slots grouped;
};

/// Drops the riders who have no time further back than the step.
void keep_timed_before(const Leg& leg, Slots& slots, std::size_t step);

/// Renumbers both lists of keys from 0, in a range not much wider than their count. Returns that range.
std::uint32_t narrow_keys(std::span<std::uint32_t> left, std::span<std::uint32_t> right);

}  // namespace mirante::race
