#include "plot/race_lines.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include "core/mix.hpp"
#include "core/sort.hpp"
#include "plot/drawing/text.hpp"

namespace mirante::plot {
namespace {

constexpr std::size_t most_checkpoints = 400;

void append_base_36(std::string& out, std::int64_t value) {
    std::array<char, 16> digits{};
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, 36).ptr);
}

Axis position_axis(std::size_t riders, bool is_log) {
    const auto last = static_cast<double>(std::max<std::size_t>(riders, 1));
    if (is_log) return {0.8, 1.1 * last, true, log_ticks(1, last)};
    Axis axis{0.5, last + 0.5, false, number_ticks(1.5, last, 12, 1)};
    axis.ticks.insert(axis.ticks.begin(), {1, "1"});
    return axis;
}

Axis checkpoint_axis(std::span<const std::string> names, const std::vector<std::size_t>& shown) {
    const auto last = static_cast<double>(names.size() - 1);
    Axis axis{-std::max(last / 60, last == 0 ? 1 : 0.0), last == 0 ? 1 : last};
    // Numbered laps get round numbers.
    const bool are_laps = names.size() > 30 && names.back() == std::to_string(names.size());
    if (are_laps) axis.ticks = number_ticks(1, last + 1, 10, 1);
    for (Tick& tick : axis.ticks) --tick.value;
    for (std::size_t i = 0; !are_laps && i < shown.size(); i += 1 + (shown.size() / 30))
        axis.ticks.push_back({static_cast<double>(shown[i]), names[shown[i]]});
    return axis;
}

}  // namespace

RaceLines::RaceLines(const RaceChart::Heat& source) : heat(source) {
    const std::size_t count = heat.checkpoints.size();
    const std::size_t shown = std::min(count, most_checkpoints);
    for (std::size_t i = 0; i < shown; ++i) checkpoints.push_back(shown == 1 ? 0 : i * (count - 1) / (shown - 1));
    timed.resize(shown);
    leading.resize(shown, INT64_MAX);
    for (RowIndex rider = 0; rider < heat.race->places.size(); ++rider) {
        bool has_time = false;
        for (std::size_t i = 0; i < shown; ++i) {
            if (time(rider, checkpoints[i]) == no_time) continue;
            has_time = true;
            ++timed[i];
            leading[i] = std::min(leading[i], time(rider, checkpoints[i]));
        }
        if (has_time) riders.push_back(rider);
    }
    core::sort_by_key(riders, [&](RowIndex rider) { return std::int64_t{heat.race->places[rider] - 1}; });

    const auto feature = [&](RowIndex rider) {
        if (featured.size() < Svg::colours && std::ranges::count(featured, rider) == 0 &&
            std::ranges::count(riders, rider) > 0)
            featured.push_back(rider);
    };
    std::ranges::for_each(heat.chosen, feature);
    std::ranges::for_each(std::span(riders).first(std::min(riders.size(), Svg::colours)), feature);
    across = checkpoint_axis(heat.checkpoints, checkpoints);
    positions = position_axis(riders.size(), is_big());
    passes = std::reduce(heat.race->per_leg.begin(), heat.race->per_leg.end());
}

Json RaceLines::json(double tick, std::size_t bytes) const {
    std::vector<RowIndex> order = riders;
    const std::size_t top = std::min(order.size(), most_lines);
    core::sort_by_key(std::span(order).subspan(top),
                      [](RowIndex rider) { return static_cast<std::int64_t>(core::mix(rider) >> 33); });
    std::erase_if(order, [&](RowIndex rider) { return std::ranges::count(featured, rider) > 0; });
    order.insert(order.begin(), featured.begin(), featured.end());
    order.resize(std::min(order.size(), featured.size() + (bytes / ((4 * checkpoints.size()) + 16))));
    // Gaps are written in the largest unit that divides them all.
    Time unit = 0;
    for (const RowIndex rider : order) {
        for (std::size_t i = 0; i < checkpoints.size(); ++i) {
            if (time(rider, checkpoints[i]) != no_time) unit = std::gcd(unit, time(rider, checkpoints[i]) - leading[i]);
        }
    }
    unit = std::max<Time>(unit, 1);

    Json lines('[');
    std::size_t written = 0;
    for (; written < order.size() && (written < featured.size() || lines.size() < bytes); ++written) {
        const RowIndex rider = order[written];
        std::string steps;
        for (std::size_t i = 0; i < checkpoints.size(); ++i) {
            if (i > 0) steps += ',';
            if (time(rider, checkpoints[i]) == no_time) continue;
            append_base_36(steps, heat.race->position(rider, checkpoints[i]));
            steps += ' ';
            append_base_36(steps, (time(rider, checkpoints[i]) - leading[i]) / unit);
        }
        lines.add(Json('[')
                      .add(page_name(heat.rider_name(rider)))
                      .add(heat.race->places[rider])
                      .add_count(heat.race->passed[rider])
                      .add_count(heat.race->passed_by[rider])
                      .add(steps));
    }
    Json stops('[');
    for (std::size_t i = 0; i < checkpoints.size(); ++i) stops.add(Json('[').add_count(checkpoints[i]).add(timed[i]));
    Json json('{');
    json.key("name")
        .add(page_name(heat.name))
        .key("field")
        .add_count(riders.size())
        .key("featured")
        .add_count(featured.size());
    json.key("across").add(json_of(across)).key("positions").add(json_of(positions)).key("stops").add(stops);
    return json.key("unit")
        .add(static_cast<double>(unit) * tick)
        .key("passes")
        .add_count(passes)
        .key("riders")
        .add(lines);
}

}  // namespace mirante::plot
