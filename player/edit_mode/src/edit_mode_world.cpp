#include <algorithm>
#include <array>

#include <tickwork/edit_mode/edit_mode_world.hpp>
#include <tickwork/entity/behaviour.hpp>
#include <tickwork/entity/inspect.hpp>
#include <tickwork/entity/proxy.hpp>
#include <tickwork/entity/query.hpp>
#include <tickwork/gameplay/start_game.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/state/current_world.hpp>
#include <tickwork/state/json_form.hpp>

namespace tw {
namespace {

constexpr Name edited_scene("tw:edited");
constexpr std::int64_t most_ticks_at_once = 600;

constexpr auto shown_keys = std::to_array<Name>(
    {"tw:transform", "tw:transform_3d", "tw:sprite", "tw:camera", "tw:tile_map", "tw:particles",
     "tw:model", "tw:animator", "tw:light", "tw:camera_3d", "tw:environment"});

/// By the number that the scene reader makes of each.
void gather_ids(const Json* list, std::map<std::uint64_t, std::string>& ids) {
  if (list == nullptr) return;
  for (const Json& entity : list->items()) {
    if (const Json* id = entity.find("id"); id != nullptr && id->is_string())
      ids[hash_combine(0, name_id(id->as_string()))] = id->as_string();
    gather_ids(entity.find("children"), ids);
  }
}

Json look_of(Entity entity) {
  Json values = Json::object();
  for (const ListedValue& each : list_values(entity)) {
    if (std::ranges::count(shown_keys, each.key) != 0)
      values.set(each.key.text(), to_json(*each.type, each.value));
  }
  return values;
}

std::ptrdiff_t count_running(Entity entity) {
  return std::ranges::count_if(list_behaviours(entity), [](const ListedBehaviour& each) {
    const CatalogueEntry* entry = find_in_catalogue("behaviour", each.name.id());
    return entry != nullptr &&
           static_cast<const detail::BehaviourType*>(entry->details)->runs_in_edit_mode;
  });
}

}  // namespace

EditModeWorld::EditModeWorld(Content content) : content_(std::move(content)) {}

EditModeWorld::~EditModeWorld() = default;

Result<Json> EditModeWorld::answer(std::string_view request, const Json& arguments) {
  if (request == "load" && arguments.contains("scene"))
    return load(arguments).and_then([&] { return step(1); });
  const Json* ticks = arguments.find("ticks");
  if (request == "step" && world_ != nullptr && ticks != nullptr && ticks->fits_int64())
    return step(std::min(ticks->as_int64(), most_ticks_at_once));
  return failure({.code = "edit_mode.bad_request",
                  .message = concat({"cannot answer '", request, "'"}),
                  .remedy = "Send 'load' with a 'scene', and then 'step' with 'ticks'."});
}

Diagnostics EditModeWorld::take_reports() {
  return world_ != nullptr ? world_->take_reports() : Diagnostics();
}

Result<> EditModeWorld::load(const Json& arguments) {
  world_.reset();
  told_.clear();
  content_.add_scene(edited_scene, arguments.at("scene"));
  if (const Json* prefabs = arguments.find("prefabs")) {
    for (const JsonMember& prefab : prefabs->members())
      content_.add_prefab(Name::intern(prefab.key), prefab.value);
  }
  auto world = std::make_unique<World>(WorldOptions{.content = &content_});
  Result<> started = world->run([&] {
    use_proxy_stand_ins(*world);
    set_edit_mode(true);
  });
  if (started) started = start_game(*world, edited_scene);
  if (!started) return started;
  world_ = std::move(world);
  find_listed(arguments.at("scene"), arguments.find("root"));
  return {};
}

void EditModeWorld::find_listed(const Json& scene, const Json* root) {
  std::map<std::uint64_t, std::string> ids;
  gather_ids(scene.find("entities"), ids);
  listed_.clear();
  // `find_by_id` would search the world once for each.
  const ReadScope scope(*world_);
  query(builtin::transform).read([&](Entity entity, const Transform& /*place*/) {
    for (const ListedValue& each : list_values(entity)) {
      if (each.key != Name("tw:placement")) continue;
      const auto found = ids.find(to_json(*each.type, each.value).at("id").as_uint64());
      if (found == ids.end()) continue;
      listed_[entity] = root != nullptr && *root == Json(found->second) ? "" : found->second;
    }
  });
}

Result<Json> EditModeWorld::step(std::int64_t ticks) {
  for (std::int64_t done = 0; done < ticks; ++done) {
    if (Result<> stepped = world_->step(); !stepped) return failure(std::move(stepped.error()));
  }
  return changes();
}

std::string EditModeWorld::id_of(Entity entity) const {
  const auto found = listed_.find(entity);
  return found != listed_.end() ? found->second : concat({"/", entity.raw()});
}

Json EditModeWorld::changes() {
  const ReadScope scope(*world_);
  Json changed = Json::array();
  std::ptrdiff_t running = 0;
  const auto compare = [&](Entity entity) {
    running += count_running(entity);
    Json row = Json::object({{"id", id_of(entity)}, {"listed", listed_.contains(entity)}});
    row.set("parent", entity.parent() != Entity() ? Json(id_of(entity.parent())) : Json());
    row.set("values", look_of(entity));
    const std::uint64_t hash = hash_json(row);
    if (std::exchange(told_[entity], hash) != hash) changed.push_back(std::move(row));
  };
  query(builtin::transform).read([&](Entity entity, const Transform& /*place*/) {
    if (entity.parent() != Entity()) return;
    compare(entity);
    for (const Entity inside : entity.descendants()) compare(inside);
  });
  Json gone = Json::array();
  std::erase_if(told_, [&](const auto& entry) {
    if (entry.first.alive()) return false;
    gone.push_back(id_of(entry.first));
    return true;
  });
  Json reply =
      Json::object({{"seconds", static_cast<double>(world_->tick()) / world_->ticks_per_second()},
                    {"behaviours", running}});
  reply.set("changed", std::move(changed));
  reply.set("gone", std::move(gone));
  return reply;
}

}  // namespace tw
