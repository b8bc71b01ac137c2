#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include <tickwork/canvas/drawing.hpp>

#include "passes/caster_pass.hpp"
#include "passes/color_pass.hpp"
#include "passes/cull_pass.hpp"
#include "passes/depth_pass.hpp"
#include "passes/post_pass.hpp"
#include "passes/pyramid_pass.hpp"
#include "scene/instance_table.hpp"
#include "scene/light_grid.hpp"

namespace tw::gpu {

/// Adds the passes that draw a 3D scene, and keeps what they need from frame to frame.
class SceneRenderer {
public:
  SceneRenderer(const Device& device, Samplers& samplers, RenderStats& stats);

  /// They draw over all of `target`.
  void add_to(RenderGraph& graph, Frame& frame, const Drawing& drawing, RenderProfile profile,
              ImageId atlas, ImageId target);
  /// Adds the triangles that the GPU's culling left in the last frame, if it did any.
  void add_gpu_counts(RenderStats& stats) const;

private:
  /// All that depends on one scene's assets.
  struct Resident {
    Resident(const Device& device, const Layouts& layouts, Samplers& samplers, const Scene3D& scene)
        : generation(scene.generation()), assets(device, layouts, samplers, scene.content()) {}

    std::uint64_t generation;
    AssetStore assets;
    InstanceTable instances{assets};
  };

  void load(const Scene3D& scene);
  void describe_frame(SceneFrame& shared, IVec2 size_pixels);
  /// Culls, and draws depth and shadows.
  [[nodiscard]] ColorInputs add_geometry(const SceneFrame& shared);

  const Device& device_;
  Samplers& samplers_;
  RenderStats& stats_;
  Layouts layouts_{device_};
  std::unique_ptr<Resident> resident_;
  std::optional<SceneFrame> shared_;
  LightGrid light_grid_;
  MeshDrawer meshes_{device_, layouts_};
  MarkerDrawer markers_{device_, layouts_};
  DepthReaders depth_readers_{device_, layouts_};
  SkyPass sky_{device_, layouts_};
  PostPass post_{device_, layouts_};
  // Made only in the profiles that use them, since a lesser device may refuse even their layouts.
  std::optional<CullPass> cull_;
  std::optional<PyramidPass> pyramid_;
  std::optional<CasterPass> casters_;
  std::uint64_t earlier_revisions_ = 0;  ///< Of the instances of scenes before this one.
};

}  // namespace tw::gpu
