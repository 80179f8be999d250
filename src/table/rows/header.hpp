#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace mirante::table {

/// The columns that a command wants: one or more choices, each made of comma-separated lists of names.
using Wanted = std::vector<std::vector<std::string>>;

/// The names of a table's columns. A name is matched exactly, else as folded_name has it.
class Header {
public:
    Header() = default;
    explicit Header(std::vector<std::string> names);

    [[nodiscard]] std::size_t size() const { return names_.size(); }
    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
    const std::string& operator[](std::size_t column) const { return names_[column]; }

    /// Every column that the name fits.
    [[nodiscard]] std::vector<std::size_t> fits(std::string_view name) const;

    /// The one column that a user named, or a UsageError.
    [[nodiscard]] std::size_t find(std::string_view name) const;

    /// The columns in comma-separated lists. A name may itself hold commas.
    [[nodiscard]] std::vector<std::size_t> find_all(std::span<const std::string> lists) const;
    [[nodiscard]] std::vector<std::string> split(std::span<const std::string> lists) const;

    /// The column of the first of these names that any fits.
    [[nodiscard]] std::optional<std::size_t> first_of(std::initializer_list<std::string_view> names) const;

    /// The columns of the first choice that is all there; empty if none is.
    [[nodiscard]] std::vector<std::size_t> first_choice(const Wanted& wanted) const;

    /// For a message: the names in quotes, those most like `wanted` first.
    [[nodiscard]] std::string listed(std::string_view wanted = "") const;

    /// For a message about a column that is not there: what else the reader should know.
    std::string hint;

private:
    std::vector<std::string> names_;
    std::unordered_map<std::string, std::vector<std::size_t>> by_folded_name_;
};

}  // namespace mirante::table
