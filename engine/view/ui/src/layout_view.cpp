#include <map>

#include <tickwork/core/fault.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui/layout_view.hpp>
#include <tickwork/ui/scrolling.hpp>

#include "theme_data.hpp"
#include "ui_state.hpp"

namespace tw::ui {
namespace {

constexpr int max_layout_widgets = 10'000;
constexpr float largest_layout_number = 1e9F;

using Makers = std::map<std::string, LayoutView::Maker, std::less<>>;

template <class W>
std::unique_ptr<Widget> make_plain(ObjectReader& /*keys*/) {
  return std::make_unique<W>();
}

double read_layout_number(ObjectReader& keys, std::string_view key, double fallback,
                          double least = -largest_layout_number) {
  // Read twice: once to report on it, and once to keep the digits that a float would lose.
  const float checked =
      keys.number(key, not_a_number, static_cast<float>(least), largest_layout_number);
  return is_nan(checked) ? fallback : keys.optional(key)->as_double();
}

NumberRange read_range(ObjectReader& keys, NumberRange range) {
  range.min = read_layout_number(keys, "min", range.min);
  range.max = read_layout_number(keys, "max", range.max);
  range.step = read_layout_number(keys, "step", 0, 0);
  range.whole = keys.boolean("whole", false);
  return range;
}

Makers built_in_makers() {
  Makers makers{{"box", make_plain<Widget>},        {"row", make_plain<Row>},
                {"column", make_plain<Column>},     {"stack", make_plain<Stack>},
                {"spacer", make_plain<Spacer>},     {"separator", make_plain<Separator>},
                {"scroll", make_plain<ScrollArea>}, {"list", make_plain<VirtualList>},
                {"checkbox", make_plain<Checkbox>}, {"dropdown", make_plain<Dropdown>}};
  makers["label"] = [](ObjectReader& keys) {
    auto label = std::make_unique<Label>();
    label->set_wraps(keys.boolean("wraps", false));
    return label;
  };
  makers["icon"] = [](ObjectReader& keys) { return std::make_unique<Icon>(keys.string("icon")); };
  makers["image"] = [](ObjectReader& keys) {
    auto image = std::make_unique<Image>();
    const Name sheet = Name::intern(keys.string("sheet"));
    image->set_sheet(sheet, keys.integer("frame", 0, 0, INT32_MAX));
    return image;
  };
  makers["button"] = [](ObjectReader& keys) {
    auto button = std::make_unique<Button>();
    button->set_icon(keys.string("icon"));
    return button;
  };
  makers["icon_button"] = [](ObjectReader& keys) {
    return std::make_unique<IconButton>(keys.string("icon"), "");
  };
  makers["slider"] = [](ObjectReader& keys) {
    return std::make_unique<Slider>(0, read_range(keys, {.min = 0, .max = 1}));
  };
  makers["number_field"] = [](ObjectReader& keys) {
    return std::make_unique<NumberField>(0, read_range(keys, {}));
  };
  makers["progress"] = [](ObjectReader& keys) {
    auto bar = std::make_unique<ProgressBar>();
    bar->set_max(read_layout_number(keys, "max", 1, 0));
    return bar;
  };
  makers["text_field"] = [](ObjectReader& keys) {
    auto field = std::make_unique<TextField>("", keys.string("placeholder"));
    field->set_icon(keys.string("icon"));
    return field;
  };
  makers["section"] = [](ObjectReader& keys) {
    return std::make_unique<Section>("", keys.boolean("open", true));
  };
  return makers;
}

/// What a widget held when its file was read, so that a user's changes can be told from the file's.
using FirstValues = std::map<std::string, Json, std::less<>>;

struct LayoutReader {
  const LayoutView& view;
  const Makers& makers;
  Diagnostics& problems;
  FirstValues first_values;
  int count = 0;

  std::unique_ptr<Widget> make(ObjectReader& keys) {
    const Json* type = keys.required("type");
    if (type == nullptr) return nullptr;
    std::vector<std::string_view> names;
    for (const auto& maker : makers) names.emplace_back(maker.first);
    const Result<std::size_t> index = read_choice(*type, "type", names);
    if (index) return makers.find(names[*index])->second(keys);
    problems.push_back(index.error());
    return nullptr;
  }

  void read_options(Dropdown& dropdown, ObjectReader& keys) {
    std::vector<std::string> options;
    for (const Json& option : keys.array("options")) {
      const auto text = read_string(option, "an option");
      if (text) options.emplace_back(*text);
      if (!text) problems.push_back(text.error());
    }
    dropdown.set_options(std::move(options));
  }

  void check_range(const Json& json, const Widget& widget) {
    const auto bound = [&](std::string_view key, double fallback) {
      const Json* value = json.find(key);
      return value != nullptr && value->is_number() ? value->as_double() : fallback;
    };
    const NumberRange usual =
        widget.type() == "slider" ? NumberRange{.min = 0, .max = 1} : NumberRange{};
    if (bound("min", usual.min) <= bound("max", usual.max)) return;
    problems.push_back(error_at(json, "ui.bad_range", "'min' is above 'max'",
                                "Set both. A slider's are 0 and 1 unless they are given."));
  }

  void check_icon(const Json* name) {
    if (name == nullptr || !name->is_string() || view.ui() == nullptr) return;
    const Theme& theme = view.ui()->theme();
    if (name->as_string().empty() || theme.has_icon(name->as_string())) return;
    problems.push_back(error_at(*name, "ui.unknown_icon",
                                concat({"the theme has no icon '", name->as_string(), "'"}),
                                suggest_name(name->as_string(), theme.icon_names())));
  }

  void read_value(Widget& widget, const Json& value) {
    const Json usual = widget.json_value();
    widget.set_json_value(value);
    std::string_view wanted;
    if (widget.type() == "dropdown") {
      if (!value.is_number() && widget.json_value() != value) wanted = "one of the options";
    } else if (usual.is_number() && !value.is_number()) {
      wanted = "a number";
    } else if ((usual.is_bool() || usual.is_string()) && usual.kind() != value.kind()) {
      wanted = usual.is_bool() ? "true or false" : "text";
    }
    if (!wanted.empty()) problems.push_back(wrong_type(value, "value", wanted));
  }

  void read_common_keys(Widget& widget, ObjectReader& keys) {
    widget.set_id(keys.string("id")).add_class(keys.string("class"));
    widget.set_tooltip(keys.string("tooltip")).set_text_key(keys.string("text_key"));
    widget.set_visible(keys.boolean("visible", true)).set_enabled(keys.boolean("enabled", true));
    widget.action = keys.string("action");
    widget.binding = keys.string("bind");
    if (keys.optional("text") != nullptr) widget.set_text(keys.string("text"));
    if (const Json* value = keys.optional("value")) read_value(widget, *value);
    if (keys.boolean("focus", false)) widget.focus();
    const Palette* palette = view.ui() != nullptr ? &view.ui()->theme().data().colors : nullptr;
    for (const JsonMember& member : keys.object("style")) {
      const Result<Declaration> declaration = read_declaration(member, palette);
      if (declaration) declare_style(widget, *declaration);
      if (!declaration) problems.push_back(declaration.error());
    }
  }

  std::unique_ptr<Widget> read(const Json& json) {
    if (++count == max_layout_widgets + 1) {
      problems.push_back(
          error_at(json, "ui.too_many_widgets",
                   concat({"the layout has more than ", max_layout_widgets, " widgets"}),
                   "Show long runs of items in a list."));
    }
    if (count > max_layout_widgets) return nullptr;
    ObjectReader keys(json, "a widget", problems);
    std::unique_ptr<Widget> widget = make(keys);
    if (widget == nullptr) return nullptr;
    if (auto* dropdown = dynamic_cast<Dropdown*>(widget.get())) read_options(*dropdown, keys);
    check_range(json, *widget);
    check_icon(json.find("icon"));
    read_common_keys(*widget, keys);
    if (!widget->id().empty() && !first_values.emplace(widget->id(), widget->json_value()).second) {
      problems.push_back(error_at(json.at("id"), "ui.duplicate_id",
                                  concat({"two widgets have the ID '", widget->id(), "'"}),
                                  "Rename one, or use a class to style both."));
    }
    if (view.on_widget) view.on_widget(*widget, keys);
    auto* section = dynamic_cast<Section*>(widget.get());
    Widget& holder = section != nullptr ? section->body() : *widget;
    for (const Json& child : keys.array("children")) {
      if (std::unique_ptr<Widget> made = read(child)) holder.adopt(std::move(made));
    }
    keys.refuse_unknown_keys();
    return widget;
  }
};

void carry_over(Widget& former, const Json& first_value, Widget& fresh) {
  if (former.type() != fresh.type()) return;
  if (former.focusable() && !(former.json_value() == first_value)) {
    fresh.set_json_value(former.json_value());
  }
  auto* scrolled = dynamic_cast<ScrollArea*>(&former);
  auto* scrolling = dynamic_cast<ScrollArea*>(&fresh);
  if (scrolled != nullptr && scrolling != nullptr) scrolling->scroll_to(scrolled->offset());
}

}  // namespace

struct LayoutView::Types {
  Makers makers = built_in_makers();
  FirstValues first_values;
};

LayoutView::LayoutView() : Widget("layout"), types_(std::make_unique<Types>()) {}

LayoutView::~LayoutView() = default;

Diagnostics LayoutView::load(const Json& file) {
  Diagnostics problems;
  ObjectReader keys(file, "the layout", problems);
  read_file_format(keys);
  LayoutReader reader{*this, types_->makers, problems};
  const Json* root = keys.required("root");
  std::unique_ptr<Widget> fresh = root != nullptr ? reader.read(*root) : nullptr;
  keys.refuse_unknown_keys();
  if (!problems.empty() || fresh == nullptr) return problems;

  Widget* to_focus = nullptr;
  for (const auto& [id, first_value] : types_->first_values) {
    Widget* former = find(id);
    Widget* successor = fresh->find(id);
    if (former == nullptr || successor == nullptr) continue;
    carry_over(*former, first_value, *successor);
    if (former->has_mark(Mark::focus_within) && successor->focusable()) to_focus = successor;
  }
  types_->first_values = std::move(reader.first_values);
  clear();
  adopt(std::move(fresh));
  if (to_focus != nullptr) to_focus->focus();
  notify(on_load);
  return problems;
}

void LayoutView::watch(FileSystem& files, std::string path) {
  TW_ASSERT(ui() != nullptr, "a layout view must be in a UI before it watches a file");
  ui()->watch(files, std::move(path), *this, [this](const Json& file) { return load(file); });
}

void LayoutView::define(std::string type, Maker make) {
  types_->makers[std::move(type)] = std::move(make);
}

}  // namespace tw::ui
