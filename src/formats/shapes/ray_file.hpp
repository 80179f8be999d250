#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "formats/shapes/coordinates.hpp"
#include "mirante/rays.hpp"
#include "table/rows/table.hpp"

namespace mirante::formats {

using AnyRay = std::variant<Ray, Segment, Course>;

/// Rays of one kind, from options or from a table. Faults are thrown as BadGeometry.
class RayList {
public:
    void add_ray(const Typed& x, const Typed& y, const Typed& dx, const Typed& dy);
    void add_bearing(const Typed& x, const Typed& y, double bearing);
    void add_segment(const Typed& x, const Typed& y, const Typed& to_x, const Typed& to_y);
    void add_course(const Course& course);

    /// The powers of ten that make the origins and ends whole; none if a direction cannot be made so.
    [[nodiscard]] Powers powers() const;

    /// With the origins and ends times 10^power, or as their nearest doubles.
    [[nodiscard]] std::vector<AnyRay> rays(std::optional<int> power) const;

    bool is_on_globe = false;

private:
    Coordinates points_;
    std::vector<Point> directions_;
    std::vector<Course> courses_;
    bool has_exact_directions_ = true;
};

/// A table with x,y,dx,dy or x,y,to_x,to_y or x,y,bearing or lat,lon,bearing.
[[nodiscard]] RayList read_rays(table::Input input, table::Reading& reading);

}  // namespace mirante::formats
