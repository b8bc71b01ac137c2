#include <map>
#include <optional>

#include <tickwork/json/json_writer.hpp>

#include "steps.hpp"
#include "surface.hpp"

namespace tw::gltf {
namespace {

Box3 morphed_bounds(const Surface& surface) {
  Box3 bounds;
  for (std::size_t at = 0; at < surface.vertices.size(); ++at) {
    Vec3 low = surface.vertices[at].position;
    Vec3 high = low;
    for (const std::vector<MorphDelta>& deltas : surface.morphs) {
      Box3 reach{{}, {}};
      reach.include(deltas[at].position);
      low += reach.low;
      high += reach.high;
    }
    bounds.include(low);
    bounds.include(high);
  }
  return bounds;
}

class MeshReader {
public:
  explicit MeshReader(Work& work) : work_(work), document_(work.document), model_(work.model) {}

  ModelMesh read(const Value& json) {
    ModelMesh mesh{.name = json["name"].name()};
    const std::vector<Value> primitives = json["primitives"].items();
    for (const Value& primitive : primitives) {
      const std::size_t count = primitive["targets"].size();
      if (count != 0 && !mesh.morph_targets.empty() && count != mesh.morph_targets.size()) {
        primitive["targets"].refuse(
            "gltf.bad_range",
            {"holds ", count, ", but an earlier primitive has ", mesh.morph_targets.size()});
      }
      if (count != 0) mesh.morph_targets.resize(count);
      const std::optional<MeshPrimitive> read = read_primitive(primitive);
      if (!read) {
        document_.warn(primitive, "gltf.empty_primitive", {"has nothing to draw, and is left out"},
                       "Delete it from the model.");
        continue;
      }
      mesh.primitives.push_back(*read);
      mesh.bounds.include(read->bounds.low);
      mesh.bounds.include(read->bounds.high);
    }
    name_targets(json["extras"].json(), mesh);
    return mesh;
  }

private:
  /// By a custom of exporters. Extras may hold anything, so nothing here is an error.
  static void name_targets(const Json* extras, ModelMesh& mesh) {
    const Json* names = extras != nullptr ? extras->find("targetNames") : nullptr;
    if (names == nullptr || names->items().size() != mesh.morph_targets.size()) return;
    for (std::size_t at = 0; at < mesh.morph_targets.size(); ++at) {
      if (names->at(at).is_string())
        mesh.morph_targets[at] = Name::intern(names->at(at).as_string());
    }
  }

  std::size_t material_of(const Value& index) {
    if (index) return index.index_in(document_["materials"]);
    if (!std::exchange(model_.has_default_material, true)) {
      model_.materials.emplace_back();
      work_.uv_sets.push_back({0, 1});
    }
    return model_.materials.size() - 1;
  }

  std::optional<MeshPrimitive> read_primitive(const Value& json) {
    if (!json["attributes"]["POSITION"]) return std::nullopt;
    const std::size_t material = material_of(json["material"]);
    const std::array<std::size_t, 2> uv_sets = work_.uv_sets[material];
    const MaterialMap& normal_map = model_.materials[material].normal_map;

    // Primitives that differ only in their materials share their geometry.
    std::string key =
        concat({uv_sets[0], " ", uv_sets[1], " ", normal_map.texture.empty(), normal_map.uv_set});
    for (const std::string_view part : {"attributes", "indices", "mode", "targets"}) {
      key += concat({" ", json[part] ? to_string(*json[part].json()) : ""});
    }
    const auto [known, is_new] = geometries_.try_emplace(key);
    if (is_new) {
      Surface surface = read_surface(document_, json, uv_sets);
      if (!surface.indices.empty()) {
        complete(json, surface, normal_map);
        known->second = store(surface);
      }
    }
    if (known->second) known->second->material = static_cast<std::uint32_t>(material);
    return known->second;
  }

  void complete(const Value& json, Surface& surface, const MaterialMap& normal_map) {
    if (surface.topology == Topology::triangles) {
      if (!surface.has_normals) {
        const std::size_t morph_bytes = surface.morphs.size() * sizeof(MorphDelta);
        document_.spend(json, surface.indices.size() * (sizeof(ModelVertex) + morph_bytes));
        add_flat_normals(surface);
      }
      if (!surface.has_tangents && !normal_map.texture.empty()) {
        weld(surface);
        add_tangents(surface, normal_map.uv_set == 0 ? &ModelVertex::uv0 : &ModelVertex::uv1);
      }
    }
    weld(surface);
    straighten_tangents(surface);
  }

  MeshPrimitive store(const Surface& surface) {
    const auto append = [](auto& all, const auto& items) {
      all.insert(all.end(), items.begin(), items.end());
    };
    MeshPrimitive primitive{.topology = surface.topology,
                            .first_vertex = static_cast<std::uint32_t>(model_.vertices.size()),
                            .vertex_count = static_cast<std::uint32_t>(surface.vertices.size()),
                            .bounds = morphed_bounds(surface),
                            .lods = add_levels(model_, surface, work_.settings.lods)};
    if (!surface.skin.empty()) {
      primitive.first_skin_vertex = static_cast<std::int32_t>(model_.skin_vertices.size());
    }
    if (!surface.morphs.empty()) {
      primitive.first_morph_delta = static_cast<std::int32_t>(model_.morph_deltas.size());
    }
    append(model_.vertices, surface.vertices);
    append(model_.skin_vertices, surface.skin);
    for (const std::vector<MorphDelta>& deltas : surface.morphs)
      append(model_.morph_deltas, deltas);
    return primitive;
  }

  Work& work_;
  Document& document_;
  ModelAsset& model_;
  std::map<std::string, std::optional<MeshPrimitive>> geometries_;
};

}  // namespace

void read_meshes(Work& work) {
  MeshReader reader(work);
  for (const Value& mesh : work.document["meshes"].items()) {
    work.model.meshes.push_back(reader.read(mesh));
  }
}

}  // namespace tw::gltf
