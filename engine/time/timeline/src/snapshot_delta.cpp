#include "snapshot_delta.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// A delta has an entry for each group of 32 words that differs: the group's number, a mask of the
// words that differ, and those words. Past the end of either side, words count as zero.

namespace tw {
namespace {

using WordGroup = std::array<std::uint32_t, 32>;
constexpr std::size_t group_bytes = sizeof(WordGroup);
constexpr std::size_t word_bytes = sizeof(std::uint32_t);

WordGroup group_at(std::span<const std::byte> bytes, std::size_t offset) {
  WordGroup group{};
  if (offset < bytes.size()) {
    std::memcpy(group.data(), &bytes[offset], std::min(group_bytes, bytes.size() - offset));
  }
  return group;
}

void add_group(const WordGroup& base, const WordGroup& target, std::size_t number,
               std::vector<std::uint32_t>& delta) {
  if (base == target) return;
  delta.push_back(static_cast<std::uint32_t>(number));
  const std::size_t mask_index = delta.size();
  delta.push_back(0);
  for (unsigned word = 0; word < target.size(); ++word) {
    if (base[word] == target[word]) continue;
    delta[mask_index] |= 1U << word;
    delta.push_back(target[word]);
  }
}

}  // namespace

void make_delta(std::span<const std::byte> base, std::span<const std::byte> target,
                std::vector<std::uint32_t>& delta) {
  delta.clear();
  base = base.first(std::min(base.size(), target.size()));
  for (std::size_t offset = 0; offset < target.size(); offset += group_bytes) {
    if (offset + group_bytes <= base.size() &&
        std::memcmp(&base[offset], &target[offset], group_bytes) == 0) {
      continue;
    }
    add_group(group_at(base, offset), group_at(target, offset), offset / group_bytes, delta);
  }
}

void apply_delta(std::span<const std::byte> base, std::span<const std::uint32_t> delta,
                 std::span<std::byte> target) {
  const std::size_t shared_bytes = std::min(base.size(), target.size());
  std::copy_n(base.begin(), shared_bytes, target.begin());
  std::ranges::fill(target.subspan(shared_bytes), std::byte{0});
  for (std::size_t next = 0; next < delta.size();) {
    const std::size_t group_offset = delta[next++] * group_bytes;
    for (std::uint32_t mask = delta[next++]; mask != 0; mask &= mask - 1) {
      const std::size_t offset =
          group_offset + (static_cast<std::size_t>(std::countr_zero(mask)) * word_bytes);
      if (offset + word_bytes <= target.size()) [[likely]] {
        std::memcpy(&target[offset], &delta[next++], word_bytes);
      } else {
        std::memcpy(&target[offset], &delta[next++], target.size() - offset);
      }
    }
  }
}

}  // namespace tw
