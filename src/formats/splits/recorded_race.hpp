#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/splits/gpx.hpp"
#include "formats/splits/splits.hpp"
#include "table/cells/time.hpp"

namespace mirante::formats {

struct TrackRequest {
    std::optional<std::string> route;
    std::optional<std::string> places;
    std::optional<table::Moment> after;
    double every = 1000;
    double within = 100;
};

/// The race that the recordings make. Its times are those of the day in UTC. Needs: at least one recording.
[[nodiscard]] Results race_of_recordings(std::vector<Recording> recordings, const TrackRequest& request,
                                         table::Reading& reading);

}  // namespace mirante::formats
