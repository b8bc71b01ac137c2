#include <tickwork/ui/notify.hpp>
#include <tickwork/ui_desktop/dock.hpp>

#include "split_bar.hpp"

namespace tw::ui {
namespace {

constexpr float split_bar_thickness = 4;
constexpr float shortest_pane = 64;

}  // namespace

SplitBar::SplitBar(Direction direction)
    : Widget("split_bar"), across_(direction == Direction::row) {
  set_cursor(across_ ? Cursor::resize_horizontal : Cursor::resize_vertical);
}

float SplitBar::shared_length() const {
  return max(along(room_.size()) - split_bar_thickness, 0.0F);
}

float SplitBar::first_length(float wanted) const {
  const float least = min(shortest_pane, shared_length() / 2);
  return clamp(wanted, least, shared_length() - least);
}

SplitBar::Panes SplitBar::divide(Rect room, float share) {
  room_ = room;
  const auto slice = [&](float from, float length) {
    return across_ ? Rect{room.x + from, room.y, length, room.height}
                   : Rect{room.x, room.y + from, room.width, length};
  };
  const float first = first_length(tw::round(shared_length() * share));
  place(slice(first, split_bar_thickness));
  return {slice(0, first), slice(first + split_bar_thickness, shared_length() - first)};
}

bool SplitBar::handle(const Event& event) {
  if (event.is_press()) {
    grip_ = along(event.position - area().min());
  } else if (event.kind == Event::Kind::move && has_mark(Mark::pressed)) {
    moved_ = true;
    const float first = first_length(along(event.position - room_.min()) - grip_);
    notify(on_slide, first / max(shared_length(), 1.0F));
  } else if (event.kind == Event::Kind::release && std::exchange(moved_, false)) {
    notify(on_let_go);
  } else {
    return false;
  }
  return true;
}

Splitter::Splitter(Direction direction, float share)
    : Widget("splitter"), share_(clamp(share, 0.0F, 1.0F)), bar_(&add<SplitBar>(direction)) {
  add_class("plain").set_direction(direction);
  bar_->on_slide = [this](float wanted) { set_share(wanted); };
  bar_->on_let_go = [this] { notify(on_change, share_); };
}

void Splitter::set_share(float share) {
  share = clamp(share, 0.0F, 1.0F);
  if (std::exchange(share_, share) != share) relayout();
}

void Splitter::arrange_content(Rect content) {
  std::vector<Widget*> panes;
  for (const auto& child : children()) {
    if (child.get() != bar_ && child->visible()) panes.push_back(&child->set_clips(true));
  }
  bar_->set_visible(panes.size() > 1);
  if (panes.size() == 1) panes[0]->place(content);
  if (panes.size() < 2) return;
  const SplitBar::Panes areas = bar_->divide(content, share_);
  panes[0]->place(areas.first);
  panes[1]->place(areas.second);
}

}  // namespace tw::ui
