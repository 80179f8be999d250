// The one spot where a failure becomes a message and an exit code.
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <new>
#include <string_view>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/parser.hpp"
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

void set_up_process() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, stop_now) == SIG_IGN && signal == SIGHUP) std::signal(signal, SIG_IGN);
    }
    // A failed write then has an error to report.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Each chunk of a file would otherwise get fresh pages from the kernel, which costs as much as parsing it.
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
}

int fail(std::string_view message, int code) {
    say("mirante: " + mirante::table::visible(message) + "\n");
    return code;
}

}  // namespace

int main(int argc, char** argv) {
    set_up_process();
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
