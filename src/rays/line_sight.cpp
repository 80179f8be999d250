#include "rays/line_sight.hpp"

#include <cmath>

namespace mirante::rays {
namespace {

using Kind = LineSight::Contact::Kind;

// Beyond every shape, and beyond every t.
constexpr double endless_range = 3e100;
constexpr double endless_t = 1e300;

}  // namespace

LineSight::LineSight(const Line& line, double range, bool ends)
    : line_(line),
      way_(minus(line.way.head, line.way.tail)),
      range_(range),
      ends_(ends),
      last_t_(ends ? 1 : endless_t),
      slabs_(line.origin, way_) {
    if (way_ == Point{0, 0}) {
        // A segment of no length: any direction will do, with no range.
        line_.way = {{0, 0}, {1, 0}};
        way_ = line_.way.head;
        range_ = 0;
    }
    if (range_ < endless_range) last_t_ = std::min(last_t_, range_ / std::sqrt(dot(way_, way_)));
}

LineSight::Contact LineSight::touch(const Bounds& box) const {
    const Point origin = line_.origin;
    const bool behind = (way_.x >= 0 && box.high.x < origin.x) || (way_.x <= 0 && box.low.x > origin.x) ||
                        (way_.y >= 0 && box.high.y < origin.y) || (way_.y <= 0 && box.low.y > origin.y);
    if (behind) return {};
    if (box.holds(origin)) return start();

    const Point near{way_.x > 0 ? box.low.x : box.high.x, way_.y > 0 ? box.low.y : box.high.y};
    const Point far{way_.x > 0 ? box.high.x : box.low.x, way_.y > 0 ? box.high.y : box.low.y};
    bool upright = way_.y == 0;
    if (way_.x != 0 && way_.y != 0) {
        // The near corner tells by which side the line would enter, and that side's other end whether it does.
        const int side = side_of(near);
        if (side == 0) return at_vertex(near);
        upright = (side < 0) == ((way_.x > 0) == (way_.y > 0));
        const Point end = upright ? Point{near.x, far.y} : Point{far.x, near.y};
        const int end_side = side_of(end);
        if (end_side == side) return {};
        if (end_side == 0) return at_vertex(end);
    }
    if (upright) return {(near.x - origin.x) / way_.x, Kind::upright_side, {near, near}};
    return {(near.y - origin.y) / way_.y, Kind::level_side, {near, near}};
}

LineSight::Contact LineSight::at_vertex(Point vertex) const {
    const double t = way_.x != 0 ? (vertex.x - line_.origin.x) / way_.x : (vertex.y - line_.origin.y) / way_.y;
    if (t < 0) return {};
    return t == 0 ? start() : Contact{t, Kind::vertex, {vertex, vertex}};
}

LineSight::Contact LineSight::touch(const Edge& edge, int side_a, int side_b) const {
    if (side_a == 0 && side_b == 0) {
        const Contact a = at_vertex(edge.a);
        const Contact b = at_vertex(edge.b);
        if (a.t == none && b.t == none) return {};
        if (a.t == none || b.t == none) return start();
        const bool a_first =
            way_.x != 0 ? (edge.a.x < edge.b.x) == (way_.x > 0) : (edge.a.y < edge.b.y) == (way_.y > 0);
        return a_first ? a : b;
    }
    if (side_a == 0 || side_b == 0) return at_vertex(side_a == 0 ? edge.a : edge.b);
    const int ahead = turn({line_.origin, edge.a}, {edge.a, edge.b}) * side_b;
    if (ahead <= 0) return ahead == 0 ? start() : Contact{};
    if (edge.a.x == edge.b.x) return {(edge.a.x - line_.origin.x) / way_.x, Kind::upright_side, edge};
    if (edge.a.y == edge.b.y) return {(edge.a.y - line_.origin.y) / way_.y, Kind::level_side, edge};
    return {crossing(line_, edge), Kind::edge, edge};
}

Edge LineSight::crossed_line(const Contact& contact) const {
    if (contact.kind == Kind::edge) return contact.edge;
    const Point on = contact.edge.a;
    const bool upright = contact.kind == Kind::vertex ? way_.x != 0 : contact.kind == Kind::upright_side;
    return upright ? Edge{{on.x, 0}, {on.x, 1}} : Edge{{0, on.y}, {1, on.y}};
}

int LineSight::compare_exactly(const Contact& a, const Contact& b) const {
    if (is_start(a) || is_start(b)) return static_cast<int>(is_start(b)) - static_cast<int>(is_start(a));
    const Edge first = crossed_line(a);
    const Edge second = crossed_line(b);
    return first.a == second.a && first.b == second.b ? 0 : compare_crossings(line_, first, second);
}

bool LineSight::within_exactly(const Contact& contact) const {
    if (is_start(contact)) return true;
    if (contact.t > reach()) return false;
    const Edge edge = crossed_line(contact);
    return (!ends_ || crosses_by_end(line_, edge)) && (range_ >= endless_range || crosses_within(line_, edge, range_));
}

Hit LineSight::hit(RowIndex shape, const Contact& contact) const {
    const Point origin = line_.origin;
    const Point on = contact.edge.a;
    // Multiplying before dividing keeps round numbers round.
    Point step = minus(on, origin);
    Point at = on;
    if (contact.kind == Kind::upright_side) {
        step.y = step.x * way_.y / way_.x;
        at.y = origin.y + step.y;
    } else if (contact.kind == Kind::level_side) {
        step.x = step.y * way_.x / way_.y;
        at.x = origin.x + step.x;
    } else if (contact.kind != Kind::vertex) {
        step = {contact.t * way_.x, contact.t * way_.y};
        at = {origin.x + step.x, origin.y + step.y};
    }
    const double squared = dot(step, step);
    const double distance = squared > 1e-280 || is_start(contact) ? std::sqrt(squared) : std::hypot(step.x, step.y);
    return {shape, std::min(distance, range_), at};
}

}  // namespace mirante::rays
