#pragma once

#include <cstddef>

#ifdef __SANITIZE_ADDRESS__
#define TW_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define TW_ADDRESS_SANITIZER
#endif
#endif

#ifdef TW_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

// AddressSanitizer sees world memory as one valid block unless it is told which parts are free.

namespace tw::detail {

#ifdef TW_ADDRESS_SANITIZER
inline constexpr bool poisons_memory = true;
inline void poison(const void* begin, std::size_t size_bytes) {
  __asan_poison_memory_region(begin, size_bytes);
}
inline void unpoison(const void* begin, std::size_t size_bytes) {
  __asan_unpoison_memory_region(begin, size_bytes);
}
#else
inline constexpr bool poisons_memory = false;
inline void poison(const void* /*begin*/, std::size_t /*size_bytes*/) {}
inline void unpoison(const void* /*begin*/, std::size_t /*size_bytes*/) {}
#endif

}  // namespace tw::detail
