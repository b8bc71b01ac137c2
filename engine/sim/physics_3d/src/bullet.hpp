#pragma once

// clang-format off
#include <tickwork/physics/exact_math.hpp>
// clang-format on

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>
#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btDefaultCollisionConfiguration.h>
#include <BulletCollision/CollisionDispatch/btInternalEdgeUtility.h>
#include <BulletCollision/CollisionDispatch/btManifoldResult.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btScaledBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>
#include <BulletDynamics/ConstraintSolver/btConeTwistConstraint.h>
#include <BulletDynamics/ConstraintSolver/btGeneric6DofSpring2Constraint.h>
#include <BulletDynamics/ConstraintSolver/btPoint2PointConstraint.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btDiscreteDynamicsWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>
#include <LinearMath/btQuickprof.h>

#include <tickwork/physics/solver.hpp>

namespace tw::detail::bullet {

inline btVector3 to_bullet(Vec3 value) { return {value.x, value.y, value.z}; }
inline Vec3 from_bullet(const btVector3& value) { return {value.x(), value.y(), value.z()}; }
inline btTransform to_bullet(Vec3 position, Quat rotation) {
  return btTransform(btQuaternion(rotation.x, rotation.y, rotation.z, rotation.w),
                     to_bullet(position));
}

struct Child {
  btCollisionShape* shape = nullptr;
  btTransform place;       ///< In the rigid body's space.
  float inner_radius = 0;  ///< Of a ball about its origin that stays inside it, or nearly.
};

/// A body's shapes. Bullet wants them about the centre of mass.
struct Shapes {
  Shapes(std::span<const Part3D> parts, bool dynamic);
  ~Shapes();
  Shapes(const Shapes&) = delete;
  Shapes& operator=(const Shapes&) = delete;

  Vector<Child> children;
  btCollisionShape* root = nullptr;
  btTransform frame;  ///< Of the rigid body, in its entity's space.
};

struct Body : SolverBody {
  Body(const BodyTag& body_tag, std::span<const Part3D> parts, const Body3D& body);

  const BodyTag& tag;
  Shapes shapes;
  btRigidBody rigid;
  btTransform unframe;
  btVector3 start;  ///< Where a fast one was as the step began.
  float gravity_scale = 1;
  bool fast = false;
  bool can_sleep = true;
};

inline Body& body_of(const btCollisionObject* object) {
  return *static_cast<Body*>(object->getUserPointer());
}
inline Body& body_of(const btBroadphaseProxy* proxy) {
  return body_of(static_cast<const btCollisionObject*>(proxy->m_clientObject));
}

/// Free it with `delete`. `part` must not be a mesh.
[[nodiscard]] btConvexShape* make_convex(const Part3D& part);
/// One for each mesh, outside any world, so that snapshots do not hold a level's triangles.
[[nodiscard]] btBvhTriangleMeshShape* shared_mesh(const Part3D& part);

struct Joint : SolverJoint {
  btTypedConstraint* constraint = nullptr;
  JointKind kind = JointKind::weld;
  btJointFeedback feedback;
};

/// Free it with `delete`. The frames are each in their rigid body's space.
[[nodiscard]] btTypedConstraint* make_constraint(const Joint3D& joint, btRigidBody& body,
                                                 const btTransform& frame, btRigidBody& other,
                                                 const btTransform& other_frame);
void drive_motor(const Joint& joint, float speed, float force);

/// A box that moves along a line.
struct Path {
  btVector3 center;
  btVector3 half;
  btVector3 move;

  [[nodiscard]] bool reaches(const btVector3& low, const btVector3& high) const;
};

void visit_bodies(const btDbvtBroadphase& bodies, const Path& path, FunctionRef<void(Body&)> visit);
[[nodiscard]] Hit3D cast_ray(const btDbvtBroadphase& bodies, Vec3 from, Vec3 to, TagTest wanted);
void visit_pieces(const btDbvtBroadphase& bodies, const btConvexShape& probe,
                  const btTransform& place, Vec3 move, float margin, TagTest wanted,
                  FunctionRef<void(const Piece<Space3D>&)> visit);

}  // namespace tw::detail::bullet
