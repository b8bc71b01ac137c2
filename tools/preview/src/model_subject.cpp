#include <algorithm>
#include <cmath>

#include <tickwork/animation/pose.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/scene_3d/scene_3d.hpp>

#include "subject.hpp"

namespace tw::preview {
namespace {

int index_of_clip(const ModelAsset& model, std::string_view name) {
  std::vector<std::string_view> names;
  names.reserve(model.clips.size());
  for (const ModelClip& clip : model.clips) names.push_back(clip.name.text());
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return static_cast<int>(found - names.begin());
  throw Fault({.code = "preview.unknown_part",
               .message = concat({"the model has no clip '", name, "'"}),
               .remedy = names.empty() ? "It has none." : suggest_name(name, names)});
}

/// An even grey room, which tints nothing.
Environment studio() {
  return {.sky = {.zenith = Color::rgb(0xe4eaf2),
                  .horizon = Color::rgb(0xc8cacd),
                  .ground = Color::rgb(0x5c5a58),
                  .clouds = 0.4F,
                  .visible = false},
          .ambient = 0.8F};
}

class ModelSubject final : public Subject {
public:
  ModelSubject(const Content& content, const ModelAsset& model, const PreviewOptions& options)
      : content_(content), model_(model) {
    if (!options.part.empty()) {
      first_clip_ = index_of_clip(model, options.part);
    } else if (options.seconds > 0 && !model.clips.empty()) {
      first_clip_ = 0;
    }
    // Whatever its own size, it is shown about 2 m across, where the lighting's distances suit it.
    if (model.bounds.empty() || length(model.bounds.size()) == 0) return;
    const float scale = 2 / length(model.bounds.size());
    place_ = {.position = -model.bounds.center() * scale, .scale = {scale, scale, scale}};
    half_size_ = model.bounds.size() * (scale / 2);
  }

  [[nodiscard]] IVec2 natural_size() const override { return {960, 720}; }

  void draw(Drawing& drawing, const Viewpoint& viewpoint) override {
    if (!scene_) scene_.emplace(content_, drawing);
    scene_->begin();
    drawing.background = Color::rgb(0x3a3e46);
    scene_->environment = studio();
    aim_camera(viewpoint);
    scene_->light(
        {.kind = LightKind::directional, .color = Color::rgb(0xfff8ee), .intensity = 0.85F},
        {.rotation = Quat::looking({0.45F, -0.7F, -0.6F})});
    scene_->light({.kind = LightKind::directional, .intensity = 0.3F, .shadows = false},
                  {.rotation = Quat::looking({-0.7F, -0.3F, 0.6F})});

    const ModelClip* clip = clip_after(viewpoint.part_steps);
    const double length_seconds = clip != nullptr ? clip->length_seconds : 0;
    const double seconds = length_seconds > 0 ? std::fmod(viewpoint.seconds, length_seconds) : 0;
    pose_at(model_, clip, static_cast<float>(seconds), pose_);
    scene_->model({.asset = model_.name}, place_, {pose_.nodes, pose_.morph_weights});
    if (model_.clips.empty()) return;
    drawing.overlay().text({clip != nullptr ? clip->name.text() : "At rest", "  ← →"}, {6, 6});
  }

private:
  /// The model at rest counts as one more clip, before the first.
  [[nodiscard]] const ModelClip* clip_after(int steps) const {
    const int count = static_cast<int>(model_.clips.size()) + 1;
    const int index = (((first_clip_ + 1 + steps) % count) + count) % count;
    return index > 0 ? &model_.clips[index - 1] : nullptr;
  }

  /// From as near as shows all of the model's box at the first angle.
  void aim_camera(const Viewpoint& viewpoint) {
    constexpr Vec3 first_angles{-0.3F, 0.45F, 0};
    ViewCamera3D& camera = scene_->camera;
    camera.field_of_view = 0.55F;
    const Vec2 slope = camera.half_extent() * 0.94F;
    float away = 0.5F;
    for (const int corner : {0, 1, 2, 3, 4, 5, 6, 7}) {
      const Vec3 side{corner % 2 == 0 ? -1.0F : 1.0F, corner % 4 < 2 ? -1.0F : 1.0F,
                      corner < 4 ? -1.0F : 1.0F};
      const Vec3 seen = inverse(Quat::from_euler(first_angles)) * (half_size_ * side);
      away =
          std::max(away, seen.z + std::max(std::abs(seen.x) / slope.x, std::abs(seen.y) / slope.y));
    }
    away /= viewpoint.zoom;
    const Vec2 turn = viewpoint.dragged * 0.008F;
    camera.rotation = Quat::from_euler(
        {std::clamp(first_angles.x - turn.y, -1.55F, 1.55F), first_angles.y - turn.x, 0});
    camera.position = camera.rotation * Vec3{0, 0, away};
    camera.near_distance = away / 100;
    camera.far_distance = away + 100;
    scene_->environment.shadow_distance = away + 1.5F;
  }

  const Content& content_;
  const ModelAsset& model_;
  int first_clip_ = -1;
  Transform3D place_;
  Vec3 half_size_{1, 1, 1};
  std::optional<Scene3D> scene_;
  Pose pose_;
};

}  // namespace

std::unique_ptr<Subject> make_model_subject(Content& content, Name name,
                                            const PreviewOptions& options) {
  return std::make_unique<ModelSubject>(content, *content.find<ModelAsset>(name), options);
}

}  // namespace tw::preview
