#include <algorithm>
#include <array>

#include <tickwork/editor_stage/stage_assets.hpp>

namespace tw::editor {
namespace {

/// With no "name", an entity is called by its ID, which is how one inside an instance is found.
constexpr auto shown_members = std::to_array<std::string_view>(
    {"id",          "prefab",   "position", "rotation",  "scale",        "sprite",      "camera",
     "footprint",   "sensor",   "tile_map", "particles", "model",        "light",       "camera_3d",
     "environment", "animator", "body_2d",  "body_3d",   "character_2d", "character_3d"});

/// Slots make a child follow a bone. They name other entities, so only a whole file can keep them.
Json shown_part(const Json& description, bool keeps_slots) {
  if (!description.is_object()) return description;
  Json shown = Json::object();
  for (const JsonMember& member : description.members()) {
    if (member.key == "children") {
      Json& children = shown.set(member.key, Json::array());
      for (const Json& child : member.value.items())
        children.push_back(shown_part(child, keeps_slots));
    } else if (member.key == "overrides") {
      Json& overrides = shown.set(member.key, Json::object());
      for (const JsonMember& each : member.value.members())
        overrides.append({each.key, shown_part(each.value, keeps_slots), each.key_position});
    } else if (std::ranges::count(shown_members, member.key) != 0 ||
               (keeps_slots && member.key == "slots")) {
      shown.append(member);
    }
  }
  return shown;
}

}  // namespace

StageAssets::StageAssets(Content cooked)
    : content_(std::move(cooked)), game_view_size_(content_.settings.view_size) {
  const std::vector<JsonAsset> prefabs(content_.prefabs().begin(), content_.prefabs().end());
  for (const JsonAsset& prefab : prefabs) set_prefab(prefab.name, prefab.json);
}

Json StageAssets::with_names(Json json) const {
  if (json.is_string() && json.as_string().starts_with("id:")) {
    const std::string& text = json.as_string();
    const auto found = names_.find(text.substr(0, text.find('/')));
    if (found != names_.end()) return found->second + text.substr(found->first.size());
  }
  for (Json& item : json.items()) item = with_names(std::move(item));
  for (JsonMember& member : json.members()) member.value = with_names(std::move(member.value));
  return json;
}

void StageAssets::set_prefab(Name name, const Json& prefab) {
  content_.add_prefab(name, with_names(shown_part(prefab, true)));
}

Name StageAssets::lend_prefab(const Json& description) {
  constexpr Name lent("tw:entity");
  content_.add_prefab(lent, with_names(shown_part(description, false)));
  return lent;
}

}  // namespace tw::editor
