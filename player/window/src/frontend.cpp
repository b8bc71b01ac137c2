#include <chrono>
#include <thread>

#include <tickwork/files/path.hpp>
#include <tickwork/net/match.hpp>
#include <tickwork/platform/event_pump.hpp>
#include <tickwork/platform/language.hpp>
#include <tickwork/platform/window.hpp>
#include <tickwork/render/renderer.hpp>
#include <tickwork/window/frontend.hpp>

#include "match_screen.hpp"
#include "playback.hpp"
#include "sound_output.hpp"
#include "warn.hpp"
#include "window_flags.hpp"

namespace tw::window {
namespace {

/// Each failure in this file ends the run, so it leaves as a fault in a view does.
template <class T>
T or_stop(Result<T> result) {
  if (!result) throw Fault(std::move(result.error()));
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

std::int64_t shown_tick(const Play& play) { return play.session.tick(); }

std::int64_t shown_tick(const MatchPlay& play) {
  return play.match.session() != nullptr ? play.match.session()->tick() : 0;
}

template <auto job, class Played>
Result<> reporting_faults(const Played& play) {
  try {
    job(play);
    return {};
  } catch (const Fault& fault) {
    return failure(fault.diagnostic());
  } catch (const std::exception& exception) {
    return failure({.code = "view.exception",
                    .message = concat({"an exception was thrown while tick ", shown_tick(play),
                                       " was being drawn: ", exception.what()}),
                    .remedy = "Look in the game's view/ folder for what threw it."});
  }
}

double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Bindings project_bindings(const Content& content) {
  Diagnostics problems;
  Bindings bindings(content, problems);
  if (!problems.empty()) throw Fault(problems.front());
  return bindings;
}

void write_screenshot(Renderer& renderer, const Drawing& drawing, const std::string& path) {
  const std::string png = encode_png(or_stop(renderer.capture(drawing)));
  or_stop(real_file_system().create_folders(parent_path(path)));
  or_stop(real_file_system().write_atomically(path, png));
}

std::string describe_renderer(const Renderer& renderer) {
  const RenderStats stats = renderer.stats();
  return concat({renderer.device_name(), "\n", stats.draw_calls, " draw calls, ", stats.quads,
                 " quads\n", stats.triangles, " triangles, ", stats.shadow_triangles,
                 " in shadows"});
}

void run_frames(const Play& play, Window& window, Renderer& renderer, Playback& playback) {
  EventPump pump;
  double last_start = steady_seconds();
  while (!playback.finished() && play.keep_going()) {
    const double start = steady_seconds();
    const auto events = pump.poll();
    const bool visible = !window.minimised();
    or_stop(playback.advance(events, start - std::exchange(last_start, start),
                             visible || playback.wants_picture()));
    if (!visible && playback.wants_picture()) {
      static_cast<void>(playback.draw(play.content.settings.view_size));
    }
    if (visible) {
      or_stop(renderer.present(playback.draw(window.size_pixels())));
      window.show_cursor(playback.show_cursor());
      if (const std::optional<Rect> caret = playback.text_caret()) {
        window.start_text_input(*caret);
      } else {
        window.stop_text_input();
      }
    }
    // The display normally sets the pace. This holds a frame to nearly that when it does not.
    const double shortest_seconds = 0.9 / window.refresh_rate_hz();
    std::this_thread::sleep_for(
        std::chrono::duration<double>(start + shortest_seconds - steady_seconds()));
  }
}

UserFiles user_files_of(const Settings& settings, const WindowFlags& flags) {
  return {real_file_system(),
          flags.user_folder.empty() ? user_folder(settings.name) : flags.user_folder};
}

template <class Body>
void in_a_window(const Settings& settings, const WindowFlags& flags, const Body& body) {
  Window window = or_stop(Window::open({.title = settings.name,
                                        .view_size = settings.view_size,
                                        .size = flags.size,
                                        .fullscreen = flags.fullscreen,
                                        .across = flags.across}));
  Renderer renderer = or_stop(Renderer::create(
      {.window_extensions = Window::vulkan_extensions(),
       .make_surface = [&](void* instance) { return window.make_surface(instance); },
       .profile = flags.profile,
       .pipeline_cache_path =
           user_files_of(settings, flags).path_of("pipelines.cache").value_or("")}));
  body(window, renderer);
}

void play_in(const Play& play, Window& window, Renderer& renderer) {
  const Settings& settings = play.content.settings;
  const WindowFlags flags = read_window_flags(play.options);
  Bindings bindings = project_bindings(play.content);
  UserFiles user_files = user_files_of(settings, flags);
  for (const Diagnostic& warning : user_files.read_bindings(bindings)) warn(warning);
  SystemClipboard clipboard;
  const Host host{
      .clock = steady_seconds,
      .toggle_fullscreen = [&] { window.toggle_fullscreen(); },
      .photograph = [&](const Drawing& shown) { return renderer.capture(shown).map(encode_png); },
      .clipboard = &clipboard,
      .language = system_language(),
      .describe_renderer = [&] { return describe_renderer(renderer); },
      .capture = [&](const Drawing& shown) { return renderer.capture(shown); }};
  Playback playback(play, bindings, user_files, host, make_game_views());
  const bool has_sounds = !play.content.stored(SoundAsset::kind).empty();
  const SoundOutput sound(playback.sound(), user_files, has_sounds && !flags.mute);
  run_frames(play, window, renderer, playback);
  if (!play.options.screenshot.empty()) {
    write_screenshot(renderer, playback.draw_still(flags.screenshot_size(settings.view_size)),
                     play.options.screenshot);
  }
}

void run_window(const Play& play) {
  in_a_window(play.content.settings, read_window_flags(play.options),
              [&](Window& window, Renderer& renderer) { play_in(play, window, renderer); });
}

void run_match_window(const MatchPlay& play) {
  in_a_window(play.content.settings, read_window_flags(play.options),
              [&](Window& window, Renderer& renderer) {
                if (show_lobby(play, window, renderer)) {
                  play_in({.session = *play.match.session(),
                           .content = play.content,
                           .options = play.options,
                           .keep_going = play.keep_going,
                           .network = &play},
                          window, renderer);
                }
                show_ending(play, window, renderer);
              });
}

void save_screenshot(const Play& play) {
  const Settings& settings = play.content.settings;
  const WindowFlags flags = read_window_flags(play.options);
  const Bindings bindings = project_bindings(play.content);
  Renderer renderer = or_stop(Renderer::create({.profile = flags.profile}));
  InputMapper input(bindings, std::max(play.players, 1), settings.max_players);
  Stage stage(play.session, input, make_game_views());
  stage.shows_colliders = flags.colliders;
  stage.language = flags.language;
  if (play.network != nullptr) stage.take_seat(play.network->match.status().seat.value_or(0));
  ViewTime time{.replaying = play.session.is_replay(), .networked = play.network != nullptr};
  describe_rewind(play.session, time);
  stage.compose(time, flags.screenshot_size(settings.view_size));
  write_screenshot(renderer, stage.drawing(), play.options.screenshot);
}

Diagnostics check_view_content(const Content& content) {
  Diagnostics problems = check_fonts(content);
  const Bindings bindings(content, problems);
  return problems;
}

}  // namespace
}  // namespace tw::window

const tw::Frontend& tw::window_frontend() {
  static const Frontend frontend{
      .run_window = window::reporting_faults<window::run_window>,
      .run_match_window = window::reporting_faults<window::run_match_window>,
      .save_screenshot = window::reporting_faults<window::save_screenshot>,
      .check = window::check_view_content,
      .flags = window::flag_list};
  return frontend;
}
