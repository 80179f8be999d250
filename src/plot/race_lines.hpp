#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "plot/drawing/page.hpp"
#include "plot/pictures.hpp"

namespace mirante::plot {

/// What a chart shows of one race.
struct RaceLines {
    /// A larger field is a band, with lines for only its leaders and the chosen riders.
    static constexpr std::size_t most_lines = 60;

    explicit RaceLines(const RaceChart::Heat& source);

    [[nodiscard]] bool is_big() const { return riders.size() > most_lines; }
    [[nodiscard]] Time time(RowIndex rider, std::size_t checkpoint) const {
        return heat.times[(rider * heat.checkpoints.size()) + checkpoint];
    }

    /// As many riders as fit in about so many bytes. `tick` is the seconds, or the bare number, that a time of 1 is.
    [[nodiscard]] Json json(double tick, std::size_t bytes) const;

    const RaceChart::Heat& heat;
    std::vector<RowIndex> riders;          ///< Those with any time, by place.
    std::vector<RowIndex> featured;        ///< The chosen riders, then the leaders.
    std::vector<std::size_t> checkpoints;  ///< All of them, or an even choice.
    std::vector<std::uint32_t> timed;      ///< The riders timed at each of those.
    std::vector<Time> leading;             ///< The first time there.
    Axis across;
    Axis positions;
    std::uint64_t passes = 0;
};

}  // namespace mirante::plot
