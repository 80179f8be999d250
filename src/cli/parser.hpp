#pragma once

#include <span>

namespace mirante::cli {

/// Runs the command that the arguments name, or prints the help or the version. A wrong call is thrown as UsageError.
void parse_and_run(std::span<char*> arguments);

}  // namespace mirante::cli
