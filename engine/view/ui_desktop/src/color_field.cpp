#include <array>

#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/notify.hpp>
#include <tickwork/ui/ui.hpp>
#include <tickwork/ui_desktop/color_field.hpp>

namespace tw::ui {
namespace {

/// Each from 0 to 1.
struct Hsva {
  float hue = 0;
  float saturation = 0;
  float brightness = 0;
  float alpha = 1;

  [[nodiscard]] static Hsva of(Color color) {
    const float most = max(color.r, max(color.g, color.b));
    const float span = most - min(color.r, min(color.g, color.b));
    if (span <= 0) return {0, 0, most, color.a};
    float sixths = 4 + ((color.r - color.g) / span);
    if (most == color.g) sixths = 2 + ((color.b - color.r) / span);
    if (most == color.r) sixths = (color.g < color.b ? 6.0F : 0.0F) + ((color.g - color.b) / span);
    return {sixths / 6, span / most, most, color.a};
  }

  [[nodiscard]] Color color() const {
    const auto channel = [&](float pure) {
      return brightness * lerp(1.0F, clamp(pure, 0.0F, 1.0F), saturation);
    };
    const float sixths = hue * 6;
    return {channel(abs(sixths - 3) - 1), channel(2 - abs(sixths - 2)),
            channel(2 - abs(sixths - 4)), alpha};
  }
};

std::string hex_of(Color color) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = "#";
  for (const float channel : {color.r, color.g, color.b, color.a}) {
    const auto byte = static_cast<std::size_t>(clamp(round_to_int(channel * 255), 0, 255));
    text += {digits[byte / 16], digits[byte % 16]};
  }
  return text.ends_with("ff") ? text.substr(0, 7) : text;
}

void paint_checks(Painter& painter, Rect area) {
  constexpr float side = 6;
  painter.fill(area, Color::rgb(0x999999));
  for (int row = 0; static_cast<float>(row) * side < area.height; ++row) {
    for (int column = row % 2; static_cast<float>(column) * side < area.width; column += 2) {
      const Vec2 corner = area.min() + (to_vec2({column, row}) * side);
      painter.fill(Rect::from_corners(corner, area.clamp(corner + Vec2{side, side})),
                   Color::rgb(0x666666));
    }
  }
}

/// A rectangle in which the pointer or the arrows move a mark. Its places go from 0 to 1.
struct ColorPad : Widget {
  ColorPad() : Widget("color_pad") { set_focusable(true); }

  bool handle(const Event& event) override {
    constexpr float key_step = 0.02F;
    Vec2 wanted = mark;
    if (event.is_press() || (event.kind == Event::Kind::move && has_mark(Mark::pressed))) {
      wanted = (event.position - area().min()) / area().size();
    } else if (event.is_key(KeyCode::up) || event.is_key(KeyCode::down)) {
      wanted.y += event.key == KeyCode::up ? -key_step : key_step;
    } else if (has_class("shades") &&
               (event.is_key(KeyCode::left) || event.is_key(KeyCode::right))) {
      wanted.x += event.key == KeyCode::left ? -key_step : key_step;
    } else {
      return false;
    }
    notify(on_slide, Rect{0, 0, 1, 1}.clamp(wanted));
    return true;
  }

  void paint_over(Painter& painter) override {
    const Vec2 size = has_class("shades") ? Vec2{10, 10} : Vec2{area().width + 2, 6};
    const Rect ring = Rect::from_center(area().min() + (mark * area().size()), size);
    painter.outline(ring.grown(1), {0, 0, 0, 0.6F}, 1, 6);
    painter.outline(ring, {}, 2, 5);
  }

  Vec2 mark;
  std::function<void(Vec2)> on_slide;
};

class ColorPicker : public Widget {
public:
  explicit ColorPicker(Color first)
      : Widget("popup"), first_(first), chosen_(first), hsva_(Hsva::of(first)) {
    auto& pads = add<Row>().set_gap(8);
    shades_ = &pads.add<ColorPad>();
    hues_ = &pads.add<ColorPad>();
    alphas_ = &pads.add<ColorPad>();
    shades_->set_id("color.shades").add_class("shades");
    hues_->set_id("color.hues");
    alphas_->set_id("color.alphas");
    shades_->on_paint = [this](Painter& painter) { paint_shades(painter); };
    hues_->on_paint = [this](Painter& painter) { paint_hues(painter); };
    alphas_->on_paint = [this](Painter& painter) {
      paint_checks(painter, alphas_->area());
      painter.gradient(alphas_->area(), chosen_.with_alpha(1), chosen_.with_alpha(0));
    };
    shades_->on_slide = [this](Vec2 at) { slide({hsva_.hue, at.x, 1 - at.y, hsva_.alpha}); };
    hues_->on_slide = [this](Vec2 at) {
      slide({at.y, hsva_.saturation, hsva_.brightness, hsva_.alpha});
    };
    alphas_->on_slide = [this](Vec2 at) {
      slide({hsva_.hue, hsva_.saturation, hsva_.brightness, 1 - at.y});
    };

    hex_ = &add<TextField>(hex_of(first));
    hex_->set_id("color.hex").add_class("mono");
    hex_->on_change = [this](const std::string& text) {
      const auto color = parse_color(text.starts_with('#') ? text : "#" + text);
      hex_->set_mark(Mark::invalid, !color);
      if (color) choose(Hsva::of(*color), *color);
    };
    place_marks();
  }

  [[nodiscard]] Color chosen() const { return chosen_; }

  bool handle(const Event& event) override {
    if (event.is_key(KeyCode::escape)) choose(Hsva::of(first_), first_);
    if (!event.is_key(KeyCode::escape) && !event.is_key(KeyCode::enter)) return false;
    if (ui() != nullptr && !(event.key == KeyCode::enter && hex_->has_mark(Mark::invalid))) {
      ui()->close_popup(*this);
    }
    return true;
  }

  std::function<void(Color)> on_change;

private:
  void place_marks() {
    shades_->mark = {hsva_.saturation, 1 - hsva_.brightness};
    hues_->mark = {0.5F, hsva_.hue};
    alphas_->mark = {0.5F, 1 - hsva_.alpha};
    redraw();
  }

  void choose(Hsva hsva, Color color) {
    hsva_ = hsva;
    place_marks();
    if (std::exchange(chosen_, color) != color) notify(on_change, color);
  }

  /// The colour is the one that its text names, so that nothing changes when that is read back.
  void slide(Hsva hsva) {
    hex_->set_text(hex_of(hsva.color()));
    hex_->set_mark(Mark::invalid, false);
    choose(hsva, parse_color(hex_->text()).value_or(chosen_));
  }

  void paint_shades(Painter& painter) const {
    const Rect box = shades_->area();
    const float pixel = 1 / painter.canvas().scale();
    for (int column = 0; column < round_to_int(box.width / pixel); ++column) {
      const float x = static_cast<float>(column) * pixel;
      painter.gradient({box.x + x, box.y, pixel, box.height},
                       Hsva{hsva_.hue, x / box.width, 1}.color(), {0, 0, 0, 1});
    }
  }

  void paint_hues(Painter& painter) const {
    const Rect box = hues_->area();
    for (const float sixth : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F, 5.0F}) {
      painter.gradient({box.x, box.y + (box.height * sixth / 6), box.width, box.height / 6},
                       Hsva{sixth / 6, 1, 1}.color(), Hsva{(sixth + 1) / 6, 1, 1}.color());
    }
  }

  Color first_;
  Color chosen_;
  Hsva hsva_;  ///< Kept apart from the colour, which loses its hue at grey.
  ColorPad* shades_ = nullptr;
  ColorPad* hues_ = nullptr;
  ColorPad* alphas_ = nullptr;
  TextField* hex_ = nullptr;
};

}  // namespace

ColorField::ColorField(Color value) : Button("color_field", hex_of(value), {}), value_(value) {
  Widget& swatch = adopt(std::make_unique<Widget>("swatch"), 0);
  swatch.on_paint = [this, &swatch](Painter& painter) {
    if (value_.a < 1) paint_checks(painter, swatch.area());
    painter.fill(swatch.area(), value_, value_.a < 1 ? 0 : 2);
  };
}

void ColorField::set_value(Color value) {
  value_ = value;
  set_text(hex_of(value));
}

void ColorField::set_json_value(const Json& value) {
  if (value.is_string()) set_value(parse_color(value.as_string()).value_or(value_));
}

void ColorField::activate() {
  if (ui() == nullptr) return;
  auto picker = std::make_unique<ColorPicker>(value_);
  picker->on_change = [this, alive = lifetime()](Color color) {
    if (alive.expired()) return;
    set_value(color);
    notify(on_change, color);
  };
  auto commit = [this, alive = lifetime(), first = value_, shown = picker.get()] {
    if (alive.expired() || shown->chosen() == first) return;
    set_value(shown->chosen());
    report_action();
    notify(on_commit, shown->chosen());
  };
  ui()->open_popup(std::move(picker), {.beside = area().grown(2), .on_close = std::move(commit)});
}

}  // namespace tw::ui
