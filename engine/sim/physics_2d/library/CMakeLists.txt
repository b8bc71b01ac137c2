# Box2D's allocators and its timer are replaced by box2d_prelude.hpp and ../src/hooks.cpp.
set(exact_math ${TICKWORK_SOURCE_DIR}/engine/sim/physics/include/tickwork/physics/exact_math.hpp)
tickwork_source_library(
  box2d RECIPE box2d INCLUDES include src
  SOURCES src/collision/*.cpp src/dynamics/*.cpp src/common/b2_math.cpp src/common/b2_draw.cpp
  OPTIONS -include${exact_math} -include${CMAKE_CURRENT_SOURCE_DIR}/box2d_prelude.hpp)
target_include_directories(tickwork_box2d INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(tickwork_box2d INTERFACE tickwork::math)
set_target_properties(tickwork_box2d PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
tickwork_guard(tickwork_box2d engine ${CMAKE_CURRENT_SOURCE_DIR})
