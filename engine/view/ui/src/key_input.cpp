#include <algorithm>
#include <cctype>

#include "ui_state.hpp"
#include "words.hpp"

namespace tw::ui {
namespace {

constexpr double pad_first_repeat_seconds = 0.4;
constexpr std::uint16_t keypad_enter_code = 88;
constexpr std::uint16_t first_modifier_code = 224;

// In the order of a pad's names.
enum PadCode : std::uint16_t {
  pad_south = 0,
  pad_east = 1,
  pad_left_shoulder = 9,
  pad_right_shoulder = 10,
  pad_up = 11,
  pad_right = 14,
};

KeyCode key_of(const DeviceEvent& device) {
  const auto place = static_cast<KeyCode>(device.control.code);
  if (device.letter >= 'a' && device.letter <= 'z') {
    return static_cast<KeyCode>(static_cast<int>(KeyCode::a) + (device.letter - 'a'));
  }
  if (device.letter != 0 && place >= KeyCode::a && place <= KeyCode::z) return KeyCode::none;
  return device.control.code == keypad_enter_code ? KeyCode::enter : place;
}

bool is_arrow(KeyCode key) { return key >= KeyCode::right && key <= KeyCode::up; }

Widget* key_target(UiState& state) {
  Widget& scope = state.focus_scope();
  return scope.contains(state.focused) ? state.focused : &scope;
}

bool escape_from_popup(UiState& state) {
  for (std::size_t index = state.layers.size(); index-- > 0;) {
    PopupLayer& layer = *state.layers[index];
    if (layer.options.dismissable) state.close_layer(layer);
    if (layer.options.dismissable || layer.options.modal) return true;
  }
  return false;
}

}  // namespace

Result<Shortcut> parse_shortcut(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter =
        letter == ' ' ? '_' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  Shortcut shortcut;
  std::string_view rest = lower;
  std::string_view word = take_word(rest, '+');
  for (; !rest.empty(); word = take_word(rest, '+')) {
    if (word != "ctrl" && word != "shift" && word != "alt") break;
    Modifiers& held = shortcut.modifiers;
    held = {held.ctrl || word == "ctrl", held.shift || word == "shift", held.alt || word == "alt"};
  }
  constexpr auto signs =
      std::to_array<std::pair<std::string_view, std::string_view>>({{",", "comma"},
                                                                    {".", "period"},
                                                                    {"/", "slash"},
                                                                    {"-", "minus"},
                                                                    {"=", "equals"},
                                                                    {"[", "left_bracket"},
                                                                    {"]", "right_bracket"},
                                                                    {"esc", "escape"},
                                                                    {"del", "delete"},
                                                                    {"pageup", "page_up"},
                                                                    {"pagedown", "page_down"}});
  for (const auto& [sign, name] : signs) word = word == sign ? name : word;
  const Result<Control> control = parse_control(concat({"key:", word}));
  if (!control || !rest.empty()) {
    return failure({.code = "ui.bad_shortcut",
                    .message = concat({"'", text, "' is not a shortcut"}),
                    .remedy = "Write any of Ctrl, Shift and Alt, and then one key: Ctrl+Shift+Z."});
  }
  shortcut.key = static_cast<KeyCode>(control->code);
  return shortcut;
}

bool UiState::send_key(const Event& event) {
  hide_tooltip();
  if (drag != nullptr) {
    if (event.key == KeyCode::escape) finish_drag(nullptr);
    return true;
  }
  // A gesture that is under way hears of Escape first, so that it can be called off.
  if (captor != nullptr && captor != focused && event.key == KeyCode::escape &&
      deliver(*captor, event)) {
    return true;
  }
  if (event.from_pad || event.key == KeyCode::tab || is_arrow(event.key)) navigating = true;
  if (bubble(key_target(*this), event) != nullptr) return true;
  if (event.is_key(KeyCode::escape) && escape_from_popup(*this)) return true;
  const bool modal = std::ranges::any_of(layers, [](auto* layer) { return layer->options.modal; });
  if (!modal && ui.on_key && std::function(ui.on_key)(event)) return true;
  if (event.key == KeyCode::tab && !event.modifiers.ctrl && !event.modifiers.alt) {
    return step_focus(event.modifiers.shift);
  }
  if (is_arrow(event.key) && event.modifiers == Modifiers{}) return steer_focus(event.key) || modal;
  return modal;
}

bool UiState::handle_key(const DeviceEvent& device) {
  modifiers = device.modifiers;
  Event event = make_event(device.value > 0 ? Event::Kind::key : Event::Kind::key_up);
  event.key = key_of(device);
  event.repeat = device.repeat;
  event.device = &device;
  if (event.kind == Event::Kind::key && device.control.code < first_modifier_code) {
    return send_key(event);
  }
  return bubble(key_target(*this), event) != nullptr;
}

bool UiState::handle_text(const DeviceEvent& device) {
  const bool finished = device.kind == DeviceEvent::Kind::text;
  Event event = make_event(finished ? Event::Kind::text : Event::Kind::compose);
  event.text = device.text;
  event.device = &device;
  return bubble(key_target(*this), event) != nullptr;
}

bool UiState::send_pad_key(KeyCode key, bool repeat) {
  return send_key({.kind = Event::Kind::key, .key = key, .repeat = repeat, .from_pad = true});
}

bool UiState::hold_pad_direction(KeyCode key, bool down) {
  if (held_pad_key == key) held_pad_key = KeyCode::none;
  if (!down || !send_pad_key(key, false)) return false;
  held_pad_key = key;
  pad_repeat_seconds = now_seconds + pad_first_repeat_seconds;
  return true;
}

bool UiState::handle_pad(const DeviceEvent& device) {
  const std::uint16_t code = device.control.code;
  if (code == first_pad_axis || code == first_pad_axis + 1) {
    constexpr float let_go_below = 0.4F;
    const bool across = code == first_pad_axis;
    const KeyCode forwards = across ? KeyCode::right : KeyCode::down;
    const KeyCode backwards = across ? KeyCode::left : KeyCode::up;
    KeyCode& leaning = stick_keys[code - first_pad_axis];
    KeyCode now = abs(device.value) < let_go_below ? KeyCode::none : leaning;
    if (device.is_push()) now = device.value > 0 ? forwards : backwards;
    if (now == leaning) return false;
    hold_pad_direction(std::exchange(leaning, now), false);
    return now != KeyCode::none && hold_pad_direction(now, true);
  }
  if (code >= pad_up && code <= pad_right) {
    constexpr std::array arrows{KeyCode::up, KeyCode::down, KeyCode::left, KeyCode::right};
    return hold_pad_direction(arrows[code - pad_up], device.is_push());
  }
  if (!device.is_push()) return false;
  if (code == pad_south) return send_pad_key(KeyCode::enter, false);
  if (code == pad_east) return send_pad_key(KeyCode::escape, false);
  if (code != pad_left_shoulder && code != pad_right_shoulder) return false;
  return send_key({.kind = Event::Kind::key,
                   .key = KeyCode::tab,
                   .modifiers = {.shift = code == pad_left_shoulder},
                   .from_pad = true});
}

}  // namespace tw::ui
