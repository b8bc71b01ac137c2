#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <tickwork/canvas/atlas.hpp>
#include <tickwork/scene_3d/affine.hpp>
#include <tickwork/scene_3d/view_camera_3d.hpp>
#include <tickwork/scenery/scenery.hpp>

namespace tw {

class Content;
class Drawing;
struct ModelAsset;
struct NodePose;

/// Each of a model's nodes relative to its parent, and all of its morph weights. Either may be
/// empty, for the model's rest.
struct ShownPose {
  std::span<const NodePose> nodes;
  std::span<const float> morph_weights;
};

/// A picture that faces the camera. It is not lit, and casts no shadow.
struct BillboardStyle {
  Vec2 size{1, 1};  ///< In metres.
  Color color;
  Name sheet;  ///< Empty for a soft disc.
  int frame = 0;
  float rotation = 0;    ///< Clockwise on the screen.
  float brightness = 1;  ///< Multiplies the colour. Above 1 it blooms.
  bool additive = false;
};

struct DebugLineStyle {
  Color color;
  float thickness = 1.5F;  ///< In pixels of the window.
  bool on_top = false;     ///< Shows through what is in front of it.
};

/// A model that stays in a scene from frame to frame. Zero means none.
enum class ModelId : std::uint32_t {};

/// All that one frame shows in 3D. Keep one, and `begin` it for each frame. An asset's name that
/// the project lacks faults, with the nearest one that exists.
class Scene3D {
public:
  struct PlacedModel {
    const ModelAsset* asset = nullptr;  ///< Null in a slot that is free.
    int root_node = -1;
    Model3D look;
    Affine place;
    /// Both are empty at rest. The nodes are in the model's space.
    std::vector<Affine> nodes;
    std::vector<float> morph_weights;
    std::uint64_t revision = 0;  ///< The scene's, when this last changed.
  };
  struct PlacedLight {
    Light light;
    Vec3 position;
    Vec3 direction;  ///< That its light travels in.
  };
  struct Billboard {
    Vec3 position;
    BillboardStyle style;
    AtlasRegion region;
  };
  struct Line {
    Vec3 from;
    Vec3 to;
    DebugLineStyle style;
  };

  /// Both must outlive it.
  Scene3D(const Content& content, Drawing& drawing);

  /// Call it after the drawing's own `begin`. It drops what was added for one frame, and puts this
  /// scene behind the drawing's canvases.
  void begin();

  ViewCamera3D camera;
  Environment environment;
  float seconds = 0;  ///< The clock of clouds and of materials' shaders.

  // For this frame only.

  void model(const Model3D& look, const Transform3D& place, ShownPose pose = {});
  void light(const Light& source, const Transform3D& place);
  void billboard(Vec3 position, const BillboardStyle& style);
  void line(Vec3 from, Vec3 to, const DebugLineStyle& style = {});
  void box(const Box3& box, const Transform3D& place = {}, const DebugLineStyle& style = {});
  void sphere(Vec3 center, float radius, const DebugLineStyle& style = {});
  /// Red, green and blue for x, y and z.
  void axes(const Transform3D& place, float size = 1);

  // Until it is removed. Such a model costs nothing to keep while it does not change.

  [[nodiscard]] ModelId add_model(const Model3D& look, const Transform3D& place,
                                  ShownPose pose = {});
  void change_model(ModelId id, const Model3D& look, const Transform3D& place, ShownPose pose = {});
  void remove_model(ModelId id);

  /// Whether it has no model, billboard or line.
  [[nodiscard]] bool empty() const {
    return models_.size() == free_slots_.size() && billboards_.empty() && lines_.empty();
  }

  // For a renderer.

  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] std::span<const PlacedModel> models() const { return models_; }
  [[nodiscard]] std::span<const PlacedLight> lights() const { return lights_; }
  [[nodiscard]] std::span<const Billboard> billboards() const { return billboards_; }
  [[nodiscard]] std::span<const Line> lines() const { return lines_; }
  /// Changes when an asset is replaced, and no two scenes share one.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }
  /// Goes up with each change to a model.
  [[nodiscard]] std::uint64_t revision() const { return log_start_ + log_.size(); }
  /// Indices into `models`, each once.
  [[nodiscard]] std::vector<std::uint32_t> changed_since(std::uint64_t seen_revision) const;

private:
  [[nodiscard]] std::uint32_t slot_of(ModelId id) const;
  void note_change(std::uint32_t slot);
  void find_asset(PlacedModel& placed, const Model3D& look) const;
  void follow_replaced_assets();

  const Content& content_;
  Drawing& drawing_;
  std::vector<std::shared_ptr<const void>> known_assets_;
  std::uint64_t generation_;
  std::vector<PlacedModel> models_;
  std::vector<std::uint32_t> free_slots_;
  std::vector<ModelId> passing_models_;
  std::vector<std::uint32_t> log_;  ///< The slot of each change after the revision `log_start_`.
  std::uint64_t log_start_ = 0;
  std::vector<PlacedLight> lights_;
  std::vector<Billboard> billboards_;
  std::vector<Line> lines_;
};

/// Each node in the model's space. `pose` may be empty, for the model's rest.
void place_nodes(const ModelAsset& model, std::span<const NodePose> pose,
                 std::vector<Affine>& placed);

}  // namespace tw
