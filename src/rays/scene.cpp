#include <cmath>

#include "mirante/rays.hpp"
#include "rays/checks.hpp"
#include "rays/globe.hpp"
#include "rays/line_sight.hpp"
#include "rays/wedge_sight.hpp"

namespace mirante {
namespace {

std::optional<rays::WedgeSight> wedge_of(const Ray& ray, const RayOptions& options) {
    return rays::WedgeSight(ray.origin, ray.direction, options.spread, options.range);
}

std::optional<rays::WedgeSight> wedge_of(const Segment& segment, const RayOptions& options) {
    if (segment.origin == segment.end) return std::nullopt;
    const Point way = rays::minus(segment.end, segment.origin);
    return rays::WedgeSight(segment.origin, way, options.spread,
                            std::min(options.range, std::sqrt(rays::dot(way, way))));
}

/// Gives ask(search), with the sight that the options call for.
template <class Way, class Ask>
auto search_plane(const rays::Index& index, const Way& way, const RayOptions& options, const Ask& ask) {
    rays::check(way);
    rays::check(options);
    if (options.spread > 0) {
        if (auto wedge = wedge_of(way, options)) return ask(rays::Search(index, *wedge, options.beyond));
    }
    rays::LineSight line(way, options.range);
    return ask(rays::Search(index, line, options.beyond));
}

}  // namespace

Scene Scene::from_boxes(std::span<const Box> boxes, const Execution& execution) {
    core::Work work(execution);
    return Scene(std::make_shared<const State>(boxes, work));
}

Scene Scene::from_shapes(const Shapes& shapes, const Execution& execution) {
    core::Work work(execution);
    return Scene(std::make_shared<const State>(shapes, work));
}

std::optional<Hit> Scene::first_hit(const Ray& ray, const RayOptions& options) const {
    return search_plane(*state_, ray, options, [](auto search) { return search.first(); });
}

std::optional<Hit> Scene::first_hit(const Segment& segment, const RayOptions& options) const {
    return search_plane(*state_, segment, options, [](auto search) { return search.first(); });
}

std::optional<Hit> Scene::first_hit(const Course& course, const RayOptions& options) const {
    const std::vector<Hit> hits = rays::search_globe(*state_, course, options, true);
    return hits.empty() ? std::nullopt : std::optional(hits.front());
}

std::vector<Hit> Scene::all_hits(const Ray& ray, const RayOptions& options) const {
    return search_plane(*state_, ray, options, [](auto search) { return search.all(); });
}

std::vector<Hit> Scene::all_hits(const Segment& segment, const RayOptions& options) const {
    return search_plane(*state_, segment, options, [](auto search) { return search.all(); });
}

std::vector<Hit> Scene::along_bearing(const Course& course, const RayOptions& options) const {
    return rays::search_globe(*state_, course, options, false);
}

bool Scene::blocked(const Segment& segment, const RayOptions& options) const {
    return search_plane(*state_, segment, options, [](auto search) { return search.first(true).has_value(); });
}

}  // namespace mirante
