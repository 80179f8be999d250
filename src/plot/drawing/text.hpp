#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace mirante::plot {

/// Safe inside an element or an attribute. Characters that XML forbids become spaces.
[[nodiscard]] std::string escaped(std::string_view text);

/// In pixels, for a sans-serif font of that size. It errs on the wide side.
[[nodiscard]] double text_width(std::string_view text, double size);

/// Ends in an ellipsis if anything was cut.
[[nodiscard]] std::string fitted(std::string_view text, double width, double size);

/// As much of a name as a page keeps.
[[nodiscard]] std::string page_name(std::string_view text);

/// With commas between thousands.
[[nodiscard]] std::string with_commas(double value, int decimals = 0);

/// "1st", "1,024th".
[[nodiscard]] std::string ordinal(std::uint32_t place);

/// "1 row", "1,024 rows".
[[nodiscard]] std::string count_of(std::uint64_t count, std::string_view one, std::string_view many = "");

}  // namespace mirante::plot
