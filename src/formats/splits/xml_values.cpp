#include "formats/splits/xml_values.hpp"

#include <fmt/format.h>

#include <cmath>

#include "formats/splits/times.hpp"
#include "table/cells/number.hpp"
#include "table/cells/time.hpp"
#include "table/text.hpp"

namespace mirante::formats {

Time timestamp_in(const table::Xml& xml, pugi::xml_node parent, std::string_view name) {
    const std::string_view text = table::child_text(parent, name);
    if (text.empty()) return no_time;
    const std::optional<table::Moment> moment = table::read_moment(text);
    const auto error = [&](std::string_view what) {
        return xml.error(table::child(parent, name), fmt::format("{}: {} {}", name, table::in_quotes(text), what));
    };
    if (!moment || moment->form != table::Moment::Form::date || moment->doubtful_part != 0)
        throw error("is not an ISO 8601 timestamp");
    // Some programs write the year 1 for a time that they lack.
    if (text.starts_with("0001-01-01") || text.starts_with("0000-")) return no_time;
    if (std::abs(moment->seconds) >= longest_time / table::nanos_in_a_second)
        throw error("is too far out to be a time in a race");
    return (moment->seconds * table::nanos_in_a_second) + moment->nanos;
}

double number_in(const table::Xml& xml, pugi::xml_node node, std::string_view text, std::string_view what,
                 double limit) {
    const std::optional<table::Number> number = table::read_plain_number(table::trim(text));
    if (!number || std::abs(number->value) > limit)
        throw xml.error(node, fmt::format("{} is not {}", table::in_quotes(text), what));
    return number->value;
}

}  // namespace mirante::formats
