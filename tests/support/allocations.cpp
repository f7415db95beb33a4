#include "support/allocations.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace {

thread_local std::size_t allocations = 0;
std::atomic<std::size_t> bytes_in_use = 0;

std::size_t size_of(void* memory) noexcept {
#if defined(__APPLE__)
    return malloc_size(memory);
#elif defined(_WIN32)
    return memory == nullptr ? 0 : _msize(memory);
#else
    return malloc_usable_size(memory);
#endif
}

}  // namespace

std::size_t tilereel::test::allocation_count() noexcept { return allocations; }
std::size_t tilereel::test::live_bytes() noexcept { return bytes_in_use; }

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    void* memory = std::malloc(bytes == 0 ? 1 : bytes);
    bytes_in_use += size_of(memory);
    return memory;
}

void* operator new(std::size_t bytes) {
    void* memory = operator new(bytes, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    bytes_in_use -= size_of(memory);
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }
