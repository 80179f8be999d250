#pragma once

#include <cstdint>

#include "core/work.hpp"
#include "skyline/keys.hpp"

namespace mirante::pareto {

/// What a row learns from those that dominate it. It ends with the highest of their offers, or with 0.
enum class Offer : std::uint8_t {
    rank,   ///< Their own label plus one: the labels become ranks, from 0.
    place,  ///< Their place plus one: 0 marks the skyline, and the rest name a dominator.
};

/// A label for each row, by divide and conquer (Kung, Luccio and Preparata; for ranks, Jensen and Buzdalov).
///
/// Needs: at least 3 columns; fewer than 2^31 distinct rows, in the order of Ordered.
/// Cost:  O(n log^(d-1) n) time, O(n d) memory.
[[nodiscard]] core::Buffer<std::int32_t> conquer(const Keys& keys, Rows sorted, Offer offer, core::Work& work);

}  // namespace mirante::pareto
