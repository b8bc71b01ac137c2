#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <tickwork/input/tick_input.hpp>

namespace tw {

/// The inputs of many ticks, at a few bytes each. Even reading it is for one thread at a time.
class InputLog {
public:
  [[nodiscard]] std::int64_t size() const { return size_; }
  void push_back(const TickInput& input);
  /// Keeps the first `size`.
  void truncate(std::int64_t size);
  /// Valid until the next call of any member. Reading in order is fastest.
  [[nodiscard]] const TickInput& at(std::int64_t index) const;

private:
  /// Each input is stored as its change from the one before, but every so many start afresh.
  static constexpr std::int64_t block_ticks = 32;

  struct Cursor {
    std::int64_t index = -1;
    std::size_t end_offset = 0;
    TickInput input;
  };

  std::string bytes_;
  std::vector<std::size_t> block_offsets_;
  std::int64_t size_ = 0;
  TickInput newest_;
  mutable Cursor cursor_;
};

}  // namespace tw
