#include <tickwork/core/log.hpp>
#include <tickwork/lua/view.hpp>
#include <tickwork/lua_game/lua_game.hpp>
#include <tickwork/state/world.hpp>

#include "layouts.hpp"
#include "surroundings.hpp"

namespace tw::lua {
namespace {

/// The argument of the hooks that run once a frame.
struct Frame : ViewTime {
  Vec2 view_size;
  Vec2 camera_position;
  Vector<int> local_players;
  TW_FIELDS(alpha, ticks, frame_seconds, real_seconds, rewinding, rewind_seconds_left,
            rewind_fraction_left, replaying, networked, paused, view_size, camera_position,
            local_players)
};

/// The argument of `on_ui`.
struct ActionTable {
  String name;
  AnyValue value;
  TW_FIELDS(name, value)
};

Frame table_of(const ViewFrame& frame) {
  return {frame.time,
          frame.view_size(),
          frame.camera.position,
          {frame.local_players.begin(), frame.local_players.end()}};
}

/// Passes a view's hooks on to those that scripts declare with `tw.view`.
class ScriptView final : public GameView {
public:
  void start(const World& world) override { follow_scripts(world); }
  void on_tick(const World& world) override { call(world, "on_tick"); }
  void on_time_jump(const World& world) override {
    follow_scripts(world);  // A reload is one kind of jump.
    call(world, "on_time_jump");
  }
  void on_correction(const World& world) override { call(world, "on_correction"); }

  void update(ViewFrame& frame) override {
    const Surroundings surroundings{.layouts = &layouts_, .frame = &frame, .answers = &frame};
    call("update", surroundings, table_of(frame));
    Diagnostics problems;
    for (const UiAction& action : layouts_.update(frame, problems)) {
      call("on_ui", surroundings,
           ActionTable{String(std::string_view(action.name)), {action.value}});
    }
    report(problems);
    for (const std::vector<std::byte>& command : view_.take_commands()) frame.submit(command);
  }

  void draw(const ViewFrame& frame, Canvas& world, Canvas& screen) override {
    const Frame table = table_of(frame);
    call("draw_world", {.layouts = &layouts_, .frame = &frame, .canvas = &world}, table);
    call("draw_screen", {.layouts = &layouts_, .frame = &frame, .canvas = &screen}, table);
    layouts_.draw(screen);
    if (TICKWORK_DEVELOPMENT && !failure_.empty()) {
      screen.text(failure_, {4, 4},
                  {.color = Color::rgb(0xff8080),
                   .layer = INT16_MAX,
                   .outline = Color::rgb(0),
                   .wrap_width = frame.view_size().x - 8});
    }
  }

private:
  template <class Argument>
  void call(std::string_view hook, const Surroundings& surroundings, const Argument& argument) {
    const SurroundingsScope scope(surroundings);
    report(view_.call(surroundings.frame->world, hook, argument));
  }

  void call(const World& world, std::string_view hook) {
    const SurroundingsScope scope({.layouts = &layouts_});
    report(view_.call(world, hook));
  }

  void follow_scripts(const World& world) {
    std::vector<std::shared_ptr<const void>> assets;
    for (const std::string_view kind : {ScriptAsset::kind, ViewScriptAsset::kind}) {
      for (const StoredAsset& script : world.content().stored(kind)) assets.push_back(script.asset);
    }
    if (assets == loaded_) return;
    loaded_ = std::move(assets);
    failure_.clear();
    const Result<> loaded = view_.load(scripts_in<ViewScriptAsset>(world.content()));
    if (!loaded) {
      report({loaded.error()});
      return;
    }
    layouts_ = {};
    call(world, "start");
  }

  void report(const Diagnostics& problems) {
    for (const Diagnostic& problem : problems) {
      const Place& place = problem.place;
      failure_ = place.line == 0 ? "" : concat({place.file, ":", place.line, ": "});
      failure_ += problem.message;
      log(problem.severity, {failure_, " [", problem.code, "]",
                             problem.remedy.empty() ? "" : "\n  ", problem.remedy});
    }
  }

  View view_;
  Layouts layouts_;
  std::vector<std::shared_ptr<const void>> loaded_;
  std::string failure_;  ///< The last, which a development player shows until it is mended.
};

}  // namespace
}  // namespace tw::lua

TW_GAME_VIEW(tw::lua::ScriptView)
