#include "playback.hpp"

#include <gmock/gmock.h>

#include <tickwork/entity/scene.hpp>
#include <tickwork/files/memory_file_system.hpp>
#include <tickwork/net/simulated_match.hpp>
#include <tickwork/pack/load_content.hpp>

#include "window_flags.hpp"

namespace tw::window {
namespace {

using testing::HasSubstr;

/// What a game's view was told.
struct Heard {
  ViewTime time;
  Vec2 hero;
  int ticks = 0;
  int jumps = 0;
  int corrections = 0;
  int player = 0;
  bool says_idle = false;
  std::optional<Rect> says_caret;
  int pushes = 0;
};

class Spy : public GameView {
public:
  explicit Spy(Heard& heard) : heard_(heard) {}

  void on_tick(const World& /*world*/) override { ++heard_.ticks; }
  void on_time_jump(const World& /*world*/) override { ++heard_.jumps; }
  void on_correction(const World& /*world*/) override { ++heard_.corrections; }
  void update(ViewFrame& frame) override {
    heard_.player = frame.local_players.front();
    if (frame.input.pressed("mouse:right")) frame.submit(std::array{std::byte{42}});
    frame.idle = heard_.says_idle;
    frame.text_caret = heard_.says_caret;
    for (const DeviceEvent& event : frame.events) heard_.pushes += event.is_push() ? 1 : 0;
    if (frame.input.pressed("key:q")) frame.request(PlayerRequest::quit);
  }
  void draw(const ViewFrame& frame, Canvas& /*world*/, Canvas& /*screen*/) override {
    heard_.time = frame.time;
    heard_.hero = frame.position(find_entity("hero"));
  }

private:
  Heard& heard_;
};

class CommandCounter : public Stepper {
public:
  Result<> step(World& world, const TickInput& input, Diagnostics& /*reports*/) override {
    count += input.commands.size();
    return world.step(input);
  }

  std::size_t count = 0;
};

class PlaybackTest : public testing::Test {
public:
  // A power of two, so that frames and ticks line up exactly.
  static constexpr int tick_rate = 64;
  static constexpr double tick_seconds = 1.0 / tick_rate;

  PlaybackTest() {
    content.settings.tick_rate = tick_rate;
    game = {
        .content = &content,
        .fingerprint = fingerprint_of(content),
        .start = [](World& world, std::string_view) { return load_scene(world, "scenes/main"); }};
    show(Session::play(game, files, {.rewind_ticks = 60 * tick_rate, .stepper = &commands}));
  }

  void show(Result<std::unique_ptr<Session>> made, std::optional<std::int64_t> max_ticks = {}) {
    playback.reset();
    if (!made) throw Fault(made.error());
    session = std::move(*made);
    play = std::make_unique<Play>(Play{*session, content, options, 1, nullptr, max_ticks, {}});
    GameViews views;
    views.push_back(std::make_unique<Spy>(heard));
    const Host host{.clock = [this] { return clock_seconds += seconds_per_look; },
                    .photograph = [](const Drawing&) { return "a picture"; }};
    playback = std::make_unique<Playback>(*play, bindings, user_files, host, std::move(views));
    frame(0);
  }

  /// Walks right for ten seconds, and then shows the replay of that.
  void show_replay() {
    set("key:d", 1);
    frames(10 * tick_rate - 1);
    ASSERT_TRUE(session->finish());
    final_hash = session->world().hash();
    show(Session::replay(game, files, session->recording(), {.rewind_ticks = all_ticks}));
  }

  void frame(double seconds = tick_seconds) {
    const Result<> advanced = playback->advance(std::exchange(events, {}), seconds, visible);
    ASSERT_TRUE(advanced) << to_string(advanced.error());
    drawing = &playback->draw({640, 360});
  }
  void frames(int count) {
    for (int index = 0; index < count; ++index) frame();
  }
  void set(std::string_view control, float value) {
    events.push_back({.control = parse_control(control).value(), .value = value});
  }
  void tap(std::initializer_list<std::string_view> controls) {
    for (const std::string_view control : controls) {
      set(control, 1);
      set(control, 0);
    }
    frame(0);
  }

  Content content = load_content(TICKWORK_BINARY_DIR "/bin/walker_player.content").value();
  Diagnostics problems;
  Bindings bindings{content, problems};
  MemoryFileSystem files;
  UserFiles user_files{files, "user"};
  Game game;
  PlayerOptions options;
  CommandCounter commands;
  Heard heard;
  std::vector<DeviceEvent> events;
  bool visible = true;
  double clock_seconds = 0;
  double seconds_per_look = 0;
  std::uint64_t final_hash = 0;
  const Drawing* drawing = nullptr;
  std::unique_ptr<Session> session;
  std::unique_ptr<Play> play;
  std::unique_ptr<Playback> playback;
};

TEST_F(PlaybackTest, a_second_holds_the_same_ticks_at_any_frame_rate) {
  for (const int frame_rate : {16, 64, 256}) {
    const std::int64_t start = session->tick();
    for (int count = 0; count < frame_rate; ++count) frame(1.0 / frame_rate);
    EXPECT_EQ(session->tick() - start, tick_rate);
  }
  EXPECT_EQ(heard.ticks, session->tick());
}

TEST_F(PlaybackTest, in_a_match_the_devices_play_one_seat_and_nothing_stops_time) {
  SimulatedMatch net(game, 1, {.rtt_ms = 100});
  net.add({.players = 2});
  SimulatedMatch::Peer& guest = net.add({});
  ASSERT_TRUE(net.run_until([&] { return guest.match->session() != nullptr; }, 100));
  guest.frozen = true;
  Session& shown = *guest.match->session();
  const MatchPlay match{.match = *guest.match, .content = content, .options = options};
  const Play online{.session = shown, .content = content, .options = options, .network = &match};
  GameViews views;
  views.push_back(std::make_unique<Spy>(heard));
  playback = std::make_unique<Playback>(online, bindings, user_files, Host{}, std::move(views));
  const auto play_for = [&](int count) {
    for (; count > 0; --count) {
      net.run_frame();
      frame();
    }
  };
  set("key:d", 1);
  play_for(20);
  tap({"mouse:right", "key:f9"});
  EXPECT_THAT(playback->notice(), HasSubstr("cannot load"));
  tap({"key:f1"});
  visible = false;
  play_for(60);

  EXPECT_EQ(heard.player, 1);
  EXPECT_GT(heard.corrections, 0);
  EXPECT_TRUE(heard.time.networked);
  EXPECT_THAT(heard.time.confirmed_tick,
              testing::AllOf(testing::Gt(50), testing::Lt(shown.tick())));
  const Replay& hosts = net[0].match->session()->recording();
  EXPECT_EQ(hosts.input_of(50).players[1].axes[0], quantise_axis(1));
  std::vector<int> commanders;
  for (std::int64_t tick = 1; tick <= hosts.last_tick(); ++tick) {
    for (const CommandInput& given : hosts.input_of(tick).commands)
      commanders.push_back(given.player);
  }
  EXPECT_THAT(commanders, testing::ElementsAre(1));
  playback.reset();
}

TEST_F(PlaybackTest, frames_between_ticks_show_places_between_them) {
  set("key:d", 1);
  frame();
  for (const float expected : {160.25F, 160.5F, 160.75F, 161.0F, 161.25F}) {
    frame(tick_seconds / 4);
    EXPECT_EQ(heard.hero.x, expected);
    EXPECT_EQ(heard.time.ticks, expected - 159);
  }
}

TEST_F(PlaybackTest, a_stall_or_a_slow_machine_leaves_no_backlog) {
  frame(30);
  EXPECT_EQ(session->tick(), 1 + (tick_rate / 4));
  seconds_per_look = 0.02;
  frame(0.25);
  EXPECT_EQ(session->tick(), 3 + (tick_rate / 4));
  seconds_per_look = 0;
  frame();
  EXPECT_LE(session->tick(), 5 + (tick_rate / 4));
}

TEST_F(PlaybackTest, holding_rewind_glides_back_and_letting_go_plays_on_from_there) {
  set("key:d", 1);
  frames(40);
  set("key:d", 0);
  set("key:r", 1);
  frames(30);
  frame(tick_seconds / 2);
  EXPECT_EQ(session->tick(), 11);
  EXPECT_EQ(heard.hero.x, 170.5F);
  EXPECT_TRUE(heard.time.rewinding);
  EXPECT_EQ(heard.jumps, 30);
  EXPECT_EQ(heard.time.rewind_seconds_left, 11.0F / tick_rate);
  EXPECT_EQ(drawing->rewind.strength, 1);

  tap({"key:a"});
  frame();
  set("key:r", 0);
  frames(20);
  EXPECT_EQ(heard.hero.x, 169) << "a tap during the rewind must not be played afterwards";
  EXPECT_EQ(session->last_tick(), 30);
  EXPECT_EQ(drawing->rewind.strength, 0);
}

TEST_F(PlaybackTest, keys_that_are_typed_into_a_view_do_not_reach_the_game) {
  const float start = heard.hero.x;
  heard.says_caret = Rect{1, 2, 0, 8};
  frame();
  set("key:d", 1);
  frames(10);
  EXPECT_EQ(playback->text_caret(), heard.says_caret);
  EXPECT_EQ(heard.pushes, 1);
  EXPECT_EQ(heard.hero.x, start);
}

#if TICKWORK_DEVELOPMENT
TEST_F(PlaybackTest, f2_shows_the_debug_overlay_which_keeps_its_clicks_and_changes_nothing) {
  const std::uint64_t hash = session->world().hash();
  const auto click_at = [&](Vec2 point) {
    events.push_back({.kind = DeviceEvent::Kind::pointer_moved, .pointer = point});
    frame(0);
    tap({"mouse:left"});
    frame(0);
  };
  EXPECT_EQ(drawing->overlay_list.size(), 0U);
  tap({"key:f2"});
  click_at({100, 340});
  EXPECT_GT(drawing->overlay_list.size(), 100U);
  EXPECT_EQ(heard.pushes, 0);
  click_at({600, 300});
  EXPECT_EQ(heard.pushes, 1);
  tap({"key:f2"});
  EXPECT_EQ(drawing->overlay_list.size(), 0U);
  EXPECT_EQ(session->world().hash(), hash);
}
#endif

TEST_F(PlaybackTest, a_views_command_reaches_one_tick_unless_time_runs_back) {
  tap({"mouse:right"});
  frame(3 * tick_seconds);
  EXPECT_EQ(commands.count, 1);
  set("key:r", 1);
  tap({"mouse:right"});
  frame();
  set("key:r", 0);
  frames(2);
  EXPECT_EQ(commands.count, 1);
}

TEST_F(PlaybackTest, a_minimised_game_waits_but_a_run_of_so_many_ticks_goes_on) {
  visible = false;
  frames(10);
  EXPECT_EQ(session->tick(), 1);
  show(Session::play(game, files), 5);
  frames(10);
  EXPECT_EQ(session->tick(), 5);
  EXPECT_TRUE(playback->finished());
}

TEST_F(PlaybackTest, an_idle_game_ticks_only_for_a_moment_after_each_input) {
  constexpr int moment_ticks = tick_rate / 4;
  heard.says_idle = true;
  tap({});
  frames(200);
  EXPECT_EQ(session->tick(), 1 + moment_ticks);
  EXPECT_TRUE(heard.time.paused);
  tap({"key:d"});
  frames(200);
  EXPECT_EQ(heard.hero.x, 161);
  EXPECT_EQ(session->tick(), 2 + (2 * moment_ticks));
  heard.says_idle = false;
  frames(11);
  EXPECT_EQ(session->tick(), 12 + (2 * moment_ticks));
}

TEST_F(PlaybackTest, a_view_can_end_the_game) {
  tap({"key:q"});
  frame();
  EXPECT_TRUE(playback->finished());
}

TEST_F(PlaybackTest, quick_load_jumps_to_the_quick_save_without_gliding) {
  tap({"key:f9"});
  EXPECT_THAT(playback->notice(), HasSubstr("no quick save"));
  const std::uint64_t saved_hash = session->world().hash();
  tap({"key:f5"});
  set("key:d", 1);
  frames(20);
  tap({"key:f9"});
  EXPECT_EQ(session->world().hash(), saved_hash);
  EXPECT_EQ(heard.hero.x, 160);
  EXPECT_EQ(heard.jumps, 1);

  ASSERT_TRUE(files.write_atomically("user/quick.twsave", "damaged"));
  frames(5);
  tap({"key:f9"});
  EXPECT_EQ(session->tick(), 6);
  EXPECT_NE(playback->notice(), "Loaded");
}

TEST_F(PlaybackTest, screenshots_never_replace_each_other) {
  tap({"key:f12"});
  tap({"key:f12"});
  EXPECT_TRUE(files.exists("user/screenshot-1.png") && files.exists("user/screenshot-2.png"));
}

TEST_F(PlaybackTest, the_menu_stops_time_rebinds_and_keeps_a_damaged_file) {
  ASSERT_TRUE(files.create_folders("user"));
  ASSERT_TRUE(files.write_atomically("user/bindings.json", "{ half an edit"));
  EXPECT_EQ(user_files.read_bindings(bindings).size(), 1);
  set("key:d", 1);
  tap({"key:f1", "key:enter", "key:down", "key:enter", "key:j"});
  set("key:d", 0);
  frames(10);
  EXPECT_EQ(session->tick(), 1);
  EXPECT_THAT(files.read("user/bindings.json", 999).value(), HasSubstr("\"-key:j\""));
  EXPECT_EQ(files.read("user/bindings.json.old", 999).value(), "{ half an edit");

  tap({"key:f1"});
  set("key:j", 1);
  frames(11);
  EXPECT_EQ(heard.hero.x, 150);

  tap({"key:f1", "key:right", "key:delete"});
  EXPECT_EQ(bindings.at(0).bindings.size(), 2);
  tap({"key:up", "key:enter"});
  EXPECT_EQ(bindings.at(0).bindings, bindings.at(0).defaults);
}

TEST_F(PlaybackTest, a_replay_pauses_steps_changes_speed_and_seeks) {
  show_replay();
  tap({"key:up", "key:up"});
  frames(10);
  EXPECT_EQ(session->tick(), 41);
  tap({"key:space"});
  frames(10);
  EXPECT_TRUE(heard.time.paused && heard.time.replaying);
  tap({"key:comma", "key:comma", "key:comma", "key:period"});
  EXPECT_EQ(session->tick(), 39);
  EXPECT_EQ(heard.hero.x, 198);
  tap({"key:period"});
  EXPECT_EQ(heard.hero.x, 199);
  tap({"key:right"});
  EXPECT_EQ(session->tick(), 40 + (5 * tick_rate));
  tap({"key:end"});
  EXPECT_EQ(session->world().hash(), final_hash);
  frames(200);
  EXPECT_FALSE(playback->finished());
  tap({"key:space"});
  EXPECT_EQ(session->tick(), 0);
}

TEST_F(PlaybackTest, dragging_the_bar_seeks_and_a_far_seek_is_spread_over_frames) {
  show_replay();
  seconds_per_look = 0.02;
  events.push_back({.kind = DeviceEvent::Kind::pointer_moved, .pointer = {320, 340}});
  set("mouse:left", 1);
  frame();
  EXPECT_THAT(session->tick(), testing::AllOf(testing::Gt(16), testing::Lt(100)));
  frames(10);
  EXPECT_EQ(session->tick(), 5 * tick_rate);
  events.push_back({.kind = DeviceEvent::Kind::pointer_moved, .pointer = {-50, 0}});
  frame();
  EXPECT_EQ(session->tick(), 0);
}

TEST_F(PlaybackTest, a_replay_that_nobody_touches_closes_after_its_end) {
  show_replay();
  frames(10 * tick_rate);
  EXPECT_EQ(session->world().hash(), final_hash);
  EXPECT_FALSE(playback->finished());
  frames(2 * tick_rate);
  EXPECT_TRUE(playback->finished());
}

TEST(WindowFlags, a_size_is_two_whole_numbers_within_the_limit) {
  const WindowFlags given = read_window_flags({.frontend_flags = {{"--window-size", "800x600"}}});
  EXPECT_EQ(given.screenshot_size({320, 180}), (IVec2{800, 600}));
  EXPECT_EQ(WindowFlags().screenshot_size({480, 270}), (IVec2{960, 540}));
  for (const char* bad : {"", "800", "800x", "0x5", "-8x6", "8x6x2", "99999999999x1", "1.5x2"}) {
    EXPECT_FALSE(parse_size(bad)) << bad;
  }
}

}  // namespace
}  // namespace tw::window
