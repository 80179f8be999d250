#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <string>

namespace mirante::cli {

Progress::Progress() : is_on_(isatty(STDERR_FILENO) != 0) {}

void Progress::show(double share) {
    if (!is_on_) return;
    const Clock::time_point now = Clock::now();
    if (now < next_) return;
    next_ = now + std::chrono::milliseconds(200);
    is_shown_ = true;
    const std::string percent = share > 0 ? fmt::format(" {:.0f}%", 100 * share) : "";
    std::fputs(
        fmt::format("\rmirante: {}{} ({} s)\x1B[K", stage_, percent, (now - start_) / std::chrono::seconds(1)).c_str(),
        stderr);
}

void Progress::stop() {
    if (is_shown_) std::fputs("\r\x1B[K", stderr);
    is_on_ = is_shown_ = false;
}

}  // namespace mirante::cli
