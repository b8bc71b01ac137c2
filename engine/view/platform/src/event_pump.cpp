#include <algorithm>
#include <atomic>
#include <optional>

#include <SDL3/SDL.h>

#include <tickwork/core/log.hpp>
#include <tickwork/platform/event_pump.hpp>

namespace tw {
namespace {

static_assert(SDL_GAMEPAD_BUTTON_COUNT <= first_pad_axis);
static_assert(first_pad_axis + SDL_GAMEPAD_AXIS_COUNT == pad_code_count);
static_assert(SDL_BUTTON_X2 == static_cast<int>(MouseCode::forward));

/// Like SDL's queue, these are the program's.
std::atomic<bool> woken;
SDL_Keymod held_modifiers;

DeviceEvent control_event(DeviceKind device, int code, float value, std::uint32_t pad = 0) {
  return {.control = {device, static_cast<std::uint16_t>(code)}, .value = value, .pad = pad};
}

Modifiers modifiers_of(SDL_Keymod keys) {
  return {.ctrl = (keys & SDL_KMOD_CTRL) != 0,
          .shift = (keys & SDL_KMOD_SHIFT) != 0,
          .alt = (keys & SDL_KMOD_ALT) != 0,
          .super = (keys & SDL_KMOD_GUI) != 0};
}

Vec2 to_pixels(SDL_WindowID id, Vec2 point) {
  SDL_Window* window = SDL_GetWindowFromID(id);
  return point * (window != nullptr ? SDL_GetWindowPixelDensity(window) : 1);
}

/// On a layout with no Latin letters, as Russian is, shortcuts are where an American one has them.
char shortcut_letter(const SDL_KeyboardEvent& key) {
  if (key.key >= ' ' && key.key <= '~') return static_cast<char>(key.key);
  const bool letter = key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z;
  return letter ? static_cast<char>('a' + (key.scancode - SDL_SCANCODE_A)) : '\0';
}

/// What a key would have typed, if no text event follows it because text input is off.
std::string untyped_text(const SDL_KeyboardEvent& key) {
  SDL_Window* window = SDL_GetWindowFromID(key.windowID);
  if (!key.down || window == nullptr || SDL_TextInputActive(window)) return {};
  if ((key.mod & (SDL_KMOD_CTRL | SDL_KMOD_LALT | SDL_KMOD_GUI)) != 0) return {};
  const SDL_Keycode code = SDL_GetKeyFromScancode(key.scancode, key.mod, false);
  constexpr SDL_Keycode last_code_point = 0x10ffff;
  if (code < ' ' || code == SDLK_DELETE || code > last_code_point) return {};
  std::string text(4, '\0');
  text.resize(static_cast<std::size_t>(SDL_UCS4ToUTF8(code, text.data()) - text.data()));
  return text;
}

DeviceEvent key_event(const SDL_KeyboardEvent& key) {
  DeviceEvent event = control_event(DeviceKind::key, key.scancode, key.down ? 1 : 0);
  event.repeat = key.repeat;
  event.letter = shortcut_letter(key);
  event.text = untyped_text(key);
  return event;
}

DeviceEvent button_event(const SDL_MouseButtonEvent& button) {
  DeviceEvent event = control_event(DeviceKind::mouse, button.button, button.down ? 1 : 0);
  event.pointer = to_pixels(button.windowID, {button.x, button.y});
  event.clicks = button.clicks;
  return event;
}

DeviceEvent composition_event(const SDL_TextEditingEvent& edit) {
  DeviceEvent event{.kind = DeviceEvent::Kind::composition, .text = edit.text ? edit.text : ""};
  // SDL counts letters, and gives -1 if the input method did not say.
  const char* caret = event.text.c_str();
  for (int count = 0; *caret != 0 && count != edit.start; ++count) SDL_StepUTF8(&caret, nullptr);
  event.caret_bytes = static_cast<int>(caret - event.text.c_str());
  return event;
}

std::optional<DeviceEvent> translate_desktop_event(const SDL_Event& event) {
  using Kind = DeviceEvent::Kind;
  switch (event.type) {
    case SDL_EVENT_TEXT_INPUT:
      return DeviceEvent{.kind = Kind::text, .text = event.text.text};
    case SDL_EVENT_TEXT_EDITING:
      return composition_event(event.edit);
    case SDL_EVENT_DROP_FILE:
      return DeviceEvent{.kind = Kind::file_dropped,
                         .pointer = to_pixels(event.drop.windowID, {event.drop.x, event.drop.y}),
                         .text = event.drop.data};
    case SDL_EVENT_WINDOW_EXPOSED:
    case SDL_EVENT_WINDOW_RESTORED:
    case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED:
    case SDL_EVENT_WINDOW_DISPLAY_SCALE_CHANGED:
      return DeviceEvent{.kind = Kind::window_changed};
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
      return DeviceEvent{.kind = Kind::focus_gained};
    case SDL_EVENT_WINDOW_FOCUS_LOST:
      return DeviceEvent{.kind = Kind::focus_lost};
    default:
      return std::nullopt;
  }
}

std::optional<DeviceEvent> translate(const SDL_Event& event) {
  switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      return key_event(event.key);
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      if (event.button.button > SDL_BUTTON_X2) return std::nullopt;
      return button_event(event.button);
    case SDL_EVENT_MOUSE_MOTION:
      return DeviceEvent{
          .kind = DeviceEvent::Kind::pointer_moved,
          .pointer = to_pixels(event.motion.windowID, {event.motion.x, event.motion.y}),
          .motion = to_pixels(event.motion.windowID, {event.motion.xrel, event.motion.yrel})};
    case SDL_EVENT_MOUSE_WHEEL:
      return DeviceEvent{
          .kind = DeviceEvent::Kind::scrolled,
          .pointer = to_pixels(event.wheel.windowID, {event.wheel.mouse_x, event.wheel.mouse_y}),
          .motion = {event.wheel.x, event.wheel.y}};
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
      return translate_desktop_event(event);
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
      // A binding means the way that the wheel turns, whichever way the desktop scrolls.
      wheel_notches_ +=
          event.wheel.direction == SDL_MOUSEWHEEL_FLIPPED ? -event.wheel.y : event.wheel.y;
      add_notches(events_, wheel_notches_);
    }
    // SDL's own state is that after the last event in its queue, which may be far ahead.
    if (event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP) {
      held_modifiers = event.key.mod;
    }
    if (auto translated = translate(event)) {
      translated->modifiers = modifiers_of(held_modifiers);
      events_.push_back(std::move(*translated));
    }
  }
  held_modifiers = SDL_GetModState();
  return events_;
}

std::span<const DeviceEvent> EventPump::wait(std::optional<float> timeout_seconds) {
  const int milliseconds = timeout_seconds ? std::max(ceil_to_int(*timeout_seconds * 1000), 0) : -1;
  if (!woken.exchange(false)) SDL_WaitEventTimeout(nullptr, milliseconds);
  woken = false;
  return poll();
}

void EventPump::wake() {
  if (woken.exchange(true)) return;
  SDL_Event event{.type = SDL_EVENT_USER};
  SDL_PushEvent(&event);
}

}  // namespace tw
