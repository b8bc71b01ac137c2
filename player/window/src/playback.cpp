#include "playback.hpp"

#include <cmath>

#include <tickwork/inspection/inspector.hpp>

#include "warn.hpp"
#include "window_flags.hpp"

namespace tw::window {
namespace {

constexpr std::string_view quick_save_name = "quick.twsave";
constexpr float rewind_fade_seconds = 0.15F;

auto* driver_maker(const Play& play) {
  if (play.network != nullptr) return make_match_driver;
#if TICKWORK_DEVELOPMENT
  if (play.inspector != nullptr) return make_inspected_driver;
#endif
  return play.session.is_replay() ? make_replay_driver : make_live_driver;
}

}  // namespace

Playback::Playback(const Play& play, Bindings& bindings, UserFiles& user_files, Host host,
                   GameViews views)
    : play_(play),
      bindings_(bindings),
      user_files_(user_files),
      host_(std::move(host)),
      input_(bindings, std::max(play.players, 1),
             play.network != nullptr ? 1 : play.content.settings.max_players),
      stage_(play.session, input_, std::move(views)),
      driver_(driver_maker(play)(play, stage_, input_, host_.clock)),
      menu_(bindings) {
  const WindowFlags flags = read_window_flags(play.options);
  stage_.shows_colliders = flags.colliders;
  stage_.language = flags.language.empty() ? host_.language : flags.language;
  stage_.clipboard = host_.clipboard;
}

Result<> Playback::advance(std::span<const DeviceEvent> events, double seconds, bool visible) {
  if (const std::optional<Result<>> reloaded = play_.reload ? play_.reload() : std::nullopt) {
    if (*reloaded) stage_.after_reload();
    notice_.show(*reloaded ? "Reloaded" : reloaded->error().message, !*reloaded);
  }
  input_.begin_frame();
  stage_.events.clear();
  for (const DeviceEvent& event : events) route(event);
  for (const PlayerRequest request : std::exchange(stage_.requests, {})) serve(request);
  if (menu_.take_changed()) tell(user_files_.write_bindings(bindings_), "Controls saved");

  const bool unattended = play_.input != nullptr || play_.max_ticks;
  // A match waits for nobody.
  const bool waits =
      quit_ || (play_.network == nullptr && (menu_.is_open() || (!visible && !unattended)));
  if (waits) {
    input_.discard_pending();
  } else if (Result<> ran = driver_->run(seconds); !ran) {
    return ran;
  }
  time_ = {.frame_seconds = static_cast<float>(std::min(seconds, Pacer::longest_frame_seconds)),
           .real_seconds = time_.real_seconds + seconds};
  driver_->describe(time_);
  describe_rewind(play_.session, time_);
  time_.paused = time_.paused || waits;
  rewind_strength_ = move_towards(rewind_strength_, time_.rewinding ? 1.0F : 0.0F,
                                  time_.frame_seconds / rewind_fade_seconds);
  return {};
}

void Playback::route(const DeviceEvent& event) {
#if TICKWORK_DEVELOPMENT
  if (debug_overlay_.handle(event)) return;
#endif
  if (event.kind == DeviceEvent::Kind::quit) {
    quit_ = true;
  } else if (menu_.is_open()) {
    menu_.handle(event);
    // The game must still hear of what is let go, or it would stay held.
    if (event.is_push()) return;
    input_.handle(event);
    stage_.events.push_back(event);
  } else if (stage_.text_caret() && event.is_push() && event.control.device == DeviceKind::key) {
    stage_.events.push_back(event);
  } else if (!driver_->handle(event) && !handle_shortcut(event)) {
    input_.handle(event);
    stage_.events.push_back(event);
  }
}

bool Playback::handle_shortcut(const DeviceEvent& event) {
  const std::string control = pushed_control(event);
  if (control.empty() || event.repeat || bindings_.uses(event.control)) return false;
  if (control == "key:f1") {
    serve(PlayerRequest::show_controls);
#if TICKWORK_DEVELOPMENT
  } else if (control == "key:f2") {
    debug_overlay_.toggle();
#endif
  } else if (control == "key:f4" && TICKWORK_DEVELOPMENT) {
    stage_.shows_colliders = !stage_.shows_colliders;
  } else if (control == "key:f5") {
    serve(PlayerRequest::quick_save);
  } else if (control == "key:f9") {
    serve(PlayerRequest::quick_load);
  } else if (control == "key:f11") {
    serve(PlayerRequest::toggle_fullscreen);
  } else if (control == "key:f12") {
    wants_photograph_ = true;
  } else {
    return false;
  }
  return true;
}

void Playback::serve(PlayerRequest request) {
  switch (request) {
    case PlayerRequest::quit:
      quit_ = true;
      break;
    case PlayerRequest::quick_save:
      quick_save();
      break;
    case PlayerRequest::quick_load:
      quick_load();
      break;
    case PlayerRequest::show_controls:
      menu_.open();
      break;
    case PlayerRequest::toggle_fullscreen:
      host_.toggle_fullscreen();
      break;
  }
}

void Playback::quick_save() {
  tell(user_files_.path_of(quick_save_name).and_then([&](const std::string& path) {
    return play_.session.save(path);
  }),
       "Saved");
}

void Playback::quick_load() {
  if (play_.session.is_replay() || play_.network != nullptr) {
    notice_.show(play_.network != nullptr ? "A network match cannot load a save"
                                          : "A replay cannot load a save");
    return;
  }
  const Result<> loaded =
      user_files_.path_of(quick_save_name).and_then([&](const std::string& path) {
        return play_.session.load(path);
      });
  if (!loaded && loaded.error().code == "file.missing") {
    notice_.show("There is no quick save yet");
    return;
  }
  tell(loaded, "Loaded");
  if (loaded) stage_.after_jump();
}

void Playback::save_photograph() {
  const Result<std::string> path =
      host_.photograph(stage_.drawing()).and_then([&](const std::string& png) {
        return user_files_.write_screenshot(png);
      });
  tell(path.map([](const std::string&) {}), "Saved " + path.value_or(""));
}

void Playback::tell(const Result<>& outcome, std::string success) {
  if (outcome) {
    notice_.show(std::move(success));
    return;
  }
  warn(outcome.error());
  notice_.show(outcome.error().message, true);
}

const Drawing& Playback::draw(IVec2 output_size) {
  stage_.compose(time_, output_size);
  Drawing& drawing = stage_.drawing();
  // Wrapped, because a float cannot count the seconds of a long evening finely.
  drawing.rewind = {rewind_strength_, static_cast<float>(std::fmod(time_.real_seconds, 100))};
  if (std::exchange(wants_photograph_, false)) save_photograph();
#if TICKWORK_DEVELOPMENT
  if (wants_picture()) play_.inspector->take_picture(host_.capture(drawing));
#endif
  Canvas overlay = drawing.overlay();
  driver_->draw(overlay);
  menu_.draw(overlay);
  notice_.draw(overlay, time_.frame_seconds);
#if TICKWORK_DEVELOPMENT
  debug_overlay_.draw(overlay, {.session = play_.session,
                                .real_seconds = time_.real_seconds,
                                .describe_renderer = host_.describe_renderer,
                                .shows_colliders = stage_.shows_colliders});
#endif
  return drawing;
}

const Drawing& Playback::draw_still(IVec2 output_size) {
  ViewTime time{.real_seconds = time_.real_seconds,
                .replaying = play_.session.is_replay(),
                .networked = play_.network != nullptr};
  describe_rewind(play_.session, time);
  input_.begin_frame();
  stage_.compose(time, output_size);
  return stage_.drawing();
}

bool Playback::wants_picture() const {
  return play_.inspector != nullptr && play_.inspector->wants_picture();
}

bool Playback::show_cursor() const {
#if TICKWORK_DEVELOPMENT
  if (debug_overlay_.is_open()) return true;
#endif
  return stage_.show_cursor() || menu_.is_open() || play_.session.is_replay();
}

}  // namespace tw::window
