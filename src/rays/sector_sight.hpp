#pragma once

#include "rays/geodesic_sight.hpp"

namespace mirante::rays {

/// All within some degrees of a bearing on the globe. See search.hpp for what a sight does.
class SectorSight : public MeasuredSight {
public:
    SectorSight(const Course& course, double spread, double range);

    unsigned test(const Node& node, double limit, Lanes& near) {
        return test_each(node, limit, near, [&](const Bounds& box) { return nearest(box); });
    }

    [[nodiscard]] Contact touch(const Edge& edge);
    [[nodiscard]] Contact touch(const Bounds& box) { return touch_sides(*this, box); }

    template <class Test>
    [[nodiscard]] bool starts_in(const Bounds& bounds, const Test& test) const {
        return left_.starts_in(bounds, test);
    }

private:
    /// The shortest way from the origin to a point.
    struct View {
        Point at;
        double distance;
        double outside;  ///< Degrees by which it leaves outside the sector; negative inside.
        double arrival;  ///< Its bearing at the point.
    };

    [[nodiscard]] View view(Point point) const;
    [[nodiscard]] double nearest(const Bounds& box);
    [[nodiscard]] Contact closest_inside(const Edge& edge) const;

    double bearing_;
    double spread_;
    GeodesicSight left_;
    GeodesicSight right_;
};

}  // namespace mirante::rays
