#include "tick_lists.hpp"

#include <utility>

#include <tickwork/core/text.hpp>

namespace tw::editor {
namespace {

/// "Watching → Stunned", "Hit from Archer#8: handled  {damage: 5}", or a note as it was written.
std::string describe_event(const Json& event) {
  const std::string kind = text_of(event, "kind");
  std::string text = text_of(event, "text");
  if (const std::size_t arrow = text.find("->"); kind == "transition" && arrow < text.size()) {
    text.replace(arrow, 2, "→");
  }
  if (kind == "message") text.erase(0, text.find(' ') + 1);
  if (const Json* fields = event.find("fields"); fields != nullptr && fields->size() > 0) {
    text += "  " + brief(fields);
  }
  return text;
}

}  // namespace

TickLists::TickLists(Editor& editor, Debugger& debugger, ui::Widget& row)
    : DebuggerPanel(editor, debugger, row) {
  add_events();
  row.add<ui::Separator>();
  add_changes();
  watch(TickView::study, [this] { show_study(); });
  debugger.on_change([this] { show_status(); });
  show_study();
}

TickLists::Listing TickLists::add_listing(std::string_view id, std::string_view title,
                                          float share) {
  auto& column = root().add<ui::Column>();
  column.set_width(0).set_grow(share);
  auto& header = column.add<ui::Row>();
  header.set_height(24).set_padding({8, 0, 8, 0}).set_gap(6);
  header.add<ui::Label>(title, "small muted bold");
  Listing listing{.count = &header.add<ui::Label>("", "small faint")};
  listing.note = &add_cell(header, 1, "small accent");
  listing.note->set_style("text_align", "end");
  auto& stack = column.add<ui::Stack>();
  stack.set_grow().set_height(0);
  listing.list = &stack.add<ui::VirtualList>();
  listing.list->set_id(id);
  listing.list->set_selecting(ui::VirtualList::Selecting::one);
  listing.placeholder = &add_placeholder(stack);
  return listing;
}

const Json& TickLists::row_at(std::string_view list, std::size_t index) {
  static const Json none;
  const std::span<const Json> rows = items_of(debugger().view(TickView::study), list);
  return index < rows.size() ? rows[index] : none;
}

void TickLists::add_events() {
  events_ = add_listing("time.events", "Messages and transitions", 5);
  ui::VirtualList& list = *events_.list;
  list.make_row = [](ui::Widget& row) {
    row.add<ui::Icon>("", "muted");
    add_cell(row, 1, "muted");
    add_cell(row, 3);
  };
  list.bind_row = [this](ui::Widget& row, std::size_t index) {
    const Json& event = row_at("events", index);
    const std::string kind = text_of(event, "kind");
    const std::string text = describe_event(event);
    auto& icon = static_cast<ui::Icon&>(cell(row, 0));
    icon.set_icon(kind == "message" ? "message" : (kind == "transition" ? "arrow_right" : "info"));
    cell(row, 1).set_text(text_of(event, "owner"));
    cell(row, 2).set_text(text);
    row.set_tooltip(text);
  };
  list.on_select = [this, &list] {
    if (!list.current()) return;
    const Json& event = row_at("events", *list.current());
    if (text_of(event, "kind") != "note")
      debugger().set_focus("processes." + text_of(event, "owner"));
  };
}

void TickLists::add_changes() {
  changes_ = add_listing("time.changes", "Changes", 6);
  changes_.note->set_id("time.finding");
  ui::VirtualList& list = *changes_.list;
  list.make_row = [](ui::Widget& row) {
    add_cell(row, 5);
    add_cell(row, 3, "mono muted");
    row.add<ui::Icon>("arrow_right", "faint");
    add_cell(row, 3, "mono warning");
  };
  list.bind_row = [this](ui::Widget& row, std::size_t index) {
    const Json& change = row_at("changes", index);
    const std::string path = text_of(change, "path");
    cell(row, 0).set_text(short_path(path));
    cell(row, 1).set_text(brief(change.find("before")));
    cell(row, 3).set_text(brief(change.find("after")));
    row.set_tooltip(concat({path, "\n", cell(row, 1).text(), " → ", cell(row, 3).text()}));
  };
  const auto path_at = [this](std::size_t index) {
    return text_of(row_at("changes", index), "path");
  };
  list.on_select = [this, &list, path_at] {
    if (!list.current()) return;
    const std::string path = path_at(*list.current());
    debugger().set_focus(owner_path(path));
    debugger().find_writer(path);
  };
  list.on_activate = [this, path_at](std::size_t index) {
    debugger().go_to_last_change(path_at(index));
  };
  list.on_item_menu = [this, path_at](std::optional<std::size_t> index, Vec2 position) {
    if (index) open_field_menu(path_at(*index), position);
  };
}

void TickLists::show_study() {
  const Json& study = debugger().view(TickView::study);
  const auto show = [&](const Listing& listing, std::string_view rows, std::string_view count) {
    const std::size_t shown = items_of(study, rows).size();
    const std::int64_t all = number_of(study, count);
    listing.list->set_selection({});
    listing.list->set_count(shown);
    listing.placeholder->set_visible(shown == 0);
    listing.count->set_text(all == 0 ? ""
                                     : (std::cmp_equal(all, shown)
                                            ? concat({all})
                                            : concat({"the first ", shown, " of ", all})));
  };
  show(events_, "events", "event_count");
  show(changes_, "changes", "change_count");
  show_status();
}

void TickLists::show_status() {
  const TimeStatus& status = debugger().status();
  const Json& study = debugger().view(TickView::study);
  const auto say = [this](std::string_view of_events, std::string_view of_changes) {
    events_.placeholder->set_text(of_events);
    changes_.placeholder->set_text(of_changes);
  };
  if (!status.is_paused) {
    say("Pause to look into a tick", "Pause to see what a tick changed");
  } else if (study.is_null()) {
    say("", "");
  } else if (number_of(study, "tick") == status.first_tick) {
    say("", "The timeline begins here");
  } else {
    say("None in this tick", "Only time passed in this tick");
  }
  changes_.note->set_text(debugger().finding());
}

}  // namespace tw::editor
