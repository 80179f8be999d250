#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/splits/splits.hpp"
#include "formats/splits/track.hpp"
#include "table/cells/time.hpp"
#include "table/rows/table.hpp"
#include "table/rows/xml.hpp"

namespace mirante::formats {

struct TrackRequest {
    std::optional<std::string> route;
    std::optional<std::string> places;
    std::optional<table::Moment> after;
    double every = 1000;
    double within = 100;
};

/// What a watch recorded, in the order of time.
struct Recording {
    std::string name;
    std::vector<Spot> spots;
    std::vector<Time> times;
};

[[nodiscard]] table::Xml open_gpx(const std::string& path, table::Reading& reading);

/// The rider is named after the file at `path`.
[[nodiscard]] Recording read_recording(const table::Xml& gpx, const std::string& path, table::Notes& notes);

/// The race that the recordings make. Its times are those of the day in UTC. Needs: at least one recording.
[[nodiscard]] Results race_of_recordings(std::vector<Recording> recordings, const TrackRequest& request,
                                         table::Reading& reading);

}  // namespace mirante::formats
