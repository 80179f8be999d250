#pragma once

#include "rays/line_sight.hpp"
#include "rays/measured_sight.hpp"

namespace mirante::rays {

/// All within some degrees of a ray in the plane. See search.hpp for what a sight does.
class WedgeSight : public MeasuredSight {
public:
    WedgeSight(Point origin, Point way, double spread, double range);

    unsigned test(const Node& node, double limit, Lanes& near) const;

    [[nodiscard]] Contact touch(const Edge& edge) const;
    [[nodiscard]] Contact touch(const Bounds& box) const { return touch_sides(*this, box); }

    template <class Test>
    [[nodiscard]] bool starts_in(const Bounds& bounds, const Test& test) const {
        return left_.starts_in(bounds, test);
    }

private:
    Point way_;
    LineSight left_;
    LineSight middle_;  ///< So that however the sides round, the wedge holds its ray.
    LineSight right_;
};

}  // namespace mirante::rays
