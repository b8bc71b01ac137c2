#include <algorithm>

#include "affine.hpp"
#include "steps.hpp"

namespace tw::gltf {
namespace {

NodePose decompose(const Affine& matrix) {
  const float mirror = matrix.mirrors() ? -1 : 1;
  std::array<Vec3, 3> axes{normalize(matrix.x) * mirror, normalize(matrix.y), normalize(matrix.z)};
  // An axis that is scaled to nothing has no direction of its own.
  for (std::size_t at = 0; at < 3; ++at) {
    if (axes[at] == Vec3{}) axes[at] = cross(axes[(at + 1) % 3], axes[(at + 2) % 3]);
  }
  const bool has_axes = std::ranges::count(axes, Vec3{}) == 0;
  return {.position = matrix.origin,
          .rotation = has_axes ? to_unit(Quat::from_axes(axes[0], axes[1], axes[2])) : Quat{},
          .scale = {length(matrix.x) * mirror, length(matrix.y), length(matrix.z)}};
}

NodePose rest_pose(Document& document, const Value& node) {
  if (!node["matrix"]) {
    const auto [x, y, z, w] = node["rotation"].numbers<4>({0, 0, 0, 1});
    return {.position = node["translation"].vector({}),
            .rotation = to_unit(Quat{x, y, z, w}),
            .scale = node["scale"].vector({1, 1, 1})};
  }
  const Affine matrix = Affine::of(node["matrix"].numbers<16>({}));
  const auto slant = [](Vec3 a, Vec3 b) { return tw::abs(dot(normalize(a), normalize(b))); };
  if (slant(matrix.x, matrix.y) + slant(matrix.y, matrix.z) + slant(matrix.z, matrix.x) > 0.01F) {
    document.warn(node["matrix"], "gltf.shear", {"shears, which glTF forbids. The shear is lost"},
                  "Apply the node's transform to its mesh, and export the model again.");
  }
  return decompose(matrix);
}

ModelCamera read_camera(const Value& json) {
  const bool orthographic = json["type"].choice({"perspective", "orthographic"}) == 1;
  const Value lens = json[json["type"].text()];
  return {.name = json["name"].name(),
          .orthographic = orthographic,
          .field_of_view = orthographic ? 0 : lens["yfov"].number(),
          .height = orthographic ? 2 * lens["ymag"].number() : 0,
          .near_distance = lens["znear"].number(),
          .far_distance = lens["zfar"].number(0)};
}

ModelLight read_light(const Value& json) {
  return {
      .name = json["name"].name(),
      .kind = static_cast<ModelLightKind>(json["type"].choice({"directional", "point", "spot"})),
      .color = json["color"].vector({1, 1, 1}),
      .intensity = json["intensity"].number(1),
      .range = json["range"].number(0),
      .inner_angle = json["spot"]["innerConeAngle"].number(0),
      .outer_angle = json["spot"]["outerConeAngle"].number(pi / 4)};
}

class NodeReader {
public:
  explicit NodeReader(Work& work)
      : work_(work),
        document_(work.document),
        nodes_(document_["nodes"]),
        lights_(document_["extensions"]["KHR_lights_punctual"]["lights"]) {}

  void read() {
    ModelAsset& model = work_.model;
    for (const Value& camera : document_["cameras"].items())
      model.cameras.push_back(read_camera(camera));
    for (const Value& light : lights_.items()) model.lights.push_back(read_light(light));

    const std::vector<bool> is_child = find_children();
    const std::vector<bool> in_scene = find_scene(is_child);
    work_.node_places.assign(nodes_.size(), UINT32_MAX);
    for (std::size_t root = 0; root < nodes_.size(); ++root) {
      if (!is_child[root]) read_tree(root, in_scene[root]);
    }
    // Each node has at most one parent, so those that no root reaches are on or under a loop.
    const auto lost = std::ranges::find(work_.node_places, UINT32_MAX);
    if (lost == work_.node_places.end()) return;
    nodes_.at(static_cast<std::size_t>(lost - work_.node_places.begin()))
        .refuse("gltf.bad_hierarchy", {"has a loop among its ancestors"});
  }

private:
  [[nodiscard]] std::vector<bool> find_children() const {
    std::vector<bool> is_child(nodes_.size());
    for (const Value& node : nodes_.items()) {
      for (const Value& child : node["children"].items()) {
        const std::size_t index = child.index_in(nodes_);
        if (is_child[index]) child.refuse("gltf.bad_hierarchy", {"has a parent already"});
        is_child[index] = true;
      }
    }
    return is_child;
  }

  /// With no default it is the first, and a file with no scene shows everything.
  [[nodiscard]] std::vector<bool> find_scene(const std::vector<bool>& is_child) const {
    const Value scenes = document_["scenes"];
    const Value scene = document_["scene"] ? document_["scene"].item_of(scenes) : scenes.at(0);
    std::vector<bool> in_scene(nodes_.size(), !scene);
    for (const Value& root : scene["nodes"].items()) {
      const std::size_t index = root.index_in(nodes_);
      if (is_child[index]) root.refuse("gltf.bad_hierarchy", {"is not a root: it has a parent"});
      in_scene[index] = true;
    }
    return in_scene;
  }

  void read_tree(std::size_t root, bool shown) {
    std::vector<std::pair<std::size_t, std::int32_t>> waiting{{root, -1}};
    while (!waiting.empty()) {
      const auto [index, parent] = waiting.back();
      waiting.pop_back();
      const Value json = nodes_.at(index);
      const auto place = static_cast<std::int32_t>(work_.model.nodes.size());
      work_.node_places[index] = static_cast<std::uint32_t>(place);
      ModelNode node{
          .name = json["name"].name(), .parent = parent, .rest = rest_pose(document_, json)};
      if (shown) attach(json, node);
      work_.model.nodes.push_back(node);
      const Value children = json["children"];
      for (std::size_t left = children.size(); left != 0; --left) {
        waiting.emplace_back(children.at(left - 1).whole(), place);
      }
    }
  }

  void attach(const Value& json, ModelNode& node) {
    const auto optional = [](const Value& index, const Value& list) {
      return index ? static_cast<std::int32_t>(index.index_in(list)) : -1;
    };
    node.mesh = optional(json["mesh"], document_["meshes"]);
    node.camera = optional(json["camera"], document_["cameras"]);
    node.light = optional(json["extensions"]["KHR_lights_punctual"]["light"], lights_);
    if (node.mesh < 0) return;
    node.skin = optional(json["skin"], document_["skins"]);

    const auto mesh = static_cast<std::size_t>(node.mesh);
    const std::size_t count = work_.model.meshes[mesh].morph_targets.size();
    if (count == 0) return;
    std::vector<float>& weights = work_.model.morph_weights;
    node.first_morph_weight = static_cast<std::uint32_t>(weights.size());
    document_.spend(json, count * sizeof(float));
    weights.resize(weights.size() + count);
    const Value given = json["weights"] ? json["weights"] : document_["meshes"].at(mesh)["weights"];
    given.read_numbers(std::span(weights).last(count));
  }

  Work& work_;
  Document& document_;
  Value nodes_;
  Value lights_;
};

}  // namespace

void read_nodes(Work& work) { NodeReader(work).read(); }

}  // namespace tw::gltf
