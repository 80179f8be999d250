#include "rays/predicates.hpp"

#include "rays/exact.hpp"

namespace mirante::rays {
namespace {

struct ExactVector {
    explicit ExactVector(const Arrow& arrow)
        : x(Exact(arrow.head.x) - Exact(arrow.tail.x)), y(Exact(arrow.head.y) - Exact(arrow.tail.y)) {}

    Exact x;
    Exact y;
};

Exact exact_cross(const Arrow& first, const Arrow& second) {
    const ExactVector u(first);
    const ExactVector v(second);
    return (u.x * v.y) - (u.y * v.x);
}

/// t as a fraction.
struct Crossing {
    Crossing(const Line& line, const Edge& edge)
        : above(exact_cross({line.origin, edge.a}, {edge.a, edge.b})), below(exact_cross(line.way, {edge.a, edge.b})) {}

    Exact above;
    Exact below;
};

/// By the bound given at `turn`, a cross product that keeps 1/32 of its terms is within 32 * 4.1e < 2^-45.9 of itself.
bool keeps_its_digits(Point u, Point v) {
    return 32 * std::abs(cross(u, v)) >= std::abs(u.x * v.y) + std::abs(u.y * v.x);
}

}  // namespace

int exact_turn(const Arrow& u, const Arrow& v) {
    return exact_cross(u, v).sign();
}

double crossing(const Line& line, const Edge& edge) {
    const Point reach = minus(edge.a, line.origin);
    const Point side = minus(edge.b, edge.a);
    const Point way = minus(line.way.head, line.way.tail);
    if (keeps_its_digits(reach, side) && keeps_its_digits(way, side)) return cross(reach, side) / cross(way, side);
    const Crossing t(line, edge);
    return quotient(t.above, t.below);
}

int compare_crossings(const Line& line, const Edge& first, const Edge& second) {
    const Crossing s(line, first);
    const Crossing t(line, second);
    return ((s.above * t.below) - (t.above * s.below)).sign() * s.below.sign() * t.below.sign();
}

bool crosses_by_end(const Line& line, const Edge& edge) {
    const Crossing t(line, edge);
    return (t.above - t.below).sign() * t.below.sign() <= 0;
}

bool crosses_within(const Line& line, const Edge& edge, double range) {
    const Crossing t(line, edge);
    const ExactVector way(line.way);
    const Exact limit = Exact(range) * t.below;
    return ((t.above * t.above * ((way.x * way.x) + (way.y * way.y))) - (limit * limit)).sign() <= 0;
}

}  // namespace mirante::rays
