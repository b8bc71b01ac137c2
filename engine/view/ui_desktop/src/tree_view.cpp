#include <algorithm>
#include <unordered_set>

#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/notify.hpp>
#include <tickwork/ui/ui.hpp>
#include <tickwork/ui_desktop/tree_view.hpp>

namespace tw::ui {
namespace {

constexpr float tree_indent = 14;
constexpr int deepest_indent = 16;
constexpr double unfold_under_drag_seconds = 0.7;

struct TreeList : VirtualList {
  TreeList() : VirtualList("tree_list") {}

  bool handle(const Event& event) override {
    return VirtualList::handle(event) || otherwise(event);
  }

  std::function<bool(const Event&)> otherwise;
};

}  // namespace

struct TreeView::Rows {
  struct Listed {
    TreeId id = 0;
    int depth = 0;
    bool has_children = false;
  };
  struct Target {
    std::optional<std::size_t> row;
    TreeId id = 0;
    TreeDrop place = TreeDrop::into;

    bool operator==(const Target&) const = default;
  };

  TreeView& tree;
  TreeList& list;
  TextField& name_field;
  std::vector<Listed> listed;
  bool stale = true;
  bool all_open = false;
  std::unordered_set<TreeId> toggled;  ///< Those that differ from `all_open`.
  std::vector<TreeId> selection;
  TreeId renaming = 0;
  std::optional<Target> target;

  const std::vector<Listed>& rows() {
    if (!std::exchange(stale, false)) return listed;
    listed.clear();
    struct Level {
      TreeId parent;
      std::size_t count;
      std::size_t next = 0;
    };
    std::vector<Level> path;
    if (tree.child_count && tree.child_at) path.push_back({0, tree.child_count(0)});
    while (!path.empty()) {
      Level& level = path.back();
      if (level.next == level.count) {
        path.pop_back();
        continue;
      }
      const TreeId id = tree.child_at(level.parent, level.next++);
      const std::size_t count = tree.child_count(id);
      listed.push_back({id, static_cast<int>(path.size()) - 1, count > 0});
      if (count > 0 && tree.is_open(id)) path.push_back({id, count});
    }
    list.set_count(listed.size());
    show_selection();
    return listed;
  }

  std::optional<std::size_t> row_of(TreeId id) {
    const auto found = std::ranges::find(rows(), id, &Listed::id);
    if (found == listed.end()) return std::nullopt;
    return static_cast<std::size_t>(found - listed.cbegin());
  }

  void show_selection() {
    const std::unordered_set<TreeId> chosen(selection.begin(), selection.end());
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < listed.size() && indices.size() < chosen.size(); ++index) {
      if (chosen.contains(listed[index].id)) indices.push_back(index);
    }
    list.set_selection(std::move(indices));
  }

  /// Those that stay selected keep their order, so the last is the latest.
  void take_selection() {
    std::unordered_set<TreeId> fresh;
    for (const std::size_t index : list.selection()) fresh.insert(listed[index].id);
    std::erase_if(selection, [&](TreeId id) { return fresh.erase(id) == 0; });
    for (const std::size_t index : list.selection()) {
      if (fresh.contains(listed[index].id)) selection.push_back(listed[index].id);
    }
    notify(tree.on_select);
  }

  void toggle(std::size_t index) {
    tree.set_open(listed[index].id, !tree.is_open(listed[index].id));
  }

  void make_row(Widget& row) {
    row.add<Icon>("", "twist").on_event = [this](const Event& event) {
      const auto index = event.is_press() ? list.item_at(event.position) : std::nullopt;
      if (!index || !listed[*index].has_children) return false;
      toggle(*index);
      return true;
    };
    row.add<Icon>("", "kind");
    row.add<Label>();
    row.add<Label>("", "muted small").set_grow().set_style("text_align", "end");
  }

  void bind_row(Widget& row, std::size_t index) const {
    const Listed& node = listed[index];
    const TreeRow look = tree.describe ? tree.describe(node.id) : TreeRow{};
    const auto parts = row.children();
    const char* twist = tree.is_open(node.id) ? "chevron_down" : "chevron_right";
    // No theme has this colour, so it leaves the usual one.
    const Json color = look.color.empty() ? "inherit" : look.color;
    static_cast<Icon&>(*parts[0]).set_icon(node.has_children ? twist : "");
    static_cast<Icon&>(*parts[1]).set_icon(look.icon);
    parts[1]->set_visible(!look.icon.empty()).set_style("color", color);
    parts[2]->set_style("color", color).set_text(look.text);
    parts[3]->set_visible(!look.detail.empty()).set_text(look.detail);
    row.set_padding({2 + indent_of(index), 0, 6, 0}).set_tooltip(look.tooltip);
  }

  [[nodiscard]] float indent_of(std::size_t index) const {
    return tree_indent * static_cast<float>(min(listed[index].depth, deepest_indent));
  }

  bool handle_key(const Event& event) {
    if (!list.current()) return false;
    std::size_t index = *list.current();
    const Listed node = listed[index];
    const bool open = node.has_children && tree.is_open(node.id);
    if (event.is_key(KeyCode::f2) && tree.on_rename) {
      tree.begin_rename(node.id);
      return true;
    }
    const bool inwards = event.is_key(KeyCode::right);
    if (!inwards && !event.is_key(KeyCode::left)) return false;
    if (node.has_children && open != inwards) {
      toggle(index);
    } else if (inwards ? open : node.depth > 0) {
      while (!inwards && listed[index].depth >= node.depth) --index;
      list.set_current(inwards ? index + 1 : index);
      take_selection();
    }
    return true;
  }

  [[nodiscard]] std::optional<Target> target_at(const DragData& data, Vec2 position) const {
    const auto row = list.item_at(position);
    std::vector<TreeDrop> places{TreeDrop::into};
    if (row) {
      const Rect box = list.item_area(*row);
      const float down = (position.y - box.y) / box.height;
      const TreeDrop edge = down < 0.5F ? TreeDrop::before : TreeDrop::after;
      places.insert(abs(down - 0.5F) > 0.25F ? places.begin() : places.end(), edge);
    }
    const TreeId id = row ? listed[*row].id : 0;
    for (const TreeDrop place : places) {
      if (tree.accepts_node_drop && tree.accepts_node_drop(data, id, place))
        return Target{row, id, place};
    }
    return std::nullopt;
  }

  void aim_at(std::optional<Target> wanted) {
    if (std::exchange(target, wanted) == wanted) return;
    tree.redraw();
    if (!wanted || wanted->place != TreeDrop::into || wanted->id == 0) return;
    tree.ui()->after(unfold_under_drag_seconds, tree, [this, wanted] {
      if (target == wanted) tree.set_open(wanted->id, true);
    });
  }

  bool hear_list(const Event& event) {
    if (event.kind == Event::Kind::key) return handle_key(event);
    if (event.kind == Event::Kind::drag_leave) aim_at(std::nullopt);
    if (event.drag == nullptr) return false;
    const std::optional<Target> found = target_at(*event.drag, event.position);
    const bool drops = event.kind == Event::Kind::drop;
    aim_at(drops ? std::nullopt : found);
    if (found && drops) notify(tree.on_node_drop, *event.drag, found->id, found->place);
    return found.has_value();
  }

  void end_rename(bool keep, bool refocus) {
    const TreeId id = std::exchange(renaming, 0);
    if (id == 0) return;
    const std::string name = name_field.text();
    name_field.set_visible(false);
    if (refocus) list.focus();
    if (keep && row_of(id) && name != tree.describe(id).text) notify(tree.on_rename, id, name);
  }

  void place_name_field() {
    const auto index = row_of(renaming);
    if (!index) return end_rename(false, true);
    const Rect box = list.item_area(*index);
    const Widget* row = list.row_of(*index);
    const float text_x = row != nullptr ? row->children()[2]->area().x : box.x;
    name_field.place(Edges{.left = max(text_x - box.x - 7, 0.0F)}.inside(box));
  }
};

TreeView::TreeView() : Widget("tree"), rows_(new Rows{*this, add<TreeList>(), add<TextField>()}) {
  Rows& rows = *rows_;
  TreeList& list = rows.list;
  set_clips(true);
  list.set_selecting(VirtualList::Selecting::many);
  list.otherwise = [&rows](const Event& event) { return rows.hear_list(event); };
  list.make_row = [&rows](Widget& row) { rows.make_row(row); };
  list.bind_row = [&rows](Widget& row, std::size_t index) { rows.bind_row(row, index); };
  list.on_select = [&rows] { rows.take_selection(); };
  list.on_activate = [this](std::size_t index) {
    on_activate ? notify(on_activate, id_at(index)) : rows_->toggle(index);
  };
  list.on_item_menu = [this](std::optional<std::size_t> index, Vec2 position) {
    notify(on_node_menu, index && *index < row_count() ? id_at(*index) : 0, position);
  };

  rows.name_field.set_id("tree.name").set_visible(false);
  rows.name_field.on_submit = [&rows](const std::string&) { rows.end_rename(true, true); };
  rows.name_field.on_event = [&rows](const Event& event) {
    if (event.kind == Event::Kind::blur) rows.end_rename(true, false);
    if (event.is_key(KeyCode::escape)) rows.end_rename(false, true);
    return event.is_key(KeyCode::escape);
  };
}

TreeView::~TreeView() = default;

void TreeView::reload() {
  rows_->stale = true;
  relayout();
}

void TreeView::refresh() { rows_->list.refresh(); }
void TreeView::set_selecting(VirtualList::Selecting selecting) {
  rows_->list.set_selecting(selecting);
}
bool TreeView::is_open(TreeId id) const { return rows_->all_open != rows_->toggled.contains(id); }

void TreeView::set_open(TreeId id, bool open) {
  if (is_open(id) == open) return;
  if (rows_->toggled.erase(id) == 0) rows_->toggled.insert(id);
  reload();
}

void TreeView::set_all_open(bool open) {
  rows_->all_open = open;
  rows_->toggled.clear();
  reload();
}

void TreeView::show(TreeId id) {
  for (TreeId above = id; parent_of && above != 0;) {
    above = parent_of(above);
    if (above != 0) set_open(above, true);
  }
  if (const auto index = rows_->row_of(id)) rows_->list.scroll_to_item(*index);
}

void TreeView::begin_rename(TreeId id) {
  rows_->end_rename(true, false);
  show(id);
  if (!describe || !rows_->row_of(id)) return;
  TextField& field = rows_->name_field;
  field.set_text(describe(id).text);
  field.set_visible(true).focus();
  field.select_all();
  rows_->renaming = id;
}

const std::vector<TreeId>& TreeView::selection() const { return rows_->selection; }

void TreeView::set_selection(std::vector<TreeId> ids) {
  if (ids == rows_->selection) return;
  rows_->selection = std::move(ids);
  if (!rows_->stale) rows_->show_selection();
}

std::size_t TreeView::row_count() const { return rows_->rows().size(); }
TreeId TreeView::id_at(std::size_t row) const { return rows_->rows().at(row).id; }

VirtualList& TreeView::list() { return rows_->list; }

void TreeView::paint_over(Painter& painter) {
  if (!rows_->target) return;
  const Rows::Target& target = *rows_->target;
  if (!target.row || *target.row >= rows_->listed.size()) {
    painter.outline(area().grown(-2), style().accent, 1, 4);
    return;
  }
  const Rect box = rows_->list.item_area(*target.row);
  if (target.place == TreeDrop::into) {
    painter.fill(box, style().accent.with_alpha(0.15F), 4);
    painter.outline(box, style().accent, 1, 4);
    return;
  }
  const float x = box.x + rows_->indent_of(*target.row) + tree_indent;
  const float y = target.place == TreeDrop::before ? box.y : box.max().y;
  painter.line({x, y}, {box.max().x, y}, style().accent, 2);
  painter.circle({x, y}, 3, style().accent);
}

void TreeView::arrange_content(Rect content) {
  TreeList& list = rows_->list;
  // A list that can be dragged from selects on release, so only such a tree's should say so.
  if (on_node_drag && !list.on_item_drag) {
    list.on_item_drag = [this](std::size_t index) { return on_node_drag(id_at(index)); };
  }
  rows_->rows();
  list.place(content);
  if (rows_->renaming != 0) rows_->place_name_field();
}

}  // namespace tw::ui
