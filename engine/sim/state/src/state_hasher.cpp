#include <algorithm>
#include <cstring>

#include <tickwork/hash/hash.hpp>
#include <tickwork/state/describe.hpp>
#include <tickwork/state/state_hasher.hpp>

namespace tw {

void StateHasher::flush() {
  hash_ = hash_combine(hash_, hash_bytes({buffer_.data(), used_bytes_}));
  flushed_bytes_ += std::exchange(used_bytes_, 0);
}

void StateHasher::add_bytes(const void* bytes, std::size_t size_bytes) {
  if (size_bytes == 0) return;
  if (size_bytes <= largest_claim_bytes) {
    std::memcpy(claim(size_bytes), bytes, size_bytes);
    return;
  }
  add(hash_bytes({static_cast<const std::byte*>(bytes), size_bytes}));
  flushed_bytes_ += size_bytes - sizeof(std::uint64_t);
}

void StateHasher::add_text(std::string_view text) {
  add(static_cast<std::uint32_t>(text.size()));
  add_bytes(text.data(), text.size());
}

std::uint64_t StateHasher::finish() {
  flush();
  return hash_;
}

}  // namespace tw
