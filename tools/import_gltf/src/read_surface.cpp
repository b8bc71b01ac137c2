#include <algorithm>
#include <numeric>

#include "accessor.hpp"
#include "surface.hpp"

namespace tw::gltf {
namespace {

enum class Mode : std::uint8_t {
  points,
  lines,
  line_loop,
  line_strip,
  triangles,
  triangle_strip,
  triangle_fan
};

std::uint16_t to_unorm(float value) {
  return static_cast<std::uint16_t>(round_to_int(tw::clamp(value, 0.0F, 1.0F) * 65535));
}

template <class T>
Elements<T> one_for_each_vertex(Elements<T> elements, const Value& attribute, std::size_t count) {
  if (elements.count == count) return elements;
  attribute.refuse("gltf.bad_range",
                   {"has ", elements.count, " elements, but there are ", count, " vertices"});
}

/// Calls `take(vertex, numbers)`. False if there is no such attribute.
template <class Take>
bool read_attribute(Document& document, const Value& attribute, std::size_t count,
                    std::size_t width, Take take) {
  if (!attribute) return false;
  const auto elements =
      one_for_each_vertex(read_floats(document, attribute, width), attribute, count);
  for (std::size_t vertex = 0; vertex < count; ++vertex) take(vertex, elements.at(vertex));
  return true;
}

void read_vertices(Document& document, const Value& attributes, std::array<std::size_t, 2> uv_sets,
                   Surface& surface) {
  const Elements<float> positions = read_floats(document, attributes["POSITION"], 3);
  const std::size_t count = positions.count;
  document.spend(attributes, count * sizeof(ModelVertex));
  surface.vertices.resize(count);
  ModelVertex* vertices = surface.vertices.data();
  for (std::size_t at = 0; at < count; ++at) vertices[at].position = vector_at(positions.at(at));

  const auto read = [&](std::string_view name, std::size_t width, auto take) {
    return read_attribute(document, attributes[name], count, width, take);
  };
  surface.has_normals = read("NORMAL", 3, [&](std::size_t at, const float* numbers) {
    const Vec3 normal = normalize(vector_at(numbers));
    vertices[at].normal = normal == Vec3{} ? Vec3{0, 1, 0} : normal;
  });
  surface.has_tangents =
      surface.has_normals && read("TANGENT", 4, [&](std::size_t at, const float* numbers) {
        vertices[at].tangent = vector_at(numbers);
        vertices[at].bitangent_sign = numbers[3] < 0 ? -1 : 1;
      });
  for (const std::size_t set : {0U, 1U}) {
    read(concat({"TEXCOORD_", uv_sets[set]}), 2, [&](std::size_t at, const float* numbers) {
      (set == 0 ? vertices[at].uv0 : vertices[at].uv1) = {numbers[0], numbers[1]};
    });
  }
  if (const Value color = attributes["COLOR_0"]) {
    const auto colors = one_for_each_vertex(read_floats(document, color, 3, 4), color, count);
    for (std::size_t at = 0; at < count; ++at) {
      std::transform(colors.at(at), colors.at(at + 1), vertices[at].color.begin(), to_unorm);
    }
  }
}

struct Influence {
  std::uint32_t joint = 0;
  float weight = 0;
};

SkinVertex strongest_four(std::vector<Influence>& influences) {
  std::ranges::sort(influences, [](Influence a, Influence b) {
    return a.weight != b.weight ? a.weight > b.weight : a.joint < b.joint;
  });
  influences.resize(4);
  float total = 0;
  for (const Influence& influence : influences) total += influence.weight;
  SkinVertex vertex{.joints = {static_cast<std::uint16_t>(influences[0].joint)},
                    .weights = {65535}};
  for (std::size_t at = 1; at < 4 && influences[at].weight > 0; ++at) {
    vertex.joints[at] = static_cast<std::uint16_t>(influences[at].joint);
    vertex.weights[at] = to_unorm(influences[at].weight / total);
    vertex.weights[0] -= vertex.weights[at];
  }
  return vertex;
}

void read_influences(Document& document, const Value& attributes, Surface& surface) {
  const std::size_t count = surface.vertices.size();
  std::vector<Elements<std::uint32_t>> joints;
  std::vector<Elements<float>> weights;
  while (const Value joint = attributes[concat({"JOINTS_", joints.size()})]) {
    const Value weight = attributes[concat({"WEIGHTS_", joints.size()})];
    joints.push_back(one_for_each_vertex(read_wholes(document, joint, 4), joint, count));
    weights.push_back(one_for_each_vertex(read_floats(document, weight, 4), weight, count));
    if (std::ranges::max(joints.back().numbers) > UINT16_MAX) {
      joint.refuse("gltf.bad_index", {"names a joint past ", UINT16_MAX});
    }
  }
  if (joints.empty()) return;
  std::vector<Influence> influences;
  for (std::size_t vertex = 0; vertex < count; ++vertex) {
    influences.clear();
    for (std::size_t at = 0; at < 4 * joints.size(); ++at) {
      const float weight = weights[at / 4].at(vertex)[at % 4];
      if (weight > 0) influences.push_back({joints[at / 4].at(vertex)[at % 4], weight});
    }
    surface.skin.push_back(strongest_four(influences));
  }
}

void read_morphs(Document& document, const Value& targets, Surface& surface) {
  const std::size_t count = surface.vertices.size();
  for (const Value& target : targets.items()) {
    document.spend(target, count * sizeof(MorphDelta));
    std::vector<MorphDelta>& deltas = surface.morphs.emplace_back(count);
    const auto read = [&](std::string_view name, Vec3 MorphDelta::* part) {
      read_attribute(document, target[name], count, 3, [&](std::size_t at, const float* numbers) {
        deltas[at].*part = vector_at(numbers);
      });
    };
    read("POSITION", &MorphDelta::position);
    if (surface.has_normals) read("NORMAL", &MorphDelta::normal);
    if (surface.has_tangents) read("TANGENT", &MorphDelta::tangent);
    if (target["TEXCOORD_0"] || target["COLOR_0"]) {
      document.warn(target, "gltf.ignored_morph", {"morphs colours or texture coordinates"},
                    "Only positions, normals and tangents are morphed.");
    }
  }
}

/// Indices that complete no line or triangle are dropped, as a GPU would drop them.
std::vector<std::uint32_t> to_list(Mode mode, std::vector<std::uint32_t> order) {
  const std::size_t count = order.size();
  if (mode == Mode::points || mode == Mode::lines || mode == Mode::triangles) {
    if (mode != Mode::points) order.resize(count - (count % (mode == Mode::lines ? 2 : 3)));
    return order;
  }
  std::vector<std::uint32_t> list;
  for (std::size_t at = 0; at + 1 < count; ++at) {
    if (mode == Mode::line_loop || mode == Mode::line_strip) {
      list.insert(list.end(), {order[at], order[at + 1]});
    } else if (at + 2 < count && mode == Mode::triangle_fan) {
      list.insert(list.end(), {order[at + 1], order[at + 2], order[0]});
    } else if (at + 2 < count) {
      list.insert(list.end(), {order[at], order[at + 1 + (at % 2)], order[at + 2 - (at % 2)]});
    }
  }
  if (mode == Mode::line_loop && count > 1) list.insert(list.end(), {order.back(), order.front()});
  return list;
}

void read_indices(Document& document, const Value& primitive, Surface& surface) {
  const std::size_t code = primitive["mode"].whole(4);
  if (code > 6) primitive["mode"].refuse("gltf.bad_value", {"is ", code, ", and not from 0 to 6"});
  const auto mode = static_cast<Mode>(code);
  if (mode < Mode::triangles) {
    surface.topology = mode == Mode::points ? Topology::points : Topology::lines;
  }
  std::vector<std::uint32_t> order(surface.vertices.size());
  std::iota(order.begin(), order.end(), 0U);
  if (const Value indices = primitive["indices"]) {
    order = read_wholes(document, indices, 1).numbers;
    if (const std::uint32_t last = std::ranges::max(order); last >= surface.vertices.size()) {
      indices.refuse("gltf.bad_index", {"uses vertex ", last, " of ", surface.vertices.size()});
    }
  }
  surface.indices = to_list(mode, std::move(order));
}

}  // namespace

Surface read_surface(Document& document, const Value& primitive,
                     std::array<std::size_t, 2> uv_sets) {
  Surface surface;
  read_vertices(document, primitive["attributes"], uv_sets, surface);
  read_influences(document, primitive["attributes"], surface);
  read_morphs(document, primitive["targets"], surface);
  read_indices(document, primitive, surface);
  return surface;
}

}  // namespace tw::gltf
