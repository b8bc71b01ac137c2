#include <algorithm>
#include <cstdint>

#include <tickwork/core/address_space.hpp>
#include <tickwork/core/fault.hpp>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <sys/mman.h>
#endif

namespace tw {
namespace {

// A multiple of every system's page size.
constexpr std::size_t commit_step_bytes = std::size_t{256} << 10U;

// Past the first, a range grows by huge pages. A large world is walked in no order of address, and
// with small pages most steps would miss the processor's cache of them.
constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;

std::size_t whole_steps(std::size_t size_bytes) {
  const std::size_t step = size_bytes > huge_page_bytes ? huge_page_bytes : commit_step_bytes;
  return (size_bytes + step - 1) / step * step;
}

#ifdef _WIN32
void* reserve_pages(std::size_t size) {
  return VirtualAlloc(nullptr, size, MEM_RESERVE, PAGE_NOACCESS);
}
bool commit_pages(void* begin, std::size_t size) {
  return VirtualAlloc(begin, size, MEM_COMMIT, PAGE_READWRITE) != nullptr;
}
void release_pages(void* begin, std::size_t /*size*/) { VirtualFree(begin, 0, MEM_RELEASE); }
#else
void* reserve_pages(std::size_t size) {
  void* mapped = mmap(nullptr, size + huge_page_bytes, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const std::size_t lead_bytes = -reinterpret_cast<std::uintptr_t>(mapped) % huge_page_bytes;
  std::byte* begin = static_cast<std::byte*>(mapped) + lead_bytes;
  if (lead_bytes != 0) munmap(mapped, lead_bytes);
  munmap(begin + size, huge_page_bytes - lead_bytes);
#ifdef MADV_HUGEPAGE
  madvise(begin, size, MADV_HUGEPAGE);
#endif
  return begin;
}
bool commit_pages(void* begin, std::size_t size) {
  return mprotect(begin, size, PROT_READ | PROT_WRITE) == 0;
}
void release_pages(void* begin, std::size_t size) { munmap(begin, size); }
#endif

}  // namespace

AddressSpace::AddressSpace(std::size_t size_bytes)
    : size_bytes_(whole_steps(size_bytes)),
      begin_(static_cast<std::byte*>(reserve_pages(size_bytes_))) {
  if (begin_ == nullptr) {
    fail("memory.reserve", {"the system would not reserve ", size_bytes, " bytes of addresses"},
         {"Lower world_memory_mb in project.json, or raise the limit on virtual memory."});
  }
}

AddressSpace::~AddressSpace() { release_pages(begin_, size_bytes_); }

bool AddressSpace::commit(std::size_t size_bytes) {
  if (size_bytes <= committed_bytes_) return true;
  if (size_bytes > size_bytes_) return false;
  const std::size_t wanted_bytes = std::min(whole_steps(size_bytes), size_bytes_);
  if (!commit_pages(begin_ + committed_bytes_, wanted_bytes - committed_bytes_)) return false;
  committed_bytes_ = wanted_bytes;
  return true;
}

}  // namespace tw
