#include <algorithm>

#include <tickwork/core/fault.hpp>

#include "ui_state.hpp"

namespace tw::ui {
namespace {

constexpr double pad_repeat_interval_seconds = 0.09;

void run_due_timers(UiState& state) {
  std::vector<Timer> due;
  for (Timer& timer : std::exchange(state.timers, {})) {
    if (timer.owner.expired()) continue;
    (timer.due_seconds <= state.now_seconds ? due : state.timers).push_back(std::move(timer));
  }
  for (const Timer& timer : due) {
    if (!timer.owner.expired()) timer.task();
    state.removed.clear();
  }
}

bool handle_mouse_button(UiState& state, const DeviceEvent& event) {
  const auto button = static_cast<MouseCode>(event.control.code);
  // The wheel comes as `scrolled` too, with fractions of a notch.
  if (button >= MouseCode::wheel_up) return state.ui.wants_pointer();
  return event.value > 0 ? state.press_button(button, max(event.clicks, 1))
                         : state.release_button(button);
}

}  // namespace

UiState::UiState(Ui& owner, Host surroundings, Theme first_theme)
    : ui(owner), host(std::move(surroundings)), theme(std::move(first_theme)) {
  if (host.fonts == nullptr) {
    own_fonts = std::make_unique<Fonts>();
    host.fonts = own_fonts.get();
  }
  if (host.clipboard == nullptr) host.clipboard = &own_clipboard;
  everything = std::make_unique<Widget>("ui");
  root = &everything->add<Widget>("root");
}

void UiState::settle() {
  if (std::exchange(settling, true)) return;
  struct Reset {
    bool& flag;
    ~Reset() { flag = false; }
  } const reset{settling};

  // Laying out can bind a list's rows, scroll, and bring another widget under the pointer.
  constexpr int most_passes = 8;
  const WidgetNode& top = everything->node();
  for (int pass = 0; pass < most_passes; ++pass) {
    tidy_popups();
    if (focused != nullptr && !(focused->shown() && focused->enabled())) change_focus(nullptr);
    restyle(*everything);
    const bool moves = top.layout_stale;
    everything->place({0, 0, size.x, size.y});
    if (const Widget* seen = std::exchange(to_reveal, {}).get()) {
      for (Widget* above = seen->parent(); above != nullptr; above = above->parent()) {
        above->reveal(seen->area());
      }
    }
    if (moves && !top.layout_stale) update_hover();
    if (!top.layout_stale && !top.descendant_style_stale && !top.style_stale) break;
  }
}

void UiState::forget(const Widget& leaving) {
  if (leaving.contains(focused)) {
    // No `blur`: a field that is being thrown away should not commit.
    focused->set_mark(Mark::focus, false).set_mark(Mark::focus_visible, false);
    for (; focused != nullptr; focused = focused->parent()) {
      focused->set_mark(Mark::focus_within, false);
    }
  }
  for (; leaving.contains(hovered); hovered = hovered->parent()) {
    hovered->set_mark(Mark::hover, false);
  }
  if (leaving.contains(captor)) std::exchange(captor, nullptr)->set_mark(Mark::pressed, false);
}

void UiState::tell_host() {
  const Widget* under = captor != nullptr ? captor : hovered;
  const bool shaped = under != nullptr && under->enabled() && drag == nullptr;
  const Cursor cursor = shaped ? under->style().cursor : Cursor::arrow;
  if (std::exchange(told_cursor, cursor) != cursor) notify(host.set_cursor, cursor);

  std::optional<Rect> wanted;
  if (focused != nullptr && focused->node().wants_text) {
    const Vec2 corner = origin_pixels + (caret.min() * scale);
    wanted = Rect{corner.x, corner.y, caret.width * scale, caret.height * scale};
  }
  if (std::exchange(told_caret, wanted) != wanted) notify(host.set_text_input, wanted);
}

bool UiState::deliver(Widget& widget, const Event& event) {
  if (widget.on_event && std::function(widget.on_event)(event)) return true;
  if (widget.ui() == nullptr || widget.handle(event)) return true;
  const bool by_key = event.is_key(KeyCode::menu);
  if (!widget.on_context_menu || !(by_key || event.is_press(MouseCode::right))) return false;
  notify(widget.on_context_menu, by_key ? widget.area().center() : event.position);
  return true;
}

Widget* UiState::bubble(Widget* first, const Event& event) {
  for (Widget* each = first; each != nullptr; each = each->parent()) {
    if (each->enabled() && deliver(*each, event)) return each;
  }
  return nullptr;
}

Event UiState::make_event(Event::Kind kind) const {
  return {.kind = kind, .position = pointer, .modifiers = modifiers};
}

Ui::Ui(Host host, Theme theme)
    : state_(std::make_unique<UiState>(*this, std::move(host), std::move(theme))) {
  set_ui_of_subtree(everything(), this);
}

Ui::~Ui() {
  set_ui_of_subtree(everything(), nullptr);
  state_->removed.clear();
  state_->everything.reset();
}

Widget& Ui::root() { return *state_->root; }
Widget& Ui::everything() { return *state_->everything; }
Vec2 Ui::size() const { return state_->size; }
float Ui::scale() const { return state_->scale; }
double Ui::now_seconds() const { return state_->now_seconds; }
void Ui::redraw() { state_->needs_drawing = true; }
const Theme& Ui::theme() const { return state_->theme; }
Widget* Ui::hovered() const { return state_->hovered; }
Vec2 Ui::pointer() const { return state_->pointer; }
Modifiers Ui::modifiers() const { return state_->modifiers; }
Clipboard& Ui::clipboard() { return *state_->host.clipboard; }
Fonts& Ui::fonts() { return *state_->host.fonts; }

void Ui::resize(IVec2 size_pixels, float scale, Vec2 origin_pixels) {
  TW_ASSERT(scale > 0, "a UI's scale is ", scale);
  state_->origin_pixels = origin_pixels;
  const Vec2 units = to_vec2(size_pixels) / scale;
  if (std::exchange(state_->size, units) != units) everything().relayout();
  if (std::exchange(state_->scale, scale) != scale) set_theme(theme());
}

bool Ui::handle(const DeviceEvent& event) {
  using Kind = DeviceEvent::Kind;
  UiState& state = *state_;
  state.settle();
  const bool is_mouse = event.kind == Kind::control && event.control.device == DeviceKind::mouse;
  if (is_mouse || event.kind == Kind::pointer_moved || event.kind == Kind::scrolled) {
    state.modifiers = event.modifiers;
    const bool used = state.move_pointer((event.pointer - state.origin_pixels) / state.scale);
    if (event.kind == Kind::pointer_moved) return used;
    if (is_mouse) return handle_mouse_button(state, event);
    Event wheel = state.make_event(Event::Kind::wheel);
    wheel.motion = event.motion;
    state.hide_tooltip();
    return UiState::bubble(widget_at(state.pointer), wheel) != nullptr || wants_pointer();
  }
  switch (event.kind) {
    case Kind::control:
      return event.control.device == DeviceKind::key ? state.handle_key(event)
                                                     : state.handle_pad(event);
    case Kind::text:
    case Kind::composition:
      return state.handle_text(event);
    case Kind::file_dropped:
      return drop({.kind = "files", .value = Json::array({event.text})},
                  (event.pointer - state.origin_pixels) / state.scale);
    case Kind::focus_lost:
      state.modifiers = {};
      state.finish_drag(nullptr);
      state.end_capture();
      [[fallthrough]];
    case Kind::pad_removed:
      state.held_pad_key = KeyCode::none;
      return false;
    case Kind::pointer_left:
      state.pointer_inside = false;
      state.update_hover();
      return false;
    case Kind::window_changed:
      redraw();
      return false;
    default:
      return false;
  }
}

bool Ui::update(double now_seconds) {
  UiState& state = *state_;
  state.now_seconds = now_seconds;
  state.removed.clear();
  run_due_timers(state);
  if (state.held_pad_key != KeyCode::none && now_seconds >= state.pad_repeat_seconds) {
    state.pad_repeat_seconds = now_seconds + pad_repeat_interval_seconds;
    state.send_pad_key(state.held_pad_key, true);
  }
  if (state.tooltip_due_seconds && now_seconds >= *state.tooltip_due_seconds) state.show_tooltip();
  state.settle();
  state.tell_host();
  return state.needs_drawing;
}

std::optional<double> Ui::next_wake_seconds() const {
  std::optional<double> soonest = state_->tooltip_due_seconds;
  const auto consider = [&](double due) { soonest = min(soonest.value_or(due), due); };
  for (const Timer& timer : state_->timers) {
    if (!timer.owner.expired()) consider(timer.due_seconds);
  }
  if (state_->held_pad_key != KeyCode::none) consider(state_->pad_repeat_seconds);
  // Something that was painted has asked for another frame.
  if (state_->needs_drawing) consider(state_->now_seconds);
  return soonest;
}

void Ui::after(double delay_seconds, const Widget& owner, std::function<void()> task) {
  state_->timers.push_back(
      {state_->now_seconds + delay_seconds, owner.lifetime(), std::move(task)});
}

void Ui::set_theme(Theme theme) {
  state_->theme = std::move(theme);
  state_->icon_pictures.clear();
  everything().node().whole_subtree_stale = true;
  set_ui_of_subtree(everything(), this);
  redraw();
}

void Ui::set_translator(std::function<std::string(std::string_view key)> translate) {
  state_->translator = std::move(translate);
  everything().visit([this](Widget& widget) {
    const std::string& key = widget.node().text_key;
    if (!key.empty()) widget.set_text(this->translate(key));
  });
}

std::string Ui::translate(std::string_view key) const {
  return state_->translator ? state_->translator(key) : std::string(key);
}

TextLayout Ui::lay_out(std::string_view text, const TextLook& look, float wrap_width,
                       float cut_width) {
  return fonts().lay_out(text, {.font = fonts().has(look.font) ? look.font : Name{},
                                .size = look.size,
                                .wrap_width = wrap_width,
                                .cut_width = cut_width,
                                .align = static_cast<Align>(min(static_cast<int>(look.align), 2))});
}

Vec2 Ui::measure_text(std::string_view text, const TextLook& look, float wrap_width) {
  const Vec2 exact = lay_out(text, look, wrap_width).size();
  return {tw::ceil(exact.x), tw::ceil(exact.y)};
}

}  // namespace tw::ui
