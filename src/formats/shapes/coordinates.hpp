#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "mirante/rays.hpp"
#include "table/cells/number.hpp"
#include "table/whole_table.hpp"

namespace mirante::formats {

/// What is wrong with a shape or a ray. Whoever knows its place adds that.
class BadGeometry : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A number with its decimals as typed.
struct Typed {
    double value = 0;
    table::Decimal decimal;

    /// Throws BadGeometry for text that is no number.
    [[nodiscard]] static Typed read(std::string_view text);
};

/// Which powers of ten make some numbers whole and below 2^53, so that doubles hold them exactly.
struct Powers {
    int least = -1000;
    int most = 1000;

    void fit(const table::Decimal& decimal);
    void fit(const Powers& other);

    /// The one nearest to 0.
    [[nodiscard]] std::optional<int> best() const;
};

/// The nearest double to value * 10^power.
[[nodiscard]] double times_power_of_ten(double value, int power);

/// Points as their nearest doubles and, for as long as one power of ten can make them all whole, as typed.
class Coordinates {
public:
    /// Throws BadGeometry for what the engine would refuse.
    void add(const Typed& x, const Typed& y);

    [[nodiscard]] const std::vector<Point>& points() const { return points_; }
    [[nodiscard]] const Powers& powers() const { return powers_; }

    /// Exactly the typed points times 10^power. Needs: a power that fits.
    [[nodiscard]] std::vector<Point> scaled(int power) const;

private:
    struct Digits {
        std::int64_t digits : 54;
        std::int64_t exponent : 10;
    };

    std::vector<Point> points_;
    std::vector<Digits> typed_;
    Powers powers_;
};

/// A column of a table that holds coordinates.
class CoordinateColumn {
public:
    CoordinateColumn(const table::WholeTable& table, std::size_t column);

    /// Throws if the cell is missing.
    [[nodiscard]] Typed operator[](std::size_t row) const;

private:
    const table::WholeTable& table_;
    std::size_t column_;
    table::Values values_;
    table::DecimalMark mark_ = table::DecimalMark::point;
};

}  // namespace mirante::formats
