// Round values for an axis, with their labels.
#pragma once

#include <string>
#include <vector>

namespace mirante::plot {

struct Tick {
    double value;
    std::string label;
};

/// About `count` multiples of 1, 2 or 5 times a power of ten, at least `finest` apart.
[[nodiscard]] std::vector<Tick> number_ticks(double low, double high, double count, double finest = 0);

/// Needs: low > 0.
[[nodiscard]] std::vector<Tick> log_ticks(double low, double high);

/// From microseconds.
[[nodiscard]] std::vector<Tick> duration_ticks(double low, double high, double count);
[[nodiscard]] std::vector<Tick> date_ticks(double low, double high, double count);

}  // namespace mirante::plot
