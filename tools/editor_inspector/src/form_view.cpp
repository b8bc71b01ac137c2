#include "form_view.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>

namespace tw::editor {
namespace {

constexpr float row_button_size = 20;
constexpr float nesting_indent = 12;

/// Narrower as it is nested, so that the controls line up. A file's settings have longer names.
float label_width(const FormTarget& target, int depth) {
  const float widest = target.entities.empty() ? 132 : 108;
  return widest - (nesting_indent * static_cast<float>(std::clamp(depth - 1, 0, 3)));
}

bool has_parts(const FormField& field) {
  return field.kind == FieldKind::record || field.kind == FieldKind::list ||
         field.kind == FieldKind::map;
}

/// All that decides which widgets there are.
void append_shape(const std::vector<FormField>& fields, std::string& shape) {
  for (const FormField& field : fields) {
    shape += concat(
        {field.path, " ", field.type, " ", static_cast<int>(field.kind), field.is_removable, "("});
    for (const std::string& choice : field.choices) shape += choice + ",";
    append_shape(field.children, shape);
    shape += ")";
  }
}

std::function<void()> sender(const SharedContext& context, std::string_view verb,
                             const std::string& path,
                             Json (Form::*operation)(std::string_view) const) {
  return [context, label = concat({verb, " ", path}), path, operation] {
    context->send(label, [path, operation](const Form& form) { return (form.*operation)(path); });
  };
}

ui::Widget& add_row_button(ui::Widget& row, std::string_view icon, std::string_view tooltip,
                           std::function<void()> clicked) {
  return row.add<ui::IconButton>(icon, tooltip, std::move(clicked))
      .add_class("small")
      .set_style("color", "faint");
}

std::string tooltip_of(const FormField& field) {
  if (field.kind == FieldKind::unknown) {
    return concat({"The game's schema has no '", field.key, "'. It is kept as it is written."});
  }
  return concat({field.path, field.type.empty() ? "" : ": ", field.type,
                 field.help.empty() ? "" : "\n", field.help});
}

}  // namespace

FormView::FormView(Editor& editor, ui::Widget& parent)
    : editor_(editor),
      root_(parent.add<ui::Column>()),
      // After a refusal, this puts the true value back.
      edits_(editor, [this] { show(context_->target); }),
      context_(std::make_shared<FieldContext>(FieldContext{&editor, &edits_, {}})) {}

void FormView::send(std::string label, FormEdits::Operation operation) {
  context_->send(std::move(label), std::move(operation));
}

void FormView::show(const FormTarget& target) {
  const bool is_other = target != context_->target;
  if (is_other) context_ = std::make_shared<FieldContext>(FieldContext{&editor_, &edits_, target});
  form_ = target.document.empty() ? std::nullopt : form_of(editor_, target);
  std::string shape;
  if (form_) append_shape(form_->fields(), shape);
  if (is_other || shape != shape_) {
    shape_ = std::move(shape);
    const ui::Widget* focused = root_.ui() != nullptr ? root_.ui()->focused() : nullptr;
    const std::string focused_id = !is_other && root_.contains(focused) ? focused->id() : "";
    rebuild();
    if (ui::Widget* again = focused_id.empty() ? nullptr : root_.find(focused_id)) again->focus();
  }
  std::size_t next = 0;
  if (form_) show_values(form_->fields(), next);
}

void FormView::rebuild() {
  shows_.clear();
  root_.clear();
  if (!form_) return;
  const int depth = context_->target.entities.empty() ? 1 : 0;
  root_.set_padding(depth == 0 ? ui::Edges{} : ui::Edges{8, 4, 4, 4}).set_gap(depth == 0 ? 0 : 2);
  for (const FormField& field : form_->fields()) add_field(root_, field, depth);
}

void FormView::show_values(const std::vector<FormField>& fields, std::size_t& next) {
  for (const FormField& field : fields) {
    shows_[next++](field);
    show_values(field.children, next);
  }
}

void FormView::add_field(ui::Widget& parent, const FormField& field, int depth) {
  if (has_parts(field)) return add_section(parent, field, depth);
  add_row(depth == 0 ? parent.add<ui::Column>().set_padding({8, 3, 4, 3}) : parent, field, depth);
}

void FormView::add_row(ui::Widget& parent, const FormField& field, int depth) {
  const ShowField show_custom = add_custom_inspector(parent, field);
  ui::Widget& row = parent.add<ui::Row>().add_class("form_row").set_gap(4);
  const bool is_unknown = field.kind == FieldKind::unknown;
  ui::Widget& label = row.add<ui::Label>(field.label, "form_label").set_tooltip(tooltip_of(field));
  label.set_id("label:" + field.path).set_width(label_width(context_->target, depth));
  if (is_unknown) row.add<ui::Icon>("warning", "warning").set_tooltip(tooltip_of(field));
  const ShowField show_control = add_control(row, field, context_);
  // The room stays when the button hides, so that the controls line up.
  ui::Widget& end = row.add<ui::Row>().set_width(row_button_size);
  ui::Widget& button =
      field.is_removable
          ? add_row_button(end, "close", "Remove",
                           sender(context_, "Remove", field.path, &Form::remove))
          : add_row_button(end, "undo", "", sender(context_, "Reset", field.path, &Form::reset));
  button.set_id((field.is_removable ? "remove:" : "reset:") + field.path);
  row.on_context_menu = [this, &row, path = field.path](Vec2 position) {
    open_context_menu(row, menu_for(path), position);
  };
  shows_.emplace_back(
      [&label, &button, show_custom, show_control, is_unknown](const FormField& now) {
        show_custom(now);
        show_control(now);
        const bool overrides = now.origin == FieldOrigin::overriding;
        const bool is_written = now.origin >= FieldOrigin::own;
        label.set_style("color", is_unknown   ? "warning"
                                 : overrides  ? "accent"
                                 : is_written ? "text"
                                              : "muted");
        label.set_class("bold", overrides);
        if (now.is_removable) return;
        button.set_visible(is_written && now.kind != FieldKind::dropped);
        button.set_tooltip(overrides ? "Revert to the prefab's value" : "Reset to the default");
      });
}

void FormView::add_section(ui::Widget& parent, const FormField& field, int depth) {
  const std::string key = field.path.empty() ? field.label : field.path;
  const bool is_item = field.key.empty() && depth > 0;
  const bool starts_open = depth == 0 || is_item || field.kind != FieldKind::record ||
                           field.origin != FieldOrigin::unset;
  auto& section =
      parent.add<ui::Section>(field.label, opened_.contains(key) ? opened_.at(key) : starts_open);
  section.on_toggle = [this, key](bool is_open) { opened_[key] = is_open; };
  if (depth > 0) section.add_class("nested");
  section.body().set_gap(2).set_padding(depth == 0 ? ui::Edges{8, 4, 4, 6}
                                                   : ui::Edges{nesting_indent, 0, 0, 0});
  ui::Widget& header = section.header().set_id("section:" + key);
  ui::Widget& mark =
      header.add<ui::Icon>("dot", "accent").set_tooltip("It differs from the prefab");
  ui::Widget& note = header.add<ui::Label>(depth == 0 ? field.help : "", "faint small");
  if (depth > 0) header.set_tooltip(tooltip_of(field));
  if (field.kind != FieldKind::record) add_grow_button(header, field);
  if (field.is_removable) {
    add_row_button(header, "close", "Remove", sender(context_, "Remove", field.path, &Form::remove))
        .set_id("remove:" + field.path);
  }
  header.on_context_menu = [this, &header, path = field.path](Vec2 position) {
    open_context_menu(header, menu_for(path), position);
  };
  shows_.emplace_back([&mark, &note, show_custom = add_custom_inspector(section.body(), field)](
                          const FormField& now) {
    show_custom(now);
    mark.set_visible(now.origin == FieldOrigin::overriding);
    if (now.kind == FieldKind::record) return;
    const std::size_t hidden = now.mixed != 0 ? 0 : now.value.size() - now.children.size();
    note.set_text(concat({counted(now.value.size(), "item"),
                          hidden > 0 ? concat({", ", hidden, " not shown"}) : ""}));
  });
  for (const FormField& child : field.children) add_field(section.body(), child, depth + 1);
  if (field.children.empty() && depth == 0)
    section.body().add<ui::Label>("It has no settings", "faint");
}

void FormView::add_grow_button(ui::Widget& header, const FormField& field) {
  const auto grow = [context = context_, path = field.path](const std::string& key) {
    context->send("Add to " + path, [=](const Form& form) { return form.grow(path, key); });
  };
  const auto clicked = [this, grow, is_map = field.kind == FieldKind::map, label = field.label] {
    is_map ? editor_.ask_text(concat({"A name to add to ", label}), "", grow) : grow("");
  };
  add_row_button(header, "plus", "Add an item", clicked).set_id("grow:" + field.path);
}

ShowField FormView::add_custom_inspector(ui::Widget& parent, const FormField& field) {
  const FormTarget& target = context_->target;
  const InspectorType* custom =
      target.entities.size() == 1 ? editor_.inspector_for(field.path) : nullptr;
  if (custom == nullptr) return [](const FormField& /*now*/) {};
  ui::Widget& place = parent.add<ui::Column>();
  return [&place, context = context_, make = custom->make,
          shown = std::make_shared<std::optional<Json>>()](const FormField& now) {
    if (*shown == now.value) return;
    *shown = now.value;
    place.clear();
    make(*context->editor, place,
         {context->target.document, context->target.entities.front(), now.path, now.value});
  };
}

std::vector<ui::MenuItem> FormView::menu_for(const std::string& path) const {
  const FormField* field = form_ ? form_->find(path) : nullptr;
  if (field == nullptr) return {};
  const bool overrides = field->origin == FieldOrigin::overriding;
  std::vector<ui::MenuItem> items;
  if (overrides) {
    items.push_back({.text = "Apply to the prefab",
                     .run = sender(context_, "Apply", path, &Form::apply),
                     .icon = "prefab"});
  }
  if (overrides || !field->is_removable) {
    items.push_back({.text = overrides ? "Revert to the prefab" : "Reset to the default",
                     .run = sender(context_, overrides ? "Revert" : "Reset", path, &Form::reset),
                     .icon = "undo",
                     .enabled = field->origin >= FieldOrigin::own});
  }
  if (field->is_removable) {
    items.push_back({.text = "Remove",
                     .run = sender(context_, "Remove", path, &Form::remove),
                     .icon = "trash"});
  }
  items.push_back({.text = "Copy its path",
                   .run = [this, path] { root_.ui()->clipboard().set_text(path); },
                   .icon = "copy"});
  return items;
}

}  // namespace tw::editor
