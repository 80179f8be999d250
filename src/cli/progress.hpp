#pragma once

#include <chrono>
#include <string_view>

namespace mirante::cli {

/// One line on standard error, if that is a terminal, once the work has lasted a second.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { stop(); }

    void set_stage(std::string_view stage) { stage_ = stage; }

    /// A share of 0 is unknown.
    void show(double share);

    /// Clears the line for good.
    void stop();

private:
    using Clock = std::chrono::steady_clock;

    bool is_on_;
    bool is_shown_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_ = start_ + std::chrono::seconds(1);
    std::string_view stage_ = "reading";
};

}  // namespace mirante::cli
