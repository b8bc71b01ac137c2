#include <algorithm>
#include <map>

#include <tickwork/core/text.hpp>
#include <tickwork/editor_form/form.hpp>
#include <tickwork/workspace/descriptions.hpp>
#include <tickwork/workspace/layers.hpp>
#include <tickwork/workspace/shape.hpp>

#include "field_builder.hpp"

namespace tw::editor {
namespace {

using TypesByName = std::map<std::string, std::string, std::less<>>;

/// Every other member of an entity is a section of its own.
constexpr std::string_view fixed_members[] = {
    "$schema",  "format",     "id",      "name",    "comment",  "prefab",           "position",
    "rotation", "scale",      "mask",    "tags",    "slots",    "overrides",        "installers",
    "values",   "behaviours", "process", "proxies", "children", "ends_with_process"};

std::span<const Json> schema_section(const Json& schema, std::string_view section) {
  return schema.contains(section) ? schema.at(section).items() : std::span<const Json>();
}

TypesByName types_in(const Json& schema, std::string_view section) {
  TypesByName types;
  for (const Json& entry : schema_section(schema, section)) {
    types[text_or(entry, "name")] = text_or(entry, "type");
  }
  return types;
}

TypesByName member_types(const Json& schema) {
  TypesByName types = types_in(schema, "scene_members");
  const TypesByName builtin = types_in(schema, "builtin_keys");
  for (const std::string name : {"sprite", "camera", "footprint", "sensor"}) {
    if (const auto key = builtin.find("tw:" + name); key != builtin.end())
      types[name] = key->second;
  }
  return types;
}

/// Those that the prefab gives or the entity adds, then those that it drops.
std::vector<std::string> written_keys(const ValueLayers& layers) {
  std::vector<std::string> keys;
  for (const Json* layer : {layers.effective, layers.own}) {
    if (layer == nullptr) continue;
    for (const JsonMember& member : layer->members()) {
      if (std::ranges::count(keys, member.key) == 0) keys.push_back(member.key);
    }
  }
  return keys;
}

Json starting_member(std::string_view name) {
  if (name.starts_with("body_")) return Json::object({{"shapes", Json::array({Json::object()})}});
  return Json::object();
}

class EntityFields {
public:
  EntityFields(const FormSubject& subject, const Json& schema)
      : subject_(subject),
        schema_(schema),
        builder_(schema.contains("types") ? schema.at("types") : schema,
                 !subject.effective.is_null()),
        layers_{&subject.own, subject.effective.is_null() ? nullptr : &subject.effective} {}

  void add_transform() {
    FormField& group = add_group("Transform");
    const bool is_3d = has_place_in_3d();
    const Json zeros = is_3d ? Json::array({0, 0, 0}) : Json::array({0, 0});
    const Json presets =
        Json::object({{"position", zeros},
                      {"rotation", is_3d ? zeros : Json(0)},
                      {"scale", is_3d ? Json::array({1, 1, 1}) : Json::array({1, 1})}});
    for (const JsonMember& preset : presets.members()) {
      ValueLayers layers = layers_.member(preset.key);
      layers.preset = &preset.value;
      const std::size_t count =
          (layers.written() != nullptr ? *layers.written() : preset.value).size();
      constexpr std::string_view types[] = {"float", "float", "Vec2", "Vec3", "Quat"};
      FormField& field = group.children.emplace_back(
          builder_.build("", preset.key, types[std::min<std::size_t>(count, 4)], layers));
      field.is_angle = preset.key == "rotation" && count != 4;
      // Where an instance stands is its own affair, and never applied to its prefab.
      if (preset.key != "scale" && subject_.own.contains("prefab") && layers.own != nullptr) {
        field.origin = FieldOrigin::own;
      }
    }
  }

  void add_members() {
    const TypesByName types = member_types(schema_);
    for (const std::string& key : written_keys(layers_)) {
      if (std::ranges::count(fixed_members, key) == 0)
        fields.push_back(part("", key, types, layers_));
    }
    for (const auto& [name, type] : types) {
      if (lacks(layers_.member(name))) {
        additions.push_back({"Members", label_of(name), name, starting_member(name)});
      }
    }
  }

  /// Installers or behaviours.
  void add_named(const std::string& section, std::string_view noun) {
    const TypesByName types = types_in(schema_, section);
    const ValueLayers layers = layers_.member(section);
    if (add_if_misshapen(section)) return;
    for (const std::string& name : written_keys(layers)) {
      FormField& field = fields.emplace_back(part(section, name, types, layers));
      field.label = name;
      field.help = noun;
    }
    for (const auto& [name, type] : types) {
      if (!lacks(layers.member(name))) continue;
      additions.push_back({label_of(section), name, path_with(section, name), Json::object()});
    }
  }

  void add_values(const Json& declared_keys) {
    TypesByName types = types_in(schema_, "keys");
    for (const JsonMember& key : declared_keys.members()) {
      types[key.key] = editing::type_of_declared_key(key.value);
    }
    const ValueLayers layers = layers_.member("values");
    if (add_if_misshapen("values")) return;
    FormField group = builder_.start(FieldKind::record, "", "values", layers);
    for (const std::string& name : written_keys(layers)) {
      const auto type = types.find(name);
      FormField& field = group.children.emplace_back(
          type != types.end()
              ? builder_.build("values", name, type->second, layers.member(name))
              : builder_.start(FieldKind::unknown, "values", name, layers.member(name)));
      field.label = name;
      field.is_removable = field.origin == FieldOrigin::own;
      if (const Json* declared = declared_keys.find(name))
        field.help = text_or(*declared, "description");
    }
    if (!group.children.empty()) fields.push_back(std::move(group));
    for (const auto& [name, type] : types) {
      if (layers.member(name).written() != nullptr) continue;
      additions.push_back({"Values", name, path_with("values", name), builder_.blank_of(type)});
    }
  }

  void add_process() {
    const TypesByName types = types_in(schema_, "processes");
    const ValueLayers layers = layers_.member("process");
    if (lacks(layers)) {
      if (layers.own != nullptr) fields.push_back(part("", "process", types, layers_));
      for (const auto& [name, type] : types)
        additions.push_back({"Processes", name, "process", name});
      return;
    }
    if (add_if_misshapen("process")) return;
    FormField& group =
        fields.emplace_back(builder_.start(FieldKind::record, "", "process", layers));
    group.is_removable = true;
    FormField& choice = group.children.emplace_back(
        builder_.start(FieldKind::choice, "process", "type", layers.member("type")));
    if (!choice.value.is_string()) choice.value = "";
    for (const auto& [name, type] : types) choice.choices.push_back(name);
    const auto type = types.find(choice.value.as_string());
    const ValueLayers inside = layers.member("fields");
    if (type == types.end()) {
      if (inside.written() == nullptr) return;
      group.children.push_back(builder_.start(FieldKind::unknown, "process", "fields", inside));
      return;
    }
    FormField record = builder_.build("process", "fields", type->second, inside);
    if (record.kind != FieldKind::record) group.children.push_back(record);
    std::ranges::move(record.children, std::back_inserter(group.children));
  }

  void add_proxies() {
    const ValueLayers layers = layers_.member("proxies");
    if (add_if_misshapen("proxies")) return;
    FormField group = builder_.start(FieldKind::record, "", "proxies", layers);
    for (const std::string& name : written_keys(layers)) {
      const ValueLayers inside = layers.member(name);
      FormField field = builder_.start(FieldKind::choice, "proxies", name, inside);
      for (const Json& proxy : schema_section(schema_, "proxies")) {
        if (text_or(proxy, "interface") == name) field.choices.push_back(text_or(proxy, "name"));
      }
      if (field.choices.empty() || !field.value.is_string()) field.kind = FieldKind::unknown;
      if (lacks(inside)) field.kind = FieldKind::dropped;
      field.is_removable = field.kind != FieldKind::dropped;
      group.children.push_back(std::move(field));
    }
    if (!group.children.empty()) fields.push_back(std::move(group));
    for (const Json& proxy : schema_section(schema_, "proxies")) {
      const std::string name = text_or(proxy, "interface");
      if (!lacks(layers.member(name))) continue;
      additions.push_back(
          {"Proxies", text_or(proxy, "name"), path_with("proxies", name), proxy.at("name")});
    }
  }

  void add_general() {
    FormField& group = add_group("Entity");
    FormField& tags =
        group.children.emplace_back(builder_.build("", "tags", "Mask", layers_.member("tags")));
    tags.choices.clear();
    for (const auto& [name, type] : types_in(schema_, "tags")) tags.choices.push_back(name);
    const Json usual_mask = Json::array({"pausable"});
    ValueLayers mask = layers_.member("mask");
    mask.preset = &usual_mask;
    group.children.push_back(builder_.build("", "mask", "Mask", mask));
    group.children.back().help = "Unless it is set here, an entity has its parent's mask";
    group.children.push_back(
        builder_.build("", "ends_with_process", "bool", layers_.member("ends_with_process")));
    group.children.push_back(
        builder_.build("", "slots", "map<name, Entity>", layers_.member("slots")));
    group.children.push_back(builder_.build("", "comment", "string", layers_.member("comment")));
    FormField& comment = group.children.back();
    comment.origin = std::min(comment.origin, FieldOrigin::own);
  }

  std::vector<FormField> fields;
  std::vector<FormAddition> additions;

private:
  [[nodiscard]] static bool lacks(const ValueLayers& layers) {
    return layers.written() == nullptr || layers.written()->is_null();
  }

  [[nodiscard]] bool has_place_in_3d() const {
    const Json& whole = *layers_.written();
    for (const char* const key : {"position", "rotation", "scale"}) {
      if (whole.contains(key)) return whole.at(key).size() > 2;
    }
    if (whole.contains("sprite") || whole.contains("camera")) return false;
    return subject_.is_in_3d || std::ranges::any_of(whole.members(), [](const JsonMember& each) {
             return each.key == "model" || each.key == "light" || each.key.ends_with("_3d");
           });
  }

  FormField& add_group(std::string label) {
    FormField& group = fields.emplace_back();
    group.kind = FieldKind::record;
    group.label = std::move(label);
    return group;
  }

  /// A member that should be an object, and is not, is shown as it is written.
  bool add_if_misshapen(std::string_view key) {
    const ValueLayers layers = layers_.member(key);
    if (layers.written() == nullptr || layers.written()->is_object()) return false;
    fields.emplace_back(builder_.start(FieldKind::json, "", key, layers)).is_removable = true;
    return true;
  }

  /// A member, an installer or a behaviour.
  [[nodiscard]] FormField part(std::string_view holder_path, const std::string& name,
                               const TypesByName& types, const ValueLayers& holder) const {
    const ValueLayers layers = holder.member(name);
    if (lacks(layers)) return builder_.start(FieldKind::dropped, holder_path, name, layers);
    const auto type = types.find(name);
    FormField field = type != types.end()
                          ? builder_.build(holder_path, name, type->second, layers)
                          : builder_.start(FieldKind::unknown, holder_path, name, layers);
    field.is_removable = true;
    return field;
  }

  const FormSubject& subject_;
  const Json& schema_;
  FieldBuilder builder_;
  ValueLayers layers_;
};

}  // namespace

Form Form::of_entity(FormSubject subject, const Json& schema, const Json& declared_keys) {
  editing::expand_shorthand(subject.own);
  editing::expand_shorthand(subject.effective);
  Form form(std::move(subject));
  EntityFields made(form.subject_, schema);
  made.add_transform();
  made.add_members();
  made.add_named("installers", "installer");
  made.add_named("behaviours", "behaviour");
  made.add_values(declared_keys);
  made.add_process();
  made.add_proxies();
  made.add_general();
  form.fields_ = std::move(made.fields);
  form.additions_ = std::move(made.additions);
  return form;
}

}  // namespace tw::editor
