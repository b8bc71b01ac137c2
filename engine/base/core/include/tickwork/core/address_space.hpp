#pragma once

#include <cstddef>

namespace tw {

/// A range of addresses that never moves. It costs memory only as far as it is committed.
class AddressSpace {
public:
  /// Faults if the system refuses the range.
  explicit AddressSpace(std::size_t size_bytes);
  ~AddressSpace();
  AddressSpace(const AddressSpace&) = delete;
  AddressSpace& operator=(const AddressSpace&) = delete;

  /// Makes the first `size_bytes` usable; new pages read as zero. False if the system has no more.
  [[nodiscard]] bool commit(std::size_t size_bytes);

  [[nodiscard]] std::byte* begin() const { return begin_; }
  [[nodiscard]] std::size_t size_bytes() const { return size_bytes_; }
  [[nodiscard]] std::size_t committed_bytes() const { return committed_bytes_; }

private:
  std::size_t size_bytes_;
  std::byte* begin_;
  std::size_t committed_bytes_ = 0;
};

}  // namespace tw
