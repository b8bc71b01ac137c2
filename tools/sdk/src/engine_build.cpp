#include <algorithm>
#include <optional>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/json/json_reader.hpp>
#include <tickwork/sdk/engine_build.hpp>

namespace tw {
namespace {

constexpr int description_format = 1;
constexpr std::size_t max_description_bytes = 1U << 16U;

/// Reads the engine.json that cmake/Export.cmake writes.
std::optional<EngineBuild> read_engine_build(const std::string& folder) {
  const std::string path = join_path(folder, "engine.json");
  const Result<std::string> text = real_file_system().read(path, max_description_bytes);
  const Result<Json> description = text ? parse_json(*text, path) : failure(text.error());
  if (!description) return std::nullopt;

  Diagnostics problems;
  ObjectReader reader(*description, "the engine", problems);
  const auto word = [&](std::string_view key) { return std::string(reader.string(key)); };
  const auto place = [&](std::string_view key) {
    return word(key).empty() ? "" : normal_path(join_path(folder, word(key)));
  };
  const auto program = [&](std::string_view key) {
    return word(key).empty() ? "" : find_program(word(key)).value_or(word(key));
  };
  EngineBuild engine{.name = std::string(file_name(folder)),
                     .target = word("target"),
                     .config = word("config"),
                     .version = word("version"),
                     .folder = folder,
                     .source_folder = place("source_folder"),
                     .installed = reader.boolean("installed", false),
                     .executable_suffix = word("executable_suffix"),
                     .cmake = program("cmake"),
                     .ninja = program("ninja"),
                     .compiler = program("compiler"),
                     .linker_flags = word("linker_flags"),
                     .python = program("python"),
                     .objcopy = program("objcopy"),
                     .objdump = program("objdump"),
                     .emulator = word("target") == host::target ? "" : program("emulator"),
                     .slang_folder = place("slang_folder")};
  const int format = reader.integer("format", 0, description_format, description_format);
  if (format != description_format || !problems.empty()) return std::nullopt;
  if (host::target == "windows" && engine.target != host::target) return std::nullopt;
  return engine;
}

std::vector<std::string> engine_folders(const std::string& installation) {
  FileSystem& files = real_file_system();
  if (files.exists(join_path(installation, "engine.json"))) {
    std::vector<std::string> folders = {installation};
    for (const char* const preset : {"dev", "release", "windows", "windows-release"}) {
      std::string folder = join_path(parent_path(installation), preset);
      if (folder != installation) folders.push_back(std::move(folder));
    }
    return folders;
  }
  // In the order of their names, which puts linux-dev first.
  std::vector<std::string> folders;
  const std::string libraries = join_path(installation, "lib/tickwork");
  for (const FileInfo& entry : files.list(libraries).value_or(std::vector<FileInfo>{})) {
    folders.push_back(join_path(libraries, entry.name));
  }
  return folders;
}

std::string how_to_get(std::string_view target, std::string_view config,
                       const std::vector<EngineBuild>& engines) {
  if (engines.empty())
    return "Run tickwork where it was built or unpacked, or through a link to it.";
  if (host::target == "windows" && target != host::target) {
    return "The tools for Windows package for Windows alone. Build this on Linux, or with "
           "--worker.";
  }
  if (engines.front().installed) {
    return "Use an SDK that holds it: in the engine's checkout, ./dev sdk makes one with all four.";
  }
  return concat({"Go through ./dev, which builds it first: ./dev build PROJECT --target ", target,
                 " --config ", config});
}

}  // namespace

std::string this_installation() {
  return std::string(parent_path(parent_path(host::this_program())));
}

std::vector<EngineBuild> list_engine_builds(const std::string& installation) {
  std::vector<EngineBuild> engines;
  for (const std::string& folder : engine_folders(installation)) {
    std::optional<EngineBuild> engine = read_engine_build(folder);
    const auto does_the_same = [&](const EngineBuild& other) {
      return other.target == engine->target && other.config == engine->config;
    };
    if (engine && std::ranges::none_of(engines, does_the_same)) engines.push_back(*engine);
  }
  return engines;
}

Result<EngineBuild> find_engine_build(std::string_view target, std::string_view config,
                                      const std::string& installation) {
  const std::vector<EngineBuild> engines = list_engine_builds(installation);
  for (const EngineBuild& engine : engines) {
    if (engine.target == target && engine.config == config) return engine;
  }
  return failure({.code = "sdk.missing_engine",
                  .message = concat({"there is no ", config, " engine for ", target, " with '",
                                     installation, "'"}),
                  .remedy = how_to_get(target, config, engines)});
}

EngineBuild this_engine_build() {
  const std::string installation = this_installation();
  for (const std::string& folder : engine_folders(installation)) {
    if (const auto engine = read_engine_build(folder)) return *engine;
  }
  return {.folder = installation};
}

}  // namespace tw
