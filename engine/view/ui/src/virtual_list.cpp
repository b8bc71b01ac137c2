#include <algorithm>
#include <cmath>
#include <numeric>

#include <tickwork/ui/controls.hpp>
#include <tickwork/ui/scrolling.hpp>

#include "ui_state.hpp"

namespace tw::ui {
namespace {

struct ListRow : Widget {
  ListRow() : Widget("list_row") {}

  void set_text(std::string_view text) override {
    Label* first = nullptr;
    visit([&](Widget& each) { first = first != nullptr ? first : dynamic_cast<Label*>(&each); });
    if (first != nullptr) first->set_text(text);
  }

  std::optional<std::size_t> index;  ///< Of the item that it was last bound to.
};

}  // namespace

struct VirtualList::Items {
  VirtualList& list;
  std::size_t count = 0;
  float row_height = 24;
  float cell_width = 0;
  Selecting selecting = Selecting::one;
  bool follows_end = false;

  std::vector<ListRow*> rows;
  Rect room;
  std::size_t columns = 1;
  std::optional<std::size_t> to_show;

  std::vector<std::size_t> selection;
  std::optional<std::size_t> current;
  std::size_t anchor = 0;
  std::optional<std::size_t> pressed;
  /// Where items can be dragged, a press selects only once it has turned out to be a click.
  std::optional<Modifiers> chooses_on_release;

  [[nodiscard]] bool is_selected(std::size_t index) const {
    return std::ranges::binary_search(selection, index);
  }

  [[nodiscard]] double top_of(std::size_t index) const {
    const std::size_t line = index / columns;
    return static_cast<double>(line) * row_height;
  }

  [[nodiscard]] double height() const { return top_of(count + columns - 1); }

  void choose(std::size_t index, Modifiers held) {
    current = index;
    list.scroll_to_item(index);
    if (selecting == Selecting::none) return;
    std::vector<std::size_t> chosen{index};
    if (selecting == Selecting::many && held.shift) {
      anchor = std::min(anchor, count - 1);
      chosen.resize(std::max(anchor, index) - std::min(anchor, index) + 1);
      std::iota(chosen.begin(), chosen.end(), std::min(anchor, index));
    } else {
      anchor = index;
    }
    if (selecting == Selecting::many && held.ctrl) {
      const bool drops = !held.shift && is_selected(index);
      chosen.insert(chosen.end(), selection.begin(), selection.end());
      if (drops) std::erase(chosen, index);
    }
    select_for_user(std::move(chosen));
  }

  void store_selection(std::vector<std::size_t> indices) {
    std::erase_if(indices, [&](std::size_t index) { return index >= count; });
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    if (indices == selection) return;
    selection = std::move(indices);
    list.relayout();
  }

  void select_for_user(std::vector<std::size_t> indices) {
    const std::vector<std::size_t> before = selection;
    store_selection(std::move(indices));
    if (selection != before) notify(list.on_select);
  }

  bool press(const Event& event) {
    const std::optional<std::size_t> index = list.item_at(event.position);
    const bool plain = event.modifiers == Modifiers{};
    if (event.button == MouseCode::right && list.on_item_menu) {
      if (index && !is_selected(*index)) choose(*index, {});
      notify(list.on_item_menu, index, event.position);
      return true;
    }
    if (event.button != MouseCode::left) return false;
    const bool again = std::exchange(pressed, index) == index;
    chooses_on_release.reset();
    if (!index) {
      if (plain && selecting == Selecting::many) select_for_user({});
    } else if (event.clicks == 2 && plain && again) {
      notify(list.on_activate, *index);
    } else if (list.on_item_drag) {
      chooses_on_release = event.modifiers;
    } else {
      choose(*index, event.modifiers);
    }
    return true;
  }

  /// Where a key moves the cursor to, if it is one that does.
  [[nodiscard]] std::optional<std::size_t> destination(KeyCode key) const {
    const std::size_t page = columns * std::max(to_int(room.height / row_height) - 1, 1);
    const std::size_t from = current.value_or(0);
    const auto forwards = [&](std::size_t by) {
      return current ? std::min(from + by, count - 1) : 0;
    };
    if (key == KeyCode::down) return forwards(columns);
    if (key == KeyCode::up) return from >= columns ? from - columns : from;
    if (key == KeyCode::page_down) return forwards(page);
    if (key == KeyCode::page_up) return from - std::min(from, page);
    if (key == KeyCode::home) return 0;
    if (key == KeyCode::end) return count - 1;
    if (key == KeyCode::right && columns > 1) return forwards(1);
    if (key == KeyCode::left && columns > 1) return from - std::min<std::size_t>(from, 1);
    return std::nullopt;
  }

  bool key(const Event& event) {
    if (count == 0) return false;
    if (event.is_key(KeyCode::enter) && current && list.on_activate) {
      notify(list.on_activate, *current);
    } else if (event.is_key(KeyCode::menu) && list.on_item_menu) {
      notify(list.on_item_menu, current, list.item_area(current.value_or(0)).center());
    } else if (event.is_key(KeyCode::a, {.ctrl = true}) && selecting == Selecting::many) {
      std::vector<std::size_t> all(count);
      std::iota(all.begin(), all.end(), std::size_t{0});
      select_for_user(std::move(all));
    } else if (const auto index = destination(event.key); index && !event.modifiers.alt) {
      // A pad has no Tab to speak of, so it leaves by the ends.
      if (event.from_pad && index == current) return false;
      choose(*index, {.shift = event.modifiers.shift});
    } else {
      return false;
    }
    return true;
  }

  ListRow& row_in_slot(std::size_t slot) {
    if (slot < rows.size()) return *rows[slot];
    auto& row = list.add<ListRow>();
    rows.push_back(&row);
    if (list.make_row) {
      list.make_row(row);
    } else {
      row.add<Label>().set_grow();
    }
    return row;
  }

  void place_rows() {
    const auto line_at = [&](double y) { return static_cast<std::size_t>(y / row_height); };
    const std::size_t first = line_at(max(list.offset() - list.style().padding.top, 0.0)) * columns;
    const std::size_t end = (line_at(list.offset() + list.area().max().y - room.y) + 1) * columns;
    std::size_t slot = 0;
    for (std::size_t index = first; index < std::min(end, count); ++index) {
      ListRow& row = row_in_slot(slot++);
      row.set_visible(true).set_class("cell", cell_width > 0);
      row.set_mark(Mark::selected, is_selected(index));
      if (std::exchange(row.index, index) != index && list.bind_row) list.bind_row(row, index);
      row.place(list.item_area(index));
    }
    for (; slot < rows.size(); ++slot) {
      rows[slot]->set_visible(false);
      rows[slot]->index.reset();
    }
  }
};

VirtualList::VirtualList(std::string_view type) : ScrollArea(type), items_(new Items{*this}) {
  set_focusable(true);
  on_drag = [this]() -> std::optional<DragData> {
    const std::optional<std::size_t> index = items_->pressed;
    return index && *index < count() && on_item_drag ? on_item_drag(*index) : std::nullopt;
  };
}

VirtualList::~VirtualList() = default;

void VirtualList::set_count(std::size_t count) {
  if (items_->follows_end && at_end()) scroll_to_end();
  items_->count = count;
  std::vector<std::size_t>& selection = items_->selection;
  selection.erase(std::ranges::lower_bound(selection, count), selection.end());
  if (items_->current && *items_->current >= count) items_->current.reset();
  refresh();
}

std::size_t VirtualList::count() const { return items_->count; }

void VirtualList::refresh() {
  for (ListRow* row : items_->rows) row->index.reset();
  relayout();
}

void VirtualList::set_row_height(float height) {
  height = max(height, 1.0F);
  if (std::exchange(items_->row_height, height) != height) relayout();
}

void VirtualList::set_cell_width(float width) {
  if (std::exchange(items_->cell_width, width) != width) relayout();
}

void VirtualList::set_selecting(Selecting selecting) { items_->selecting = selecting; }
void VirtualList::set_follows_end(bool follows) { items_->follows_end = follows; }
const std::vector<std::size_t>& VirtualList::selection() const { return items_->selection; }
std::optional<std::size_t> VirtualList::current() const { return items_->current; }

void VirtualList::set_selection(std::vector<std::size_t> indices) {
  Items& items = *items_;
  items.store_selection(std::move(indices));
  if (items.current && items.is_selected(*items.current)) return;
  items.current.reset();
  if (!items.selection.empty()) items.current = items.anchor = items.selection.front();
}

void VirtualList::set_current(std::size_t index) {
  set_selection({index});
  scroll_to_item(index);
}

void VirtualList::scroll_to_item(std::size_t index) {
  items_->to_show = index;
  relayout();
}

std::optional<std::size_t> VirtualList::item_at(Vec2 position) const {
  const Items& items = *items_;
  const double down = position.y - items.room.y + offset();
  const float across = (position.x - items.room.x) / max(items.room.width, 1.0F);
  if (!area().contains(position) || down < 0 || across < 0 || across >= 1) return std::nullopt;
  const std::size_t index = (static_cast<std::size_t>(down / items.row_height) * items.columns) +
                            static_cast<std::size_t>(across * static_cast<float>(items.columns));
  return index < items.count ? std::optional(index) : std::nullopt;
}

Rect VirtualList::item_area(std::size_t index) const {
  const Items& items = *items_;
  const float width = items.room.width / static_cast<float>(items.columns);
  return {items.room.x + (width * static_cast<float>(index % items.columns)),
          items.room.y + static_cast<float>(items.top_of(index) - offset()), width,
          items.row_height};
}

Widget* VirtualList::row_of(std::size_t index) const {
  const auto found =
      std::ranges::find_if(items_->rows, [&](const ListRow* row) { return row->index == index; });
  return found != items_->rows.end() ? *found : nullptr;
}

bool VirtualList::handle(const Event& event) {
  Items& items = *items_;
  if (event.kind == Event::Kind::key && items.key(event)) return true;
  if (ScrollArea::handle(event)) {
    if (event.is_press()) items.pressed.reset();
    return true;
  }
  if (event.kind == Event::Kind::press) return items.press(event);
  if (event.kind != Event::Kind::release) return false;
  const std::optional<Modifiers> held = std::exchange(items.chooses_on_release, std::nullopt);
  if (held && ui()->dragged() == nullptr && items.pressed && *items.pressed < items.count) {
    items.choose(*items.pressed, *held);
  }
  return false;
}

Vec2 VirtualList::measure_content(float /*available_width*/) {
  constexpr float most_rows = 12;
  return {0, min(static_cast<float>(items_->height()), most_rows * items_->row_height)};
}

void VirtualList::arrange_content(Rect content) {
  Items& items = *items_;
  const bool following = items.follows_end && at_end();
  // As if the bar were there, so that its coming cannot change the columns that called for it.
  const float for_cells = content.width - style().text.size;
  items.columns = items.cell_width > 0 ? std::max(to_int(for_cells / items.cell_width), 1) : 1;
  const double limit = max(items.height() - content.height, 0.0);
  double wanted = following ? limit : min(offset(), limit);
  if (const auto index = std::exchange(items.to_show, std::nullopt);
      index && *index < items.count) {
    const double top = items.top_of(*index);
    wanted = min(max(wanted, top + items.row_height - content.height), top);
  }
  if (abs(wanted - offset()) > 1) scroll_to(wanted);
  items.room = set_extent(items.height(), content);
  items.place_rows();
}

}  // namespace tw::ui
