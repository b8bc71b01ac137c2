# Only what the solver uses. Bullet's allocator and profiler are replaced in ../src/hooks.cpp.
set(sources)
macro(take folder)
  foreach(name IN ITEMS ${ARGN})
    list(APPEND sources src/${folder}/${name}.cpp)
  endforeach()
endmacro()
take(LinearMath btVector3 btGeometryUtil btConvexHullComputer)
take(BulletCollision/BroadphaseCollision btDbvt btOverlappingPairCache btDbvtBroadphase
     btQuantizedBvh btCollisionAlgorithm btDispatcher)
take(BulletCollision/CollisionDispatch SphereTriangleDetector btCompoundCollisionAlgorithm
     btHashedSimplePairCache btActivatingCollisionAlgorithm btCompoundCompoundCollisionAlgorithm
     btInternalEdgeUtility btManifoldResult btBoxBoxCollisionAlgorithm
     btConvexConcaveCollisionAlgorithm btSimulationIslandManager btBoxBoxDetector
     btConvexConvexAlgorithm btCollisionDispatcher btConvexPlaneCollisionAlgorithm
     btSphereSphereCollisionAlgorithm btCollisionObject btDefaultCollisionConfiguration
     btSphereTriangleCollisionAlgorithm btCollisionWorld btEmptyCollisionAlgorithm btUnionFind)
take(BulletCollision/NarrowPhaseCollision btContinuousConvexCollision
     btGjkEpaPenetrationDepthSolver btPolyhedralContactClipping btConvexCast btGjkPairDetector
     btRaycastCallback btGjkConvexCast btMinkowskiPenetrationDepthSolver btSubSimplexConvexCast
     btGjkEpa2 btPersistentManifold btVoronoiSimplexSolver)
take(BulletCollision/CollisionShapes btConvexPolyhedron btBoxShape btConvexShape btSphereShape
     btBvhTriangleMeshShape btCapsuleShape btCylinderShape btStridingMeshInterface
     btCollisionShape btCompoundShape btHeightfieldTerrainShape btConcaveShape btTriangleCallback
     btTriangleIndexVertexArray btConvexHullShape btOptimizedBvh btConvexInternalShape
     btPolyhedralConvexShape btTriangleMeshShape btScaledBvhTriangleMeshShape btSdfCollisionShape
     btMiniSDF)
take(BulletDynamics/Dynamics btDiscreteDynamicsWorld btRigidBody)
take(BulletDynamics/ConstraintSolver btConeTwistConstraint btTypedConstraint
     btGeneric6DofConstraint btPoint2PointConstraint btGeneric6DofSpring2Constraint
     btSequentialImpulseConstraintSolver)

set(exact_math ${TICKWORK_SOURCE_DIR}/engine/sim/physics/include/tickwork/physics/exact_math.hpp)
tickwork_source_library(bullet RECIPE bullet SOURCES ${sources} INCLUDES src
                        DEFINES BT_USE_OLD_DAMPING_METHOD OPTIONS -include ${exact_math})
target_link_libraries(tickwork_bullet INTERFACE tickwork::math)
set_target_properties(tickwork_bullet PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
tickwork_guard(tickwork_bullet engine ${CMAKE_CURRENT_SOURCE_DIR})
