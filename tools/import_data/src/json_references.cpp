#include "json_references.hpp"

#include <array>
#include <unordered_set>

#include <tickwork/core/text.hpp>
#include <tickwork/json/json_reader.hpp>

namespace tw {
namespace {

constexpr std::size_t id_reference_length = 19;
constexpr std::size_t max_name_length = 1024;

struct AssetMember {
  std::string_view path;  ///< From an entity, through any lists.
  std::string_view kind;
};

constexpr std::array asset_members = {
    AssetMember{"prefab", "prefab"},
    AssetMember{"sprite.sheet", "sheet"},
    AssetMember{"model", "model"},
    AssetMember{"model.asset", "model"},
    AssetMember{"model.material.shader", "shader"},
    AssetMember{"environment.sky.panorama", "texture"},
    AssetMember{"body_3d.shapes.model", "model"},
    AssetMember{"particles.style", "particles"},
    AssetMember{"tile_map", "tile_map"},
    AssetMember{"tile_map.map", "tile_map"},
    AssetMember{"sound", "sound"},
    AssetMember{"sound.sound", "sound"},
};

/// "id:" and sixteen digits, perhaps followed by "/part".
bool is_id_reference(std::string_view text) {
  return text.starts_with("id:") && text.size() >= id_reference_length &&
         text.find_first_not_of("0123456789abcdef", 3) >= id_reference_length &&
         (text.size() == id_reference_length || text[id_reference_length] == '/');
}

std::string name_for_id(Import& import, const std::string& text, const JsonPosition& position) {
  const std::string name = import.name_of_id(text.substr(0, id_reference_length));
  if (!name.empty()) return name + text.substr(id_reference_length);
  // The cooker knows which file had the ID, and reports it.
  import.refer_to({.name = text, .place = position.place()});
  return text;
}

void replace_ids(Import& import, Json& value) {
  if (value.is_string() && is_id_reference(value.as_string())) {
    const JsonPosition position = value.position();
    value = name_for_id(import, value.as_string(), position);
    value.set_position(position);
  }
  for (Json& item : value.items()) replace_ids(import, item);
  for (JsonMember& member : value.members()) {
    if (is_id_reference(member.key)) {
      member.key = name_for_id(import, member.key, member.key_position);
    }
    replace_ids(import, member.value);
  }
}

void refer_along(Import& import, const Json& value, std::string_view path, std::string_view kind) {
  for (const Json& item : value.items()) refer_along(import, item, path, kind);
  if (path.empty()) {
    if (!value.is_string() || value.as_string().empty()) return;
    if (value.as_string().starts_with("tw:")) return;  // The engine's own.
    import.refer_to({.kind = std::string(kind), .name = value.as_string(), .place = value.place()});
    return;
  }
  const std::string_view key = path.substr(0, path.find('.'));
  if (const Json* inner = value.find(key)) {
    refer_along(import, *inner, path.substr(std::min(path.size(), key.size() + 1)), kind);
  }
}

class TextOffers {
public:
  explicit TextOffers(Import& import) : import_(import) {}

  void visit(const Json& value) {
    if (value.is_string()) offer(value.as_string(), value.position());
    for (const Json& item : value.items()) visit(item);
    for (const JsonMember& member : value.members()) {
      if (member.key == "comment") continue;
      offer(member.key, member.key_position);
      visit(member.value);
    }
  }

private:
  void offer(const std::string& text, const JsonPosition& position) {
    if (text.empty() || text.size() > max_name_length || !offered_.insert(text).second) return;
    import_.refer_to({.name = text, .place = position.place(), .required = false});
  }

  Import& import_;
  std::unordered_set<std::string_view> offered_;
};

}  // namespace

std::optional<Json> read_with_names(Import& import) {
  std::optional<Json> file = import.read_source_json();
  if (file) replace_ids(import, *file);
  return file;
}

void refer_to_entity_assets(Import& import, const Json& entity) {
  for (const AssetMember& member : asset_members) {
    refer_along(import, entity, member.path, member.kind);
  }
  if (const Json* children = entity.find("children")) {
    for (const Json& child : children->items()) refer_to_entity_assets(import, child);
  }
  if (const Json* overrides = entity.find("overrides")) {
    for (const JsonMember& inner : overrides->members()) {
      refer_to_entity_assets(import, inner.value);
    }
  }
}

void refer_to_any_text(Import& import, const Json& file) { TextOffers(import).visit(file); }

}  // namespace tw
