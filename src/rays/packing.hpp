#pragma once

#include "rays/tree.hpp"

namespace mirante::rays {

/// An order of the items in which every aligned run of a power of two lies close together: that of a k-d tree's leaves.
///
/// Cost: two sorts, then one pass for each halving.
[[nodiscard]] core::Buffer<std::uint32_t> packing_order(std::size_t count, const BoundsOf& bounds_of, core::Work& work);

}  // namespace mirante::rays
