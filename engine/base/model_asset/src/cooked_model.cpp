#include <tickwork/core/bytes.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/model_asset/model_asset.hpp>

#include "check_model.hpp"

namespace tw {
namespace {

/// The last byte is the version.
constexpr std::string_view model_magic = "twmodel\1";

static_assert(sizeof(ModelVertex) == 64 && sizeof(SkinVertex) == 16 && sizeof(MorphDelta) == 36 &&
                  sizeof(MeshCluster) == 40 && sizeof(MeshLod) == 20 && sizeof(SkinJoint) == 92,
              "these are stored as they lie in memory, so they may have no padding");

// The `lay_out` functions list each part once, for a writer and a reader to walk alike.

struct ModelWriter {
  std::string bytes;

  void name(Name name) { put_text(bytes, name.text()); }
  template <class T>
  void choice(T value, T /*last*/) {
    put_fixed(bytes, static_cast<std::uint64_t>(value), 1);
  }
  template <class... T>
  void plain(const T&... values) {
    (put_plain(bytes, values), ...);
  }
  template <class... T>
  void arrays(const std::vector<T>&... items) {
    (put_array(bytes, items), ...);
  }
  template <class T, class Each>
  void list(const std::vector<T>& items, Each each) {
    put_varint(bytes, items.size());
    for (const T& item : items) each(item);
  }
};

struct ModelReader {
  ByteCursor cursor;

  void name(Name& name) { name = Name::intern(cursor.text()); }
  template <class T>
  void choice(T& value, T last) {
    value = static_cast<T>(cursor.varint(static_cast<std::uint64_t>(last)));
  }
  template <class... T>
  void plain(T&... values) {
    ((values = cursor.plain<T>()), ...);
  }
  template <class... T>
  void arrays(std::vector<T>&... items) {
    ((items = cursor.array<T>()), ...);
  }
  template <class T, class Each>
  void list(std::vector<T>& items, Each each) {
    for (std::size_t left = cursor.count(); left != 0 && cursor.ok(); --left) {
      each(items.emplace_back());
    }
  }
};

void lay_out_gameplay(auto& out, auto& model) {
  out.list(model.nodes, [&](auto& node) {
    out.name(node.name);
    out.plain(node.parent, node.rest, node.mesh, node.skin, node.camera, node.light,
              node.first_morph_weight);
  });
  out.list(model.clips, [&](auto& clip) {
    out.name(clip.name);
    out.plain(clip.length_seconds);
    out.list(clip.tracks, [&](auto& track) {
      out.plain(track.node);
      out.choice(track.target, TrackTarget::morph_weights);
      out.choice(track.interpolation, Interpolation::cubic);
      out.arrays(track.seconds, track.values);
    });
    out.list(clip.events, [&](auto& event) {
      out.name(event.name);
      out.plain(event.seconds);
    });
  });
  out.plain(model.bounds);
  out.arrays(model.collision.points, model.collision.triangles, model.collision.hull);
}

void lay_out_material(auto& out, auto& material) {
  out.name(material.name);
  out.plain(material.base_color, material.metallic, material.roughness, material.normal_scale,
            material.occlusion_strength, material.emissive, material.alpha_cutoff);
  out.choice(material.alpha_mode, AlphaMode::blend);
  out.choice(material.double_sided, true);
  out.choice(material.unlit, true);
  for (auto* map : {&material.base_color_map, &material.metallic_roughness_map,
                    &material.normal_map, &material.occlusion_map, &material.emissive_map}) {
    out.name(map->texture);
    if (map->texture.empty()) continue;
    out.choice(map->sampler.wrap_u, MapWrap::mirror);
    out.choice(map->sampler.wrap_v, MapWrap::mirror);
    out.choice(map->sampler.magnify, MapFilter::nearest);
    out.choice(map->sampler.minify, MapFilter::nearest);
    out.choice(map->sampler.mips, MapMips::none);
    out.choice(map->uv_set, std::uint8_t{1});
    out.plain(map->u_axis, map->v_axis, map->offset);
  }
}

void lay_out_looks(auto& out, auto& model) {
  out.list(model.meshes, [&](auto& mesh) {
    out.name(mesh.name);
    out.plain(mesh.bounds);
    out.list(mesh.morph_targets, [&](auto& target) { out.name(target); });
    out.list(mesh.primitives, [&](auto& primitive) {
      out.choice(primitive.topology, Topology::points);
      out.plain(primitive.material, primitive.first_vertex, primitive.vertex_count,
                primitive.first_skin_vertex, primitive.first_morph_delta, primitive.bounds);
      out.arrays(primitive.lods);
    });
  });
  out.list(model.materials, [&](auto& material) { lay_out_material(out, material); });
  out.choice(model.has_default_material, true);
  out.list(model.skins, [&](auto& skin) {
    out.name(skin.name);
    out.arrays(skin.joints);
  });
  out.list(model.cameras, [&](auto& camera) {
    out.name(camera.name);
    out.choice(camera.orthographic, true);
    out.plain(camera.field_of_view, camera.height, camera.near_distance, camera.far_distance);
  });
  out.list(model.lights, [&](auto& light) {
    out.name(light.name);
    out.choice(light.kind, ModelLightKind::spot);
    out.plain(light.color, light.intensity, light.range, light.inner_angle, light.outer_angle);
  });
  out.arrays(model.morph_weights, model.vertices, model.skin_vertices, model.morph_deltas,
             model.indices, model.clusters);
}

}  // namespace

std::uint64_t fingerprint_of(const ModelAsset& model) {
  ModelWriter writer;
  lay_out_gameplay(writer, model);
  return hash_text(writer.bytes);
}

std::string write_cooked(const ModelAsset& model) {
  ModelWriter writer{std::string(model_magic)};
  lay_out_gameplay(writer, model);
  lay_out_looks(writer, model);
  return std::move(writer.bytes);
}

Result<ModelAsset> read_cooked_model(Name name, std::string_view bytes) {
  ModelAsset model{.name = name};
  ModelReader reader{ByteCursor(bytes)};
  if (reader.cursor.take(model_magic.size()) != model_magic) reader.cursor.refuse();
  const std::string_view body = reader.cursor.rest();
  lay_out_gameplay(reader, model);
  model.fingerprint = hash_text(body.substr(0, body.size() - reader.cursor.rest().size()));
  lay_out_looks(reader, model);
  if (reader.cursor.ok() && reader.cursor.rest().empty() && detail::is_sound(model)) return model;
  return failure({.code = "model.damaged",
                  .message = concat({"the cooked model '", name,
                                     "' is damaged, or is of another version of the engine"}),
                  .remedy = "Build the game again.",
                  .asset = std::string(name.text())});
}

}  // namespace tw
