#include "cli/start_up.hpp"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace hwy::platform {

/// As it loads, Highway 1.0 spends 5 ms measuring a timer that only its own benchmarks use. This takes that call's
/// place.
[[gnu::visibility("default")]] std::uint64_t TimerResolution() {
    return 1;
}

}  // namespace hwy::platform

namespace mirante::cli {

void tune_process() {
#ifdef __GLIBC__
    // Fresh pages from the kernel cost as much as parsing them. So all threads share one heap, which keeps what is
    // freed and starts out in huge pages.
    constexpr int megabyte = 1 << 20;
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, 4 * megabyte);
    mallopt(M_TRIM_THRESHOLD, 40 * megabyte);
    mallopt(M_TOP_PAD, 24 * megabyte);
    char* const start = static_cast<char*>(sbrk(0));
    void* volatile grown = std::malloc(megabyte);
    std::free(grown);
    madvise(start, static_cast<std::size_t>(static_cast<char*>(sbrk(0)) - start), MADV_HUGEPAGE);
    mallopt(M_TOP_PAD, megabyte);
#endif
}

}  // namespace mirante::cli
