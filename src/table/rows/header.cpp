#include "table/rows/header.hpp"

#include <fmt/core.h>

#include "core/errors.hpp"
#include "table/text.hpp"

namespace mirante::table {

Header::Header(std::vector<std::string> names) : names_(std::move(names)) {
    for (std::size_t column = 0; column < size(); ++column)
        by_folded_name_[folded_name(names_[column])].push_back(column);
}

std::vector<std::size_t> Header::fits(std::string_view name) const {
    const auto loose = by_folded_name_.find(folded_name(name));
    if (loose == by_folded_name_.end()) return {};
    std::vector<std::size_t> exact = loose->second;
    std::erase_if(exact, [&](std::size_t column) { return names_[column] != name; });
    return exact.empty() ? loose->second : exact;
}

std::size_t Header::find(std::string_view name) const {
    const std::vector<std::size_t> found = fits(name);
    if (found.empty()) {
        throw core::UsageError(
            fmt::format("there is no column {}; the columns are {}{}", in_quotes(name), listed(name), hint));
    }
    if (found.size() > 1) {
        throw core::UsageError(
            fmt::format("{} fits two columns, {} (column {}) and {} (column {}); {}", in_quotes(name),
                        in_quotes(names_[found[0]]), found[0] + 1, in_quotes(names_[found[1]]), found[1] + 1,
                        names_[found[0]] == names_[found[1]] ? "rename one in the file" : "type one exactly"));
    }
    return found.front();
}

std::vector<std::string> Header::split(std::span<const std::string> lists) const {
    constexpr int most_commas_in_a_name = 4;
    std::vector<std::string> found;
    for (const std::string& list : lists) {
        for (std::size_t begin = 0, end = 0; begin <= list.size(); begin = end + 1) {
            const auto comma_after = [&](std::size_t place) { return std::min(list.find(',', place), list.size()); };
            end = comma_after(begin);
            std::size_t further = end;
            for (int commas = 0; commas < most_commas_in_a_name && further < list.size(); ++commas) {
                further = comma_after(further + 1);
                if (!fits(std::string_view(list).substr(begin, further - begin)).empty()) end = further;
            }
            if (end > begin || list.empty()) found.push_back(list.substr(begin, end - begin));
        }
    }
    return found;
}

std::vector<std::size_t> Header::find_all(std::span<const std::string> lists) const {
    std::vector<std::size_t> columns;
    for (const std::string& name : split(lists)) columns.push_back(find(name));
    return columns;
}

std::vector<std::size_t> Header::first_choice(const Wanted& wanted) const {
    for (const auto& lists : wanted) {
        if (std::ranges::none_of(split(lists), [&](const std::string& name) { return fits(name).empty(); }))
            return find_all(lists);
    }
    return {};
}

std::string Header::listed(std::string_view wanted) const {
    return nearest_names(wanted, std::vector<std::string_view>(names_.begin(), names_.end()), 40);
}

std::optional<std::size_t> Header::first_of(std::initializer_list<std::string_view> names) const {
    for (const std::string_view name : names) {
        if (const std::vector<std::size_t> found = fits(name); !found.empty()) return found.front();
    }
    return std::nullopt;
}

}  // namespace mirante::table
