#include <filesystem>

#include <tickwork/build/engine_build.hpp>

namespace tw {

EngineBuild this_engine_build() {
  std::error_code ignored;
  return {.folder =
              std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path(),
          .source_folder = TICKWORK_ENGINE_SOURCE,
          .cmake = TICKWORK_ENGINE_CMAKE,
          .ninja = TICKWORK_ENGINE_NINJA,
          .compiler = TICKWORK_ENGINE_COMPILER,
          .python = TICKWORK_ENGINE_PYTHON};
}

}  // namespace tw
