#include <tickwork/core/fault.hpp>
#include <tickwork/timeline/input_log.hpp>

#include "input_codec.hpp"

namespace tw {

void InputLog::push_back(const TickInput& input) {
  if (size_ % block_ticks == 0) {
    block_offsets_.push_back(bytes_.size());
    newest_.players = {};
  }
  put_input(bytes_, newest_, input);
  newest_.players = input.players;
  ++size_;
}

void InputLog::truncate(std::int64_t size) {
  if (size >= size_) return;
  if (size == 0) {
    *this = {};
    return;
  }
  newest_.players = at(size - 1).players;
  bytes_.resize(cursor_.end_offset);
  block_offsets_.resize(static_cast<std::size_t>(((size - 1) / block_ticks) + 1));
  size_ = size;
}

const TickInput& InputLog::at(std::int64_t index) const {
  TW_ASSERT(index >= 0 && index < size_, "there is no input ", index);
  const std::int64_t block = index / block_ticks;
  if (cursor_.index > index || cursor_.index < block * block_ticks) {
    cursor_.index = (block * block_ticks) - 1;
    cursor_.end_offset = block_offsets_[static_cast<std::size_t>(block)];
    cursor_.input.players = {};
  }
  ByteCursor in(std::string_view(bytes_).substr(cursor_.end_offset));
  for (; cursor_.index < index; ++cursor_.index) take_input(in, cursor_.input);
  cursor_.end_offset = bytes_.size() - in.rest().size();
  return cursor_.input;
}

}  // namespace tw
