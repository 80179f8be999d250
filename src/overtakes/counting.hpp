#pragma once

#include <cstdint>

#include "overtakes/leg.hpp"

namespace mirante::race {

struct Tally {
    std::uint32_t passed;
    std::uint32_t passed_by;
};

/// The passes first seen at the end of the leg, for each slot.
[[nodiscard]] core::Buffer<Tally> count_passes(const Leg& leg, core::Work& work);

}  // namespace mirante::race
