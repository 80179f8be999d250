#include "cli/commands.hpp"

namespace mirante::cli {

std::vector<Command> all_commands() {
    return {skyline_command(), ray_command(), overtakes_command(), judge_command()};
}

}  // namespace mirante::cli
