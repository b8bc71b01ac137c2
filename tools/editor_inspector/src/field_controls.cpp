#include "field_controls.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_widgets/panel_parts.hpp>
#include <tickwork/editor_widgets/picker.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/ui/fields.hpp>
#include <tickwork/ui_desktop/color_field.hpp>
#include <tickwork/workspace/descriptions.hpp>

#include "layer_grid.hpp"

namespace tw::editor {
namespace {

constexpr std::string_view mixed_text = "—";
constexpr double degrees_in_radian = 180 / std::numbers::pi;

using SetField = std::function<void(Json value)>;

SetField setter_for(const FormField& field, const SharedContext& context) {
  return [context, path = field.path](Json value) {
    context->send("Set " + path, [path, value = std::move(value)](const Form& form) {
      return form.set(path, value);
    });
  };
}

double shown_number(const FormField& field, const Json& stored) {
  if (!field.is_angle) return stored.as_double();
  return std::round(stored.as_double() * degrees_in_radian * 100) / 100;
}

/// A drag leaves more digits than a float holds, and a file is no place for them.
Json stored_number(const FormField& field, double shown) {
  const double number = field.is_angle ? shown / degrees_in_radian : shown;
  if (number == std::round(number) && std::abs(number) < 0x1p53)
    return static_cast<std::int64_t>(number);
  return field.type == "double" ? Json(number) : Json(static_cast<float>(number));
}

ui::NumberField& add_number_field(ui::Widget& row, const FormField& field) {
  const bool is_whole = field.kind == FieldKind::integer || field.is_whole;
  const double limit = is_whole ? 0x1p53 - 1 : 1e38;
  auto& number = row.add<ui::NumberField>(
      0, ui::NumberRange{std::max(field.minimum, -limit), std::min(field.maximum, limit),
                         is_whole || field.is_angle ? 1.0 : 0.0, is_whole});
  number.set_grow().set_width(0);
  if (field.is_angle) number.set_tooltip("Degrees");
  return number;
}

/// All that a control's callback needs of its field.
FormField without_contents(const FormField& field) {
  FormField bare;
  bare.path = field.path;
  bare.type = field.type;
  bare.is_angle = field.is_angle;
  return bare;
}

ShowField add_number(ui::Widget& row, const FormField& field, const SharedContext& context) {
  ui::NumberField& number = add_number_field(row, field);
  number.set_id(field.path);
  number.on_commit = [set = setter_for(field, context), bare = without_contents(field)](
                         double value) { set(stored_number(bare, value)); };
  return [&number](const FormField& now) {
    number.set_value(shown_number(now, now.value));
    if (now.mixed != 0) number.set_mixed();
  };
}

ShowField add_numbers(ui::Widget& row, const FormField& field, const SharedContext& context) {
  constexpr std::string_view colors[] = {"axis_x", "axis_y", "axis_z", "muted"};
  const std::string_view letters = field.type == "Rect" ? "XYWH" : "XYZW";
  std::vector<ui::NumberField*> numbers;
  for (std::size_t at = 0; at < field.value.size(); ++at) {
    ui::NumberField& number = *numbers.emplace_back(&add_number_field(row, field));
    number.set_prefix(letters.substr(at, 1), field.type == "Rect" ? "muted" : colors[at]);
    number.set_id(concat({field.path, "[", at, "]"}));
    number.on_commit = [context, at, bare = without_contents(field)](double value) {
      context->send("Set " + bare.path, [=](const Form& form) {
        return form.change(bare.path, [&](Json& list) {
          if (at < list.items().size()) list.at(at) = stored_number(bare, value);
        });
      });
    };
  }
  return [numbers](const FormField& now) {
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      numbers[at]->set_value(shown_number(now, now.value.at(at)));
      if ((now.mixed & (1U << at)) != 0) numbers[at]->set_mixed();
    }
  };
}

ShowField add_layers(ui::Widget& row, const FormField& field, const SharedContext& context) {
  auto& grid = row.add<LayerGrid>();
  grid.set_id(field.path).set_grow().set_width(0);
  grid.on_switch = [context, path = field.path](std::uint32_t bit, bool is_on) {
    context->send("Set " + path, [=](const Form& form) {
      return form.change(path, [&](Json& mask) {
        if (!mask.fits_int64()) return;
        const auto old = static_cast<std::uint32_t>(mask.as_int64());
        mask = is_on ? old | bit : old & ~bit;
      });
    });
  };
  row.add<ui::IconButton>("more", "All layers, or none",
                          [&grid, set = setter_for(field, context)] {
                            ui::open_menu(*grid.ui(),
                                          {{.text = "All", .run = [set] { set(UINT32_MAX); }},
                                           {.text = "None", .run = [set] { set(0); }}},
                                          grid.area());
                          })
      .add_class("small");
  return [&grid](const FormField& now) {
    grid.show(static_cast<std::uint32_t>(now.value.as_int64()), now.mixed);
  };
}

ShowField add_flag(ui::Widget& row, const FormField& field, const SharedContext& context) {
  auto& box = row.add<ui::Checkbox>();
  box.set_id(field.path);
  box.on_change = setter_for(field, context);
  row.add<ui::Spacer>();
  return [&box](const FormField& now) {
    box.set_checked(now.value.as_bool() && now.mixed == 0);
    box.set_text(now.mixed != 0 ? mixed_text : "");
  };
}

Color color_in(const Json& value) {
  if (value.is_string()) return parse_color(value.as_string()).value_or(Color());
  return {value.at(0).as_float(), value.at(1).as_float(), value.at(2).as_float(),
          value.size() > 3 ? value.at(3).as_float() : 1};
}

ShowField add_color(ui::Widget& row, const FormField& field, const SharedContext& context) {
  auto& swatch = row.add<ui::ColorField>();
  swatch.set_id(field.path).set_grow().set_width(0);
  swatch.on_commit = [set = setter_for(field, context)](Color color) {
    set(ui::ColorField(color).json_value());
  };
  return [&swatch](const FormField& now) {
    swatch.set_value(color_in(now.value));
    swatch.set_tooltip(now.mixed != 0 ? "The selection has other colours too" : "");
  };
}

/// The clips of the sheet that the first of the target shows.
std::vector<std::string> clips_of_target(const FieldContext& context) {
  std::vector<std::string> clips;
  const std::optional<ResolvedEntity> entity =
      context.editor->resolve(context.target.entities.front());
  const Json* sprite = entity ? entity->value.find("sprite") : nullptr;
  const Json* name = sprite != nullptr ? sprite->find("sheet") : nullptr;
  if (name == nullptr || !name->is_string()) return clips;
  const Document* sheet = context.editor->document_at(name->as_string() + ".sheet.json");
  if (sheet == nullptr || !sheet->root().body.contains("clips")) return clips;
  for (const JsonMember& clip : sheet->root().body.at("clips").members()) clips.push_back(clip.key);
  return clips;
}

ShowField add_text(ui::Widget& row, const FormField& field, const SharedContext& context) {
  auto& text = row.add<ui::TextField>();
  text.set_id(field.path).set_grow().set_width(0);
  const SetField set = setter_for(field, context);
  const bool is_json = field.kind != FieldKind::text;
  text.set_read_only(field.kind == FieldKind::unknown);
  text.on_commit = [set, is_json](const std::string& typed) {
    set(is_json ? parse_json(typed, "").value_or(Json(typed)) : Json(typed));
  };
  if (is_json) text.add_class("mono");
  // A game's own field may name an asset, though the schema cannot tell.
  text.accepts_drop = [context, is_json](const ui::DragData& data) {
    return !is_json && dragged_asset(*context->editor, data) != nullptr;
  };
  text.on_drop = [context, set](const ui::DragData& data, Vec2 /*position*/) {
    set(dragged_asset(*context->editor, data)->name);
  };
  if (field.path == "sprite.clip" && !context->target.entities.empty()) {
    row.add<ui::IconButton>("chevron_down", "The sheet's clips", [context, set, &text] {
      std::vector<ui::MenuItem> items{{.text = "None", .run = [set] { set(""); }}};
      for (const std::string& clip : clips_of_target(*context)) {
        items.push_back(
            {.text = clip, .run = [set, clip] { set(clip); }, .checked = clip == text.text()});
      }
      ui::open_menu(*text.ui(), std::move(items), text.area());
    });
  }
  return [&text, is_json](const FormField& now) {
    text.set_placeholder(now.mixed != 0 ? mixed_text : "");
    if (text.edited()) return;
    text.set_text(now.mixed != 0 ? "" : is_json ? to_string(now.value) : now.value.as_string());
  };
}

ShowField add_choice(ui::Widget& row, const FormField& field, const SharedContext& context) {
  auto& dropdown = row.add<ui::Dropdown>(field.choices, -1);
  dropdown.set_id(field.path).set_grow().set_width(0);
  dropdown.on_change = [set = setter_for(field, context), choices = field.choices](int index) {
    set(choices.at(index));
  };
  return [&dropdown](const FormField& now) {
    const auto found = std::ranges::find(now.choices, now.value.as_string());
    const bool is_known = found != now.choices.end();
    const bool is_plain = is_known && now.mixed == 0;
    dropdown.set_selected(is_plain ? static_cast<int>(found - now.choices.begin()) : -1);
    if (!is_plain) dropdown.set_text(now.mixed != 0 ? mixed_text : now.value.as_string());
    dropdown.set_class("error", !is_known);
  };
}

/// Looks like a field, and opens a list.
ui::Button& add_chooser(ui::Widget& row, const FormField& field) {
  auto& button = row.add<ui::Button>();
  button.set_id(field.path).add_class("chooser").set_grow().set_width(0);
  button.set_justify(ui::Alignment::start).set_style("background", "field");
  button.set_height(24).set_style("min_height", 24).set_padding({7, 0, 7, 0});
  return button;
}

ShowField add_names(ui::Widget& row, const FormField& field, const SharedContext& context) {
  ui::Button& button = add_chooser(row, field);
  const auto shown = std::make_shared<FormField>();
  button.on_click = [&button, shown, context] {
    std::vector<std::string> names = shown->choices;
    for (const Json& name : shown->value.items()) {
      if (std::ranges::count(names, name.as_string()) == 0) names.push_back(name.as_string());
    }
    std::vector<ui::MenuItem> items;
    for (const std::string& name : names) {
      const bool has_it =
          shown->mixed == 0 && std::ranges::count(shown->value.items(), Json(name)) > 0;
      const auto toggle = [context, path = shown->path, name, has_it] {
        context->send(concat({has_it ? "Remove " : "Add ", name}),
                      [=](const Form& form) { return form.include_name(path, name, !has_it); });
      };
      items.push_back({.text = name, .run = toggle, .checked = has_it});
    }
    if (items.empty()) items.push_back({.text = "The game's code has none", .enabled = false});
    ui::open_menu(*button.ui(), std::move(items), button.area());
  };
  return [&button, shown](const FormField& now) {
    *shown = now;
    std::string text;
    for (const Json& name : now.value.items())
      text += concat({text.empty() ? "" : ", ", name.as_string()});
    button.set_text(now.mixed != 0 ? mixed_text : text.empty() ? "None" : std::string_view(text));
  };
}

void pick_entity(ui::Widget& anchor, Editor& editor, const SetField& set) {
  std::vector<PickerItem> items{{.text = "None", .icon = "close"}};
  Json ids = Json::array({Json()});
  const Document& document = *editor.document();
  if (const Json* root_id = document.root().body.find("id")) {
    items.push_back({.text = title_of_entity(editor, ""), .icon = "prefab"});
    ids.push_back(*root_id);
  }
  document.for_each([&](const Node& node) {
    items.push_back({node.title(), node.parent->id.empty() ? "" : "in " + node.parent->title(),
                     std::string(icon_of_entity(node.body))});
    ids.push_back(node.id);
  });
  open_picker(anchor, std::move(items),
              [set, ids = std::move(ids)](std::size_t index) { set(ids.at(index)); });
}

ShowField add_entity_field(ui::Widget& row, const FormField& field, const SharedContext& context) {
  ui::Button& button = add_chooser(row, field);
  const SetField set = setter_for(field, context);
  Editor& editor = *context->editor;
  button.set_icon("link").set_tooltip("Choose an entity, or drag one here");
  button.on_click = [&button, &editor, set] { pick_entity(button, editor, set); };
  button.accepts_drop = [](const ui::DragData& data) {
    const std::vector<std::string> entities = dragged_items(data, entities_drag);
    return entities.size() == 1 && !entities.front().empty();
  };
  button.on_drop = [set](const ui::DragData& data, Vec2 /*position*/) {
    set(dragged_items(data, entities_drag).front());
  };
  return [&button, &editor](const FormField& now) {
    const bool is_root = editor.document()->root().body.contains("id") &&
                         editor.document()->root().body.at("id") == now.value;
    const std::string title = now.value.is_null()
                                  ? "None"
                                  : title_of_entity(editor, is_root ? "" : now.value.as_string());
    button.set_text(now.mixed != 0 ? mixed_text : title.empty() ? now.value.as_string() : title);
    button.set_class("error", title.empty());
  };
}

ShowField add_asset_field(ui::Widget& row, const FormField& field, const SharedContext& context) {
  ui::Button& button = add_chooser(row, field);
  const SetField set = setter_for(field, context);
  Editor& editor = *context->editor;
  const auto fits = [kind = field.asset_kind](const Asset* asset) {
    return asset != nullptr && editing::gives_asset_kind(asset->kind, kind);
  };
  button.on_click = [&button, &editor, set, fits] {
    std::vector<PickerItem> items{{.text = "None", .icon = "close"}};
    for (const Asset& asset : editor.assets()) {
      // An image and its sheet have one name.
      if (!fits(&asset) || asset.name == items.back().text) continue;
      items.push_back({.text = asset.name, .icon = std::string(icon_of_asset(asset.kind))});
    }
    open_picker(button, items,
                [set, items](std::size_t index) { set(index == 0 ? "" : items[index].text); });
  };
  button.accepts_drop = [&editor, fits](const ui::DragData& data) {
    return fits(dragged_asset(editor, data));
  };
  button.on_drop = [&editor, set](const ui::DragData& data, Vec2 /*position*/) {
    set(dragged_asset(editor, data)->name);
  };
  return [&button, &editor](const FormField& now) {
    const std::string& name = now.value.as_string();
    const Asset* asset = editor.find_asset(name);
    button.set_icon(asset != nullptr ? icon_of_asset(asset->kind) : "file");
    const std::string_view no_name = now.is_required ? "Choose one…" : "None";
    button.set_text(now.mixed != 0 ? mixed_text : name.empty() ? no_name : name);
    button.set_class("warning", now.is_required && name.empty());
    button.set_tooltip(name.empty() ? "Choose an asset, or drag one here" : name);
  };
}

ShowField add_action(ui::Widget& row, const FormField& field, const SharedContext& context) {
  const bool restores = field.kind == FieldKind::dropped;
  row.add<ui::Label>(restores ? "Removed" : "Not set", "faint").set_grow();
  row.add<ui::Button>(restores ? "Restore" : "Set",
                      [context, restores, path = field.path] {
                        context->send(concat({restores ? "Restore " : "Set ", path}),
                                      [=](const Form& form) {
                                        return restores ? form.reset(path) : form.grow(path);
                                      });
                      })
      .set_id(field.path);
  return [](const FormField& /*now*/) {};
}

}  // namespace

ShowField add_control(ui::Widget& row, const FormField& field, const SharedContext& context) {
  switch (field.kind) {
    case FieldKind::flag:
      return add_flag(row, field, context);
    case FieldKind::integer:
    case FieldKind::number:
      return add_number(row, field, context);
    case FieldKind::layers:
      return add_layers(row, field, context);
    case FieldKind::numbers:
      return add_numbers(row, field, context);
    case FieldKind::color:
      return add_color(row, field, context);
    case FieldKind::choice:
      return add_choice(row, field, context);
    case FieldKind::names:
      return add_names(row, field, context);
    case FieldKind::entity:
      return add_entity_field(row, field, context);
    case FieldKind::asset:
      return add_asset_field(row, field, context);
    case FieldKind::absent:
    case FieldKind::dropped:
      return add_action(row, field, context);
    default:
      return add_text(row, field, context);
  }
}

}  // namespace tw::editor
