#include "stage.hpp"

#include <algorithm>
#include <iterator>

#include <tickwork/particle_view/particle_view.hpp>
#include <tickwork/physics/physics_2d.hpp>
#include <tickwork/physics/physics_3d.hpp>
#include <tickwork/state/current_world.hpp>

namespace tw::window {
namespace {

Listener listener_at(const ViewCamera& camera, const ViewCamera3D& camera_3d) {
  return {.position = camera.position,
          .rotation = camera.rotation,
          .view_width = camera.view_size.x / camera.zoom,
          .position_3d = camera_3d.position,
          .rotation_3d = camera_3d.rotation};
}

void draw_colliders(Scene3D& scene) {
  outline_physics_3d([&](Vec3 from, Vec3 to, OutlineKind kind) {
    scene.line(from, to, {.color = color_of(kind), .on_top = true});
  });
}

void draw_colliders(Canvas& world) {
  outline_physics_2d([&](Vec2 from, Vec2 to, OutlineKind kind) {
    world.line(from, to, {.color = color_of(kind), .layer = INT16_MAX});
  });
}

}  // namespace

Stage::Stage(const Session& session, InputMapper& input, GameViews views)
    : session_(session),
      input_(input),
      views_(std::move(views)),
      scene_(session.world()),
      drawing_(session.world().content()),
      scene_3d_(session.world().content(), drawing_),
      view_3d_(session.world(), scene_3d_),
      tick_before_(session.tick()) {
  const ReadScope scope(session_.world());
  for (const auto& view : views_) view->start(session_.world());
}

void Stage::before_step() {
  scene_.remember();
  view_3d_.remember();
  tick_before_ = session_.tick();
}

void Stage::after_step() {
  const ReadScope scope(session_.world());
  for (const auto& view : views_) {
    if (session_.tick() > tick_before_) view->on_tick(session_.world());
    if (session_.tick() < tick_before_) view->on_time_jump(session_.world());
  }
}

void Stage::after_jump() {
  scene_.forget();
  view_3d_.forget();
  effects_.note_jump();
  tick_before_ = session_.tick();
  commands.clear();
  idle_ = false;
  const ReadScope scope(session_.world());
  for (const auto& view : views_) view->on_time_jump(session_.world());
}

void Stage::before_correction() {
  scene_.before_correction();
  view_3d_.before_correction();
}

void Stage::after_correction() {
  scene_.after_correction();
  view_3d_.after_correction();
  const ReadScope scope(session_.world());
  for (const auto& view : views_) view->on_correction(session_.world());
}

void Stage::after_reload() {
  // In place, as others refer to it. A new one has an empty atlas.
  std::destroy_at(&drawing_);
  std::construct_at(&drawing_, session_.world().content());
  after_jump();
}

void Stage::compose(ViewTime time, IVec2 output_size) {
  const World& world = session_.world();
  const ReadScope scope(world);
  const Vec2 view_size = to_vec2(world.content().settings.view_size);
  drawing_.begin(output_size);
  input_.set_view(to_vec2(drawing_.letterbox().origin), drawing_.letterbox().scale, view_size);
  scene_.begin_frame(time.alpha, time.frame_seconds);
  scene_3d_.begin();
  view_3d_.show(time.alpha, time.frame_seconds);
  time.ticks = static_cast<double>(tick_before_) +
               (static_cast<double>(world.tick() - tick_before_) * time.alpha);

  const std::vector<int> players = seat_ ? std::vector{*seat_} : input_.present_players();
  const std::vector<DeviceEvent> frame_events = std::exchange(events, {});
  ViewFrame frame{.world = world,
                  .input = LocalInput(input_, seat_.has_value()),
                  .scene = scene_,
                  .effects = effects_.update(world, time.confirmed_tick, players),
                  .sound = sound_,
                  .time = time,
                  .local_players = players,
                  .camera = scene_.camera(view_size),
                  .camera_3d = scene_3d_.camera,
                  .scene_3d = &view_3d_,
                  .events = frame_events,
                  .view_origin = to_vec2(drawing_.letterbox().origin),
                  .view_scale = drawing_.letterbox().scale,
                  .language = language,
                  .clipboard = clipboard};
  for (const auto& view : views_) view->update(frame);
  text_caret_ = frame.text_caret;
  std::ranges::move(frame.commands, std::back_inserter(commands));
  std::ranges::copy(frame.requests, std::back_inserter(requests));
  show_cursor_ = frame.show_cursor;
  idle_ = frame.idle;
  sound_.update(world, frame.effects, listener_at(frame.camera, frame.camera_3d),
                {.paused = time.paused && !idle_, .rewinding = time.rewinding});

  scene_3d_.camera = frame.camera_3d;
  scene_3d_.seconds = static_cast<float>(time.ticks / world.ticks_per_second());
  for (const auto& view : views_) view->draw_3d(frame, scene_3d_);
  if (shows_colliders) draw_colliders(scene_3d_);

  drawing_.set_camera(frame.camera);
  Canvas world_canvas = drawing_.world();
  Canvas screen_canvas = drawing_.screen();
  maps_.draw_entities(world_canvas, time.ticks / world.ticks_per_second(),
                      [&](Entity entity) { return scene_.position(entity); });
  scene_.draw(world_canvas, screen_canvas);
  draw_particles({time.ticks, time.confirmed_tick, players}, world_canvas, scene_3d_);
  if (scene_3d_.empty() && !view_3d_.has_camera()) drawing_.scene_3d = nullptr;
  for (const auto& view : views_) view->draw(frame, world_canvas, screen_canvas);
  if (shows_colliders) draw_colliders(world_canvas);
}

std::int64_t oldest_rewind_tick(const Session& session) {
  if (session.is_replay()) return session.oldest_tick();
  const Settings& settings = session.world().content().settings;
  const std::int64_t reach_ticks = std::int64_t{settings.rewind_seconds} * settings.tick_rate;
  return std::clamp(session.newest_run_tick() - reach_ticks, session.oldest_tick(), session.tick());
}

void describe_rewind(const Session& session, ViewTime& time) {
  const Settings& settings = session.world().content().settings;
  if (time.networked || settings.rewind_bindings.empty() || settings.rewind_seconds <= 0) return;
  const auto whole_seconds = static_cast<float>(settings.rewind_seconds);
  // A run that nobody plays keeps no past, but its pictures should show what a player would have.
  const std::int64_t oldest_tick = session.rewind_ticks() > 0 ? oldest_rewind_tick(session) : 0;
  const auto ticks_left = static_cast<float>(session.tick() - oldest_tick);
  time.rewind_seconds_left =
      std::min(ticks_left / static_cast<float>(settings.tick_rate), whole_seconds);
  time.rewind_fraction_left = time.rewind_seconds_left / whole_seconds;
}

}  // namespace tw::window
