#include <algorithm>

#include <tickwork/workspace/descriptions.hpp>
#include <tickwork/workspace/shape.hpp>

namespace tw::editing {
namespace {

struct AssetField {
  std::string_view path;
  std::string_view kind;
};

constexpr AssetField asset_fields[] = {
    {"prefab", "prefab"},     {"sprite.sheet", "image"},
    {"model.asset", "model"}, {"model.material.shader", "shader"},
    {"sound.sound", "sound"}, {"environment.sky.panorama", "image"},
    {"tile_map.map", "map"},  {"particles.style", "particles"}};

}  // namespace

std::string_view asset_kind_at(std::string_view path) {
  const auto* field = std::ranges::find(asset_fields, path, &AssetField::path);
  return field != std::end(asset_fields) ? field->kind : "";
}

bool gives_asset_kind(std::string_view importer, std::string_view kind) {
  if (kind == "image") return importer == kind || importer == "sheet" || importer == "atlas";
  if (kind == "map") return importer == "tiled" || importer == "ldtk";
  return importer == (kind == "model" ? "gltf" : kind);
}

std::string type_of_declared_key(const Json& declaration) {
  std::string type =
      declaration.is_string() ? declaration.as_string() : text_or(declaration, "type");
  if (type == "int") return "int32";
  if (type == "ivec2") return "IVec2";
  if (type != "bool" && type != "float" && type != "name" && !type.empty()) type[0] += 'A' - 'a';
  return type;
}

}  // namespace tw::editing
