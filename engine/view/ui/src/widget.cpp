#include <algorithm>

#include <tickwork/core/fault.hpp>

#include "ui_state.hpp"
#include "words.hpp"

namespace tw::ui {
namespace {

Widget& declare_number(Widget& widget, std::string_view property, float number) {
  declare_style(widget, {.property = property_index(property), .numbers = {number, 0, 0, 0}});
  return widget;
}

template <class Choice>
Widget& declare_choice(Widget& widget, std::string_view property, Choice choice) {
  return declare_number(widget, property, static_cast<float>(static_cast<int>(choice)));
}

unsigned bit_of(Mark mark) { return 1U << static_cast<unsigned>(mark); }

}  // namespace

void set_ui_of_subtree(Widget& widget, Ui* ui) {
  WidgetNode& node = widget.node();
  node.ui = ui;
  node.layout_stale = true;
  node.measurements = {};
  for (const auto& child : node.children) set_ui_of_subtree(*child, ui);
  if (ui == nullptr) return;
  if (!node.text_key.empty()) widget.set_text(ui->translate(node.text_key));
  if (std::exchange(node.wants_focus, false)) ui->state().wanting_focus = WidgetRef(&widget);
}

void declare_style(Widget& widget, const Declaration& declaration) {
  std::vector<Declaration>& own = widget.node().own_style;
  const auto found = std::ranges::find(own, declaration.property, &Declaration::property);
  if (found != own.end() && *found == declaration) return;
  (found != own.end() ? *found : own.emplace_back()) = declaration;
  mark_style_stale(widget);
}

Widget::Widget(std::string_view type) : node_(std::make_unique<WidgetNode>()) {
  node_->type = Name::intern(type);
}

Widget::~Widget() = default;

Widget& Widget::adopt(std::unique_ptr<Widget> child, std::size_t index) {
  TW_ASSERT(child != nullptr && child->parent() == nullptr && !child->contains(this));
  Widget& added = *child;
  auto& siblings = node_->children;
  siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(std::min(index, siblings.size())),
                  std::move(child));
  added.node_->parent = this;
  added.node_->whole_subtree_stale = true;
  mark_style_stale(added);
  relayout();
  if (Ui* owner = ui()) {
    set_ui_of_subtree(added, owner);
    if (Widget* eager = std::exchange(owner->state().wanting_focus, {}).get()) eager->focus();
  }
  return added;
}

std::unique_ptr<Widget> Widget::detach() {
  TW_ASSERT(parent() != nullptr, "a widget with no parent cannot be taken from it");
  if (ui() != nullptr) {
    ui()->state().forget(*this);
    set_ui_of_subtree(*this, nullptr);
  }
  Widget& former = *std::exchange(node_->parent, nullptr);
  auto& siblings = former.node_->children;
  auto found = siblings.end() - 1;  // From the end, where `clear` works.
  while (found->get() != this) --found;
  std::unique_ptr<Widget> self = std::move(*found);
  siblings.erase(found);
  former.relayout();
  return self;
}

void Widget::remove() {
  if (parent() == nullptr) return;
  Ui* owner = ui();
  std::unique_ptr<Widget> self = detach();
  if (owner != nullptr) owner->state().removed.push_back(std::move(self));
}

void Widget::clear() {
  while (!node_->children.empty()) node_->children.back()->remove();
}

Widget* Widget::parent() const { return node_->parent; }
std::span<const std::unique_ptr<Widget>> Widget::children() const { return node_->children; }
Ui* Widget::ui() const { return node_->ui; }

std::weak_ptr<void> Widget::lifetime() const {
  if (node_->lifetime == nullptr) node_->lifetime = std::make_shared<char>();
  return node_->lifetime;
}

bool Widget::contains(const Widget* other) const {
  while (other != nullptr && other != this) other = other->parent();
  return other != nullptr;
}

Widget* Widget::find_widget(std::string_view id) {
  if (!id.empty() && node_->id == id) return this;
  for (const auto& child : children()) {
    if (Widget* found = child->find_widget(id)) return found;
  }
  return nullptr;
}

void Widget::fail_to_find(std::string_view id) {
  fail("ui.unknown_id", {"no widget of the wanted kind has the ID '", id, "'"},
       {"Check its \"id\" and \"type\"."});
}

void Widget::visit(const std::function<void(Widget&)>& visitor) {
  visitor(*this);
  for (const auto& child : children()) child->visit(visitor);
}

Widget& Widget::set_id(std::string_view id) {
  if (node_->id != id) mark_style_stale(*this);
  node_->id = id;
  return *this;
}

Widget& Widget::add_class(std::string_view names) {
  for (auto name = take_word(names); !name.empty(); name = take_word(names)) set_class(name, true);
  return *this;
}

Widget& Widget::set_class(std::string_view name, bool present) {
  if (has_class(name) == present) return *this;
  if (present) node_->classes.push_back(name_id(name));
  if (!present) std::erase(node_->classes, name_id(name));
  mark_style_stale(*this);
  return *this;
}

Widget& Widget::set_mark(Mark mark, bool present) {
  if (has_mark(mark) == present) return *this;
  node_->marks ^= bit_of(mark);
  mark_style_stale(*this);
  // Its own painting may depend on the mark, even if its style does not.
  if (is_solid(*this)) redraw();
  return *this;
}

Widget& Widget::set_visible(bool visible) {
  if (std::exchange(node_->visible, visible) == visible) return *this;
  mark_style_stale(*this);
  if (parent() != nullptr) parent()->relayout();
  return *this;
}

Widget& Widget::set_enabled(bool enabled) { return set_mark(Mark::disabled, !enabled); }

Widget& Widget::set_focusable(bool focusable) {
  node_->focusable = focusable;
  return *this;
}

Widget& Widget::set_clips(bool clips) {
  if (std::exchange(node_->clips, clips) != clips) redraw();
  return *this;
}

Widget& Widget::set_tooltip(std::string_view text) {
  node_->tooltip = text;
  return *this;
}

Widget& Widget::set_text_key(std::string_view key) {
  node_->text_key = key;
  if (ui() != nullptr && !key.empty()) set_text(ui()->translate(key));
  return *this;
}

std::string_view Widget::type() const { return node_->type.text(); }
const std::string& Widget::id() const { return node_->id; }
bool Widget::has_mark(Mark mark) const { return (node_->marks & bit_of(mark)) != 0; }
bool Widget::visible() const { return node_->visible; }
bool Widget::focusable() const { return node_->focusable; }
const std::string& Widget::tooltip() const { return node_->tooltip; }

bool Widget::has_class(std::string_view name) const {
  return std::ranges::find(node_->classes, name_id(name)) != node_->classes.end();
}

bool Widget::shown() const {
  return visible() && (parent() != nullptr ? parent()->shown() : ui() != nullptr);
}

bool Widget::enabled() const {
  return !has_mark(Mark::disabled) && (parent() == nullptr || parent()->enabled());
}

Widget& Widget::set_direction(Direction direction) {
  return declare_choice(*this, "direction", direction);
}
Widget& Widget::set_grow(float share) { return declare_number(*this, "grow", share); }
Widget& Widget::set_width(float width) { return declare_number(*this, "width", width); }
Widget& Widget::set_height(float height) { return declare_number(*this, "height", height); }
Widget& Widget::set_gap(float gap) { return declare_number(*this, "gap", gap); }
Widget& Widget::set_align(Alignment align) { return declare_choice(*this, "align", align); }
Widget& Widget::set_justify(Alignment justify) { return declare_choice(*this, "justify", justify); }
Widget& Widget::set_anchor(Anchor anchor) { return declare_choice(*this, "anchor", anchor); }
Widget& Widget::set_cursor(Cursor cursor) { return declare_choice(*this, "cursor", cursor); }

Widget& Widget::set_padding(Edges padding) {
  declare_style(*this, {.property = property_index("padding"),
                        .numbers = {padding.left, padding.top, padding.right, padding.bottom}});
  return *this;
}

Widget& Widget::set_style(std::string_view property, const Json& value) {
  const auto declaration =
      read_declaration({.key = std::string(property), .value = value}, nullptr);
  if (!declaration) throw Fault(declaration.error());
  declare_style(*this, *declaration);
  return *this;
}

const Style& Widget::style() const { return node_->style; }
Rect Widget::area() const { return node_->area; }
Rect Widget::content_area() const { return style().padding.inside(area()); }

void Widget::focus() {
  node_->wants_focus = ui() == nullptr;
  if (ui() != nullptr) ui()->set_focus(this);
}

void Widget::redraw() {
  if (shown()) ui()->redraw();
}

void Widget::relayout() {
  for (Widget* each = this; each != nullptr; each = each->parent()) {
    each->node_->layout_stale = true;
    each->node_->measurements = {};
    if (!each->visible()) return;
  }
  if (ui() != nullptr) ui()->redraw();
}

void Widget::report_action() {
  if (!action.empty() && ui() != nullptr) notify(ui()->on_action, std::string(action), *this);
}

std::string Widget::text() const { return {}; }
void Widget::set_text(std::string_view /*text*/) {}
Json Widget::json_value() const { return {}; }
void Widget::set_json_value(const Json& /*value*/) {}
bool Widget::handle(const Event& /*event*/) { return false; }
void Widget::paint(Painter& /*painter*/) {}
void Widget::paint_over(Painter& /*painter*/) {}
void Widget::reveal(Rect /*area*/) {}

}  // namespace tw::ui
