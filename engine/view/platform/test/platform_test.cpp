#include <filesystem>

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
