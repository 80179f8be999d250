// What the three engines share: how a call runs, and how it fails.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string_view>

namespace mirante {

/// A row, shape or rider, counted from 0. A call with more rows than this can count is refused.
using RowIndex = std::uint32_t;

/// Stands where there is no row to name.
inline constexpr RowIndex no_row = 0xFFFF'FFFF;

/// How a call runs. Neither field changes the answer.
struct Execution {
    /// 0 means every core that the process may use. Threads are joined before the call returns.
    unsigned threads = 0;

    /// Called now and then, only on the calling thread, with a rough share of the work done, from 0 to 1.
    /// Return false to cancel. An exception thrown here leaves the call too.
    std::function<bool(double)> progress = {};
};

/// The arguments break a function's stated needs.
class InvalidArgument : public std::invalid_argument {
public:
    using std::invalid_argument::invalid_argument;
};

/// The progress callback returned false.
class Cancelled : public std::runtime_error {
public:
    Cancelled() : std::runtime_error("cancelled") {}
};

struct BuildInfo {
    std::string_view version;
    /// The instructions in use, such as "AVX2"; "plain" in a build without Highway.
    std::string_view vector_target;
};

[[nodiscard]] BuildInfo build_info();

}  // namespace mirante
