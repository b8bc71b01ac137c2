#include <tickwork/animation/pose.hpp>
#include <tickwork/editor_stage/stage_picture.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/map_view/map_painter.hpp>
#include <tickwork/particle_view/particle_view.hpp>
#include <tickwork/state/current_world.hpp>

#include "extent.hpp"

namespace tw::editor {

StagePicture::StagePicture(std::shared_ptr<StageAssets> assets)
    : assets_(std::move(assets)),
      drawing_(assets_->content()),
      scene_(assets_->content(), drawing_),
      canvas_(drawing_.screen()),
      maps_(std::make_unique<MapPainter>()) {}

StagePicture::~StagePicture() = default;

Result<> StagePicture::draw(const Stage& stage, const Viewpoint& view, double seconds) {
  view_ = view;
  const IVec2 size = floor_to_int(max(view.size, Vec2{1, 1}));
  assets_->set_view_size(size);
  drawing_.begin(size);
  drawing_.overlay_list.placement = drawing_.screen_list.placement;
  drawing_.set_camera(view.camera_2d());
  canvas_ = drawing_.screen();
  scene_.begin();
  const ReadScope scope(stage.world());
  Result<> outcome;
  try {
    view.space == Space::two_d ? draw_2d(stage, seconds) : draw_3d(seconds);
    Canvas world = drawing_.world();
    draw_particles({.ticks = seconds * stage.world().ticks_per_second()}, world, scene_);
  } catch (const Fault& fault) {
    outcome = failure(fault.diagnostic());
  }
  // Particles are drawn into both spaces.
  if (view.space == Space::two_d) drawing_.scene_3d = nullptr;
  if (view.space == Space::three_d) drawing_.world_list.clear();
  return outcome;
}

void StagePicture::draw_2d(const Stage& stage, double seconds) {
  Canvas world = drawing_.world();
  maps_->draw_entities(world, seconds, [](Entity entity) { return entity.position(); });
  for (const Entity entity : sprites_in_order(stage)) {
    const Sprite& sprite = entity.read(builtin::sprite);
    const Transform place = entity.world_transform();
    SpriteStyle style{.frame = sprite.frame, .tint = sprite.tint, .flash = sprite.flash};
    // One that is placed in the view stands at the same numbers in the world, over all else.
    style.layer = sprite.screen_space ? INT32_MAX : sprite.layer;
    style.rotation = place.rotation;
    style.scale = place.scale;
    style.flip_x = sprite.flip_x;
    style.flip_y = sprite.flip_y;
    style.additive = sprite.additive;
    style.sort_y = sprite.sort_y;
    world.sprite(sprite.sheet, place.apply(sprite.offset), style);
  }
}

void StagePicture::draw_3d(double seconds) {
  scene_.camera = view_.camera();
  scene_.seconds = static_cast<float>(seconds);
  scene_.environment = {};
  query(builtin::environment).read([&](const Environment& each) { scene_.environment = each; });
  // Seen from further off than the game ever is, a level would have no shadows and be lost in fog.
  const float away = tw::distance(scene_.camera.position, view_.focus);
  if (float& reach = scene_.environment.shadow_distance; reach > 0) reach = max(reach, 2 * away);
  scene_.environment.fog.start += max(away - 15, 0.0F);
  query(builtin::light).read([&](Entity entity, const Light& light) {
    scene_.light(light, entity.world_transform_3d());
  });
  Pose pose;
  query(builtin::model).read([&](Entity entity, const Model3D& look) {
    const auto* asset = assets_->content().find<ModelAsset>(look.asset);
    if (asset == nullptr || !look.visible) return;
    const bool is_posed = pose_of(entity, *asset, 1, pose);
    scene_.model(look, entity.world_transform_3d(),
                 is_posed ? ShownPose{pose.nodes, pose.morph_weights} : ShownPose{});
  });
}

void StagePicture::light_evenly() {
  scene_.environment = {.sky = {.zenith = Color::rgb(0xdde5f0),
                                .horizon = Color::rgb(0xc4c7cc),
                                .clouds = 0,
                                .visible = false},
                        .ambient = 0.75F,
                        .ambient_occlusion = 0,
                        .bloom = 0,
                        .shadow_distance = 0};
  add_sun_if_unlit();
}

void StagePicture::add_sun_if_unlit() {
  if (!scene_.lights().empty()) return;
  scene_.light({.kind = LightKind::directional, .intensity = 0.9F, .shadows = false},
               {.rotation = Quat::looking({0.2F, -0.75F, -0.65F})});
}

}  // namespace tw::editor
