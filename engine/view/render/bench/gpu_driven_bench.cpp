#include <algorithm>
#include <limits>

#include <tickwork/bench/bench.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/render/renderer.hpp>
#include <tickwork/scene_3d/scene_3d.hpp>

#include "../test/shapes.hpp"

namespace tw {
namespace {

constexpr int mesh_count = 50'000;
constexpr int moving_count = 100;
constexpr std::array<Name, 4> mesh_kinds{"a", "b", "c", "d"};

/// All are inside the view: a tenth in front of a wall, and the rest behind it.
Transform3D place_of(int index, float shift) {
  const Vec2 cell = to_vec2({index % 100, index / 100 % 50}) - Vec2{49.5F, 24.5F};
  const int layer = index / 5'000;
  const float away = layer == 0 ? 70 : 80 + (2 * static_cast<float>(layer));
  return {.position = {(cell.x * 1.1F) + shift, cell.y * 1.1F, -away}};
}

struct FrameCost {
  double cpu_ns = std::numeric_limits<double>::infinity();
  double triangles = 0;
};

FrameCost measure_profile(RenderProfile profile) {
  Content content;
  content.settings.view_size = {640, 360};
  content.add(shapes::square("wall"));
  // Of 12 triangles, since a software driver has to draw them all.
  for (const Name kind : mesh_kinds) content.add(shapes::cube(kind));
  Result<Renderer> renderer = Renderer::create({.profile = profile});
  if (!renderer) throw Fault(renderer.error());
  TW_ASSERT(renderer->profile() == profile);
  Drawing drawing(content);
  Scene3D scene(content, drawing);
  scene.camera.position = {};
  (void)scene.add_model({.asset = "wall"}, {.position = {0, 0, -75}, .scale = {200, 200, 1}});
  std::vector<ModelId> ids(mesh_count);
  for (int index = 0; index < mesh_count; ++index) {
    ids[index] = scene.add_model({.asset = mesh_kinds[index % 4]}, place_of(index, 0));
  }

  FrameCost cost;
  for (int frame = 0; frame < 5; ++frame) {
    const double start = bench::thread_time_ns();
    drawing.begin(content.settings.view_size);
    scene.begin();
    scene.light({.kind = LightKind::directional}, {.rotation = Quat::looking({1, -3, 1})});
    for (int index = 0; index < mesh_count; index += mesh_count / moving_count) {
      scene.change_model(ids[index], {.asset = mesh_kinds[index % 4]},
                         place_of(index, 0.01F * static_cast<float>(frame)));
    }
    if (const Result<> drawn = renderer->rehearse(drawing); !drawn) throw Fault(drawn.error());
    cost.cpu_ns = std::min(cost.cpu_ns, bench::thread_time_ns() - start);
    cost.triangles = static_cast<double>(renderer->stats().triangles);
  }
  return cost;
}

}  // namespace

// One frame's work on the calling thread, from a scene in which 100 meshes have moved to a
// submitted command buffer, and the triangles that culling leaves for the camera.
TW_BENCH(gpu_driven) {
  const FrameCost baseline = measure_profile(RenderProfile::baseline);
  const FrameCost ours = measure_profile(RenderProfile::gpu_driven);
  report.add(
      {.ours = ours.cpu_ns, .baseline = baseline.cpu_ns, .against = "Baseline", .at_most = 0.2});
  report.add({.variant = "triangles",
              .ours = ours.triangles,
              .baseline = baseline.triangles,
              .unit = "triangles",
              .against = "Baseline",
              .at_most = 1.0 / 3});
}

}  // namespace tw
