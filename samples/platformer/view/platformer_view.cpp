#include <tickwork/physics/physics_3d.hpp>
#include <tickwork/scene_3d/scene_3d.hpp>

#include "hud.hpp"

namespace platformer {
namespace {

constexpr float swoop_ticks = 70;

/// How much of the title's camera is left: 1 on the title, and 0 once play is under way.
float title_share(const tw::ViewFrame& frame, const Game& game) {
  if (game.screen == Screen::title) return 1;
  if (game.screen == Screen::won) return 0;
  const auto age = static_cast<float>(frame.time.ticks - static_cast<double>(game.screen_tick));
  return 1 - tw::smoothstep(0, swoop_ticks, age);
}

/// With several players at this machine, it backs away until it sees them all.
tw::Transform3D local_camera(const tw::ViewFrame& frame, const Game& game, const Seat& first) {
  tw::Transform3D camera = frame.transform_3d(first.camera);
  tw::Box3 spread;
  for (const int player : frame.local_players) {
    if (player >= seat_count || !game.seat(player).hero) continue;
    spread.include(frame.position_3d(game.seat(player).hero));
  }
  camera.position += spread.center() - frame.position_3d(first.hero);
  camera.position += camera.rotation * tw::Vec3{0, 0, tw::length(spread.size())};
  return camera;
}

}  // namespace

/// The scene's own camera shows the title. In play, the view follows this machine's player.
class PlatformerView : public tw::GameView {
public:
  void update(tw::ViewFrame& frame) override {
    const Game* game = frame.world.find_part<Game>();
    if (game == nullptr) return;
    hud_.update(frame, *game);
    if (frame.local_players.front() >= seat_count) return;
    frame.idle = game->screen == Screen::paused;
    const Seat& seat = game->seat(frame.local_players.front());
    if (!seat.camera) return;
    const tw::Transform3D own = local_camera(frame, *game, seat);
    const float share = title_share(frame, *game);
    frame.camera_3d.position = tw::lerp(own.position, frame.camera_3d.position, share);
    frame.camera_3d.rotation = tw::slerp(own.rotation, frame.camera_3d.rotation, share);
  }

  void draw_3d(const tw::ViewFrame& frame, tw::Scene3D& scene) override {
    tw::query(tags::hero, tw::builtin::character_3d)
        .read([&](tw::Entity hero, const tw::Character3D& body) {
          if (!body.on_ground) mark_landing(scene, hero, frame.position_3d(hero));
        });
  }

  void draw(const tw::ViewFrame& frame, tw::Canvas& /*world*/, tw::Canvas& screen) override {
    if (frame.world.find_part<Game>() != nullptr) hud_.draw(screen);
  }

private:
  /// The sun's shadow falls to one side, so it does not tell a jumper what is below.
  static void mark_landing(tw::Scene3D& scene, tw::Entity hero, tw::Vec3 feet) {
    const tw::Hit3D ground =
        tw::cast_ray_3d(feet, feet - tw::Vec3{0, 12, 0}, {.layers = layers::solid, .ignore = hero});
    if (!ground) return;
    scene.model({.asset = "art/spot", .tint = {1, 1, 1, 0.3F}, .shadows = false},
                {.position = ground.point});
  }

  Hud hud_;
};
TW_GAME_VIEW(PlatformerView)

}  // namespace platformer
