#include "scene/cpu_culling.hpp"

#include <algorithm>
#include <cmath>

namespace tw::gpu {
namespace {

/// The same tests as cull.slang's.
class Frusta {
public:
  explicit Frusta(const ViewData& view) : view_(view) {
    const Vec2 half{view.half_width, view.half_height};
    if (view.orthographic != 0) {
      width_ = half;
    } else {
      slope_ = half;
      slant_ = {std::sqrt(1 + (half.x * half.x)), std::sqrt(1 + (half.y * half.y))};
    }
  }

  [[nodiscard]] bool in_view(const Float4& sphere) const {
    const Vec3 seen = view_.seen_from_eye(sphere.xyz);
    const Vec2 reach = width_ + (slope_ * seen.z) + (slant_ * sphere.w);
    return std::abs(seen.x) <= reach.x && std::abs(seen.y) <= reach.y &&
           seen.z + sphere.w >= view_.near_distance && seen.z - sphere.w <= view_.far_distance;
  }

  [[nodiscard]] bool in_cascade(std::size_t cascade, const Float4& sphere) const {
    const auto& [x, y, depth] = view_.to_cascade[cascade];
    const float reach = 1 + (sphere.w / view_.cascade_radii[cascade]);
    return std::abs(x.apply(sphere.xyz)) <= reach && std::abs(y.apply(sphere.xyz)) <= reach &&
           depth.apply(sphere.xyz) + (sphere.w * length(depth.xyz)) >= 0;
  }

private:
  const ViewData& view_;
  Vec2 width_;
  Vec2 slope_;
  Vec2 slant_{1, 1};
};

std::size_t triangles_of(const DrawSet& set) {
  std::size_t count = 0;
  for (const DrawSet::Draw& draw : set.draws) {
    if (!draw.batch->has_triangles()) continue;
    count += std::size_t{draw.count} * draw.batch->key.primitive->lods[draw.lod].index_count / 3;
  }
  return count;
}

/// Gathers one set's instances, a batch at a time, by level of detail.
class DrawLister {
public:
  void add(std::uint32_t lod, std::uint32_t instance) {
    if (lod >= by_lod_.size()) by_lod_.resize(lod + 1);
    by_lod_[lod].push_back(instance);
  }

  void end_batch(const Batch& batch) {
    for (std::uint32_t lod = 0; lod < by_lod_.size(); ++lod) {
      std::vector<std::uint32_t>& instances = by_lod_[lod];
      if (instances.empty()) continue;
      set_.draws.push_back({&batch, static_cast<std::uint32_t>(listed_.size()),
                            static_cast<std::uint32_t>(instances.size()), lod});
      listed_.insert(listed_.end(), instances.begin(), instances.end());
      instances.clear();
    }
  }

  DrawSet finish(Frame& frame, std::size_t& triangles) {
    set_.listed = frame.put(listed_);
    triangles += triangles_of(set_);
    return std::move(set_);
  }

private:
  std::vector<std::vector<std::uint32_t>> by_lod_;
  std::vector<std::uint32_t> listed_;
  DrawSet set_;
};

}  // namespace

std::uint32_t choose_lod(const ViewData& view, const MeshPrimitive& primitive,
                         const Batch::Bounds& bounds) {
  const float away =
      std::max(distance(bounds.sphere.xyz, view.eye) - bounds.sphere.w, view.near_distance);
  const float pixel_size = view.pixel_size_at(away);
  std::uint32_t lod = 0;
  while (lod + 1 < primitive.lods.size() &&
         primitive.lods[lod + 1].error * bounds.stretch < pixel_size)
    ++lod;
  return lod;
}

void cull_on_cpu(const SceneFrame& shared, DrawSet& solid, CascadeDraws& shadows) {
  const Frusta frusta(shared.view);
  DrawLister seen;
  std::array<DrawLister, cascade_count> casting;
  for (const Batch* batch : shared.batches) {
    const bool casts = shared.view.cascade_side > 0 && batch->is_in_cascades(shared.profile);
    for (std::uint32_t member = 0; member < batch->size(); ++member) {
      const Batch::Bounds& bounds = batch->bounds[member];
      const std::uint32_t lod = choose_lod(shared.view, *batch->key.primitive, bounds);
      const std::uint32_t instance = batch->first_instance + member;
      if (!batch->is_blended() && frusta.in_view(bounds.sphere)) seen.add(lod, instance);
      for (std::size_t cascade = 0; casts && cascade < cascade_count; ++cascade) {
        if (frusta.in_cascade(cascade, bounds.sphere)) casting[cascade].add(lod, instance);
      }
    }
    seen.end_batch(*batch);
    for (DrawLister& lister : casting) lister.end_batch(*batch);
  }
  solid = seen.finish(shared.frame, shared.stats.triangles);
  for (std::size_t cascade = 0; cascade < cascade_count; ++cascade) {
    shadows[cascade] = casting[cascade].finish(shared.frame, shared.stats.shadow_triangles);
  }
}

DrawSet sort_blended(const SceneFrame& shared) {
  struct Item {
    float ahead = 0;
    const Batch* batch = nullptr;
    std::uint32_t member = 0;
  };
  const Frusta frusta(shared.view);
  std::vector<Item> items;
  for (const Batch* batch : shared.batches) {
    for (std::uint32_t member = 0; batch->is_blended() && member < batch->size(); ++member) {
      const Float4& sphere = batch->bounds[member].sphere;
      if (frusta.in_view(sphere))
        items.push_back({shared.view.seen_from_eye(sphere.xyz).z, batch, member});
    }
  }
  std::ranges::stable_sort(items, std::greater(), &Item::ahead);

  DrawSet set;
  std::vector<std::uint32_t> listed;
  for (const auto& [ahead, batch, member] : items) {
    const std::uint32_t lod = choose_lod(shared.view, *batch->key.primitive, batch->bounds[member]);
    if (set.draws.empty() || set.draws.back().batch != batch || set.draws.back().lod != lod) {
      set.draws.push_back({batch, static_cast<std::uint32_t>(listed.size()), 0, lod});
    }
    ++set.draws.back().count;
    listed.push_back(batch->first_instance + member);
  }
  set.listed = shared.frame.put(listed);
  shared.stats.triangles += triangles_of(set);
  return set;
}

}  // namespace tw::gpu
