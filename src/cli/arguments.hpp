#pragma once

#include <cstddef>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mirante::cli {

/// What the user typed, by the options' long names. Values that do not fit are thrown as UsageError.
class Arguments {
public:
    void set(std::string_view name, std::vector<std::string> values) { values_[std::string(name)] = std::move(values); }

    [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
    [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    [[nodiscard]] std::optional<double> number(std::string_view name) const;

    /// A whole number from 1.
    [[nodiscard]] std::optional<std::size_t> count(std::string_view name) const;

    /// A length with a unit, or in metres without one.
    [[nodiscard]] std::optional<double> metres(std::string_view name) const;

    /// The enumerator whose place is that of the value among the words.
    template <class Enum>
    [[nodiscard]] std::optional<Enum> choice(std::string_view name, std::string_view words) const {
        return has(name) ? std::optional(static_cast<Enum>(place_among(name, words))) : std::nullopt;
    }

    /// Throws if any of these options is given: "--option `why`".
    void refuse(std::initializer_list<std::string_view> names, std::string_view why) const;

private:
    [[nodiscard]] std::size_t place_among(std::string_view name, std::string_view words) const;
    [[noreturn]] void fail(std::string_view name, std::string_view wanted) const;

    std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

}  // namespace mirante::cli
