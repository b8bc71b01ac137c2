#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tw {

/// A raw copy of world memory. It is valid only for the world that made it, in the same run.
class Snapshot {
public:
  [[nodiscard]] bool empty() const { return size_bytes_ == 0; }
  [[nodiscard]] std::size_t size_bytes() const { return size_bytes_; }
  /// What the snapshot holds of the heap, which may be more than it uses.
  [[nodiscard]] std::size_t capacity_bytes() const { return buffer_.capacity(); }

  /// For storing a snapshot in another form, such as a difference from an earlier one.
  [[nodiscard]] std::span<const std::byte> bytes() const { return {buffer_.data(), size_bytes_}; }
  /// Makes room for exactly `size_bytes`, to be filled with what `bytes` once gave.
  [[nodiscard]] std::span<std::byte> overwrite(std::size_t size_bytes);

private:
  std::vector<std::byte> buffer_;
  std::size_t size_bytes_ = 0;
};

}  // namespace tw
