#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace mirante::core {

[[nodiscard]] void* allocate_buffer(std::size_t bytes);
void free_buffer(void* memory, std::size_t bytes) noexcept;

template <class T>
struct BufferAllocator {
    using value_type = T;

    BufferAllocator() = default;
    template <class U>
    BufferAllocator(const BufferAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocate_buffer(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t count) noexcept { free_buffer(memory, count * sizeof(T)); }

    template <class U>
    void construct(U* place) {
        ::new (static_cast<void*>(place)) U;
    }

    friend bool operator==(BufferAllocator /*a*/, BufferAllocator /*b*/) { return true; }
};

/// A vector for large scratch arrays, where zeroing and page faults cost as much as the work itself.
/// New elements start uninitialised, arrays of a page or more start on a cache line, and large ones ask for
/// huge pages.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

}  // namespace mirante::core
