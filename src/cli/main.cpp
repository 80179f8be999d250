// The one spot where a failure becomes a message and an exit code.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <new>
#include <string_view>

#include "cli/parser.hpp"
#include "cli/start_up.hpp"
#include "core/errors.hpp"
#include "mirante/common.hpp"
#include "table/bytes/output.hpp"
#include "table/text.hpp"

namespace {

constexpr int bad_input = 1;
constexpr int wrong_call = 2;

void say(std::string_view line) {
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, line.data(), line.size());
}

extern "C" void stop_now(int signal) {
    mirante::table::remove_unfinished_outputs();
    if (isatty(STDERR_FILENO) != 0) say("\r\x1B[K");
    say("mirante: interrupted\n");
    _exit(128 + signal);
}

void handle_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, stop_now) == SIG_IGN && signal == SIGHUP) std::signal(signal, SIG_IGN);
    }
    // A failed write then has an error to report.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

int fail(std::string_view message, int code) {
    say("mirante: " + mirante::table::visible(message) + "\n");
    return code;
}

}  // namespace

int main(int argc, char** argv) {
    handle_signals();
    mirante::cli::tune_process();
    try {
        mirante::cli::parse_and_run({argv, static_cast<std::size_t>(argc)});
        return 0;
    } catch (const mirante::table::PipeClosed&) {
        return 0;
    } catch (const mirante::core::UsageError& error) {
        return fail(error.what(), wrong_call);
    } catch (const std::bad_alloc&) {
        say("mirante: out of memory\n");
        return bad_input;
    } catch (const std::exception& error) {
        return fail(error.what(), bad_input);
    }
}
