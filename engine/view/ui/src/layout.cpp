#include <algorithm>
#include <cmath>

#include <tickwork/ui/ui.hpp>

#include "widget_node.hpp"

namespace tw::ui {
namespace {

/// A child, and its length along the direction without its margins.
struct Slot {
  Widget* widget = nullptr;
  float length = 0;
};

float limit_width(const Style& style, float width) {
  return max(min(width, style.max_width), style.min_width);
}

float limit_height(const Style& style, float height) {
  return max(min(height, style.max_height), style.min_height);
}

/// Lets one algorithm serve rows and columns.
struct LayoutAxis {
  bool across = true;

  [[nodiscard]] float of(Vec2 size) const { return across ? size.x : size.y; }
  [[nodiscard]] float set_length(const Style& style) const {
    return across ? style.width : style.height;
  }
  [[nodiscard]] float limit(const Style& style, float length) const {
    return across ? limit_width(style, length) : limit_height(style, length);
  }
  /// In a column, only what cuts its contents off can give way.
  [[nodiscard]] float shrink(const Widget& widget) const {
    return across || widget.node().clips ? widget.style().shrink : 0;
  }
};

std::vector<Slot> visible_slots(const Widget& parent) {
  std::vector<Slot> slots;
  slots.reserve(parent.children().size());
  for (const auto& child : parent.children()) {
    if (child->visible()) slots.push_back({child.get()});
  }
  return slots;
}

float room_for(const Widget& child, float width) {
  return max(width - child.style().margin.size().x, 0.0F);
}

Vec2 outer_size(Widget& child, float width) {
  return child.measure(room_for(child, width)) + child.style().margin.size();
}

/// From the size that it wants with no bound, which is kept. Measuring it in `width` as well as in
/// its final width would double the work at each level of rows.
float width_in_row(Widget& child, float width) {
  const float wanted = child.measure().x;
  const Style& style = child.style();
  return style.width >= 0 ? wanted : limit_width(style, min(wanted, room_for(child, width)));
}

float total_length(const std::vector<Slot>& slots, LayoutAxis axis, float gap) {
  float total = slots.empty() ? 0 : -gap;
  for (const Slot& slot : slots)
    total += slot.length + axis.of(slot.widget->style().margin.size()) + gap;
  return total;
}

/// Shares out what is left over or lacking. Those that reach a limit drop out of the next round.
void flex(std::vector<Slot>& slots, LayoutAxis axis, float gap, float room) {
  constexpr int rounds = 4;
  for (int round = 0; round < rounds; ++round) {
    const float spare = room - total_length(slots, axis, gap);
    if (abs(spare) < 0.01F) return;
    const auto weight = [&](const Slot& slot) {
      const Style& style = slot.widget->style();
      if (axis.limit(style, max(slot.length + spare, 0.0F)) == slot.length) return 0.0F;
      return spare > 0 ? style.grow : axis.shrink(*slot.widget) * slot.length;
    };
    float weights = 0;
    for (const Slot& slot : slots) weights += weight(slot);
    if (weights <= 0) return;
    for (Slot& slot : slots) {
      const float length = slot.length + (spare * weight(slot) / weights);
      slot.length = axis.limit(slot.widget->style(), max(length, 0.0F));
    }
  }
}

std::vector<Slot> fit_line(const Widget& parent, LayoutAxis axis, Vec2 room) {
  std::vector<Slot> slots = visible_slots(parent);
  for (Slot& slot : slots) {
    const Style& style = slot.widget->style();
    if (style.grow > 0) {
      slot.length = axis.limit(style, max(axis.set_length(style), 0.0F));
    } else if (axis.across) {
      slot.length = width_in_row(*slot.widget, room.x);
    } else {
      slot.length = slot.widget->measure(room_for(*slot.widget, room.x)).y;
    }
  }
  flex(slots, axis, parent.style().gap, axis.of(room));
  return slots;
}

float share_before(Alignment alignment) {
  if (alignment == Alignment::center) return 0.5F;
  return alignment == Alignment::end ? 1 : 0;
}

/// Places a child whose extent along the direction is settled.
void place_in_line(Widget& child, Rect room, LayoutAxis axis, Alignment parents) {
  const Style& style = child.style();
  const Alignment align = style.align_self == Alignment::automatic ? parents : style.align_self;
  const LayoutAxis other{!axis.across};
  const bool stretches = align == Alignment::stretch && other.set_length(style) < 0;
  float breadth = other.of(room.size());
  if (stretches) {
    breadth = other.limit(style, breadth);
  } else if (axis.across) {
    breadth = child.measure(room.width).y;
  } else {
    breadth = max(min(child.measure(room.width).x, breadth), style.min_width);
  }
  const float shift = (other.of(room.size()) - breadth) * share_before(align);
  child.place(axis.across ? Rect{room.x, room.y + shift, room.width, breadth}
                          : Rect{room.x + shift, room.y, breadth, room.height});
}

void arrange_line(Widget& parent, Rect content, LayoutAxis axis) {
  const Style& style = parent.style();
  const std::vector<Slot> slots = fit_line(parent, axis, content.size());
  const float spare = max(axis.of(content.size()) - total_length(slots, axis, style.gap), 0.0F);
  float gap = style.gap;
  if (style.justify == Alignment::stretch && slots.size() > 1) {
    gap += spare / static_cast<float>(slots.size() - 1);
  }
  float at = axis.of(content.min()) + (spare * share_before(style.justify));
  for (const Slot& slot : slots) {
    const Edges margin = slot.widget->style().margin;
    const float length = slot.length + axis.of(margin.size());
    const Rect cell = axis.across ? Rect{at, content.y, length, content.height}
                                  : Rect{content.x, at, content.width, length};
    place_in_line(*slot.widget, margin.inside(cell), axis, style.align);
    at += length + gap;
  }
}

Vec2 measure_row(Widget& parent, float width) {
  std::vector<Slot> slots = visible_slots(parent);
  for (Slot& slot : slots) slot.length = width_in_row(*slot.widget, width);
  Vec2 size{total_length(slots, {}, parent.style().gap), 0};
  if (size.x > width) {
    slots = fit_line(parent, {}, {width, 0});
    size.x = max(width, total_length(slots, {}, parent.style().gap));
  }
  for (const Slot& slot : slots) {
    size.y =
        max(size.y, slot.widget->measure(slot.length).y + slot.widget->style().margin.size().y);
  }
  return size;
}

/// Gives the size that the lines take up.
Vec2 flow(Widget& parent, Rect content, bool places) {
  const float gap = parent.style().gap;
  const std::vector<Slot> slots = visible_slots(parent);
  Vec2 used{0, slots.empty() ? 0 : -gap};
  for (std::size_t first = 0, end = 0; first < slots.size(); first = end) {
    Vec2 line{-gap, 0};
    for (; end < slots.size(); ++end) {
      const Vec2 size = outer_size(*slots[end].widget, content.width);
      if (end > first && line.x + gap + size.x > content.width + 1) break;
      line = {line.x + gap + size.x, max(line.y, size.y)};
    }
    float x =
        content.x + (max(content.width - line.x, 0.0F) * share_before(parent.style().justify));
    for (std::size_t index = first; places && index < end; ++index) {
      Widget& child = *slots[index].widget;
      const Rect cell{x, content.y + used.y + gap, outer_size(child, content.width).x, line.y};
      place_in_line(child, child.style().margin.inside(cell), {}, parent.style().align);
      x += cell.width + gap;
    }
    used = {max(used.x, line.x), used.y + gap + line.y};
  }
  return used;
}

void place_at_anchor(Widget& child, Rect content) {
  const Style& style = child.style();
  const Rect room = style.margin.inside(content);
  if (style.anchor == Anchor::fill) {
    child.place({room.x, room.y, limit_width(style, style.width < 0 ? room.width : style.width),
                 limit_height(style, style.height < 0 ? room.height : style.height)});
    return;
  }
  const int anchor = static_cast<int>(style.anchor);
  const Vec2 size = min(child.measure(room.width), room.size());
  const Vec2 corner = room.min() + ((room.size() - size) * to_vec2({anchor % 3, anchor / 3}) / 2);
  child.place({corner.x, corner.y, size.x, size.y});
}

}  // namespace

Vec2 Widget::measure(float available_width) {
  restyle(*this);
  // A size holds for any width between its own and the one that it was measured in.
  for (const WidgetNode::Measurement& known : node_->measurements) {
    if (available_width <= known.available_width &&
        available_width >= min(known.size.x, known.available_width)) {
      return known.size;
    }
  }
  const Style& own = style();
  Vec2 size{own.width, own.height};
  if (size.x < 0 || size.y < 0) {
    const float room = limit_width(own, size.x < 0 || own.grow > 0 ? available_width : size.x);
    const Vec2 padding = own.padding.size();
    const Vec2 wanted = measure_content(max(room - padding.x, 0.0F)) + padding;
    size = {size.x < 0 ? wanted.x : size.x, size.y < 0 ? wanted.y : size.y};
  }
  size = {limit_width(own, size.x), limit_height(own, size.y)};
  auto& known = node_->measurements;
  if (available_width > Style::unbounded / 2) {
    known[0] = {Style::unbounded, size};
  } else {
    known[2] = std::exchange(known[1], {available_width, size});
  }
  return size;
}

void Widget::place(Rect area) {
  restyle(*this);
  const float scale = ui() != nullptr ? ui()->scale() : 1;
  const auto snap = [&](float length) { return std::floor((length * scale) + 0.5F) / scale; };
  const Vec2 corner{snap(area.x), snap(area.y)};
  area = {corner.x, corner.y, snap(area.max().x) - corner.x, snap(area.max().y) - corner.y};
  if (area == node_->area && !node_->layout_stale) return;
  node_->area = area;
  node_->layout_stale = false;
  arrange_content(content_area());
}

Vec2 Widget::measure_content(float available_width) {
  const Direction direction = style().direction;
  if (direction == Direction::row) return measure_row(*this, available_width);
  if (direction == Direction::flow) return flow(*this, {0, 0, available_width, 0}, false);
  Vec2 size;
  float gap = 0;
  for (const Slot& slot : visible_slots(*this)) {
    const Vec2 child = outer_size(*slot.widget, available_width);
    size.x = max(size.x, child.x);
    size.y = direction == Direction::stack ? max(size.y, child.y) : size.y + gap + child.y;
    gap = style().gap;
  }
  return size;
}

void Widget::arrange_content(Rect content) {
  if (children().empty()) return;
  const Direction direction = style().direction;
  if (direction == Direction::flow) {
    flow(*this, content, true);
  } else if (direction == Direction::stack) {
    for (const Slot& slot : visible_slots(*this)) place_at_anchor(*slot.widget, content);
  } else {
    arrange_line(*this, content, {direction == Direction::row});
  }
}

}  // namespace tw::ui
