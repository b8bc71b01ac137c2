#include <algorithm>
#include <bit>
#include <utility>

#include <tickwork/canvas/draw_list.hpp>

namespace tw {
namespace {

/// An integer that orders as the float does.
std::uint32_t ordered_bits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value + 0.0F);  // The sum makes -0 into 0.
  return (bits & 0x80000000U) != 0 ? ~bits : bits | 0x80000000U;
}

/// Sorts by the upper half. Keys come with their lower halves in order, and ties stay so.
void sort_keys(std::vector<std::uint64_t>& keys, std::vector<std::uint64_t>& spare) {
  constexpr std::size_t worth_a_radix_sort = 512;
  if (keys.size() < worth_a_radix_sort) {
    std::ranges::sort(keys);
    return;
  }
  constexpr unsigned digit_bits = 11;
  constexpr unsigned digit_mask = (1U << digit_bits) - 1;
  spare.resize(keys.size());
  for (unsigned shift = 32; shift < 64; shift += digit_bits) {
    std::array<std::uint32_t, digit_mask + 1> starts{};
    for (const std::uint64_t key : keys) ++starts[(key >> shift) & digit_mask];
    std::uint32_t total = 0;
    for (std::uint32_t& start : starts) total += std::exchange(start, total);
    for (const std::uint64_t key : keys) spare[starts[(key >> shift) & digit_mask]++] = key;
    keys.swap(spare);
  }
}

}  // namespace

void DrawList::Quads::grow() { room.resize(std::max<std::size_t>(2 * count, 4)); }

void DrawList::clear() {
  // A game that works its layers out from positions would otherwise leave ever more behind.
  std::erase_if(layers_,
                [](const Layer& layer) { return layer.plain.count + layer.sorted.count == 0; });
  hints_ = {};
  for (Layer& layer : layers_) {
    layer.plain.count = 0;
    layer.sorted.count = 0;
    layer.keys.clear();
  }
}

Quad& DrawList::append_sorted(int layer, float y) {
  Layer& found = find(layer);
  found.keys.push_back((std::uint64_t{ordered_bits(y)} << 32U) | found.sorted.count);
  return found.sorted.append();
}

DrawList::Layer& DrawList::search(int number) {
  auto found = std::ranges::lower_bound(layers_, number, {}, &Layer::number);
  if (found == layers_.end() || found->number != number) {
    found = layers_.insert(found, Layer{.number = number});
    hints_ = {};
  }
  hints_[static_cast<unsigned>(number) % hints_.size()] = &*found;
  return *found;
}

std::size_t DrawList::size() const {
  std::size_t count = 0;
  for (const Layer& layer : layers_) count += layer.plain.count + layer.sorted.count;
  return count;
}

void DrawList::write(Quad* out) const {
  auto& [keys, spare] = sort_space_;
  for (const Layer& layer : layers_) {
    out = std::copy_n(layer.plain.room.begin(), layer.plain.count, out);
    keys = layer.keys;
    sort_keys(keys, spare);
    for (const std::uint64_t key : keys)
      *out++ = layer.sorted.room[static_cast<std::uint32_t>(key)];
  }
}

}  // namespace tw
