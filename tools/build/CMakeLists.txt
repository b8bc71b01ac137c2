tickwork_module(build USES child_process core files PRIVATE_USES hash)

# A game is built with the very tools that built the engine.
set(tools CMAKE="${CMAKE_COMMAND}" NINJA="${CMAKE_MAKE_PROGRAM}" COMPILER="${CMAKE_CXX_COMPILER}"
          PYTHON="${TICKWORK_PYTHON}" SOURCE="${TICKWORK_SOURCE_DIR}")
list(TRANSFORM tools PREPEND TICKWORK_ENGINE_)
set_source_files_properties(src/engine_build.cpp PROPERTIES COMPILE_DEFINITIONS "${tools}")
