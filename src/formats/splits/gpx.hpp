#pragma once

#include <string>
#include <vector>

#include "formats/splits/track.hpp"
#include "mirante/overtakes.hpp"
#include "table/rows/table.hpp"
#include "table/rows/xml.hpp"

namespace mirante::formats {

struct Places {
    std::vector<std::string> names;
    std::vector<Spot> spots;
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

/// A track or a route, with or without times.
[[nodiscard]] Track read_line(const table::Xml& gpx);

[[nodiscard]] Places read_waypoints(const table::Xml& gpx);

}  // namespace mirante::formats
