#include "bullet.hpp"

namespace tw::detail::bullet {
namespace {

float least_of(Vec3 size) { return min(size.x, min(size.y, size.z)); }

/// Bullet rounds a hull outwards by its margin, so the points are first drawn in by as much.
btConvexShape* make_hull(const Part3D& part) {
  const Vec3 half = part.size / 2;
  const float margin = min(0.02F, least_of(half) / 10);
  const Vec3 shrink{1 - (margin / half.x), 1 - (margin / half.y), 1 - (margin / half.z)};
  auto* hull = new btConvexHullShape;
  hull->setMargin(margin);
  for (const Vec3 point : part.points) hull->addPoint(to_bullet(point * shrink), false);
  hull->recalcLocalAabb();
  return hull;
}

Child make_child(const Part3D& part) {
  Child child{.place = to_bullet(part.position, part.rotation)};
  if (part.kind == ShapeKind3D::mesh) {
    child.shape = new btScaledBvhTriangleMeshShape(shared_mesh(part), to_bullet(part.size));
  } else {
    child.shape = make_convex(part);
    child.inner_radius = least_of(part.size) * (part.kind == ShapeKind3D::convex ? 0.15F : 0.4F);
  }
  return child;
}

Vec3 center_of(std::span<const Part3D> parts) {
  Vec3 sum;
  float total = 0;
  for (const Part3D& part : parts) {
    const float volume = part.size.x * part.size.y * part.size.z;
    sum += part.position * volume;
    total += volume;
  }
  return sum / total;
}

btRigidBody::btRigidBodyConstructionInfo describe(const BodyTag& tag, const Shapes& shapes,
                                                  const Body3D& body) {
  const float mass = tag.kind == BodyKind::dynamic ? body.mass : 0;
  btVector3 inertia(0, 0, 0);
  if (mass != 0 && !body.fixed_rotation) shapes.root->calculateLocalInertia(mass, inertia);
  btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shapes.root, inertia);
  info.m_linearSleepingThreshold = 0.08F;
  info.m_angularSleepingThreshold = 0.12F;
  return info;
}

}  // namespace

btConvexShape* make_convex(const Part3D& part) {
  switch (part.kind) {
    case ShapeKind3D::sphere:
      return new btSphereShape(part.size.x / 2);
    case ShapeKind3D::capsule:
      return new btCapsuleShape(part.size.x / 2, max(part.size.y - part.size.x, 0.0F));
    case ShapeKind3D::cylinder:
      return new btCylinderShape(to_bullet(part.size / 2));
    case ShapeKind3D::convex:
      return make_hull(part);
    default:
      return new btBoxShape(to_bullet(part.size / 2));
  }
}

Shapes::Shapes(std::span<const Part3D> parts, bool dynamic) {
  for (const Part3D& part : parts) children.push_back(make_child(part));
  if (children.size() == 1) {
    frame = std::exchange(children.front().place, btTransform::getIdentity());
    root = children.front().shape;
    return;
  }
  frame = to_bullet(dynamic ? center_of(parts) : Vec3(), {});
  auto* compound = new btCompoundShape(children.size() > 8, static_cast<int>(children.size()));
  for (Child& child : children) {
    child.place.getOrigin() -= frame.getOrigin();
    compound->addChildShape(child.place, child.shape);
  }
  root = compound;
}

Shapes::~Shapes() {
  if (children.size() != 1) delete root;
  for (const Child& child : children) delete child.shape;
}

Body::Body(const BodyTag& body_tag, std::span<const Part3D> parts, const Body3D& body)
    : tag(body_tag),
      shapes(parts, tag.kind == BodyKind::dynamic),
      rigid(describe(tag, shapes, body)),
      unframe(shapes.frame.inverse()),
      start(0, 0, 0) {
  rigid.setUserPointer(this);
  rigid.setFlags(rigid.getFlags() | BT_DISABLE_WORLD_GRAVITY);
  if (tag.kind == BodyKind::kinematic) {
    rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    rigid.forceActivationState(ISLAND_SLEEPING);
  }
  if (body.fixed_rotation) {
    rigid.setAngularFactor(0);
    rigid.setFlags(BT_DISABLE_WORLD_GRAVITY);
  }
  // A mirror would turn its triangles inside out, and with them what is known of their edges.
  if (shapes.root->isConcave() && least_of(parts.front().size) > 0) {
    rigid.setCollisionFlags(rigid.getCollisionFlags() |
                            btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
  }
}

}  // namespace tw::detail::bullet
