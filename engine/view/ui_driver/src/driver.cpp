#include <tickwork/canvas/drawing.hpp>
#include <tickwork/content/content.hpp>
#include <tickwork/core/fault.hpp>
#include <tickwork/desktop_fonts/desktop_fonts.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/render/renderer.hpp>
#include <tickwork/ui_driver/driver.hpp>

namespace tw::ui {
namespace {

constexpr double frame_seconds = 1.0 / 60;

struct Sighting {
  Widget* widget = nullptr;
  Rect area;  ///< The part that its ancestors do not cut off.
};

void collect_in_sight(Widget& widget, Rect within, std::vector<Sighting>& found) {
  if (!widget.visible() || !widget.area().overlaps(within)) return;
  const Rect seen =
      Rect::from_corners(within.clamp(widget.area().min()), within.clamp(widget.area().max()));
  found.push_back({&widget, seen});
  for (const auto& child : widget.children()) collect_in_sight(*child, seen, found);
}

/// A button's label says what the button says, and it is the button that is meant.
bool repeats_parent(const Widget& widget) {
  return widget.parent() != nullptr && widget.parent()->text() == widget.text();
}

}  // namespace

struct Driver::Parts {
  Ui& ui;
  IVec2 size_pixels;
  Content content;
  std::unique_ptr<Drawing> drawing;
  std::optional<Renderer> renderer;
  double now_seconds = 0;
  Vec2 pointer;
  Modifiers held;

  void send(DeviceEvent event) const {
    event.pointer = pointer * ui.scale();
    if (event.modifiers == Modifiers{}) event.modifiers = held;
    ui.handle(event);
  }

  void send_button(MouseCode which, bool down, int clicks) const {
    send({.control = {DeviceKind::mouse, static_cast<std::uint16_t>(which)},
          .value = down ? 1.0F : 0.0F,
          .clicks = clicks});
  }

  [[nodiscard]] std::vector<Sighting> in_sight() const {
    ui.update(now_seconds);
    std::vector<Sighting> found;
    collect_in_sight(ui.everything(), ui.everything().area(), found);
    return found;
  }

  [[nodiscard]] Sighting look_for(std::string_view name) const {
    Sighting by_id;
    Sighting by_text;
    Sighting by_tooltip;
    for (const Sighting& each : in_sight()) {
      if (each.widget->id() == name) by_id = each;
      if (each.widget->text() == name && !repeats_parent(*each.widget)) by_text = each;
      if (each.widget->tooltip() == name) by_tooltip = each;
    }
    if (by_id.widget != nullptr) return by_id;
    return by_text.widget != nullptr ? by_text : by_tooltip;
  }
};

Driver::Driver(Ui& ui, IVec2 size_units, float scale)
    : parts_(new Parts{ui, floor_to_int(to_vec2(size_units) * scale)}) {
  parts_->content.settings.pixel_art = false;
  parts_->content.settings.view_size = parts_->size_pixels;
  parts_->drawing = std::make_unique<Drawing>(parts_->content);
  parts_->now_seconds = ui.now_seconds();
  if (!ui.fonts().has("sans")) add_desktop_fonts(ui.fonts());
  ui.set_theme(ui.theme());  // Text may have been measured without those fonts.
  ui.resize(parts_->size_pixels, scale);
}

Driver::~Driver() = default;

bool Driver::frame() { return wait(frame_seconds); }

bool Driver::wait(double seconds) {
  parts_->now_seconds += seconds;
  Ui& ui = parts_->ui;
  if (!ui.update(parts_->now_seconds)) return false;
  drawing().begin(parts_->size_pixels);
  drawing().background = ui.theme().color("window");
  ui.draw(drawing());
  return true;
}

Widget* Driver::find(std::string_view name) { return parts_->look_for(name).widget; }

Vec2 Driver::point_of(std::string_view name) {
  const Sighting found = parts_->look_for(name);
  if (found.widget != nullptr) return found.area.center();
  std::string seen;
  for (const std::string& text : texts()) seen += concat({" '", text, "'"});
  fail("ui.not_in_sight", {"no widget in sight is called '", name, "'"}, {"There are:", seen});
}

std::vector<std::string> Driver::texts() {
  std::vector<std::string> found;
  for (const Sighting& each : parts_->in_sight()) {
    std::string text = each.widget->text();
    if (!text.empty() && !repeats_parent(*each.widget)) found.push_back(std::move(text));
  }
  return found;
}

void Driver::move_to(Vec2 point) {
  const Vec2 motion = point - std::exchange(parts_->pointer, point);
  parts_->send({.kind = DeviceEvent::Kind::pointer_moved, .motion = motion * parts_->ui.scale()});
  frame();
}

void Driver::button(bool down, MouseCode which) {
  parts_->send_button(which, down, 1);
  frame();
}

void Driver::click(Vec2 point, MouseCode which) {
  move_to(point);
  button(true, which);
  button(false, which);
}

void Driver::click(std::string_view name, MouseCode which) { click(point_of(name), which); }

void Driver::double_click(Vec2 point) {
  click(point);
  parts_->send_button(MouseCode::left, true, 2);
  parts_->send_button(MouseCode::left, false, 2);
  frame();
}

void Driver::drag(Vec2 from, Vec2 to, MouseCode which) {
  move_to(from);
  button(true, which);
  for (const float part : {0.25F, 0.5F, 0.75F}) move_to(lerp(from, to, part));
  move_to(to);
  button(false, which);
}

void Driver::wheel(Vec2 point, int notches) {
  move_to(point);
  parts_->send({.kind = DeviceEvent::Kind::scrolled, .motion = {0, static_cast<float>(notches)}});
  frame();
}

void Driver::press(std::string_view shortcut) {
  const Result<Shortcut> keys = parse_shortcut(shortcut);
  if (!keys) throw Fault(keys.error());
  DeviceEvent event{.control = {DeviceKind::key, static_cast<std::uint16_t>(keys->key)},
                    .value = 1,
                    .modifiers = keys->modifiers};
  if (keys->key >= KeyCode::a && keys->key <= KeyCode::z) {
    event.letter = static_cast<char>('a' + event.control.code - static_cast<int>(KeyCode::a));
  }
  parts_->send(event);
  event.value = 0;
  event.modifiers = {};
  parts_->send(event);
  frame();
}

void Driver::hold(Modifiers modifiers) { parts_->held = modifiers; }

void Driver::type(std::string_view text) {
  parts_->send({.kind = DeviceEvent::Kind::text, .text = std::string(text)});
  frame();
}

void Driver::fill(std::string_view name, std::string_view text) {
  click(name);
  press("Ctrl+A");
  if (text.empty()) press("Backspace");
  type(text);
  press("Enter");
}

void Driver::pad(std::string_view name) {
  const Result<Control> control = parse_control(concat({"pad:", name}));
  if (!control) throw Fault(control.error());
  parts_->send({.control = *control, .value = 1});
  parts_->send({.control = *control, .value = 0});
  frame();
}

Drawing& Driver::drawing() { return *parts_->drawing; }

Result<> Driver::screenshot(std::string_view path) {
  if (!parts_->renderer) {
    Result<Renderer> made = Renderer::create();
    if (!made) return failure(made.error());
    parts_->renderer = std::move(*made);
  }
  parts_->ui.redraw();
  frame();
  const Result<ImageAsset> image = parts_->renderer->capture(drawing());
  if (!image) return failure(image.error());
  return real_file_system().write_atomically(path, encode_png(*image));
}

}  // namespace tw::ui
