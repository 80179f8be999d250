#include "rays/wedge_sight.hpp"

#include <cmath>
#include <numbers>

namespace mirante::rays {
namespace {

/// The same direction, about 1 long.
Point tamed(Point way) {
    const int exponent = std::ilogb(std::max(std::abs(way.x), std::abs(way.y)));
    const auto scaled = [&](double part) {
        const double value = std::ldexp(part, -exponent);
        return is_coordinate(value) ? value : 0;
    };
    return {scaled(way.x), scaled(way.y)};
}

Point turned_clockwise(Point way, double degrees) {
    // A side that is meant to run along an axis or a diagonal does so exactly.
    const double bearing = (std::atan2(way.x, way.y) * 180 / std::numbers::pi) + degrees;
    const double round = 45 * std::round(bearing / 45);
    if (std::abs(bearing - round) < 1e-12) return direction_of(round);
    const Point by = direction_of(degrees);
    return tamed({(way.x * by.y) + (way.y * by.x), (way.y * by.y) - (way.x * by.x)});
}

double length(Point vector) {
    return std::sqrt(dot(vector, vector));
}

}  // namespace

WedgeSight::WedgeSight(Point origin, Point way, double spread, double range)
    : MeasuredSight(origin, range),
      way_(tamed(way)),
      left_(Ray{origin, turned_clockwise(way_, -spread)}, infinity),
      middle_(Ray{origin, way_}, infinity),
      right_(Ray{origin, turned_clockwise(way_, spread)}, infinity) {}

unsigned WedgeSight::test(const Node& node, double limit, Lanes& near) const {
    return test_each(node, limit, near, [&](const Bounds& box) {
        const std::array<Point, 4> corners{box.low, {box.low.x, box.high.y}, box.high, {box.high.x, box.low.y}};
        const auto all_beside = [&](const LineSight& line, int side) {
            return std::ranges::all_of(corners, [&](Point corner) { return line.side_of(corner) == side; });
        };
        if ((all_beside(left_, 1) || all_beside(right_, -1)) && middle_.touch(box).t == none) return none;
        const Point closest{std::clamp(origin().x, box.low.x, box.high.x),
                            std::clamp(origin().y, box.low.y, box.high.y)};
        return length(minus(closest, origin())) * (1 - (4 * t_error));
    });
}

// Distance is convex along the edge, so within the wedge it is least where the whole edge is nearest, or on a side.
WedgeSight::Contact WedgeSight::touch(const Edge& edge) const {
    Contact best;
    for (const LineSight* line : {&middle_, &left_, &right_}) {
        if (const LineSight::Contact contact = line->touch(edge); contact.t != none) {
            const Hit hit = line->hit(0, contact);
            best = nearer(best, {hit.distance, hit.at});
        }
    }
    Point closest = along(edge, nearest_share(edge, origin()));
    closest = {is_coordinate(closest.x) ? closest.x : 0, is_coordinate(closest.y) ? closest.y : 0};
    const Point step = minus(closest, origin());
    if (left_.side_of(closest) <= 0 && right_.side_of(closest) >= 0 && dot(step, way_) > 0) {
        best = nearer({length(step), closest}, best);
    }
    return best;
}

}  // namespace mirante::rays
