#include "table/cells/values.hpp"

#include <array>
#include <cmath>

#include "core/sort.hpp"

namespace mirante::table {
namespace {

/// Whether the other reading is the right one.
std::optional<bool> takes_other(const Doubt& doubt, const Spelling& spelling) {
    const auto is = [](const auto& setting, auto value) {
        return setting ? std::optional(*setting == value) : std::nullopt;
    };
    switch (doubt.kind) {
        case Doubt::none:
            return false;
        case Doubt::point:
            return is(spelling.decimal, DecimalMark::comma);
        case Doubt::comma:
            return is(spelling.decimal, DecimalMark::point);
        case Doubt::short_time:
            return is(spelling.short_times, ShortTimes::ms);
        default:
            return is(spelling.dates, DateOrder::mdy);
    }
}

}  // namespace

void Values::set_rest(std::size_t row, std::int16_t value) {
    if (value == 0 && row >= rest.size()) return;
    rest.resize(size());
    rest[row] = value;
}

void Values::settle(const Spelling& spelling) {
    static constexpr std::array micros_in{0.0, 1e6, 60e6, 3600e6, 86400e6};
    std::size_t left = 0;
    for (Doubt doubt : doubts) {
        if (const std::optional<bool> other = takes_other(doubt, spelling)) {
            if (*other) {
                main[doubt.row] = doubt.other;
                set_rest(doubt.row, doubt.other_rest);
            }
            doubt.kind = Doubt::none;
        }
        if (doubt.kind == Doubt::none && doubt.unit != Doubt::no_unit && spelling.kind) {
            if (spelling.kind == ValueKind::time) main[doubt.row] = std::round(main[doubt.row] * micros_in[doubt.unit]);
            doubt.unit = Doubt::no_unit;
        }
        if (doubt.order_class() != 0) doubts[left++] = doubt;
    }
    doubts.resize(left);
    if (left == 0) doubts.shrink_to_fit();
    if (spelling.kind == ValueKind::number && spelling.has_fractions) rest.clear();
}

void Values::append(const Values& other) {
    const std::size_t before = size();
    main.insert(main.end(), other.main.begin(), other.main.end());
    if (!other.rest.empty()) {
        rest.resize(before);
        rest.insert(rest.end(), other.rest.begin(), other.rest.end());
    }
    for (Doubt doubt : other.doubts) {
        doubt.row += static_cast<std::uint32_t>(before);
        doubts.push_back(doubt);
    }
}

Values Values::select(std::span<const std::uint32_t> rows) const {
    Values chosen;
    chosen.main.resize(rows.size());
    auto doubt = doubts.begin();
    for (std::uint32_t i = 0; i < rows.size(); ++i) {
        chosen.main[i] = main[rows[i]];
        if (!rest.empty()) chosen.set_rest(i, rest_at(rows[i]));
        while (doubt != doubts.end() && doubt->row < rows[i]) ++doubt;
        if (doubt != doubts.end() && doubt->row == rows[i]) chosen.doubts.emplace_back(*doubt).row = i;
    }
    return chosen;
}

core::Buffer<double> Values::exact_order() const {
    core::Buffer<std::int64_t> keys(size());
    for (std::size_t row = 0; row < size(); ++row)
        keys[row] = std::isnan(main[row]) ? INT64_MAX : core::order_key(main[row]);
    const auto lower = core::count_lower(keys);
    core::Buffer<double> order(size());
    for (std::size_t row = 0; row < size(); ++row) {
        order[row] = std::isnan(main[row]) ? main[row] : (lower[row] * 0x1p16) + rest_at(row);
    }
    return order;
}

}  // namespace mirante::table
