#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include <tickwork/core/text.hpp>
#include <tickwork/state/path_syntax.hpp>
#include <tickwork/ui/fields.hpp>

#include "debugger_panels.hpp"
#include "row_tree.hpp"

namespace tw::editor {
namespace {

/// A model may hold a great deal. What lies past this many values is shown folded into one line.
constexpr std::size_t max_value_rows = 20'000;

/// As in the list of changes, a position or a colour is one value.
bool is_one_value(const Json& value) {
  constexpr std::size_t longest_vector = 4;
  if (value.size() == 0) return true;
  return value.is_array() && value.size() <= longest_vector &&
         std::ranges::all_of(value.items(), [](const Json& item) { return item.size() == 0; });
}

/// What the engine keeps of an entity, a process or a behaviour is shown with the author's own
/// parts first, and its bookkeeping last.
std::vector<std::size_t> authors_parts_first(std::span<const JsonMember> members) {
  static constexpr std::array<std::string_view, 14> order{
      "state", "fields", "state_fields", "values", "behaviours", "transform",  "transform_3d",
      "*",     "label",  "placement",    "owner",  "parent",     "generation", "serial"};
  const auto rank = [&](std::size_t index) {
    const auto found = std::ranges::find(order, members[index].key);
    return found != order.end() ? found : std::ranges::find(order, "*");
  };
  std::vector<std::size_t> indices(members.size());
  std::iota(indices.begin(), indices.end(), std::size_t{0});
  std::ranges::stable_sort(indices, {}, rank);
  return indices;
}

/// Whether it is the path of an entity, a process, or one of an entity's behaviours.
bool is_engine_record(const std::string& path) {
  const std::string owner = owner_path(path);
  if (short_path(owner) == owner) return false;
  const std::string_view rest = std::string_view(path).substr(owner.size());
  return rest.empty() || (rest.starts_with(".behaviours.") && std::ranges::count(rest, '.') == 2);
}

class StatePanel final : public DebuggerPanel {
public:
  StatePanel(Editor& editor, Debugger& debugger, ui::Widget& root)
      : DebuggerPanel(editor, debugger, root) {
    auto& stack = root.add<ui::Stack>();
    stack.set_grow().set_height(0);
    body_ = &stack.add<ui::Column>();
    add_owners();
    add_values();
    placeholder_ = &add_placeholder(stack);
    placeholder_->set_text("Play the game or open a replay to see its entities.");
    watch(TickView::entities, [this] { show_owners(); });
    watch(TickView::value, [this] { show_values(); });
    watch(TickView::study, [this] { note_changes(); });
    debugger.on_change([this] { show_status(); });
    show_status();
  }

private:
  void add_owners() {
    auto& bar = body_->add<ui::Row>();
    bar.add_class("toolbar");
    filter_ = &bar.add<ui::TextField>("", "Find an entity");
    filter_->set_icon("search").set_id("state.filter").set_grow();
    filter_->on_change = [this](const std::string&) { show_owners(); };
    auto& view = body_->add<ui::TreeView>();
    view.set_id("state.entities").set_height(0).set_grow(1);
    owners_.emplace(view);
    view.describe = [this](ui::TreeId id) {
      const RowTree::Row* row = owners_->find(id);
      if (row == nullptr) return ui::TreeRow();
      const bool is_entity = row->json->contains("id");
      const std::size_t mark = is_entity ? row->label.rfind('#') : row->label.size();
      return ui::TreeRow{.text = row->label.substr(0, mark),
                         .icon = is_entity ? "entity" : "globe",
                         .detail = row->label.substr(mark),
                         .color = is_entity ? "" : "muted"};
    };
    view.on_select = [this] {
      if (const RowTree::Row* row = owners_->selected()) debugger().set_focus(row->path);
    };
  }

  void add_values() {
    body_->add<ui::Separator>();
    auto& bar = body_->add<ui::Row>();
    bar.add_class("toolbar");
    title_ = &add_cell(bar, 1, "bold");
    title_->set_padding({4, 0, 0, 0});
    last_change_ = &bar.add<ui::Button>("Last change", [this] {
      if (const RowTree::Row* row = values_->selected()) debugger().go_to_last_change(row->path);
    });
    last_change_->set_icon("history").add_class("flat").set_id("state.last_change");
    last_change_->set_tooltip("Go to the tick that last changed the chosen field");
    value_view_ = &body_->add<ui::TreeView>();
    value_view_->set_id("state.values").set_height(0).set_grow(2);
    values_.emplace(*value_view_);
    value_view_->set_all_open(true);
    // Here the detail is the value, which is what one reads.
    ui::VirtualList& list = value_view_->list();
    list.make_row = [make_row = list.make_row](ui::Widget& row) {
      make_row(row);
      row.children().back()->set_class("muted", false).set_class("small", false).add_class("mono");
    };
    value_view_->describe = [this](ui::TreeId id) { return describe_value(id); };
    value_view_->on_select = [this] { show_status(); };
    value_view_->on_activate = [this](ui::TreeId) { last_change_->click(); };
    value_view_->on_node_menu = [this](ui::TreeId id, Vec2 position) {
      if (const RowTree::Row* row = values_->find(id)) open_field_menu(row->path, position);
    };
    finding_ = &body_->add<ui::Label>("", "small accent");
    finding_->set_wraps(true).set_id("state.finding").set_padding(8);
  }

  [[nodiscard]] ui::TreeRow describe_value(ui::TreeId id) const {
    const RowTree::Row* row = values_->find(id);
    if (row == nullptr) return {};
    const bool is_leaf = value_view_->child_count(id) == 0;
    const bool has_changed = changed_paths_.contains(row->path);
    return {.text = row->label,
            .detail = is_leaf ? brief(row->json) : "",
            .color = has_changed ? "warning" : (is_leaf ? "" : "muted"),
            .tooltip = concat({row->path, is_leaf ? "\n" + brief(row->json) : "",
                               has_changed ? "\nChanged in this tick" : ""})};
  }

  void show_owners() {
    const Json& listing = debugger().view(TickView::entities);
    owners_->clear();
    owners_->add_listing(listing, filter_->text());
    for (const Json& part :
         filter_->text().empty() ? items_of(listing, "parts") : std::span<const Json>()) {
      owners_->add(0, {text_of(part, "path"), &part, text_of(part, "label")});
    }
    owners_->select(debugger().focus());
  }

  void show_values() {
    const Json& answer = debugger().view(TickView::value);
    values_->clear();
    std::size_t room = max_value_rows;
    if (const Json* value = answer.find("value"))
      add_below(0, text_of(answer, "path"), *value, room);
    show_status();
  }

  void add_below(ui::TreeId parent, const std::string& path, const Json& value, std::size_t& room) {
    if (value.size() > room) return;
    room -= value.size();
    const bool is_item = value.is_array();
    const std::vector<std::size_t> order = value.is_object() && is_engine_record(path)
                                               ? authors_parts_first(value.members())
                                               : std::vector<std::size_t>();
    for (std::size_t place = 0; place < value.size(); ++place) {
      const std::size_t index = order.empty() ? place : order[place];
      const Json& child = is_item ? value.items()[index] : value.members()[index].value;
      const std::string label = is_item ? concat({'[', index, ']'}) : value.members()[index].key;
      std::string child_path = path;
      is_item ? static_cast<void>(child_path += label) : path_syntax::append_key(child_path, label);
      const ui::TreeId id = values_->add(parent, {child_path, &child, label});
      if (!is_one_value(child)) add_below(id, child_path, child, room);
    }
  }

  void note_changes() {
    changed_paths_.clear();
    for (const Json& change : items_of(debugger().view(TickView::study), "changes")) {
      changed_paths_.insert(text_of(change, "path"));
    }
    value_view_->refresh();
  }

  void show_status() {
    const bool has_world = debugger().status().has_world;
    body_->set_visible(has_world);
    placeholder_->set_visible(!has_world);
    const std::string& focus = debugger().focus();
    if (std::exchange(shown_focus_, focus) != focus) owners_->select(focus);
    const Json& answer = debugger().view(TickView::value);
    const bool is_absent = text_of(answer, "path") == focus && !answer.contains("value");
    title_->set_text(focus.empty()
                         ? "Choose an entity"
                         : concat({short_path(focus), is_absent ? " (not in this tick)" : ""}));
    last_change_->set_enabled(values_->selected() != nullptr);
    finding_->set_text(debugger().is_searching() ? "Searching…" : debugger().finding());
    finding_->set_visible(!finding_->text().empty());
  }

  ui::Widget* body_ = nullptr;
  ui::Label* placeholder_ = nullptr;
  ui::TextField* filter_ = nullptr;
  ui::Label* title_ = nullptr;
  ui::Button* last_change_ = nullptr;
  ui::TreeView* value_view_ = nullptr;
  ui::Label* finding_ = nullptr;
  std::optional<RowTree> owners_;
  std::optional<RowTree> values_;
  std::set<std::string> changed_paths_;
  std::string shown_focus_;
};

}  // namespace

std::unique_ptr<Panel> make_state_panel(Editor& editor, Debugger& debugger, ui::Widget& root) {
  return std::make_unique<StatePanel>(editor, debugger, root);
}

}  // namespace tw::editor
