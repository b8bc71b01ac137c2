#include <algorithm>
#include <bit>
#include <utility>

#include <tickwork/canvas/draw_list.hpp>
#include <tickwork/core/fault.hpp>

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

QuadRun run_within(const Placement& placement, std::size_t count, const std::optional<Rect>& area) {
  if (!area) return {count, placement.clip_origin, placement.clip_size};
  const auto to_pixel = [&](Vec2 point) {
    const Vec2 pixel =
        placement.origin + (placement.x_axis * point.x) + (placement.y_axis * point.y);
    // Rounded as a snapped quad's corners are.
    return floor_to_int(clamp(pixel, to_vec2(placement.clip_origin),
                              to_vec2(placement.clip_origin + placement.clip_size)) +
                        Vec2{0.502F, 0.502F});
  };
  const IVec2 first = to_pixel(area->min());
  return {count, first, to_pixel(area->max()) - first};
}

}  // namespace

void DrawList::Quads::grow() { room.resize(std::max<std::size_t>(2 * count, 4)); }

void DrawList::clear() {
  // A game that works its layers out from positions would otherwise leave ever more behind.
  std::erase_if(layers_,
                [](const Layer& layer) { return layer.plain.count + layer.sorted.count == 0; });
  hints_ = {};
  insets.clear();
  outer_areas_.clear();
  for (Layer& layer : layers_) {
    layer.clips.clear();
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
    if (!outer_areas_.empty()) note_clip(*found);
    hints_ = {};
  }
  hints_[static_cast<unsigned>(number) % hints_.size()] = &*found;
  return *found;
}

void DrawList::push_clip(Rect area) {
  Rect& visible = placement.visible_area;
  outer_areas_.push_back(visible);
  visible =
      Rect::from_corners(visible.clamp(area.min()), visible.clamp(max(area.min(), area.max())));
  for (Layer& layer : layers_) note_clip(layer);
}

void DrawList::pop_clip() {
  TW_ASSERT(!outer_areas_.empty(), "pop_clip was called more often than push_clip");
  placement.visible_area = outer_areas_.back();
  outer_areas_.pop_back();
  for (Layer& layer : layers_) note_clip(layer);
}

void DrawList::note_clip(Layer& layer) const {
  if (layer.clips.empty() || layer.clips.back().first != layer.plain.count) {
    layer.clips.push_back({.first = layer.plain.count});
  }
  layer.clips.back().area.reset();
  if (!outer_areas_.empty()) layer.clips.back().area = placement.visible_area;
}

std::vector<QuadRun> DrawList::runs() const {
  std::vector<QuadRun> result;
  const auto add = [&](std::size_t count, const std::optional<Rect>& area) {
    if (count == 0) return;
    const QuadRun run = run_within(placement, count, area);
    if (!result.empty() && result.back().clip_origin == run.clip_origin &&
        result.back().clip_size == run.clip_size) {
      result.back().count += count;
    } else {
      result.push_back(run);
    }
  };
  for (const Layer& layer : layers_) {
    ClipChange current;
    for (const ClipChange& next : layer.clips) {
      add(next.first - current.first, current.area);
      current = next;
    }
    add(layer.plain.count - current.first, current.area);
    add(layer.sorted.count, std::nullopt);
  }
  return result;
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
