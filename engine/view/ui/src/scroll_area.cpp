#include <tickwork/ui/painter.hpp>
#include <tickwork/ui/scrolling.hpp>
#include <tickwork/ui/ui.hpp>

namespace tw::ui {
namespace {

// In ems, so that they suit a game's tiny pixels as well as a desktop.
constexpr float scroll_bar_ems = 0.75F;
constexpr float shortest_thumb_ems = 2;
constexpr float wheel_notch_ems = 4.5F;

float scroll_bar_width(const Widget& widget) {
  return tw::round(widget.style().text.size * scroll_bar_ems);
}

}  // namespace

ScrollArea::ScrollArea(std::string_view type) : Widget(type) {
  set_clips(true);
  add_class("scrolls");
}

void ScrollArea::scroll_to(double offset) {
  offset = max(offset, 0.0);
  if (std::exchange(offset_, offset) != offset) relayout();
}

void ScrollArea::scroll_to_end() { scroll_to(1e15); }

bool ScrollArea::at_end() const { return offset_ >= extent_ - window_ - 1; }

Rect ScrollArea::set_extent(double height, Rect content) {
  window_ = content.height;
  extent_ = height > window_ + 1 ? height : window_;
  offset_ = clamp(offset_, 0.0, extent_ - window_);
  if (extent_ > window_) {
    content.width =
        clamp(area().max().x - scroll_bar_width(*this) - content.x, 0.0F, content.width);
  }
  return content;
}

Rect ScrollArea::thumb() const {
  if (extent_ <= window_) return {};
  const Rect track = area();
  const float height = min(max(static_cast<float>(track.height * window_ / extent_),
                               style().text.size * shortest_thumb_ems),
                           track.height);
  const auto part = static_cast<float>(min(offset_ / (extent_ - window_), 1.0));
  const float width = scroll_bar_width(*this);
  return {track.max().x - width, track.y + ((track.height - height) * part), width, height};
}

bool ScrollArea::handle(const Event& event) {
  const double limit = extent_ - window_;
  if (event.kind == Event::Kind::release && grip_) {
    grip_.reset();
    return true;
  }
  if (limit <= 0) return false;
  const auto scroll_by = [&](double change) {
    scroll_to(clamp(min(offset_, limit) + change, 0.0, limit));
    return true;
  };
  if (event.kind == Event::Kind::wheel) {
    return scroll_by(-event.motion.y * style().text.size * wheel_notch_ems);
  }
  if (event.is_key(KeyCode::page_down)) return scroll_by(window_ * 0.9);
  if (event.is_key(KeyCode::page_up)) return scroll_by(window_ * -0.9);
  if (event.kind == Event::Kind::drag_over) {
    // Each movement near an edge scrolls on, so that a drag can reach what is out of sight.
    const float edge = style().text.size;
    if (event.position.y < area().y + edge) scroll_by(-edge);
    if (event.position.y > area().max().y - edge) scroll_by(edge);
    return false;
  }
  const Rect knob = thumb();
  if (event.is_press() && event.position.x >= knob.x) {
    grip_ = knob.contains(event.position) ? event.position.y - knob.y : knob.height / 2;
  } else if (event.kind != Event::Kind::move || !grip_) {
    return false;
  }
  const float travel = max(area().height - knob.height, 1.0F);
  scroll_to(limit * clamp((event.position.y - *grip_ - area().y) / travel, 0.0F, 1.0F));
  return true;
}

void ScrollArea::paint_over(Painter& painter) {
  const Rect knob = thumb();
  const bool lit = grip_ || has_mark(Mark::hover);
  painter.fill(knob.grown(-tw::round(knob.width / 5)), painter.color(lit ? "faint" : "track"),
               knob.width / 2);
}

void ScrollArea::arrange_content(Rect content) {
  float height = measure_content(content.width).y;
  const Rect room = set_extent(height, content);
  if (room.width < content.width) {
    height = max(height, measure_content(room.width).y);
    set_extent(height, content);
  }
  Widget::arrange_content(
      {room.x, room.y - static_cast<float>(offset_), room.width, max(height, room.height)});
}

void ScrollArea::reveal(Rect area) {
  const Rect room = content_area();
  const float above = room.y - area.y;
  const float below = min(area.max().y - room.max().y, -above);
  if (above > 0) scroll_to(offset_ - above);
  if (below > 0) scroll_to(offset_ + below);
}

}  // namespace tw::ui
