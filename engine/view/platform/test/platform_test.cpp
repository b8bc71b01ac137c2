#include <chrono>
#include <filesystem>
#include <thread>

#include <SDL3/SDL.h>
#include <gmock/gmock.h>

#include <tickwork/actions/input_mapper.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/platform/event_pump.hpp>
#include <tickwork/platform/window.hpp>

namespace tw {
namespace {

/// A pad that exists only in SDL, plugged in for as long as this lasts.
class VirtualPad {
public:
  VirtualPad() {
    SDL_VirtualJoystickDesc description;
    SDL_INIT_INTERFACE(&description);
    description.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    description.naxes = SDL_GAMEPAD_AXIS_COUNT;
    description.nbuttons = SDL_GAMEPAD_BUTTON_COUNT;
    id_ = SDL_AttachVirtualJoystick(&description);
    joystick_ = SDL_OpenJoystick(id_);
    EXPECT_NE(joystick_, nullptr) << SDL_GetError();
  }
  ~VirtualPad() {
    SDL_CloseJoystick(joystick_);
    SDL_DetachVirtualJoystick(id_);
  }
  VirtualPad(const VirtualPad&) = delete;
  VirtualPad& operator=(const VirtualPad&) = delete;

  void press(SDL_GamepadButton button) { SDL_SetJoystickVirtualButton(joystick_, button, true); }
  void push(SDL_GamepadAxis axis, Sint16 value) {
    SDL_SetJoystickVirtualAxis(joystick_, axis, value);
  }

private:
  SDL_JoystickID id_ = 0;
  SDL_Joystick* joystick_ = nullptr;
};

Content pad_game() {
  Content content;
  content.add_action({.name = "fire", .bindings = {{"pad:south"}, {"key:space"}}});
  content.add_action({.name = "dash", .bindings = {{"pad:right_trigger"}, {"mouse:wheel_down"}}});
  content.add_action({.name = "move", .kind = ActionKind::axis, .bindings = {{"pad:left_y"}}});
  return content;
}

class Platform : public testing::Test {
public:
  TickInput tick() {
    for (const DeviceEvent& event : pump.poll()) mapper.handle(event);
    return mapper.take_tick();
  }
  static void send(SDL_Event event) { ASSERT_TRUE(SDL_PushEvent(&event)); }

  EventPump pump;
  Diagnostics problems;
  Bindings bindings{pad_game(), problems};
  InputMapper mapper{bindings, 1, 4};
};

TEST_F(Platform, four_pads_plugged_in_during_play_become_four_players) {
  std::array<VirtualPad, 4> pads;
  EXPECT_FALSE(tick().players[1].present);
  for (std::size_t player = 0; player < pads.size(); ++player) {
    pads[player].press(SDL_GAMEPAD_BUTTON_SOUTH);
    EXPECT_EQ(tick().players[player], (PlayerInput{.present = true, .held = 1, .pressed = 1}));
  }
  pads[2].push(SDL_GAMEPAD_AXIS_LEFTY, INT16_MIN);
  pads[3].push(SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, INT16_MAX);
  const TickInput input = tick();
  EXPECT_EQ(input.players[2].axes[0], -32767);
  EXPECT_EQ(input.players[3], (PlayerInput{.present = true, .held = 3, .pressed = 2}));
  EXPECT_EQ(input.players[1], (PlayerInput{.present = true, .held = 1}));
}

TEST_F(Platform, unplugging_a_pad_lets_go_of_its_buttons) {
  {
    VirtualPad pad;
    tick();
    pad.press(SDL_GAMEPAD_BUTTON_SOUTH);
    ASSERT_EQ(tick().players[0].held, 1);
  }
  EXPECT_EQ(tick().players[0], PlayerInput{.present = true});
}

TEST_F(Platform, a_tap_motion_and_a_slow_wheel_between_two_ticks_all_arrive) {
  send({.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_SPACE, .down = true}});
  send({.key = {.type = SDL_EVENT_KEY_UP, .scancode = SDL_SCANCODE_SPACE}});
  send({.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 30, .xrel = 10}});
  send({.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 38, .xrel = 8}});
  send({.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = -0.6F}});
  EXPECT_EQ(tick().players[0],
            (PlayerInput{.present = true, .pressed = 1, .pointer_x = 38, .motion_x = 18}));
  send({.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = -0.6F}});
  EXPECT_EQ(tick().players[0].pressed, 2);
}

TEST_F(Platform, a_wheel_binding_ignores_which_way_the_desktop_scrolls) {
  send({.wheel = {.type = SDL_EVENT_MOUSE_WHEEL, .y = 1, .direction = SDL_MOUSEWHEEL_FLIPPED}});
  EXPECT_EQ(tick().players[0].pressed, 2);
}

TEST_F(Platform, a_shortcut_follows_the_layout_and_a_click_knows_what_was_held_at_the_time) {
  tick();
  send({.key = {.type = SDL_EVENT_KEY_DOWN,
                .scancode = SDL_SCANCODE_Y,
                .key = 'z',
                .mod = SDL_KMOD_LCTRL}});
  send({.button = {.type = SDL_EVENT_MOUSE_BUTTON_DOWN, .button = 1, .clicks = 2, .x = 7}});
  send({.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_Z, .key = U'я'}});
  const auto events = pump.poll();
  ASSERT_EQ(events.size(), 3);
  EXPECT_EQ(events[0].letter, 'z');
  EXPECT_EQ(events[1].modifiers, Modifiers{.ctrl = true});
  EXPECT_EQ(events[1].clicks, 2);
  EXPECT_EQ(events[1].pointer.x, 7);
  EXPECT_EQ(events[2].letter, 'z');
  EXPECT_EQ(events[2].modifiers, Modifiers{});
}

TEST_F(Platform, typing_composing_and_dropping_arrive_with_their_text) {
  tick();
  send({.edit = {.type = SDL_EVENT_TEXT_EDITING, .text = "にほn", .start = 2}});
  send({.text = {.type = SDL_EVENT_TEXT_INPUT, .text = "日本"}});
  send({.drop = {.type = SDL_EVENT_DROP_FILE, .x = 5, .y = 6, .data = "/art/мой кот.png"}});
  const auto events = pump.poll();
  ASSERT_EQ(events.size(), 3);
  EXPECT_EQ(events[0].kind, DeviceEvent::Kind::composition);
  EXPECT_EQ(events[0].caret_bytes, 6);
  EXPECT_EQ(events[1].text, "日本");
  EXPECT_EQ(events[2].text, "/art/мой кот.png");
  EXPECT_EQ(events[2].pointer, (Vec2{5, 6}));
}

TEST_F(Platform, a_wake_ends_the_wait_even_if_it_came_before_a_poll) {
  const auto start = std::chrono::steady_clock::now();
  EventPump::wake();
  tick();
  EXPECT_TRUE(pump.wait(60).empty());
  const std::jthread waker([] {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    EventPump::wake();
  });
  EXPECT_TRUE(pump.wait(60).empty());
  EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::seconds(59));
}

TEST(ControlNames, stand_for_the_codes_that_sdl_sends) {
  const std::map<std::string, int> codes{
      {"key:0", SDL_SCANCODE_0},
      {"key:left_bracket", SDL_SCANCODE_LEFTBRACKET},
      {"key:backslash", SDL_SCANCODE_BACKSLASH},
      {"key:caps_lock", SDL_SCANCODE_CAPSLOCK},
      {"key:pause", SDL_SCANCODE_PAUSE},
      {"key:num_lock", SDL_SCANCODE_NUMLOCKCLEAR},
      {"key:keypad_enter", SDL_SCANCODE_KP_ENTER},
      {"key:keypad_7", SDL_SCANCODE_KP_7},
      {"key:menu", SDL_SCANCODE_APPLICATION},
      {"key:left_super", SDL_SCANCODE_LGUI},
      {"key:right_super", SDL_SCANCODE_RGUI},
      {"mouse:right", SDL_BUTTON_RIGHT},
      {"pad:right_stick", SDL_GAMEPAD_BUTTON_RIGHT_STICK},
      {"pad:dpad_right", SDL_GAMEPAD_BUTTON_DPAD_RIGHT},
      {"pad:left_trigger", first_pad_axis + SDL_GAMEPAD_AXIS_LEFT_TRIGGER}};
  for (const auto& [name, code] : codes) EXPECT_EQ(parse_control(name).value().code, code) << name;
}

TEST(UserFolder, is_one_folder_whatever_the_game_is_called) {
  const std::string home = TICKWORK_BINARY_DIR "/platform-test-home";
  std::filesystem::create_directories(home);
  SDL_SetEnvironmentVariable(SDL_GetEnvironment(), "XDG_DATA_HOME", home.c_str(), true);
  EXPECT_EQ(user_folder("../Déjà: vu").value(), home + "/tickwork/___Déjà_ vu/");
  std::filesystem::remove_all(home);
}

}  // namespace
}  // namespace tw
