#include <algorithm>
#include <deque>
#include <map>
#include <mutex>

#include <tickwork/core/text.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/importers/importers.hpp>
#include <tickwork/plugins/loading.hpp>

#include "engine_importers.hpp"

namespace tw {
namespace {

struct Registry {
  std::mutex mutex;
  /// The last is current. Another thread may still be reading an earlier one.
  std::deque<std::vector<const Importer*>> lists{
      {engine_importers().begin(), engine_importers().end()}};
  std::deque<Importer> of_plugins;
  std::map<std::string, ImporterPlugins> projects;
};

Registry& registry() {
  static Registry only;
  return only;
}

/// Why the importer cannot join the others, or empty text.
std::string clash_of(const Importer& added, Importers others) {
  if (added.run == nullptr && added.run_batch == nullptr) return "has no function to run";
  for (const Importer* other : others) {
    if (other->name == added.name) return "has the name of another";
    const auto taken = std::ranges::find_first_of(added.extensions, other->extensions);
    if (taken != added.extensions.end())
      return concat({"wants ", *taken, ", which '", other->name, "' takes"});
  }
  return {};
}

void add_importers_of(const LoadedPlugin& plugin, Diagnostics& problems) {
  std::vector<const Importer*> offered;
  reinterpret_cast<void (*)(std::vector<const Importer*>&)>(plugin.entry)(offered);
  std::vector<const Importer*> all = registry().lists.back();
  for (const Importer* importer : offered) {
    if (const std::string clash = clash_of(*importer, all); !clash.empty()) {
      problems.push_back({.code = "plugin.bad_importer",
                          .message = concat({"the importer '", importer->name, "' ", clash}),
                          .remedy = "Correct the plugin, or take it away.",
                          .place = {.file = plugin.file.path}});
      continue;
    }
    Importer& copy = registry().of_plugins.emplace_back(*importer);
    // Building the plugin again then cooks its assets again, whatever version it claims.
    copy.version = static_cast<int>(hash_combine(plugin.file.hash, copy.version) >> 33U);
    all.push_back(&copy);
  }
  registry().lists.push_back(std::move(all));
}

}  // namespace

Importers all_importers() {
  const std::lock_guard guard(registry().mutex);
  return registry().lists.back();
}

const ImporterPlugins& load_importer_plugins(std::string_view project) {
  const std::string folder = host::real_path(project);
  const std::lock_guard guard(registry().mutex);
  const auto [entry, is_new] = registry().projects.try_emplace(folder);
  ImporterPlugins& result = entry->second;
  if (!is_new || folder.empty()) return result;
  LoadedPlugins loaded = load_plugins(folder, PluginKind::importers);
  result.problems = std::move(loaded.problems);
  for (const LoadedPlugin& plugin : loaded.plugins) {
    add_importers_of(plugin, result.problems);
    result.hash = hash_combine(result.hash, plugin.file.hash);
  }
  return result;
}

}  // namespace tw
