#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace tw {

/// Gathers declared state, with no padding or addresses, and hashes it in large pieces.
class StateHasher {
public:
  static constexpr std::size_t largest_claim_bytes = 1024;

  /// Leaves out the fields marked `unverified`, as well as the cosmetic ones, if asked to.
  // NOLINTNEXTLINE(*-member-init): the buffer is written before it is read.
  explicit StateHasher(bool verified_only = false) : verified_only_(verified_only) {}
  StateHasher(const StateHasher&) = delete;
  StateHasher& operator=(const StateHasher&) = delete;

  /// Adds any described value. Needs `describe.hpp`.
  template <class T>
  void add(const T& value);

  void add_bytes(const void* bytes, std::size_t size_bytes);
  void add_text(std::string_view text);

  /// Room for at most `largest_claim_bytes`, all of which the caller must fill.
  [[nodiscard]] std::byte* claim(std::size_t size_bytes) {
    if (used_bytes_ + size_bytes > buffer_.size()) [[unlikely]]
      flush();
    std::byte* room = buffer_.data() + used_bytes_;
    used_bytes_ += size_bytes;
    return room;
  }

  [[nodiscard]] std::uint64_t finish();
  [[nodiscard]] std::size_t total_bytes() const { return flushed_bytes_ + used_bytes_; }
  [[nodiscard]] bool verified_only() const { return verified_only_; }

private:
  void flush();

  std::size_t used_bytes_ = 0;
  std::size_t flushed_bytes_ = 0;
  std::uint64_t hash_ = 0;
  bool verified_only_;
  std::array<std::byte, 8192> buffer_;
};

}  // namespace tw
