#include <tickwork/hash/hash.hpp>

#define XXH_INLINE_ALL
// The default way of reading unaligned words gives other results with GCC on Arm.
#define XXH_FORCE_MEMORY_ACCESS 0
#include <xxhash.h>

namespace tw {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace tw
