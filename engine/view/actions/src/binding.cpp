#include <tickwork/actions/bindings.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/input/tick_input.hpp>

namespace tw {

Result<Binding> parse_binding(std::string_view text) {
  Binding binding;
  std::string_view rest = text;
  if (const std::size_t at = rest.rfind('@'); at != std::string_view::npos) {
    const std::string_view number = rest.substr(at + 1);
    if (number.size() != 1 || number[0] < '1' || number[0] > '0' + max_players) {
      return failure({.code = "binding.bad_player",
                      .message = concat({"the binding '", text, "' names no player after '@'"}),
                      .remedy = concat({"Players count from 1 to ", max_players, "."})});
    }
    binding.player = number[0] - '1';
    rest = rest.substr(0, at);
  }
  if (rest.starts_with('-') || rest.starts_with('+')) {
    binding.inverted = rest.front() == '-';
    rest.remove_prefix(1);
  }
  if ((rest.ends_with('-') || rest.ends_with('+')) && !rest.ends_with(":-") &&
      !rest.ends_with(":+")) {
    binding.half = rest.back() == '-' ? -1 : 1;
    rest.remove_suffix(1);
  }
  const Result<Control> control = parse_control(rest);
  if (!control) return failure(control.error());
  binding.control = *control;
  if (binding.half != 0 && !control->is_stick()) {
    return failure({.code = "binding.bad_half",
                    .message = concat({"'", rest, "' is not a stick's axis, so it has no halves"}),
                    .remedy = concat({"To push an axis towards -1, write '-", rest, "'."})});
  }
  return binding;
}

std::string to_string(const Binding& binding) {
  std::string text = concat({binding.inverted ? "-" : "", to_string(binding.control)});
  if (binding.half != 0) text += binding.half < 0 ? '-' : '+';
  if (binding.player) text += concat({"@", *binding.player + 1});
  return text;
}

std::optional<Binding> binding_from(const DeviceEvent& event, ActionKind kind,
                                    const Binding& slot) {
  if (!event.is_push() || event.repeat || to_string(event.control).empty()) return std::nullopt;
  Binding binding{.control = event.control, .inverted = slot.inverted, .player = slot.player};
  if (event.control.is_stick()) {
    const bool backwards = event.value < 0;
    if (kind == ActionKind::axis) {
      binding.inverted = slot.inverted != backwards;
    } else {
      binding.half = backwards ? -1 : 1;
    }
  }
  return binding;
}

}  // namespace tw
