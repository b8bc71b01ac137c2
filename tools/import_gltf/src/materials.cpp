#include <algorithm>
#include <map>

#include <tickwork/hash/hash.hpp>
#include <tickwork/import_image/texture.hpp>

#include "steps.hpp"

namespace tw::gltf {
namespace {

MapWrap wrap_of(const Value& mode) {
  const std::size_t code = mode.whole(10497);
  if (code == 10497) return MapWrap::repeat;
  if (code == 33071) return MapWrap::clamp;
  if (code == 33648) return MapWrap::mirror;
  mode.refuse("gltf.bad_value", {"is ", code, ", which is no way of wrapping"});
}

MapSampler sampler_of(const Value& sampler) {
  const std::size_t magnify = sampler["magFilter"].whole(9729);
  const std::size_t minify = sampler["minFilter"].whole(9987);
  const auto is_plain = [](std::size_t code) { return code == 9728 || code == 9729; };
  if (!is_plain(magnify) || (!is_plain(minify) && (minify < 9984 || minify > 9987))) {
    sampler.refuse("gltf.bad_value", {"has the unknown filters ", magnify, " and ", minify});
  }
  const auto filter = [](std::size_t code) {
    return code % 2 == 0 ? MapFilter::nearest : MapFilter::linear;
  };
  const MapMips mips = minify < 9986 ? MapMips::nearest : MapMips::linear;
  return {.wrap_u = wrap_of(sampler["wrapS"]),
          .wrap_v = wrap_of(sampler["wrapT"]),
          .magnify = filter(magnify),
          .minify = filter(minify),
          .mips = is_plain(minify) ? MapMips::none : mips};
}

class MaterialReader {
public:
  explicit MaterialReader(Work& work) : work_(work), document_(work.document) {}

  void read(const Value& json) {
    used_sets_.clear();
    ModelMaterial& material = work_.model.materials.emplace_back(factors_of(json));
    const Value surface = json["pbrMetallicRoughness"];
    const TextureOptions data{.role = TextureRole::data, .opaque = true};
    const bool masked = material.alpha_mode == AlphaMode::mask && material.base_color[3] > 0;
    read_map(material.base_color_map, surface["baseColorTexture"],
             {.opaque = material.alpha_mode == AlphaMode::opaque,
              .alpha_cutoff = masked ? material.alpha_cutoff / material.base_color[3] : 0});
    read_map(material.normal_map, json["normalTexture"], {.role = TextureRole::normal});
    read_map(material.metallic_roughness_map, surface["metallicRoughnessTexture"], data);
    read_map(material.occlusion_map, json["occlusionTexture"], data);
    read_map(material.emissive_map, json["emissiveTexture"], {.opaque = true});
    choose_uv_sets(json);
  }

private:
  static ModelMaterial factors_of(const Value& json) {
    const Value surface = json["pbrMetallicRoughness"];
    const Value extensions = json["extensions"];
    const Value mode = json["alphaMode"];
    return {
        .name = json["name"].name(),
        .base_color = surface["baseColorFactor"].numbers<4>({1, 1, 1, 1}),
        .metallic = surface["metallicFactor"].number(1),
        .roughness = surface["roughnessFactor"].number(1),
        .normal_scale = json["normalTexture"]["scale"].number(1),
        .occlusion_strength = json["occlusionTexture"]["strength"].number(1),
        .emissive = json["emissiveFactor"].vector({}) *
                    extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1),
        .alpha_mode = static_cast<AlphaMode>(mode ? mode.choice({"OPAQUE", "MASK", "BLEND"}) : 0),
        .alpha_cutoff = json["alphaCutoff"].number(0.5F),
        .double_sided = json["doubleSided"].flag(),
        .unlit = static_cast<bool>(extensions["KHR_materials_unlit"])};
  }

  void read_map(MaterialMap& map, const Value& json, TextureOptions options) {
    if (!json) return;
    const Value texture = json["index"].item_of(document_["textures"]);
    if (!texture["source"]) {
      return document_.warn(texture, "gltf.no_image", {"has no PNG or JPEG image, and is left out"},
                            "Export the model with its images in one of those formats.");
    }
    options.compress = work_.settings.compress_textures;
    map.texture = texture_of(texture["source"].item_of(document_["images"]), options);
    if (const Value sampler = texture["sampler"]) {
      map.sampler = sampler_of(sampler.item_of(document_["samplers"]));
    }
    const Value transform = json["extensions"]["KHR_texture_transform"];
    const auto [offset_u, offset_v] = transform["offset"].numbers<2>({0, 0});
    const auto [scale_u, scale_v] = transform["scale"].numbers<2>({1, 1});
    const float angle = transform["rotation"].number(0);
    // The turn is anticlockwise in the image, where v runs down.
    map.u_axis = Vec2{tw::cos(angle), 0 - tw::sin(angle)} * scale_u;
    map.v_axis = Vec2{tw::sin(angle), tw::cos(angle)} * scale_v;
    map.offset = {offset_u, offset_v};
    used_sets_.emplace_back(&map, transform["texCoord"].whole(json["texCoord"].whole(0)));
  }

  Name texture_of(const Value& image, const TextureOptions& options) {
    const std::string variant = concat({static_cast<int>(options.role), " ", options.compress, " ",
                                        options.opaque, " ", options.alpha_cutoff});
    Name& name = names_[image.path() + variant];
    if (!name.empty()) return name;
    const Value uri = image["uri"];
    const std::string bytes =
        uri ? document_.read_uri(uri) : std::string(document_.view_bytes(image["bufferView"]));
    name = Name::intern(
        concat({work_.model.name, "/texture_", to_hex(hash_text(bytes, hash_text(variant)))}));
    if (std::ranges::count(work_.textures, name, &TextureAsset::name) != 0) return name;

    Result<TextureAsset> texture = import_texture(bytes, image.path(), options);
    if (!texture) {
      const Diagnostic& cause = texture.error();
      image.refuse(cause.code, {"cannot be read: ", cause.message}, cause.remedy);
    }
    document_.spend(image, texture->mips.front().bytes.size());
    texture->name = name;
    work_.textures.push_back(std::move(*texture));
    return name;
  }

  void choose_uv_sets(const Value& json) {
    std::array<std::size_t, 2>& kept = work_.uv_sets.emplace_back(std::array<std::size_t, 2>{0, 1});
    if (std::ranges::any_of(used_sets_, [](const auto& use) { return use.second > 1; })) {
      kept.fill(used_sets_.front().second);
      for (const auto& [map, set] : used_sets_) {
        if (kept[1] == kept[0]) kept[1] = set;
      }
    }
    for (const auto& [map, set] : used_sets_) {
      map->uv_set = set != kept[0] && set == kept[1] ? 1 : 0;
      if (set == kept[map->uv_set]) continue;
      document_.warn(json, "gltf.uv_sets", {"uses more than two sets of texture coordinates"},
                     "Bake its maps to two sets. Until then, the others use the first.");
    }
  }

  Work& work_;
  Document& document_;
  std::map<std::string, Name> names_;
  std::vector<std::pair<MaterialMap*, std::size_t>> used_sets_;
};

}  // namespace

void read_materials(Work& work) {
  MaterialReader reader(work);
  for (const Value& material : work.document["materials"].items()) reader.read(material);
}

}  // namespace tw::gltf
