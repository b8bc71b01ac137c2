#include <algorithm>
#include <vector>

#include <tickwork/actions/control.hpp>
#include <tickwork/core/text.hpp>

namespace tw {
namespace {

/// Names with consecutive codes, between spaces.
struct NameRun {
  DeviceKind device;
  std::uint16_t first_code;
  std::string_view names;
};

constexpr auto name_runs = std::to_array<NameRun>({
    {DeviceKind::key, 4, "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0"},
    {DeviceKind::key, 40, "enter escape backspace tab space minus equals left_bracket"},
    {DeviceKind::key, 48, "right_bracket backslash"},
    {DeviceKind::key, 51, "semicolon apostrophe grave comma period slash caps_lock"},
    {DeviceKind::key, 58, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 print_screen scroll_lock pause"},
    {DeviceKind::key, 73, "insert home page_up delete end page_down right left down up num_lock"},
    {DeviceKind::key, 84, "keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter"},
    {DeviceKind::key, 89, "keypad_1 keypad_2 keypad_3 keypad_4 keypad_5 keypad_6 keypad_7"},
    {DeviceKind::key, 96, "keypad_8 keypad_9 keypad_0 keypad_period iso_backslash menu"},
    {DeviceKind::key, 224, "left_ctrl left_shift left_alt left_super"},
    {DeviceKind::key, 228, "right_ctrl right_shift right_alt right_super"},
    {DeviceKind::mouse, 1, "left middle right back forward wheel_up wheel_down"},
    {DeviceKind::pad, 0, "south east west north back guide start left_stick right_stick"},
    {DeviceKind::pad, 9, "left_shoulder right_shoulder dpad_up dpad_down dpad_left dpad_right"},
    {DeviceKind::pad, first_pad_axis, "left_x left_y right_x right_y left_trigger right_trigger"},
});

struct NamedControl {
  Control control;
  std::string name;
};

const std::vector<NamedControl>& named_controls() {
  static const std::vector<NamedControl> all = [] {
    constexpr std::array<std::string_view, 3> prefixes{"key:", "mouse:", "pad:"};
    std::vector<NamedControl> list;
    for (auto [device, code, names] : name_runs) {
      while (!names.empty()) {
        const std::string_view name = names.substr(0, names.find(' '));
        list.push_back({{device, code++}, concat({prefixes[static_cast<int>(device)], name})});
        names.remove_prefix(std::min(name.size() + 1, names.size()));
      }
    }
    return list;
  }();
  return all;
}

std::string suggest_control(std::string_view wrong) {
  std::vector<std::string_view> names;
  for (const NamedControl& each : named_controls()) {
    if (each.name.substr(each.name.find(':') + 1) == wrong) {
      return concat({"Did you mean '", each.name, "'?"});
    }
    names.push_back(each.name);
  }
  if (!nearest_name(wrong, names).empty()) return suggest_name(wrong, names);
  return "Controls look like 'key:space', 'mouse:left' and 'pad:south': see docs/player.md.";
}

}  // namespace

Result<Control> parse_control(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  const auto found = std::ranges::find(named_controls(), lower, &NamedControl::name);
  if (found != named_controls().end()) return found->control;
  return failure({.code = "binding.unknown_control",
                  .message = concat({"there is no control named '", text, "'"}),
                  .remedy = suggest_control(lower)});
}

std::string to_string(Control control) {
  const auto found = std::ranges::find(named_controls(), control, &NamedControl::control);
  return found != named_controls().end() ? found->name : std::string();
}

std::string label_of(Control control) {
  std::string label = to_string(control);
  if (control.device == DeviceKind::key) label.erase(0, label.find(':') + 1);
  bool starts_word = true;
  for (char& letter : label) {
    if (starts_word && letter >= 'a' && letter <= 'z') {
      letter = static_cast<char>(letter - 'a' + 'A');
    }
    starts_word = letter == '_' || letter == ':';
    if (starts_word) letter = ' ';
  }
  return label;
}

}  // namespace tw
