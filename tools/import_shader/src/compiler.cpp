#include "compiler.hpp"

#include <cstdlib>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/disk.hpp>
#include <tickwork/json/json_writer.hpp>
#include <tickwork/sdk/engine_build.hpp>

namespace tw::slang {
namespace {

constexpr std::size_t max_output_bytes = std::size_t{256} << 20U;

std::string read_or_empty(const std::string& path) {
  return real_file_system().read(path, max_output_bytes).value_or("");
}

Result<> write_scratch_file(const std::string& path, std::string_view text) {
  const auto file = real_file_system().open(path, WriteMode::create_new);
  if (!file) return failure(file.error());
  return (*file)->write(bytes_of(text)).and_then([&] { return (*file)->close(); });
}

/// The defines go in the text, since the WebAssembly build takes no options.
Result<> stage(const Compilation& compilation, const std::string& folder) {
  std::string defines;
  for (const auto& [name, value] : compilation.variant.defines) {
    defines += concat({"#define ", name, " ", value, "\n"});
  }
  if (!defines.empty()) defines += "#line 1\n";
  Result<> staged = real_file_system().create_folders(folder + "/in");
  for (const SourceFile& file : compilation.files) {
    if (!staged) break;
    staged = write_scratch_file(concat({folder, "/in/", file.staged_name}),
                                file.is_module ? defines + file.text : file.text);
  }
  return staged;
}

Compiled collect(const std::string& folder, std::string log) {
  return {.spirv = read_or_empty(folder + "/shader.spv"),
          .reflection = read_or_empty(folder + "/reflection.json"),
          .log = std::move(log)};
}

Result<Compiled> compile_natively(const std::string& slangc, const Compilation& compilation,
                                  const std::string& folder) {
  std::vector<std::string> command = {slangc, "-lang", "slang", compilation.files[0].staged_name};
  for (const NamedEntryPoint& entry : compilation.entry_points) {
    command.insert(command.end(), {"-entry", entry.name, "-stage", entry.stage});
  }
  // The layout and the version are those that the WebAssembly build is fixed to.
  command.insert(command.end(), {"-target", "spirv", "-profile", "spirv_1_5",
                                 "-matrix-layout-row-major", "-fvk-use-entrypoint-name", "-o",
                                 "../shader.spv", "-reflection-json", "../reflection.json"});
  const Result<ChildExit> exit =
      run_child({.command = command, .working_folder = folder + "/in", .catch_errors = true});
  if (!exit) return failure(exit.error());
  if (exit->succeeded()) return collect(folder, exit->output);
  return Compiled{.log = concat({exit->output, "slangc ", describe(*exit), "\n"})};
}

std::string script_folder(const EngineBuild& engine) {
  return engine.source_folder + "/engine/view/render/scripts";
}

/// What compile-batch.mjs reads.
std::string batch_request(std::span<const Compilation> compilations,
                          std::span<const std::string> folders) {
  Json jobs = Json::array();
  for (std::size_t index = 0; index < compilations.size(); ++index) {
    Json entry_points = Json::array();
    for (const NamedEntryPoint& entry : compilations[index].entry_points) {
      entry_points.push_back(Json::object({{"name", entry.name}, {"stage", entry.stage}}));
    }
    jobs.push_back(Json::object({{"folder", file_name(folders[index])},
                                 {"shader", compilations[index].files[0].staged_name},
                                 {"entryPoints", entry_points}}));
  }
  return to_string(jobs);
}

Result<std::vector<Compiled>> compile_under_node(std::span<const Compilation> compilations,
                                                 std::span<const std::string> folders) {
  const EngineBuild engine = this_engine_build();
  const std::optional<std::string> node = find_program("node");
  if (!node || engine.slang_folder.empty()) {
    return failure({.code = "shader.no_compiler",
                    .message = "there is nothing here that compiles shaders",
                    .remedy = engine.slang_folder.empty()
                                  ? "Put slangc on PATH."
                                  : "Install Node (on Debian: nodejs), or put slangc on PATH."});
  }
  std::vector<Compiled> results;
  while (results.size() < compilations.size()) {
    const std::size_t first = results.size();
    const Result<ChildExit> exit = run_child(
        {.command = {*node, script_folder(engine) + "/compile-batch.mjs", engine.slang_folder},
         .working_folder = std::string(parent_path(folders[0])),
         .input = batch_request(compilations.subspan(first), folders.subspan(first)),
         .catch_errors = true});
    if (!exit) return failure(exit.error());
    // The log is written last. A shader without one stopped the compiler, which starts again.
    for (const std::string& folder : folders.subspan(first)) {
      if (!real_file_system().exists(folder + "/log")) {
        results.push_back({.log = concat({exit->output, "Slang ", describe(*exit), "\n"})});
        break;
      }
      results.push_back(collect(folder, read_or_empty(folder + "/log")));
    }
  }
  return results;
}

Result<std::vector<Compiled>> compile_in(const std::string& scratch,
                                         std::span<const Compilation> compilations) {
  std::vector<std::string> folders;
  for (const Compilation& compilation : compilations) {
    folders.push_back(concat({scratch, "/", folders.size()}));
    if (Result<> staged = stage(compilation, folders.back()); !staged)
      return failure(staged.error());
  }
  const std::optional<std::string> slangc = find_program("slangc");
  if (!slangc) return compile_under_node(compilations, folders);
  std::vector<Compiled> results;
  for (const Compilation& compilation : compilations) {
    Result<Compiled> compiled = compile_natively(*slangc, compilation, folders[results.size()]);
    if (!compiled) return failure(compiled.error());
    results.push_back(std::move(*compiled));
  }
  return results;
}

std::uint64_t hash_of_folder(const std::string& folder) {
  std::uint64_t hash = 0;
  for (const FileInfo& entry : real_file_system().list(folder).value_or(std::vector<FileInfo>{})) {
    const std::string path = join_path(folder, entry.name);
    hash = hash_combine(hash_text(entry.name, hash), entry.kind == FileKind::folder
                                                         ? hash_of_folder(path)
                                                         : hash_text(read_or_empty(path)));
  }
  return hash;
}

}  // namespace

Result<std::vector<Compiled>> compile_all(std::span<const Compilation> compilations) {
  if (compilations.empty()) return {};
  const Result<std::string> scratch = host::make_scratch_folder("tickwork-shaders-");
  if (!scratch) return failure(scratch.error());
  Result<std::vector<Compiled>> results = compile_in(*scratch, compilations);
  host::discard(*scratch);
  return results;
}

std::string compiler_version() {
  const std::string includes = to_hex(hash_of_folder(engine_include_folder()));
  if (const std::optional<std::string> slangc = find_program("slangc")) {
    const Result<ChildExit> exit = run_child({.command = {*slangc, "-v"}, .catch_errors = true});
    const std::string version = exit ? exit->output.substr(0, exit->output.find('\n')) : "";
    return concat({"slangc ", version, ", includes ", includes});
  }
  const std::string scripts = to_hex(hash_of_folder(script_folder(this_engine_build())));
  return concat({"Slang 2025.15 as WebAssembly, scripts ", scripts, ", includes ", includes});
}

}  // namespace tw::slang
