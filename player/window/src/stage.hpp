#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <tickwork/actions/input_mapper.hpp>
#include <tickwork/audio/soundscape.hpp>
#include <tickwork/canvas/drawing.hpp>
#include <tickwork/game_view/game_view.hpp>
#include <tickwork/game_view/scene_view.hpp>
#include <tickwork/game_view/scene_view_3d.hpp>
#include <tickwork/map_view/map_painter.hpp>
#include <tickwork/timeline/session.hpp>

namespace tw::window {

using GameViews = std::vector<std::unique_ptr<GameView>>;

/// The game as it is seen: the world's entities and the game's views, kept in step with a session.
/// A fault in a view comes out as the exception that it is.
class Stage {
public:
  Stage(const Session& session, InputMapper& input, GameViews views);

  /// Put these around each step of one tick, forwards or back.
  void before_step();
  void after_step();
  /// After a seek or a load.
  void after_jump();
  /// Put these around a rollback, so that what it moves glides to its new place.
  void before_correction();
  void after_correction();
  /// In a network match, this machine's devices play that one player.
  void take_seat(int seat) { seat_ = seat; }
  /// After the content has been replaced.
  void after_reload();

  /// Runs the views, and fills the drawing. `time.ticks` is worked out here.
  void compose(ViewTime time, IVec2 output_size);

  [[nodiscard]] Drawing& drawing() { return drawing_; }
  [[nodiscard]] Soundscape& sound() { return sound_; }
  /// Whether the last step went back.
  [[nodiscard]] bool going_back() const { return session_.tick() < tick_before_; }
  [[nodiscard]] bool show_cursor() const { return show_cursor_; }
  [[nodiscard]] bool idle() const { return idle_; }

  /// In pixels of the window, while a view takes text.
  [[nodiscard]] std::optional<Rect> text_caret() const { return text_caret_; }

  bool shows_colliders = false;
  std::string language;
  Clipboard* clipboard = nullptr;
  /// For the views, in the next `compose`.
  std::vector<DeviceEvent> events;

  /// What the views have asked for. Whoever acts on these empties them.
  std::vector<CommandInput> commands;
  std::vector<PlayerRequest> requests;

private:
  const Session& session_;
  InputMapper& input_;
  GameViews views_;
  SceneView scene_;
  Drawing drawing_;
  Scene3D scene_3d_;
  SceneView3D view_3d_;
  MapPainter maps_;
  EffectTracker effects_;
  Soundscape sound_;
  std::int64_t tick_before_;
  std::optional<int> seat_;
  bool show_cursor_ = true;
  bool idle_ = false;
  std::optional<Rect> text_caret_;
};

/// How far back the game's own rewind goes. A debugger's session keeps more than that.
[[nodiscard]] std::int64_t oldest_rewind_tick(const Session& session);
/// Says how much rewind a session has left.
void describe_rewind(const Session& session, ViewTime& time);

}  // namespace tw::window
