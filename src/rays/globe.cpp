#include "rays/globe.hpp"

#include <cmath>
#include <stdexcept>

#include "rays/checks.hpp"

#ifdef MIRANTE_GEOGRAPHICLIB
#include "rays/geodesic_sight.hpp"
#include "rays/sector_sight.hpp"
#endif

namespace mirante::rays {

std::vector<Hit> search_globe(const Index& index, const Course& course, const RayOptions& options,
                              [[maybe_unused]] bool only_first) {
    check(course);
    check(options);
    const double range = options.range == infinity ? 2e7 : options.range;
    if (range > 1e8) throw InvalidArgument("on the globe the range is at most 100,000 km");
    check_degrees(index.tree().bounds());
#ifdef MIRANTE_GEOGRAPHICLIB
    const auto search = [&](auto sight) {
        Search searching(index, sight, options.beyond);
        std::vector<Hit> hits;
        if (!only_first) {
            hits = searching.all();
        } else if (const std::optional<Hit> hit = searching.first()) {
            hits = {*hit};
        }
        for (Hit& hit : hits) hit.at.x = std::remainder(hit.at.x, 360.0);
        return hits;
    };
    return options.spread > 0 ? search(SectorSight(course, options.spread, range))
                              : search(GeodesicSight(course, range));
#else
    throw std::runtime_error(
        "this build of mirante lacks GeographicLib, which bearings on the globe need: install it "
        "(libgeographiclib-dev on Debian), then build or install mirante again");
#endif
}

}  // namespace mirante::rays
