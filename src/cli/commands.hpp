// The commands as data, from which the parser, the help, the manual page and the completions all come.
#pragma once

#include <string_view>
#include <vector>

#include "cli/arguments.hpp"

namespace mirante::cli {

struct Option {
    std::string_view name;   ///< Without dashes it is a positional argument.
    std::string_view value;  ///< Empty for a flag; a|b for a choice of words.
    std::string_view help;
    bool repeats = false;
    std::string_view letter = {};  ///< A short name, such as -o.

    [[nodiscard]] bool is_positional() const { return !name.starts_with('-'); }
};

struct Command {
    std::string_view name;
    std::string_view summary;
    std::vector<std::string_view> examples;
    std::vector<Option> options;
    void (*run)(const Arguments&);
    bool uses_tables = true;
};

[[nodiscard]] Command skyline_command();
[[nodiscard]] Command ray_command();
[[nodiscard]] Command overtakes_command();
[[nodiscard]] Command judge_command();

[[nodiscard]] std::vector<Command> all_commands();

/// The options of every command that uses tables.
[[nodiscard]] std::vector<Option> table_options();

inline constexpr std::string_view program_summary = "exact skylines, rays and overtakes";

}  // namespace mirante::cli
