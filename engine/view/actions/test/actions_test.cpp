#include <gmock/gmock.h>

#include <tickwork/actions/input_mapper.hpp>
#include <tickwork/actions/local_input.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/core/fault.hpp>

namespace tw {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Content shooter() {
  Content content;
  content.add_action(
      {.name = "fire",
       .bindings = {{"key:space"}, {"mouse:left"}, {"pad:right_trigger"}, {"key:enter@2"}}});
  content.add_action({.name = "jump", .bindings = {{"pad:left_y-"}, {"mouse:wheel_up"}}});
  content.add_action({.name = "move",
                      .kind = ActionKind::axis,
                      .bindings = {{"key:d"}, {"-key:a"}, {"pad:left_x"}}});
  content.settings.rewind_bindings = {{"key:r"}, {"pad:west"}};
  return content;
}

DeviceEvent change(std::string_view control, float value, std::uint32_t pad = 1) {
  return {.control = parse_control(control).value(), .value = value, .pad = pad};
}

class Actions : public testing::Test {
public:
  void set(std::string_view control, float value, std::uint32_t pad = 1) {
    mapper.handle(change(control, value, pad));
  }
  void tap(std::string_view control, std::uint32_t pad = 1) {
    set(control, 1, pad);
    set(control, 0, pad);
  }
  void move_mouse(Vec2 pointer, Vec2 motion) {
    mapper.handle({.kind = DeviceEvent::Kind::pointer_moved, .pointer = pointer, .motion = motion});
  }
  PlayerInput tick(int player = 0) { return mapper.take_tick().players.at(player); }

  Diagnostics problems;
  Bindings bindings{shooter(), problems};
  InputMapper mapper{bindings, 1, 4};
  LocalInput local{mapper};
};

TEST_F(Actions, a_tap_of_4_ms_is_pressed_on_exactly_one_tick_at_any_frame_rate) {
  constexpr int tick_us = 16'667;
  for (const int frame_us : {1'000'000 / 240, 1'000'000 / 20}) {
    for (int tap_us = 100'000; tap_us < 160'000; tap_us += 700) {
      int presses = 0;
      int next_tick_us = 0;
      for (int now_us = 0; now_us < 400'000; now_us += frame_us) {
        const auto happened = [&](int us) { return now_us - frame_us < us && us <= now_us; };
        if (happened(tap_us)) set("key:space", 1);
        if (happened(tap_us + 4000)) set("key:space", 0);
        for (; next_tick_us <= now_us; next_tick_us += tick_us) {
          presses += static_cast<int>(tick().pressed);
        }
      }
      ASSERT_EQ(presses, 1) << "a tap at " << tap_us << " with frames of " << frame_us;
    }
  }
}

TEST_F(Actions, mouse_motion_between_two_ticks_adds_up_and_is_given_once) {
  move_mouse({10, 0}, {10, 0.5F});
  mapper.begin_frame();
  move_mouse({18, 0}, {8, 0.25F});
  EXPECT_EQ(tick().motion_x, 18);
  move_mouse({18, 1}, {0, 0.25F});
  const PlayerInput next = tick();
  EXPECT_EQ(next.motion_x, 0);
  EXPECT_EQ(next.motion_y, 1);
}

TEST_F(Actions, two_taps_in_one_slow_frame_reach_two_ticks) {
  tap("key:space");
  tap("mouse:left");
  EXPECT_THAT((std::array{tick().pressed, tick().pressed, tick().pressed}), ElementsAre(1, 1, 0));
}

TEST_F(Actions, a_button_is_held_until_its_last_control_is_let_go) {
  set("key:space", 1);
  EXPECT_EQ(tick().pressed, 1);
  set("mouse:left", 1);
  set("key:space", 0);
  mapper.handle({.control = *parse_control("key:space"), .value = 1, .repeat = true});
  EXPECT_EQ(tick(), (PlayerInput{.present = true, .held = 1}));
  set("mouse:left", 0);
  EXPECT_EQ(tick().held, 0);
}

TEST_F(Actions, opposite_keys_cancel_and_a_short_tap_moves_an_axis_for_one_tick) {
  set("key:a", 1);
  EXPECT_EQ(tick().axes[0], -32767);
  set("key:d", 1);
  EXPECT_EQ(tick().axes[0], 0);
  set("key:a", 0);
  set("key:d", 0);
  mapper.discard_pending();
  tap("key:a");
  EXPECT_THAT((std::array{tick().axes[0], tick().axes[0]}), ElementsAre(-32767, 0));
}

TEST_F(Actions, a_stick_has_a_dead_zone_and_half_of_it_can_be_a_button) {
  tap("pad:south");
  set("pad:left_x", 0.15F);
  EXPECT_EQ(tick().axes[0], 0);
  set("pad:left_x", -0.6F);
  EXPECT_NEAR(axis_value(tick().axes[0]), -0.5F, 0.01F);
  set("pad:left_y", 0.8F);
  EXPECT_EQ(tick().held, 0);
  set("pad:left_y", -0.8F);
  EXPECT_EQ(tick().held, 2);
}

TEST_F(Actions, a_trembling_trigger_presses_once) {
  for (const float value : {0.7F, 0.49F, 0.52F, 0.47F, 0.55F}) set("pad:right_trigger", value);
  EXPECT_THAT((std::array{tick().pressed, tick().pressed}), ElementsAre(1, 0));
}

TEST_F(Actions, pads_join_as_the_next_free_player_and_a_new_pad_takes_an_empty_seat) {
  set("pad:left_x", 0.1F, 7);
  tap("key:space");
  EXPECT_THAT(mapper.present_players(), ElementsAre(0));
  tap("key:enter");
  set("pad:right_trigger", 1, 7);
  tap("pad:south", 8);
  EXPECT_THAT(mapper.present_players(), ElementsAre(0, 1, 2, 3));
  const TickInput input = mapper.take_tick();
  EXPECT_EQ(input.players[1], (PlayerInput{.present = true, .pressed = 1}));
  EXPECT_EQ(input.players[2].held, 1);

  mapper.handle({.kind = DeviceEvent::Kind::pad_removed, .pad = 7});
  EXPECT_EQ(tick(2), PlayerInput{.present = true});
  set("pad:right_trigger", 1, 9);
  EXPECT_EQ(tick(2).held, 1);
}

TEST_F(Actions, in_a_game_for_one_a_pad_shares_with_the_keys_and_nobody_joins) {
  InputMapper alone(bindings, 1, 1);
  for (const char* control : {"key:d", "key:enter", "pad:right_trigger"}) {
    alone.handle(change(control, 1));
  }
  EXPECT_THAT(alone.present_players(), ElementsAre(0));
  EXPECT_EQ(alone.take_tick().players[0].held, 1);
}

TEST_F(Actions, rewind_is_any_players_and_never_reaches_a_tick) {
  tap("key:d");
  mapper.discard_pending();
  set("pad:west", 1);
  EXPECT_TRUE(mapper.rewind_held());
  EXPECT_EQ(tick(1), PlayerInput{.present = true});
  set("pad:west", 0);
  EXPECT_FALSE(mapper.rewind_held());
}

TEST_F(Actions, the_pointer_is_in_logical_pixels_and_stays_in_the_view) {
  mapper.set_view({100, 0}, 2, {320, 180});
  EXPECT_FALSE(local.has_pointer());
  move_mouse({151, 9000}, {});
  EXPECT_TRUE(local.has_pointer());
  EXPECT_EQ(local.pointer().x, 25.5F);
  EXPECT_EQ(tick(), (PlayerInput{.present = true, .pointer_x = 25, .pointer_y = 179}));
}

TEST_F(Actions, a_view_sees_each_press_on_one_frame_by_action_or_by_control) {
  tap("mouse:left");
  set("key:left_shift", 1);
  set("mouse:wheel_up", 1);
  set("mouse:wheel_up", 1);
  EXPECT_TRUE(local.pressed("fire") && local.released("fire") && !local.held("fire"));
  EXPECT_TRUE(local.pressed("mouse:left") && local.released("mouse:left"));
  EXPECT_EQ(local.wheel(), 2);
  mapper.begin_frame();
  EXPECT_FALSE(local.pressed("fire") || local.pressed("key:left_shift") || local.held("jump"));
  EXPECT_TRUE(local.held("key:left_shift"));
  EXPECT_THAT([&] { return local.held("fier"); },
              testing::ThrowsMessage<Fault>(HasSubstr("Did you mean 'fire'?")));
}

TEST_F(Actions, a_prompt_follows_the_player_and_the_device_last_used) {
  EXPECT_EQ(local.prompt("fire"), "Space");
  EXPECT_EQ(local.prompt("fire", 1), "Enter");
  tap("pad:south");
  EXPECT_EQ(local.prompt("fire"), "Pad Right Trigger");
  EXPECT_EQ(local.prompt("rewind"), "Pad West");
}

TEST_F(Actions, rebinding_takes_effect_at_once_and_survives_in_the_users_file) {
  Binding& left = bindings.at(2).bindings[1];
  left = binding_from(change("key:q", 1), ActionKind::axis, left).value_or(Binding{});
  set("key:a", 1);
  EXPECT_EQ(tick().axes[0], 0);
  set("key:q", 1);
  EXPECT_EQ(tick().axes[0], -32767);

  const std::string file = bindings.write_overrides();
  EXPECT_THAT(file, testing::AllOf(HasSubstr("\"-key:q\""), testing::Not(HasSubstr("fire"))));
  Bindings next_run(shooter(), problems);
  EXPECT_THAT(next_run.read_overrides("\xef\xbb\xbf" + file, "bindings.json"), IsEmpty());
  EXPECT_EQ(next_run.at(2).bindings, bindings.at(2).bindings);
}

TEST_F(Actions, a_users_mistakes_are_warnings_and_spoil_only_their_own_action) {
  const Diagnostics warnings = bindings.read_overrides(
      R"({"actions": {"fire": ["key:x", "key:spcae"],
          "jmup": [], "move": "key:x", "rewind": ["KEY:T"]}})",
      "bindings.json");
  ASSERT_EQ(warnings.size(), 3);
  EXPECT_FALSE(has_errors(warnings));
  EXPECT_EQ(warnings[0].place, (Place{"bindings.json", 1, 32}));
  EXPECT_THAT(warnings[0].remedy, HasSubstr("'key:space'"));
  EXPECT_THAT(warnings[1].remedy, HasSubstr("'jump'"));
  EXPECT_EQ(local.prompt("fire"), "Space");
  EXPECT_EQ(local.prompt("rewind"), "T");
  EXPECT_EQ(bindings.read_overrides("{", "bindings.json").size(), 1);
}

TEST(BindingText, every_form_reads_back_and_mistakes_say_what_to_write) {
  for (const char* text : {"key:0", "-key:keypad_5@8", "pad:right_y+", "-pad:left_x-@2"}) {
    EXPECT_EQ(to_string(parse_binding(text).value()), text);
  }
  EXPECT_EQ(parse_binding("key:w@0").error().code, "binding.bad_player");
  EXPECT_THAT(parse_binding("key:a-").error().remedy, HasSubstr("'-key:a'"));
  EXPECT_THAT(parse_binding("space").error().remedy, HasSubstr("'key:space'"));
  EXPECT_EQ(parse_binding("").error().code, "binding.unknown_control");
}

TEST(BindingText, a_stick_pushed_for_a_slot_gives_the_slots_direction) {
  const auto pushed_up = [](ActionKind kind, bool inverted) {
    return to_string(
        binding_from(change("pad:right_y", -1), kind, {.inverted = inverted}).value_or(Binding{}));
  };
  EXPECT_EQ(pushed_up(ActionKind::button, false), "pad:right_y-");
  EXPECT_EQ(pushed_up(ActionKind::axis, false), "-pad:right_y");
  EXPECT_EQ(pushed_up(ActionKind::axis, true), "pad:right_y");
  EXPECT_FALSE(binding_from(change("pad:right_y", 0.3F), ActionKind::axis, {}));
}

}  // namespace
}  // namespace tw
