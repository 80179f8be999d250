#include "core/buffer.hpp"

#include <sys/mman.h>

namespace mirante::core {
namespace {

constexpr std::align_val_t cache_line{64};
constexpr std::size_t page = 4096;
constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

void* allocate_buffer(std::size_t bytes) {
    if (bytes < huge_page) return bytes < page ? ::operator new(bytes) : ::operator new(bytes, cache_line);
    void* memory = ::operator new(bytes, std::align_val_t{huge_page});
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void free_buffer(void* memory, std::size_t bytes) noexcept {
    if (bytes < page) {
        ::operator delete(memory);
    } else {
        ::operator delete(memory, bytes < huge_page ? cache_line : std::align_val_t{huge_page});
    }
}

}  // namespace mirante::core
