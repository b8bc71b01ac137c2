#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <tickwork/core/fault.hpp>
#include <tickwork/ui/notify.hpp>
#include <tickwork/ui_desktop/dock.hpp>
#include <tickwork/ui_desktop/menu.hpp>

#include "dock_tree.hpp"
#include "split_bar.hpp"
#include "tab_bar.hpp"

namespace tw::ui {
namespace {

constexpr float dock_rim = 14;
constexpr float rim_share = 0.25F;

/// Where a dragged tab would go.
struct Landing {
  DockSide side = DockSide::center;
  std::string beside;  ///< Empty for the whole dock.
  std::string before;
  float share = 0.5F;
  Rect preview;
};

/// The edge that a point is nearest, if it is within `reach` of it.
DockSide nearest_edge(Rect area, Vec2 point, Vec2 reach) {
  const Vec2 before = (point - area.min()) / reach;
  const Vec2 after = (area.max() - point) / reach;
  const std::array distances{1.0F, before.x, after.x, before.y, after.y};
  return static_cast<DockSide>(std::ranges::min_element(distances) - distances.begin());
}

Rect part_at_side(Rect area, DockSide side, float share) {
  const Vec2 rest = area.size() * (1 - share);
  return Edges{side == DockSide::right ? rest.x : 0, side == DockSide::bottom ? rest.y : 0,
               side == DockSide::left ? rest.x : 0, side == DockSide::top ? rest.y : 0}
      .inside(area);
}

}  // namespace

struct Dock::Arrangement {
  struct Panel {
    DockPanel declared;
    Widget* body = nullptr;
    bool open = false;
  };
  struct Group {
    DockNode* node = nullptr;
    TabBar* bar = nullptr;
    Rect area;
  };

  Dock& dock;
  std::vector<Panel> panels;
  /// A closed panel keeps its place in it, so that it opens again where it was.
  DockNode root;
  // These two point into the tree: `rebuild` must follow any change of its shape.
  std::vector<Group> groups;
  std::map<const DockNode*, SplitBar*> split_bars;
  std::optional<Landing> landing;

  Panel* find(std::string_view id) {
    for (Panel& panel : panels) {
      if (panel.declared.id == id) return &panel;
    }
    return nullptr;
  }

  DockNode::Filter is_open() {
    return [this](const std::string& id) { return dock.is_open(id); };
  }

  void take_out(const std::string& id) {
    root.keep_only([&](const std::string& each) { return each != id; });
  }

  void put(const std::string& id, const Landing& where) {
    DockNode* group = root.group_of(where.beside);
    (group != nullptr ? *group : root).insert(id, where.side, where.share, where.before);
  }

  void open_where_it_was(Panel& panel) {
    const DockPanel& first = panel.declared;
    panel.open = true;
    if (root.group_of(first.id) == nullptr)
      put(first.id, {first.side, first.beside, {}, first.share});
  }

  void move(const std::string& id, Landing where) {
    if (where.before == id) return;
    if (DockNode* own = root.group_of(id); own != nullptr && where.beside == id) {
      const auto other = std::ranges::find_if(
          own->tabs, [&](const std::string& each) { return each != id && dock.is_open(each); });
      if (other == own->tabs.end()) return;
      where.beside = *other;
    }
    take_out(id);
    put(id, where);
    find(id)->open = true;
    root.group_of(id)->front = id;
    rebuild();
  }

  void show_fronts() {
    std::set<std::string_view> fronts;
    for (const Group& group : groups) {
      group.bar->set_front(group.node->front);
      fronts.insert(group.node->front);
    }
    for (const Panel& panel : panels) panel.body->set_visible(fronts.contains(panel.declared.id));
    dock.relayout();
  }

  void rebuild() {
    for (const Group& group : std::exchange(groups, {})) group.bar->remove();
    for (const auto& entry : std::exchange(split_bars, {})) entry.second->remove();
    if (root.has_any(is_open())) build(root);
    show_fronts();
  }

  void build(DockNode& node) {
    if (node.halves.empty()) {
      build_group(node);
      return;
    }
    int shown = 0;
    for (DockNode& half : node.halves) {
      if (!half.has_any(is_open())) continue;
      build(half);
      ++shown;
    }
    if (shown < 2) return;
    SplitBar& bar = *(split_bars[&node] = &dock.add<SplitBar>(node.direction));
    bar.on_slide = [this, &node](float share) {
      node.share = share;
      dock.relayout();
    };
    bar.on_let_go = [this] { notify(dock.on_change); };
  }

  void build_group(DockNode& node) {
    if (node.group_of(node.front) == nullptr || !dock.is_open(node.front)) {
      node.front = *std::ranges::find_if(node.tabs, is_open());
    }
    auto bar = std::make_unique<TabBar>();
    for (const std::string& id : node.tabs) {
      if (!dock.is_open(id)) continue;
      DockTab& tab = bar->add_tab(find(id)->declared);
      tab.on_choose = [this, id] { choose(id); };
      tab.on_close = by_user([this, id] { dock.close(id); });
      tab.on_context_menu = [this, id](Vec2 at) {
        open_menu(*dock.ui(), menu_of(id), {at.x, at.y});
      };
    }
    groups.push_back({&node, bar.get()});
    // Before its panels, so that Tab goes from a tab into what it shows.
    const auto children = dock.children();
    const auto first = std::ranges::find_if(children, [&](const auto& child) {
      return node.has_any([&](const std::string& id) { return find(id)->body == child.get(); });
    });
    dock.adopt(std::move(bar), static_cast<std::size_t>(first - children.begin()));
  }

  std::function<void()> by_user(std::function<void()> change) {
    return [this, alive = dock.lifetime(), change = std::move(change)] {
      if (alive.expired()) return;
      change();
      notify(dock.on_change);
    };
  }

  std::vector<MenuItem> menu_of(const std::string& id) {
    const auto to_edge = [&](const char* text, const char* icon, DockSide side) {
      return MenuItem{.text = text,
                      .run = by_user([this, id, side] { dock.move(id, side, {}, rim_share); }),
                      .icon = icon};
    };
    return {{.text = "Close",
             .run = by_user([this, id] { dock.close(id); }),
             .icon = "close",
             .enabled = find(id)->declared.closable},
            {},
            to_edge("Move to the left", "arrow_left", DockSide::left),
            to_edge("Move to the right", "arrow_right", DockSide::right),
            to_edge("Move to the top", "arrow_up", DockSide::top),
            to_edge("Move to the bottom", "arrow_down", DockSide::bottom)};
  }

  void choose(const std::string& id) {
    const bool changes = !dock.is_in_front(id);
    dock.show(id);
    dock.get("dock.tab." + id).focus();
    if (changes) notify(dock.on_change);
  }

  bool has_focus(const Group& group) {
    return group.bar->has_mark(Mark::focus_within) ||
           find(group.node->front)->body->has_mark(Mark::focus_within);
  }

  bool handle_key(const Event& event) {
    const auto group =
        std::ranges::find_if(groups, [&](const Group& each) { return has_focus(each); });
    if (group == groups.end()) return false;
    const auto neighbour = [](const auto& all, auto at, bool backwards) {
      const auto count = std::ssize(all);
      return all[static_cast<std::size_t>((at + (backwards ? count - 1 : 1)) % count)];
    };
    if (event.key == KeyCode::f6 && event.modifiers.ctrl) {
      choose(std::string(
          neighbour(groups, group - groups.begin(), event.modifiers.shift).node->front));
      return true;
    }
    const bool on_tab = group->bar->has_mark(Mark::focus_within);
    const bool backwards =
        event.is_key(KeyCode::page_up, {.ctrl = true}) || (on_tab && event.is_key(KeyCode::left));
    const bool forwards = event.is_key(KeyCode::page_down, {.ctrl = true}) ||
                          (on_tab && event.is_key(KeyCode::right));
    if (!backwards && !forwards) return false;
    const std::vector<DockTab*>& tabs = group->bar->tabs;
    const auto front = std::ranges::find(tabs, group->node->front, &DockTab::panel_id);
    choose(neighbour(tabs, front - tabs.begin(), backwards)->panel_id);
    return true;
  }

  static Landing landing_among_tabs(const Group& group, float x) {
    const Rect bar = group.bar->area();
    Landing found{.beside = group.node->front,
                  .preview = {group.bar->tabs.back()->area().max().x, bar.y, 2, bar.height}};
    for (const DockTab* tab : group.bar->tabs) {
      if (x >= tab->area().center().x) continue;
      found.before = tab->panel_id;
      found.preview.x = tab->area().x;
      break;
    }
    return found;
  }

  [[nodiscard]] std::optional<Landing> landing_at(Vec2 point) const {
    for (const Group& group : groups) {
      if (group.bar->area().contains(point)) return landing_among_tabs(group, point.x);
    }
    const Rect whole = dock.content_area();
    if (const DockSide side = nearest_edge(whole, point, {dock_rim, dock_rim});
        side != DockSide::center) {
      return Landing{side, {}, {}, rim_share, part_at_side(whole, side, rim_share)};
    }
    for (const Group& group : groups) {
      if (!group.area.contains(point)) continue;
      const DockSide side = nearest_edge(group.area, point, group.area.size() / 4);
      return Landing{side, group.node->front, {}, 0.5F, part_at_side(group.area, side, 0.5F)};
    }
    return std::nullopt;
  }

  void arrange(const DockNode& node, Rect room) {
    if (const auto bar = split_bars.find(&node); bar != split_bars.end()) {
      const SplitBar::Panes panes = bar->second->divide(room, node.share);
      arrange(node.halves[0], panes.first);
      arrange(node.halves[1], panes.second);
      return;
    }
    for (const DockNode& half : node.halves) arrange(half, room);
    const auto group = std::ranges::find(groups, &node, &Group::node);
    if (group == groups.end()) return;
    group->area = room;
    const float height = min(group->bar->measure(room.width).y, room.height);
    group->bar->place({room.x, room.y, room.width, height});
    find(node.front)->body->place(Edges{.top = height}.inside(room));
  }
};

Dock::Dock() : Widget("dock"), arrangement_(new Arrangement{*this}) {}

Dock::~Dock() = default;

Widget& Dock::add_panel(DockPanel panel) {
  Arrangement& all = *arrangement_;
  TW_ASSERT(!panel.id.empty() && all.find(panel.id) == nullptr,
            "a dock's panel needs a new ID, not '", panel.id, "'");
  Widget& body =
      add<Widget>("dock_panel").set_clips(true).set_class("see_through", panel.see_through);
  all.panels.push_back({std::move(panel), &body});
  if (all.panels.back().declared.open) all.open_where_it_was(all.panels.back());
  all.rebuild();
  return body;
}

std::vector<DockPanel> Dock::panels() const {
  std::vector<DockPanel> found;
  found.reserve(arrangement_->panels.size());
  for (const auto& panel : arrangement_->panels)
    found.emplace_back(panel.declared).open = panel.open;
  return found;
}

void Dock::show(std::string_view id) {
  Arrangement& all = *arrangement_;
  Arrangement::Panel* panel = all.find(id);
  if (panel == nullptr || is_in_front(id)) return;
  const bool was_open = panel->open;
  all.open_where_it_was(*panel);
  all.root.group_of(id)->front = id;
  was_open ? all.show_fronts() : all.rebuild();
}

void Dock::close(std::string_view id) {
  if (!is_open(id)) return;
  arrangement_->find(id)->open = false;
  arrangement_->rebuild();
}

void Dock::move(std::string_view id, DockSide side, std::string_view beside, float share) {
  if (arrangement_->find(id) == nullptr) return;
  arrangement_->move(std::string(id), {side, std::string(beside), {}, share});
}

void Dock::set_title(std::string_view id, std::string_view title) {
  Arrangement::Panel* panel = arrangement_->find(id);
  if (panel == nullptr || panel->declared.title == title) return;
  panel->declared.title = title;
  if (Widget* tab = find("dock.tab." + panel->declared.id)) tab->set_text(title);
  arrangement_->show_fronts();
}

bool Dock::is_open(std::string_view id) const {
  const Arrangement::Panel* panel = arrangement_->find(id);
  return panel != nullptr && panel->open;
}

bool Dock::is_in_front(std::string_view id) const {
  return is_open(id) && arrangement_->root.group_of(id)->front == id;
}

Json Dock::save() const {
  DockNode open = arrangement_->root;
  open.keep_only(arrangement_->is_open());
  return write_dock_tree(open);
}

Result<> Dock::restore(const Json& saved) {
  Arrangement& all = *arrangement_;
  Result<DockNode> root = read_dock_tree(saved);
  if (!root) return failure(root.error());
  std::set<std::string> named;
  root->keep_only(
      [&](const std::string& id) { return all.find(id) != nullptr && named.insert(id).second; });
  all.root = std::move(*root);
  for (auto& panel : all.panels) {
    panel.open = named.contains(panel.declared.id);
    if (!panel.declared.closable && panel.declared.open) all.open_where_it_was(panel);
  }
  all.rebuild();
  return {};
}

void Dock::reset() {
  Arrangement& all = *arrangement_;
  all.root = {};
  for (auto& panel : all.panels) {
    panel.open = false;
    if (panel.declared.open) all.open_where_it_was(panel);
  }
  all.rebuild();
}

bool Dock::handle(const Event& event) {
  Arrangement& all = *arrangement_;
  if (event.kind == Event::Kind::key) return all.handle_key(event);
  if (event.kind == Event::Kind::drag_leave) {
    all.landing.reset();
    redraw();
  }
  if (event.drag == nullptr || event.drag->kind != panel_drag_kind) return false;
  const std::string& id = event.drag->value.as_string();
  all.landing = all.find(id) != nullptr ? all.landing_at(event.position) : std::nullopt;
  redraw();
  if (!all.landing) return false;
  if (event.kind == Event::Kind::drop) {
    all.move(id, *all.landing);
    notify(on_change);
  }
  return true;
}

void Dock::paint_over(Painter& painter) {
  for (const auto& group : arrangement_->groups) {
    if (!arrangement_->has_focus(group)) continue;
    const Rect tab = group.bar->get("dock.tab." + group.node->front).area();
    painter.clipped(group.area,
                    [&] { painter.fill({tab.x, tab.y, tab.width, 2}, style().accent); });
  }
  if (!arrangement_->landing) return;
  const Rect preview = arrangement_->landing->preview;
  painter.fill(preview, style().accent.with_alpha(0.22F), 4);
  painter.outline(preview, style().accent, 2, 4);
}

void Dock::arrange_content(Rect content) { arrangement_->arrange(arrangement_->root, content); }

}  // namespace tw::ui
