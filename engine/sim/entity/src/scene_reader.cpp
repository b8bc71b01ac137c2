#include "scene_reader.hpp"

#include <tickwork/content/content.hpp>
#include <tickwork/entity/installer.hpp>
#include <tickwork/entity/proxy.hpp>
#include <tickwork/entity/spatial.hpp>
#include <tickwork/json/json_reader.hpp>

#include "owners.hpp"
#include "scene_sprite.hpp"
#include "store.hpp"

namespace tw::detail {
namespace {

std::string_view name_of(Member member) { return member_names[static_cast<std::size_t>(member)]; }

bool is_null(const Json* json) { return json != nullptr && json->is_null(); }

/// What is wrong with a value that has the right types; empty if nothing is.
std::string_view flaw_in(const Camera& camera) {
  return camera.zoom > 0 && is_finite(camera.zoom) ? "" : "a camera's zoom must be above 0";
}
template <class Circle>
std::string_view flaw_in(const Circle& circle) {
  return circle.radius >= 0 ? "" : "a radius cannot be below 0";
}

/// An object of a type known only at run time, in world memory, for the length of a scope.
class ScratchObject {
public:
  explicit ScratchObject(const Type& type)
      : type_(type), object_(world().memory().allocate(type.size_bytes)) {
    type_.construct(object_);
  }
  ~ScratchObject() {
    type_.destroy(object_);
    free_anywhere(object_, type_.size_bytes);
  }
  ScratchObject(const ScratchObject&) = delete;
  ScratchObject& operator=(const ScratchObject&) = delete;

  [[nodiscard]] void* get() const { return object_; }

private:
  const Type& type_;
  void* object_;
};

}  // namespace

void SceneReader::require_ok() const {
  if (ok()) return;
  const AllowHeap allow;
  throw Fault(problems().front());
}

void SceneReader::report_at(JsonPosition position, std::string_view code, TextPieces message,
                            TextPieces remedy) {
  const AllowHeap allow;
  report({.code = std::string(code),
          .message = concat(message),
          .remedy = concat(remedy),
          .place = position.place()});
}

const CatalogueEntry* SceneReader::find_listed(Name category, std::string_view name,
                                               JsonPosition position) {
  if (const CatalogueEntry* entry = find_in_catalogue(category, name)) return entry;
  const AllowHeap allow;
  std::string remedy = suggest_from_catalogue(category, name);
  remedy += category == "tag" ? " A tag is declared in C++, as a tw::Tag."
                              : " A type that only files name needs TW_REGISTER.";
  report_at(position, concat({"scene.unknown_", category}),
            {"the game has no ", category, " '", name, "'"}, {remedy});
  return nullptr;
}

Entity SceneReader::resolve(const Json& id) {
  if (!id.is_string()) {
    wrong_type(id, "an entity's ID, or null");
    return {};
  }
  const ScenePlan::Found found = plan.find(scope_, id.as_string());
  if (!found.known) {
    error(id, "scene.unknown_id", {"no entity in this file has the ID '", id.as_string(), "'"},
          {plan.suggest_id(scope_, id.as_string())});
  }
  return found.index != not_planned ? plan.entities[found.index].entity : Entity();
}

template <class Visit>
void SceneReader::for_each_written(Layers layers, Member member, Visit visit) {
  for (const SceneLayer& layer : layers) {
    if (layer[member] == nullptr) continue;
    scope_ = layer.scope;
    visit(*layer[member]);
  }
}

template <class Visit>
void SceneReader::for_each_named(Layers layers, Member member, Visit visit) {
  const bool takes_list = member == Member::installers || member == Member::behaviours;
  for_each_written(layers, member, [&](const Json& json) {
    const std::uint32_t scope = scope_;
    bool well_formed = json.is_object() || (takes_list && json.is_array());
    for (const JsonMember& entry : json.members()) {
      scope_ = scope;
      visit(Named{entry.key, &entry.value, entry.key_position});
    }
    for (const Json& item : json.items()) {
      well_formed = well_formed && item.is_string();
      if (well_formed) visit(Named{item.as_string(), nullptr, item.position()});
    }
    if (well_formed) return;
    const AllowHeap allow;
    report(tw::wrong_type(json, name_of(member),
                          takes_list ? "an object, or a list of names" : "an object"));
  });
}

template <class T>
void SceneReader::read_member(Layers layers, Member member, T& value) {
  for_each_written(layers, member,
                   [&](const Json& json) { read(type_of<T>(), json, &value, name_of(member)); });
}

template <class T>
void SceneReader::read_component(Entity entity, Layers layers, Member member, const Key<T>& key) {
  for_each_written(layers, member, [&](const Json& json) {
    if (json.is_null()) return static_cast<void>(entity.remove(key));
    T& value = entity.get_or_add(key);
    read(type_of<T>(), json, &value, name_of(member));
    if (!flaw_in(value).empty()) error(json, "scene.bad_number", {flaw_in(value)});
  });
}

void SceneReader::birth(Name scene, const PrefabOptions& options) {
  EntityStore& store = entities();
  for (PlannedEntity& planned : plan.entities) {
    const PlannedEntity* parent =
        planned.parent != not_planned ? &plan.entities[planned.parent] : nullptr;
    planned.newborn = (parent != nullptr ? parent->newborn : plan.roots[planned.root].to_be_born) &&
                      !planned.entity.alive();
    if (!planned.newborn) continue;
    planned.entity = store.create(parent != nullptr ? parent->entity : options.parent);
  }
  const PrefabOptions below_root{.process_parent = options.process_parent};
  for (const PlannedEntity& planned : plan.entities) {
    if (planned.newborn) fill(planned, scene, planned.parent == not_planned ? options : below_root);
  }
}

void SceneReader::fill(const PlannedEntity& planned, Name scene, const PrefabOptions& options) {
  const Entity entity = planned.entity;
  const Layers layers = plan.layers_of(planned);
  if (!entity.alive()) return;  // An installer of its parent killed it.

  Label label{Name::intern(planned.default_name), planned.prefab};
  read_member(layers, Member::name, label.name);
  if (!options.name.empty()) label.name = options.name;
  if (!label.name.empty() || !label.prefab.empty()) entity.set(label_key, label);
  if (planned.id != 0) entity.set(placement_key, {scene, planned.id});

  Mask entity_mask = entity.parent() != Entity() ? entity.parent().mask() : mask::pausable;
  read_member(layers, Member::mask, entity_mask);
  entity.set_mask(entity_mask);
  bool ends_with_process = false;
  read_member(layers, Member::ends_with_process, ends_with_process);
  if (ends_with_process) entity.set_ends_with_process(true);

  read_place(entity, layers);
  if (options.position) entity.transform().position = *options.position;
  if (options.rotation) entity.transform().rotation = *options.rotation;
  if (options.position_3d) entity.transform_3d().position = *options.position_3d;
  if (options.rotation_3d) entity.transform_3d().rotation = *options.rotation_3d;
  read_sprite(entity, layers);
  read_component(entity, layers, Member::camera, builtin::camera);
  read_component(entity, layers, Member::footprint, builtin::footprint);
  read_component(entity, layers, Member::sensor, builtin::sensor);
  read_tags(entity, layers);
  read_proxies(entity, layers);
  read_other_members(entity, layers);
  read_installers(entity, layers);
  if (!entity.alive()) return;
  read_values(entity, layers);
  read_behaviours(entity, layers);
  read_process(entity, layers, {.parent = options.process_parent});
}

void SceneReader::read_place(Entity entity, Layers layers) {
  Transform& transform = entity.transform();
  const auto read_finite = [&](Member member, auto& value) {
    for_each_written(layers, member, [&](const Json& json) {
      if (json.items().size() > 2) return read_place_3d(entity, member, json);
      read(type_of<std::remove_reference_t<decltype(value)>>(), json, &value, name_of(member));
      if (value - value == std::remove_reference_t<decltype(value)>{}) return;
      error(json, "scene.bad_number", {"'", name_of(member), "' must be finite"});
    });
  };
  read_finite(Member::position, transform.position);
  read_finite(Member::rotation, transform.rotation);
  read_finite(Member::scale, transform.scale);
}

void SceneReader::read_place_3d(Entity entity, Member member, const Json& json) {
  Transform3D& transform = entity.transform_3d();
  Quat numbers;
  if (member == Member::rotation && json.items().size() == 4) {
    read(type_of<Quat>(), json, &numbers, name_of(member));
    transform.rotation = to_unit(numbers);
  } else {
    Vec3 triple;
    read(type_of<Vec3>(), json, &triple, name_of(member));
    numbers = {triple.x, triple.y, triple.z};
    if (member == Member::position) transform.position = triple;
    if (member == Member::rotation) transform.rotation = Quat::from_euler(triple);
    if (member == Member::scale) transform.scale = triple;
  }
  if (!is_finite(numbers.x + numbers.y + numbers.z + numbers.w)) {
    error(json, "scene.bad_number", {"'", name_of(member), "' must be finite"});
  }
}

void SceneReader::read_sprite(Entity entity, Layers layers) {
  std::optional<SpriteDescription> description;
  for_each_written(layers, Member::sprite, [&](const Json& json) {
    if (json.is_null()) {
      description.reset();
      entity.remove(builtin::sprite);
      return;
    }
    if (!description) description.emplace(*this);
    description->read(json, entity.get_or_add(builtin::sprite));
  });
  if (description) description->finish(content_, entity.sprite());
}

void SceneReader::read_tags(Entity entity, Layers layers) {
  for_each_written(layers, Member::tags, [&](const Json& json) {
    bool well_formed = json.is_array();
    for (const Json& item : json.items()) {
      well_formed = well_formed && item.is_string();
      if (!well_formed) break;
      const bool dropping = item.as_string().starts_with('-');
      const std::string_view name = std::string_view(item.as_string()).substr(dropping ? 1 : 0);
      const CatalogueEntry* entry = find_listed("tag", name, item.position());
      if (entry == nullptr) continue;
      const auto& tag = *static_cast<const AnyKey*>(entry->details);
      dropping ? static_cast<void>(entity.remove(tag))
               : static_cast<void>(entities().ensure(entity, tag));
    }
    if (well_formed) return;
    const AllowHeap allow;
    report(tw::wrong_type(json, "tags", "a list of names"));
  });
}

void SceneReader::read_installers(Entity entity, Layers layers) {
  Vector<Named> wanted;
  for_each_named(layers, Member::installers, [&](const Named& named) {
    if (find_listed("installer", named.name, named.position) == nullptr) return;
    const auto earlier = std::ranges::find(wanted, named.name, &Named::name);
    if (is_null(named.value)) {
      if (earlier != wanted.end()) wanted.erase(earlier);
    } else if (earlier == wanted.end()) {
      wanted.push_back(named);
    }
  });
  for (const Named& named : wanted) run_installer(entity, layers, named);
}

void SceneReader::run_installer(Entity entity, Layers layers, const Named& first) {
  const CatalogueEntry& entry = *find_in_catalogue("installer", first.name);
  std::optional<ScratchObject> installer(std::in_place, entry.type());
  const std::size_t problems_before = problems().size();
  for_each_written(layers, Member::installers, [&](const Json& json) {
    const Json* parameters = json.find(first.name);
    if (is_null(parameters)) {
      installer.emplace(entry.type());
    } else if (parameters != nullptr) {
      read(entry.type(), *parameters, installer->get(), first.name);
    }
  });
  if (problems().size() != problems_before) return;
  try {
    detail::run_installer(*static_cast<const InstallerType*>(entry.details), installer->get(),
                          entity);
  } catch (const Fault& fault) {
    world().forgive();
    const Diagnostic& cause = fault.diagnostic();
    report_at(first.position, cause.code,
              {"the installer ", first.name, " failed: ", cause.message}, {cause.remedy});
  }
}

void SceneReader::read_values(Entity entity, Layers layers) {
  for_each_named(layers, Member::values, [&](const Named& named) {
    if (const std::optional<AnyKey> key = find_key(content_, named.name)) {
      read(key->value_type->type(), *named.value, entities().ensure(entity, *key), named.name);
    } else {
      report_at(named.position, "scene.unknown_key", {"the game has no key '", named.name, "'"},
                {suggest_key(content_, named.name)});
    }
  });
}

void SceneReader::read_behaviours(Entity entity, Layers layers) {
  Behaviours& behaviours = entities().behaviours;
  for_each_named(layers, Member::behaviours, [&](const Named& named) {
    const CatalogueEntry* entry = find_listed("behaviour", named.name, named.position);
    if (entry == nullptr) return;
    const auto& type = *static_cast<const BehaviourType*>(entry->details);
    BehaviourRecord* record = behaviours.find(entity, type);
    if (is_null(named.value)) {
      if (record != nullptr) behaviours.remove(*record);
      return;
    }
    if (record == nullptr) {
      record = &behaviours.attach(entity, type);
      type.type().construct(record->behaviour());
    }
    if (named.value != nullptr) read(type.type(), *named.value, record->behaviour(), named.name);
  });
}

void SceneReader::read_proxies(Entity entity, Layers layers) {
  for_each_named(layers, Member::slots, [&](const Named& named) {
    Entity target;
    read(type_of<Entity>(), *named.value, &target, named.name);
    entity.bind_slot(Name::intern(named.name), target);
  });
  for_each_named(layers, Member::proxies, [&](const Named& named) {
    const CatalogueEntry* wanted = find_listed("proxy_interface", named.name, named.position);
    if (named.value->is_null()) {
      entity.get_or_add(proxies_key).erase(Name::intern(named.name));
      return;
    }
    Name name;
    read(type_of<Name>(), *named.value, &name, named.name);
    if (wanted == nullptr || !named.value->is_string()) return;
    const CatalogueEntry* entry = find_listed("proxy", name.text(), named.value->position());
    if (entry == nullptr) return;
    const CatalogueEntry* offered = static_cast<const ProxyType*>(entry->details)->interface_entry;
    if (offered == wanted) return bind_proxy(entity, *entry);
    error(*named.value, "scene.wrong_proxy",
          {name, " implements ", offered->name, ", not ", wanted->name});
  });
}

void SceneReader::read_process(Entity entity, Layers layers, SpawnOptions options) {
  static constexpr std::array<std::string_view, 2> known{"type", "fields"};
  // A layer that names another type starts afresh, so only the fields from there on are its own.
  const Json* type_json = nullptr;
  const Json* written = nullptr;
  std::size_t first_layer = 0;
  for (std::size_t at = 0; at < layers.size(); ++at) {
    const Json* json = layers[at][Member::process];
    if (json == nullptr) continue;
    written = json;
    const Json* named = json->is_object() ? json->find("type") : json;
    if (named != nullptr && (type_json == nullptr || !(*named == *type_json))) first_layer = at;
    if (named != nullptr) type_json = named;
    for (const JsonMember& member : json->members()) {
      const AllowHeap allow;
      if (member.key != known[0] && member.key != known[1])
        report(unknown_key(member, "a process", known));
    }
  }
  if (written == nullptr || written->is_null()) return;
  if (type_json == nullptr || !type_json->is_string()) {
    return error(type_json != nullptr && !type_json->is_null() ? *type_json : *written,
                 "scene.unknown_process", {"the process names no type"},
                 {R"(Write "process": "Boss", or {"type": "Boss", "fields": {...}}.)"});
  }
  if (find_listed("process", type_json->as_string(), type_json->position()) == nullptr) return;
  if (entities().behaviours.edit_mode()) return;
  if (entity.owner() != ProcessHandle()) {
    return error(*type_json, "entity.owned", {"an installer has started a process on this entity"},
                 {"An entity has one owning process. Drop one of the two."});
  }
  const ProcessType& type = *find_process_type(type_json->as_string());
  ProcessBase* process = activate_owner(entity, type, options).get();
  if (process == nullptr) return;
  for_each_written(layers.subspan(first_layer), Member::process, [&](const Json& json) {
    if (const Json* fields = json.find("fields")) {
      read(type.fields(), *fields, process->fields_address(), "fields");
    }
  });
  process->schedule_init_from_entity();
}

}  // namespace tw::detail
