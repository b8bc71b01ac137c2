#include "surface.hpp"

#include <algorithm>
#include <numeric>

#include <meshoptimizer.h>

namespace tw::gltf {
namespace {

template <class T>
void gather(std::vector<T>& items, std::span<const std::uint32_t> sources) {
  if (items.empty()) return;
  std::vector<T> gathered;
  gathered.reserve(sources.size());
  for (const std::uint32_t source : sources) gathered.push_back(items[source]);
  items = std::move(gathered);
}

Vec3 face_normal(Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 normal = normalize(cross(normalize(b - a), normalize(c - a)));
  return normal == Vec3{} ? Vec3{0, 1, 0} : normal;
}

Vec3 flattened(Vec3 vector, Vec3 normal) {
  return normalize(vector - (normal * dot(vector, normal)));
}

}  // namespace

void gather_vertices(Surface& surface, std::span<const std::uint32_t> sources) {
  gather(surface.vertices, sources);
  gather(surface.skin, sources);
  for (std::vector<MorphDelta>& deltas : surface.morphs) gather(deltas, sources);
}

void weld(Surface& surface) {
  const std::size_t count = surface.vertices.size();
  std::vector<std::uint32_t> merged(count);
  std::vector<std::uint32_t> earlier(count);
  std::size_t kept = 0;
  // The library insists on whole triangles, which points and lines are not.
  std::vector<std::uint32_t> used = surface.indices;
  used.resize((used.size() + 2) / 3 * 3, used.front());
  // The library takes few streams at once, so each is compared in turn, with the groups so far.
  const auto split_by = [&](const auto& items) {
    if (items.empty()) return;
    const std::array<meshopt_Stream, 2> streams{
        {{items.data(), sizeof(items[0]), sizeof(items[0])}, {earlier.data(), 4, 4}}};
    kept = meshopt_generateVertexRemapMulti(merged.data(), used.data(), used.size(), count,
                                            streams.data(), 2);
    earlier = merged;
  };
  split_by(surface.vertices);
  split_by(surface.skin);
  for (const std::vector<MorphDelta>& deltas : surface.morphs) split_by(deltas);

  std::vector<std::uint32_t> sources(kept);
  for (std::uint32_t& index : surface.indices) {
    sources[merged[index]] = index;
    index = merged[index];
  }
  gather_vertices(surface, sources);
}

void add_flat_normals(Surface& surface) {
  gather_vertices(surface, surface.indices);
  std::iota(surface.indices.begin(), surface.indices.end(), 0U);
  for (std::size_t first = 0; first < surface.vertices.size(); first += 3) {
    ModelVertex* corners = &surface.vertices[first];
    const Vec3 normal = face_normal(corners[0].position, corners[1].position, corners[2].position);
    for (std::size_t corner = 0; corner < 3; ++corner) corners[corner].normal = normal;
    for (std::vector<MorphDelta>& morph : surface.morphs) {
      MorphDelta* deltas = &morph[first];
      const auto moved = [&](int corner) {
        return corners[corner].position + deltas[corner].position;
      };
      const Vec3 turned = face_normal(moved(0), moved(1), moved(2)) - normal;
      for (std::size_t corner = 0; corner < 3; ++corner) deltas[corner].normal = turned;
    }
  }
}

void add_tangents(Surface& surface, Vec2 ModelVertex::* uv) {
  // Each vertex is doubled: the odd copy is for triangles whose map is mirrored.
  std::vector<std::uint32_t> sources(2 * surface.vertices.size());
  for (std::uint32_t at = 0; at < sources.size(); ++at) sources[at] = at / 2;
  gather_vertices(surface, sources);
  for (std::size_t at = 0; at < sources.size(); ++at) {
    surface.vertices[at].tangent = {};
    surface.vertices[at].bitangent_sign = at % 2 == 0 ? 1 : -1;
  }
  for (std::size_t first = 0; first < surface.indices.size(); first += 3) {
    std::uint32_t* indices = &surface.indices[first];
    std::array<ModelVertex, 3> corners;
    for (std::size_t at = 0; at < 3; ++at) corners[at] = surface.vertices[2 * indices[at]];
    const Vec2 first_uv = corners[1].*uv - corners[0].*uv;
    const Vec2 second_uv = corners[2].*uv - corners[0].*uv;
    const float area = cross(first_uv, second_uv);
    const Vec3 along_u = (((corners[1].position - corners[0].position) * second_uv.y) -
                          ((corners[2].position - corners[0].position) * first_uv.y)) *
                         sign(area);
    for (std::size_t at = 0; at < 3; ++at) {
      // With v running down, a map that is not mirrored has a negative area.
      indices[at] = (2 * indices[at]) + (area > 0 ? 1 : 0);
      ModelVertex& vertex = surface.vertices[indices[at]];
      const auto edge = [&](std::size_t step) {
        return flattened(corners[(at + step) % 3].position - vertex.position, vertex.normal);
      };
      const float angle = tw::acos(tw::clamp(dot(edge(1), edge(2)), -1.0F, 1.0F));
      vertex.tangent += flattened(normalize(along_u), vertex.normal) * angle;
    }
  }
}

void straighten_tangents(Surface& surface) {
  for (ModelVertex& vertex : surface.vertices) {
    const Vec3 normal = vertex.normal;
    Vec3 tangent = normalize(vertex.tangent);
    if (!(length_squared(tangent) > 0.5F) || tw::abs(dot(tangent, normal)) > 0.99F) {
      tangent = tw::abs(normal.x) < 0.9F ? Vec3{1, 0, 0} : Vec3{0, 0, 1};
    }
    vertex.tangent = flattened(tangent, normal);
  }
}

}  // namespace tw::gltf
