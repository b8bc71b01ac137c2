#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <tickwork/actions/control.hpp>
#include <tickwork/actions/local_input.hpp>
#include <tickwork/canvas/canvas.hpp>
#include <tickwork/canvas/view_camera.hpp>
#include <tickwork/input/tick_input.hpp>
#include <tickwork/scene_3d/view_camera_3d.hpp>

namespace tw {

class Clipboard;
struct EffectChanges;
class Entity;
class Scene3D;
class SceneView;
class SceneView3D;
class Soundscape;
struct Transform3D;
class World;

struct ViewTime {
  /// How far the frame is from the tick shown before to the world's own, from 0 to 1.
  float alpha = 1;
  /// The world's tick with that fraction. An effect that is a function of this runs backwards,
  /// pauses and seeks with the game.
  double ticks = 0;
  float frame_seconds = 0;  ///< Real time since the last frame.
  double real_seconds = 0;  ///< Real time since the view started.

  bool rewinding = false;
  /// How much further back the player can go.
  float rewind_seconds_left = 0;
  float rewind_fraction_left = 0;  ///< Of the project's `rewind.seconds`.
  bool replaying = false;
  bool networked = false;  ///< In a network match, which nobody can rewind or load.
  bool paused = false;     ///< No ticks are running, as in a paused replay.
  /// No tick up to this one will be rolled back.
  std::int64_t confirmed_tick = INT64_MAX;
};

/// What a game's own menus may ask of the player program.
enum class PlayerRequest : std::uint8_t {
  quit,
  quick_save,
  quick_load,
  show_controls,  ///< Opens the rebinding menu.
  toggle_fullscreen,
};

/// What a view is told about one frame, and its only ways to answer.
struct ViewFrame {
  const World& world;
  LocalInput input;
  const SceneView& scene;
  /// The effects that start or stop in this frame: <tickwork/effect_tracker/effect_tracker.hpp>.
  const EffectChanges& effects;
  /// For the view's own sounds, and the user's volumes: <tickwork/audio/soundscape.hpp>.
  Soundscape& sound;
  ViewTime time;
  /// The players at this machine, in rising order. Never empty.
  std::span<const int> local_players;
  /// The world's camera, between ticks. `update` may change it for this frame, to shake or scroll.
  ViewCamera camera;
  /// The same in 3D. With no `camera_3d` entity it looks along -z from (0, 2, 8).
  ViewCamera3D camera_3d;
  const SceneView3D* scene_3d = nullptr;
  /// `update` may clear it for this frame, to draw a pointer of its own.
  bool show_cursor = true;
  /// `update` may set it while the game only waits for the player, as on a "game over" screen. Live
  /// play then stops ticking a quarter of a second after the last input, and goes on at the next,
  /// so waiting uses up no rewind. A replay, `--input` and `--ticks` ignore it.
  bool idle = false;

  // For a user interface. `GameUi` sees to these.

  /// All that the devices did in this frame, with positions in pixels of the window.
  std::span<const DeviceEvent> events;
  Vec2 view_origin;                ///< Where the logical view is in the window.
  float view_scale = 1;            ///< Pixels of the window for each logical one.
  std::string_view language;       ///< The player's, such as "pt-BR". Empty if it is unknown.
  Clipboard* clipboard = nullptr;  ///< Null with no window.
  /// `update` may set it, in pixels of the window, while text is being typed. Keys then give text,
  /// and do not reach the game.
  std::optional<Rect> text_caret;

  std::vector<CommandInput> commands;
  std::vector<PlayerRequest> requests;

  [[nodiscard]] Vec2 view_size() const { return camera.view_size; }
  [[nodiscard]] Vec2 pointer_in_world() const { return camera.to_world(input.pointer()); }
  /// Where the entity is drawn in this frame, between ticks: for a health bar that keeps up.
  [[nodiscard]] Vec2 position(Entity entity) const;
  [[nodiscard]] Vec3 position_3d(Entity entity) const;
  [[nodiscard]] Transform3D transform_3d(Entity entity) const;

  /// Puts a serialised model command into the next tick's input, from the first local player.
  /// It is dropped while a replay plays or time runs backwards.
  void submit(std::span<const std::byte> command) { submit(command, local_players.front()); }
  void submit(std::span<const std::byte> command, int player);
  void request(PlayerRequest what) { requests.push_back(what); }
};

/// A game's HUD and effects: derive from it in `view/`, and name the class in `TW_GAME_VIEW`.
///
/// A view lives outside the world, on the ordinary heap, so it may keep whatever it likes (a
/// selection, particles, subscriptions), and none of that is rewound, saved or hashed. In each
/// hook the world is current for reading, so handles work; changing it faults.
class GameView {
public:
  virtual ~GameView() = default;

  /// Once, before any other hook. The world may not have run its first tick yet, and stays at this
  /// address for as long as the view lasts.
  virtual void start(const World& /*world*/) {}
  /// After each tick that is played forwards in a window: the place to start an effect.
  virtual void on_tick(const World& /*world*/) {}
  /// After time jumped or went back: a rewind's step, a seek or a load. Handles may have died.
  virtual void on_time_jump(const World& /*world*/) {}
  /// After a network match rolled back and came to the same tick again. Handles may have died.
  virtual void on_correction(const World& /*world*/) {}
  /// Once a frame, before anything is drawn: read input, give orders, move the camera.
  virtual void update(ViewFrame& /*frame*/) {}
  /// Once a frame, before `draw`: add billboards, debug lines, lights and models to those of the
  /// entities, or change the environment. Include <tickwork/scene_3d/scene_3d.hpp> for it.
  virtual void draw_3d(const ViewFrame& /*frame*/, Scene3D& /*scene*/) {}
  /// Once a frame. `world` is seen through the camera and shares its layers with the entities'
  /// sprites. `screen` is in logical pixels, and lies over all of `world`.
  virtual void draw(const ViewFrame& /*frame*/, Canvas& /*world*/, Canvas& /*screen*/) {}
};

using GameViewFactory = std::unique_ptr<GameView> (*)();

/// Use `TW_GAME_VIEW`.
bool register_game_view(GameViewFactory factory) noexcept;

/// One of each registered view, in the order of registration. A game needs none.
[[nodiscard]] std::vector<std::unique_ptr<GameView>> make_game_views();

}  // namespace tw

/// Write it once, outside any function: `TW_GAME_VIEW(Hud)`.
#define TW_GAME_VIEW(Type)                                                               \
  [[maybe_unused]] static const bool tw_game_view_registered = ::tw::register_game_view( \
      []() -> std::unique_ptr<::tw::GameView> { return std::make_unique<Type>(); });
