#include <algorithm>
#include <mutex>
#include <set>

#ifndef _WIN32
#include <dlfcn.h>
#endif

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/plugins/loading.hpp>

namespace tw {
namespace {

#ifdef _WIN32

// A DLL names the one program whose functions it calls, and three programs load plugins.
void* entry_of(const std::string& /*project*/, const PluginFile& /*file*/, std::string& cause) {
  cause = "the tools for Windows load no plugins";
  return nullptr;
}

#else

/// Null, and `cause` says why, if the system cannot load it.
void* entry_of(const std::string& project, const PluginFile& file, std::string& cause) {
  // Binding every name now finds a missing one before any code runs. A dependant needs them global.
  void* const library = dlopen(join_path(project, file.path).c_str(), RTLD_NOW | RTLD_GLOBAL);
  const char* const name =
      file.kind == PluginKind::editor ? "tickwork_add_to_editor" : "tickwork_add_importers";
  void* const entry = library != nullptr ? dlsym(library, name) : nullptr;
  if (const char* const error = entry == nullptr ? dlerror() : nullptr) cause = error;
  return entry;
}

#endif

}  // namespace

LoadedPlugins load_plugins(const std::string& project, PluginKind kind) {
  static std::mutex mutex;
  static std::set<std::string> names_loaded;
  const std::lock_guard guard(mutex);
  PluginSurvey survey = survey_plugins(real_file_system(), project);
  LoadedPlugins loaded;
  for (RefusedPlugin& refused : survey.refused) {
    if (refused.kind == kind) loaded.problems.push_back(std::move(refused.reason));
  }
  for (const PluginFile& file : survey.accepted) {
    if (file.kind != kind) continue;
    const auto absent = std::ranges::find_if(
        file.depends, [](const std::string& name) { return !names_loaded.contains(name); });
    std::string cause = absent != file.depends.end()
                            ? concat({"it depends on '", *absent, "', which was not"})
                            : "";
    if (void* const entry = cause.empty() ? entry_of(project, file, cause) : nullptr) {
      names_loaded.insert(file.name);
      loaded.plugins.push_back({file, entry});
      continue;
    }
    loaded.problems.push_back(
        {.code = "plugin.not_loaded",
         .message = concat({"the plugin '", file.name, "' cannot be loaded: ", cause}),
         .remedy = "Build it again, and name the plugins that it uses in its macro.",
         .place = {.file = file.path}});
  }
  return loaded;
}

}  // namespace tw
