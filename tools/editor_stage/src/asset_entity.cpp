#include <array>

#include <tickwork/editor_stage/asset_entity.hpp>

namespace tw::editor {
namespace {

struct AssetMember {
  std::string_view kind;
  std::string_view member;
  const char* field;
};

constexpr auto asset_members = std::to_array<AssetMember>({
    {"image", "sprite", "sheet"},
    {"sheet", "sprite", "sheet"},
    {"atlas", "sprite", "sheet"},
    {"gltf", "model", "asset"},
    {"tiled", "tile_map", "map"},
    {"ldtk", "tile_map", "map"},
    {"particles", "particles", "style"},
    {"sound", "sound", "sound"},
});

}  // namespace

std::optional<Json> entity_for_asset(std::string_view name, std::string_view kind) {
  Json entity = Json::object({{"name", name.substr(name.rfind('/') + 1)}});
  if (kind == "prefab") {
    entity.set("prefab", name);
    return entity;
  }
  for (const AssetMember& each : asset_members) {
    if (each.kind != kind) continue;
    entity.set(each.member, Json::object({{each.field, name}}));
    return entity;
  }
  return std::nullopt;
}

}  // namespace tw::editor
