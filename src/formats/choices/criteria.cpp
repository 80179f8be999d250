#include "formats/choices/criteria.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "core/errors.hpp"
#include "table/labels.hpp"
#include "table/text.hpp"

namespace mirante::formats {
namespace {

table::Header categories_in(const std::string& list) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (std::size_t begin = 0, end = 0; begin <= list.size(); begin = end + 1) {
        end = std::min(list.find(',', begin), list.size());
        const std::string& name = names.emplace_back(table::trim(std::string_view(list).substr(begin, end - begin)));
        if (name.empty()) throw core::UsageError("--order has an empty category (write it as COL=A,B,C)");
        if (!seen.insert(name).second)
            throw core::UsageError(fmt::format("--order lists {} twice", table::in_quotes(name)));
    }
    return table::Header(std::move(names));
}

void apply_order(const std::string& order, const table::Header& header, std::vector<CriterionColumn>& criteria) {
    std::size_t equals = order.find('=');
    if (equals == std::string::npos)
        throw core::UsageError(fmt::format("--order takes COL=A,B,C, not {}", table::in_quotes(order)));
    // The column's name may hold the sign too.
    for (std::size_t other = equals; other != std::string::npos; other = order.find('=', other + 1)) {
        if (!header.fits(order.substr(0, other)).empty()) equals = other;
    }
    const std::size_t column = header.find(order.substr(0, equals));
    const std::string name = table::in_quotes(header[column]);
    const auto criterion = std::ranges::find(criteria, column, &CriterionColumn::column);
    if (criterion == criteria.end())
        throw core::UsageError(fmt::format("--order names {}, which is not in --min or --max", name));
    if (criterion->categories.size() > 0) throw core::UsageError(fmt::format("--order names {} twice", name));
    criterion->categories = categories_in(order.substr(equals + 1));
}

}  // namespace

table::ReadColumn CriterionColumn::read(const table::Batch& batch, const table::CellOptions& options) const {
    table::ReadColumn read;
    if (categories.size() == 0) {
        read.read(batch, column, options);
        return read;
    }
    table::Labels spellings;
    std::vector<double> places;
    for (std::size_t row = 0; row < batch.size(); ++row) {
        const std::string_view text = table::trim(batch.cell(row, column));
        const std::uint32_t spelling = spellings.add(text);
        if (spelling == places.size()) {
            const std::vector<std::size_t> fits = categories.fits(text);
            places.push_back(fits.size() == 1 ? static_cast<double>(fits.front())
                                              : std::numeric_limits<double>::quiet_NaN());
            const bool is_missing = fits.empty() && table::is_missing(text, options);
            table::Example& first =
                read.evidence.first[is_missing ? table::Evidence::missing : table::Evidence::unreadable];
            if (fits.size() != 1 && !first) first = {batch, row, column};
        }
        read.values.main.push_back(places[spelling]);
        read.evidence.missing_count += std::isnan(places[spelling]) ? 1 : 0;
    }
    return read;
}

std::vector<CriterionColumn> find_criteria(const table::Header& header, const ChoiceRequest& request) {
    std::vector<CriterionColumn> criteria;
    for (const Goal goal : {Goal::min, Goal::max}) {
        for (const std::size_t column : header.find_all(goal == Goal::min ? request.min : request.max)) {
            const auto earlier = std::ranges::find(criteria, column, &CriterionColumn::column);
            if (earlier == criteria.end()) {
                criteria.push_back({column, goal});
            } else if (earlier->goal != goal) {
                throw core::UsageError(fmt::format("{} is in both --min and --max", table::in_quotes(header[column])));
            }
            if (criteria.size() > max_criteria)
                throw core::UsageError(fmt::format("--min and --max take at most {} columns in all", max_criteria));
        }
    }
    if (criteria.empty()) throw core::UsageError("name at least one column in --min or --max");
    for (const std::string& order : request.orders) apply_order(order, header, criteria);
    return criteria;
}

}  // namespace mirante::formats
