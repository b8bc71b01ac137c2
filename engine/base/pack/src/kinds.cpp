#include <tickwork/core/text.hpp>
#include <tickwork/model_asset/model_asset.hpp>
#include <tickwork/pack/cooked.hpp>
#include <tickwork/pack/kinds.hpp>
#include <tickwork/particle_asset/particle_asset.hpp>
#include <tickwork/script_asset/script_asset.hpp>
#include <tickwork/shader_asset/shader_asset.hpp>
#include <tickwork/sound_asset/sound_asset.hpp>
#include <tickwork/texture_asset/cooked_image.hpp>
#include <tickwork/texture_asset/texture_asset.hpp>
#include <tickwork/tile_map_asset/tile_map_asset.hpp>
#include <tickwork/ui_asset/ui_asset.hpp>

namespace tw {
namespace {

struct CookedKind {
  std::string_view kind;
  Result<> (*add)(Content& content, const CookedAsset& cooked);
};

/// For a kind that another module defines.
template <auto Read>
Result<> add_stored(Content& content, const CookedAsset& cooked) {
  auto asset = Read(cooked.name, cooked.bytes);
  if (!asset) return failure(std::move(asset.error()));
  content.add(*std::move(asset));
  return {};
}

template <auto Read, auto Add>
Result<> add_own(Content& content, const CookedAsset& cooked) {
  auto asset = Read(cooked.name, cooked.bytes);
  if (!asset) return failure(std::move(asset.error()));
  (content.*Add)(*std::move(asset));
  return {};
}

template <auto Add>
Result<> add_json(Content& content, const CookedAsset& cooked) {
  Result<Json> json = read_cooked_json(cooked.bytes, cooked.source_folder);
  if (!json) return failure(std::move(json.error()));
  (content.*Add)(cooked.name, *std::move(json));
  return {};
}

template <class Asset>
Result<> add_stored_json(Content& content, const CookedAsset& cooked) {
  Result<Json> json = read_cooked_json(cooked.bytes, cooked.source_folder);
  if (!json) return failure(std::move(json.error()));
  content.add(Asset{cooked.name, *std::move(json)});
  return {};
}

Result<> add_font(Content& content, const CookedAsset& cooked) {
  const auto file = std::as_bytes(std::span(cooked.bytes));
  content.add_font({cooked.name, {file.begin(), file.end()}});
  return {};
}

Result<> add_settings(Content& content, const CookedAsset& cooked) {
  return read_cooked_settings(cooked.bytes, content, cooked.source_folder);
}

constexpr CookedKind cooked_kinds[] = {
    {"data", add_json<&Content::add_data>},
    {"font", add_font},
    {"image", add_own<read_cooked_image, &Content::add_image>},
    {"layout", add_stored_json<LayoutAsset>},
    {"particles", add_stored<read_cooked_particles>},
    {"model", add_stored<read_cooked_model>},
    {"pool", add_own<read_cooked_pool, &Content::add_pool>},
    {"prefab", add_json<&Content::add_prefab>},
    {"scene", add_json<&Content::add_scene>},
    {"script", add_stored<read_cooked_script>},
    {"settings", add_settings},
    {"shader", add_stored<read_cooked_shader>},
    {"sheet", add_own<read_cooked_sheet, &Content::add_sheet>},
    {"sound", add_stored<read_cooked_sound>},
    {"strings", add_stored_json<StringsAsset>},
    {"texture", add_stored<read_cooked_texture>},
    {"theme", add_stored_json<ThemeAsset>},
    {"tile_map", add_stored<read_cooked_tile_map>},
    {"view_script", add_stored<read_cooked_view_script>},
};

}  // namespace

Result<> add_cooked(Content& content, std::string_view kind, Name name, std::string_view bytes) {
  return add_cooked(content, {.kind = kind, .name = name, .bytes = bytes});
}

Result<> add_cooked(Content& content, const CookedAsset& asset) {
  for (const CookedKind& known : cooked_kinds) {
    if (known.kind == asset.kind) return known.add(content, asset);
  }
  return failure(
      {.code = "pack.unknown_kind",
       .message = concat({"this player cannot read assets of the kind '", asset.kind, "'"}),
       .remedy = "Build the player and its content with one version of the engine."});
}

}  // namespace tw
