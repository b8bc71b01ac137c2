#include <algorithm>

#include <tickwork/entity/scene_member.hpp>

#include "keys.hpp"
#include "scene_reader.hpp"
#include "store.hpp"

namespace tw::detail {

SceneMember::SceneMember(const AnyKey& member_key, Placed on_placed) noexcept
    : key(member_key),
      placed(on_placed),
      entry_("scene_member", short_name(key), key.value_type->type, this) {}

void SceneReader::read_other_members(Entity entity, Layers layers) {
  struct Written {
    const SceneMember* member;
    const Json* last;
  };
  Vector<Written> written;
  const std::size_t earlier_problems = problems().size();
  for (const SceneLayer& layer : layers) {
    scope_ = layer.scope;
    for (const JsonMember& json : layer.description->members()) {
      const CatalogueEntry* entry = find_in_catalogue("scene_member", json.key);
      if (entry == nullptr) continue;
      const auto* member = static_cast<const SceneMember*>(entry->details);
      if (json.value.is_null()) {
        entity.remove(member->key);
        continue;
      }
      read(entry->type(), json.value, entities().ensure(entity, member->key), entry->name);
      const auto known = std::ranges::find(written, member, &Written::member);
      if (known == written.end()) {
        written.push_back({member, &json.value});
      } else {
        known->last = &json.value;
      }
    }
  }
  if (problems().size() != earlier_problems) return;
  for (const auto& [member, json] : written) {
    if (member->placed == nullptr || !entity.has(member->key)) continue;
    if (const Result<> outcome = member->placed(entity); !outcome) {
      const Diagnostic& problem = outcome.error();
      error(*json, problem.code, {problem.message}, {problem.remedy});
    }
  }
}

}  // namespace tw::detail
