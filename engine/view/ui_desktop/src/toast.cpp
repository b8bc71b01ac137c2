#include <tickwork/ui_desktop/dialog.hpp>

namespace tw::ui {

void show_toast(Ui& ui, std::string_view text, Severity severity) {
  constexpr double least_seconds = 3;
  constexpr double most_seconds = 15;
  constexpr double bytes_read_per_second = 20;
  for (const Widget* popup : ui.popups()) {
    if (popup->type() == "toast") ui.close_popup(*popup);
  }
  auto toast = std::make_unique<Widget>("toast");
  const char* alarm = severity == Severity::error ? "error" : "warning";
  const bool calm = severity == Severity::note;
  toast->add<Icon>(calm ? "info" : alarm, calm ? "accent" : alarm);
  toast->add<Label>(text).set_wraps(true);
  Widget& shown = ui.open_popup(
      std::move(toast),
      {.side = PopupOptions::Side::bottom_right, .dismissable = false, .takes_focus = false});
  shown.on_event = [&ui, &shown](const Event& event) {
    if (event.is_press()) ui.close_popup(shown);
    return event.is_press();
  };
  const double seconds = least_seconds + (static_cast<double>(text.size()) / bytes_read_per_second);
  ui.after(min(seconds, most_seconds), shown, [&ui, &shown] { ui.close_popup(shown); });
}

}  // namespace tw::ui
