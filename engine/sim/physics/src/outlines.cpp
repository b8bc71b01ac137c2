#include <array>

#include "simulation.hpp"

namespace tw {
namespace detail {
namespace {

template <class S>
struct Pen {
  using Vec = typename S::Vec;

  FunctionRef<void(Vec, Vec, OutlineKind)> draw;
  Pose<S> pose;
  OutlineKind kind = OutlineKind::static_;

  void line(Vec from, Vec to) const { draw(to_world(pose, from), to_world(pose, to), kind); }
  /// Half a circle, from `center + start` through `center + middle`.
  void arch(Vec center, Vec start, Vec middle) const {
    constexpr int pieces = 12;
    Vec last = center + start;
    for (int piece = 1; piece <= pieces; ++piece) {
      const Vec2 way = from_angle(pi * static_cast<float>(piece) / pieces);
      const Vec next = center + (start * way.x) + (middle * way.y);
      line(std::exchange(last, next), next);
    }
  }
  /// A circle that is pulled apart by `spine` each way.
  void stadium(Vec center, Vec spine, Vec across, Vec along) const {
    arch(center + spine, across, along);
    arch(center - spine, across, -along);
    if (spine == Vec{}) return;
    line(center + across - spine, center + across + spine);
    line(center - across - spine, center - across + spine);
  }
};

void outline(const Pen<Space2D>& pen, const Part2D& part) {
  if (part.edge) return pen.line(part.points[0], part.points[1]);
  if (part.count > 2) {
    for (std::size_t at = 0; at < part.count; ++at) {
      pen.line(part.points[at], part.points[(at + 1) % part.count]);
    }
    return;
  }
  const Vec2 spine = (part.points[part.count - 1] - part.points[0]) / 2;
  const Vec2 along = (part.count == 2 ? normalize(spine) : Vec2{1, 0}) * part.radius;
  pen.stadium(part.points[0] + spine, spine, perpendicular(along), along);
  if (part.count == 1) pen.line(part.points[0], part.points[0] + along);
}

void outline_box(const Pen<Space3D>& pen, Vec3 half) {
  for (const float a : {-1.0F, 1.0F}) {
    for (const float b : {-1.0F, 1.0F}) {
      pen.line(half * Vec3{-1, a, b}, half * Vec3{1, a, b});
      pen.line(half * Vec3{a, -1, b}, half * Vec3{a, 1, b});
      pen.line(half * Vec3{a, b, -1}, half * Vec3{a, b, 1});
    }
  }
}

void outline_round(const Pen<Space3D>& pen, ShapeKind3D kind, Vec3 half) {
  const bool flat_ends = kind == ShapeKind3D::cylinder;
  const Vec3 spine{0, flat_ends ? half.y : half.y - half.x, 0};
  const Vec3 x{half.x, 0, 0};
  const Vec3 z{0, 0, half.x};
  const Vec3 cap{0, flat_ends ? 0 : half.x, 0};
  pen.stadium({}, spine, x, cap);
  pen.stadium({}, spine, z, cap);
  pen.stadium(spine, {}, x, z);
  if (spine != Vec3{}) pen.stadium(-spine, {}, x, z);
}

/// Two points make an edge if, seen along it, all the others lie within less than half a turn.
bool is_hull_edge(std::span<const Vec3> points, Vec3 from, Vec3 to) {
  const Vec3 axis = normalize(to - from);
  Vec3 left;
  Vec3 right;
  for (const Vec3 point : points) {
    const Vec3 out = point - from - (axis * dot(point - from, axis));
    if (length_squared(out) < 1e-8F) continue;
    const Vec3 way = normalize(out);
    if (left == Vec3{}) left = right = way;
    if (dot(cross(left, way), axis) > 0) {
      if (dot(cross(right, way), axis) < 1e-3F && dot(right, way) < 0.999F) return false;
      left = way;
    } else if (dot(cross(way, right), axis) > 0) {
      right = way;
    }
    if (dot(left, right) < -0.9999F || dot(left + right, way) < -0.9999F) return false;
  }
  return axis != Vec3{};
}

void outline(Pen<Space3D> pen, const Part3D& part) {
  pen.pose = {to_world(pen.pose, part.position), pen.pose.rotation * part.rotation};
  if (part.kind == ShapeKind3D::box) {
    outline_box(pen, part.size / 2);
  } else if (part.kind == ShapeKind3D::convex) {
    for (std::size_t one = 0; one < part.points.size(); ++one) {
      for (const Vec3 other : std::span(part.points).first(one)) {
        if (is_hull_edge(part.points, part.points[one], other)) pen.line(part.points[one], other);
      }
    }
  } else if (part.kind == ShapeKind3D::mesh) {
    for (std::size_t at = 0; at < part.mesh_triangles.size(); ++at) {
      const std::size_t next = at % 3 == 2 ? at - 2 : at + 1;
      pen.line(part.mesh_points[part.mesh_triangles[at]] * part.size,
               part.mesh_points[part.mesh_triangles[next]] * part.size);
    }
  } else {
    outline_round(pen, part.kind, part.size / 2);
  }
}

template <class Body>
OutlineKind outline_kind(const Body& body) {
  if (body.trigger) return OutlineKind::trigger;
  if (body.kind == BodyKind::static_) return OutlineKind::static_;
  if (body.kind == BodyKind::kinematic) return OutlineKind::kinematic;
  return body.asleep ? OutlineKind::asleep : OutlineKind::awake;
}

template <class S>
void outline_all(FunctionRef<void(typename S::Vec, typename S::Vec, OutlineKind)> draw) {
  const auto* simulation = viewed_world().find_part<Simulation<S>>();
  if (simulation == nullptr) return;
  const float metre = Binding<S>::metre(simulation->settings);
  const auto pose_of = [](Entity entity) {
    return entity.alive() ? Binding<S>::standing(entity).pose : Pose<S>{};
  };
  query(Binding<S>::body).read([&](Entity entity, const typename S::Body& body) {
    const Standing<S> at = Binding<S>::standing(entity);
    try {
      for (const auto& part : parts_of<S>(Check{entity, "the body", metre}, body, at.scale)) {
        outline(Pen<S>{draw, at.pose, outline_kind(body)}, part);
      }
    } catch (const Fault&) {  // NOLINT(bugprone-empty-catch): the next step will report it.
    }
  });
  query(Binding<S>::character).read([&](Entity entity, const typename S::Character& character) {
    const Pen<S> pen{draw, {pose_of(entity).position + character.offset}, OutlineKind::character};
    outline(pen, standing_capsule(character, 0));
  });
  query(Binding<S>::joint).read([&](const typename S::Joint& joint) {
    if (!joint.rest.tied) return;
    const Pose<S> one = pose_of(joint.body);
    const Pose<S> other = pose_of(joint.other);
    const typename S::Vec far_end = to_world(other, joint.rest.other_anchor);
    draw(one.position, to_world(one, joint.rest.anchor), OutlineKind::joint);
    draw(to_world(one, joint.rest.anchor), far_end, OutlineKind::joint);
    if (joint.other.alive()) draw(far_end, other.position, OutlineKind::joint);
  });
}

}  // namespace
}  // namespace detail

Color color_of(OutlineKind kind) {
  constexpr std::array<std::uint32_t, 7> colors{0x7fe07f, 0x6fa8ff, 0xffb060, 0x9a9a9a,
                                                0xfff060, 0xff70d0, 0x60f0f0};
  return Color::rgb(colors.at(static_cast<std::size_t>(kind)));
}

void outline_physics_2d(FunctionRef<void(Vec2, Vec2, OutlineKind)> draw) {
  detail::outline_all<detail::Space2D>(draw);
}

void outline_physics_3d(FunctionRef<void(Vec3, Vec3, OutlineKind)> draw) {
  detail::outline_all<detail::Space3D>(draw);
}

}  // namespace tw
