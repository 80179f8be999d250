#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "mirante/rays.hpp"

namespace mirante::bench {

/// An index of boxes, on one thread. Boxes have their low corner first.
class Peer {
public:
    Peer() = default;
    Peer(const Peer&) = delete;
    Peer& operator=(const Peer&) = delete;
    virtual ~Peer() = default;

    using Found = std::vector<std::pair<double, RowIndex>>;

    [[nodiscard]] virtual RowIndex first_hit(const Ray& ray) const = 0;

    /// Appends them in any order.
    virtual void all_hits(const Ray& ray, Found& found) const = 0;
};

[[nodiscard]] std::unique_ptr<Peer> embree_peer(std::span<const Box> boxes);

/// No ray goes further than `reach` within the scene.
[[nodiscard]] std::unique_ptr<Peer> boost_peer(std::span<const Box> boxes, double reach);

/// Where a ray enters a box, by the usual slab test; infinity if it does not.
template <class Real>
Real entry_of(const Box& box, Real x, Real y, Real dx, Real dy) {
    const auto [near_x, far_x] =
        std::minmax({(static_cast<Real>(box.x1) - x) / dx, (static_cast<Real>(box.x2) - x) / dx});
    const auto [near_y, far_y] =
        std::minmax({(static_cast<Real>(box.y1) - y) / dy, (static_cast<Real>(box.y2) - y) / dy});
    const Real entry = std::max({near_x, near_y, Real{0}});
    return entry <= std::min(far_x, far_y) ? entry : std::numeric_limits<Real>::infinity();
}

}  // namespace mirante::bench
