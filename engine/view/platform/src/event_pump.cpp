#include <algorithm>
#include <optional>

#include <SDL3/SDL.h>

#include <tickwork/core/log.hpp>
#include <tickwork/platform/event_pump.hpp>

namespace tw {
namespace {

static_assert(SDL_GAMEPAD_BUTTON_COUNT <= first_pad_axis);
static_assert(first_pad_axis + SDL_GAMEPAD_AXIS_COUNT == pad_code_count);
static_assert(SDL_BUTTON_X2 == static_cast<int>(MouseCode::forward));

DeviceEvent control_event(DeviceKind device, int code, float value, std::uint32_t pad = 0) {
  return {.control = {device, static_cast<std::uint16_t>(code)}, .value = value, .pad = pad};
}

DeviceEvent pointer_event(const SDL_MouseMotionEvent& motion) {
  SDL_Window* window = SDL_GetWindowFromID(motion.windowID);
  const float density = window != nullptr ? SDL_GetWindowPixelDensity(window) : 1;
  return {.kind = DeviceEvent::Kind::pointer_moved,
          .pointer = Vec2{motion.x, motion.y} * density,
          .motion = Vec2{motion.xrel, motion.yrel} * density};
}

std::optional<DeviceEvent> translate(const SDL_Event& event) {
  switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: {
      DeviceEvent key = control_event(DeviceKind::key, event.key.scancode, event.key.down ? 1 : 0);
      key.repeat = event.key.repeat;
      return key;
    }
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      if (event.button.button > SDL_BUTTON_X2) return std::nullopt;
      return control_event(DeviceKind::mouse, event.button.button, event.button.down ? 1 : 0);
    case SDL_EVENT_MOUSE_MOTION:
      return pointer_event(event.motion);
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
      return DeviceEvent{.kind = DeviceEvent::Kind::pointer_left};
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      return control_event(DeviceKind::pad, event.gbutton.button, event.gbutton.down ? 1 : 0,
                           event.gbutton.which);
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
      return control_event(DeviceKind::pad, first_pad_axis + event.gaxis.axis,
                           std::max(static_cast<float>(event.gaxis.value) / INT16_MAX, -1.0F),
                           event.gaxis.which);
    case SDL_EVENT_GAMEPAD_REMOVED:
      return DeviceEvent{.kind = DeviceEvent::Kind::pad_removed, .pad = event.gdevice.which};
    case SDL_EVENT_QUIT:
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
      return DeviceEvent{.kind = DeviceEvent::Kind::quit};
    default:
      return std::nullopt;
  }
}

/// A touchpad gives small fractions of a notch, which count once they add up to one.
void add_notches(std::vector<DeviceEvent>& events, float& notches) {
  const int whole = to_int(notches);
  notches -= static_cast<float>(whole);
  const MouseCode code = whole > 0 ? MouseCode::wheel_up : MouseCode::wheel_down;
  constexpr int most_at_once = 100;
  events.insert(events.end(), tw::abs(std::clamp(whole, -most_at_once, most_at_once)),
                control_event(DeviceKind::mouse, static_cast<int>(code), 1));
}

}  // namespace

EventPump::EventPump() : has_pads_(SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {
  if (!has_pads_) log(Severity::warning, {"gamepads will not work: ", SDL_GetError()});
}

EventPump::~EventPump() {
  if (has_pads_) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);  // This closes the pads too.
}

std::span<const DeviceEvent> EventPump::poll() {
  events_.clear();
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_EVENT_GAMEPAD_ADDED) {
      SDL_OpenGamepad(event.gdevice.which);
    } else if (event.type == SDL_EVENT_GAMEPAD_REMOVED) {
      SDL_CloseGamepad(SDL_GetGamepadFromID(event.gdevice.which));
    } else if (event.type == SDL_EVENT_MOUSE_WHEEL) {
      wheel_notches_ += event.wheel.y;
      add_notches(events_, wheel_notches_);
    }
    if (const auto translated = translate(event)) events_.push_back(*translated);
  }
  return events_;
}

}  // namespace tw
