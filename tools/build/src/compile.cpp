#include "compile.hpp"

#include <algorithm>

#include <tickwork/core/text.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/hash/hash.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/json/json_writer.hpp>

#include "wire.hpp"

namespace tw::build {
namespace {

constexpr const char* keys_folder = ".out/keys";
constexpr const char* gameplay_listing = ".out/gameplay.files";

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

std::string object_of(std::string_view source) { return concat({".out/", source, ".o"}); }

Words objects_of(const Words& sources) {
  Words objects;
  for (const std::string& source : sources) objects.push_back(object_of(source));
  return objects;
}

class Compilation {
public:
  Compilation(Job& job, const EngineBuild& engine, const CodeSnapshot& code, StepRunner& runner)
      : job_(job),
        request_(job.request),
        engine_(engine),
        code_(code),
        runner_(runner),
        recipe_(load_recipe(job, engine, code)),
        is_clang_(recipe_.compiler_id == "Clang"),
        gameplay_(code.paths("src/", {".cpp"})) {
    const bool draws = request_.product != Product::schema && !request_.headless;
    if (draws) view_ = code.paths("view/", {".cpp"});
  }

  Programs run() {
    job_.edit_report([&](BuildReport& report) {
      report.tools["compiler"] = concat({recipe_.compiler_id, " ", recipe_.compiler_version});
    });
    code_.copy_to(runner_.path_of(""));
    write_editor_commands();
    prepare_headers();
    std::vector<Chain> sources;
    for (const std::string& source : gameplay_ + view_) sources.push_back({compile_step(source)});
    runner_.run(sources);
    return link();
  }

private:
  [[nodiscard]] const Words& flags_of(const std::string& target) const {
    const auto found = recipe_.flags.find(target);
    if (found != recipe_.flags.end()) return found->second;
    throw Fault({.code = "build.missing_program",
                 .message = concat({"the engine '", engine_.name, "' cannot make '", target, "'"}),
                 .remedy = "It was built without its view. Use --headless, or another engine.",
                 .place = {.file = engine_.folder}});
  }

  [[nodiscard]] const Words& engine_flags(std::string_view source) const {
    return flags_of(source.starts_with("view/") ? "game_view" : "game_gameplay");
  }

  [[nodiscard]] Words switch_flags() const {
    constexpr std::array levels = {"-g0", "-g1", "-g"};
    Words flags = {levels.at(static_cast<std::size_t>(request_.symbols))};
    if (request_.validation == true) flags.emplace_back("-D_GLIBCXX_ASSERTIONS");
    if (request_.profiling) flags.emplace_back("-fno-omit-frame-pointer");
    if (request_.reproducible) {
      flags.emplace_back("-Werror=date-time");
      flags.push_back(concat({"-ffile-prefix-map=", engine_.source_folder, "=tickwork"}));
    }
    // A debugger should open the project's files, and not their copies.
    const std::string source_folder = request_.reproducible ? "." : job_.project;
    flags.push_back(is_clang_ ? "-fdebug-compilation-dir=" + source_folder
                              : concat({"-fdebug-prefix-map=", normal_path(runner_.path_of("")),
                                        "=", source_folder}));
    return flags;
  }

  /// The header that is compiled ahead for a source. Gameplay and view share it if they can.
  [[nodiscard]] std::string header_for(std::string_view source) const {
    const auto without_folders = [&](std::string_view code) {
      Words flags = engine_flags(code);
      std::erase_if(flags, [](const std::string& flag) {
        return flag.starts_with("-I") || flag.starts_with("-isystem");
      });
      return flags;
    };
    return without_folders(source) == without_folders("src/") ? ".out/engine.h" : ".out/view.h";
  }

  [[nodiscard]] std::string compiled(const std::string& header) const {
    return header + (is_clang_ ? ".pch" : ".gch");
  }

  Step header_step(const std::string& header, std::string_view source) {
    // A compiled header holds its own full path, so it must be made again if the project moves.
    must(job_.disk.update(
        runner_.path_of(header),
        concat({"// ", to_hex(hash_text(job_.project)), "\n#include <tickwork/tickwork.hpp>\n"})));
    const std::string output = compiled(header);
    return {.name = "the engine's headers",
            .activity = "Compiling the engine's headers",
            .command = Words{recipe_.compiler} + engine_flags(source) + switch_flags() +
                       (is_clang_ ? Words{"-fpch-instantiate-templates"} : Words{}) +
                       Words{"-MD", "-MF", output + ".d", "-x", "c++-header", header, "-o", output},
            .inputs = {header},
            .output = output,
            .lists_inputs = true};
  }

  void prepare_headers() {
    const std::string script = engine_.source_folder + "/tools/build/project_keys.py";
    const std::string keys = join_path(keys_folder, "project_keys.hpp");
    std::vector<Chain> chains = {{{.name = "the project's keys",
                                   .activity = "Declaring the project's keys",
                                   .command = {engine_.python, "-S", script, "project.json", keys},
                                   .inputs = {"project.json", script},
                                   .output = keys}}};
    std::map<std::string, std::string> headers;
    for (const std::string& source : gameplay_ + view_) headers.emplace(header_for(source), source);
    for (const auto& [header, source] : headers) chains.push_back({header_step(header, source)});
    runner_.run(chains);
    for (const auto& [header, source] : headers) runner_.cover_inputs_of(compiled(header));
  }

  [[nodiscard]] Step compile_step(const std::string& source) const {
    const std::string object = object_of(source);
    const std::string header = header_for(source);
    return {.name = source,
            .activity = "Compiling " + source,
            .command =
                Words{recipe_.compiler, "-Isrc", concat({"-I", keys_folder})} +
                engine_flags(source) + switch_flags() +
                Words{"-include", header, "-MD", "-MF", object + ".d", "-c", source, "-o", object},
            .inputs = {source, compiled(header)},
            .output = object,
            .lists_inputs = true};
  }

  /// At a path that stays the same, and naming the project's own files, for code completion.
  void write_editor_commands() {
    if (engine_.target != "linux" || engine_.config != "dev") return;
    JsonWriter out(JsonStyle::readable);
    out.begin_array();
    const bool has_view = recipe_.flags.contains("game_view");
    for (const auto& source : gameplay_ + (has_view ? code_.paths("view/", {".cpp"}) : Words{})) {
      const Words command = Words{recipe_.compiler, "-Isrc", "-I" + runner_.path_of(keys_folder)} +
                            engine_flags(source) +
                            Words{"-include", "tickwork/tickwork.hpp", "-c", source};
      out.begin_object().member("directory", job_.project).member("file", source);
      out.member("arguments", words_json(command)).end_object();
    }
    must(job_.disk.update(job_.work_folder + "/compile_commands.json", out.end_array().text()));
  }

  [[nodiscard]] Step link_step(const std::string& target, const Words& sources) const {
    Words flags = flags_of(target);
    if (request_.validation == false) {
      std::erase_if(flags, [](const auto& flag) { return flag.ends_with("_heap_guard.a"); });
    }
    if (request_.reproducible && engine_.target == "windows") {
      flags.emplace_back("-Wl,--no-insert-timestamp");
    }
    const Words objects = objects_of(sources);
    Words inputs = objects;
    std::ranges::copy_if(flags, std::back_inserter(inputs),
                         [](const std::string& flag) { return flag.starts_with('/'); });
    const std::string output = concat({".out/", target, engine_.executable_suffix});
    return {.name = "link " + target,
            .activity = "Linking",
            .command = Words{recipe_.compiler} + objects + flags + Words{"-o", output},
            .inputs = inputs,
            .output = output};
  }

  [[nodiscard]] Step guard_step(std::string_view mode, const Words& more) const {
    const std::string scripts = engine_.source_folder + "/scripts";
    Words inputs = more + code_.paths("src/", {".cpp", ".hpp", ".h"}) + objects_of(gameplay_);
    inputs.push_back(scripts + "/guard.py");
    for (const std::string& file : files_in(scripts + "/guards")) {
      if (file.ends_with(".py")) inputs.push_back(concat({scripts, "/guards/", file}));
    }
    return {.activity = "Checking that the gameplay is deterministic",
            .command = Words{engine_.python, "-S", scripts + "/guard.py", std::string(mode),
                             recipe_.nm, gameplay_listing} +
                       more,
            .inputs = inputs};
  }

  Chain guard_chain() {
    std::string listing;
    for (const auto& file : code_.paths("src/", {".cpp", ".hpp", ".h"}) + objects_of(gameplay_)) {
      listing.append(file) += '\n';
    }
    must(job_.disk.update(runner_.path_of(gameplay_listing), listing));
    Step guard = guard_step("game", {});
    guard.name = "determinism guards";
    guard.output = ".out/guarded";
    guard.prints_output = true;
    return {guard};
  }

  Chain player_chain(Programs& programs) const {
    Chain chain = {link_step(request_.headless ? "game_headless" : "game", gameplay_ + view_)};
    programs.player = chain[0].output;
    if (engine_.config == "dev" && engine_.emulator.empty() && !gameplay_.empty()) {
      Step statics = guard_step("statics", {programs.player});
      statics.name = "list of statics";
      statics.output = programs.statics = programs.player + ".statics";
      chain.push_back(statics);
    }
    return chain;
  }

  Chain schema_chain(Programs& programs) const {
    const Step link = link_step("game_schema", gameplay_);
    if (!code_.scripts().empty()) {
      programs.exporter = link.output;
      return {link};
    }
    const Step run = schema_step(job_, code_, runner_, link.output);
    programs.schema = run.output;
    return {link, run};
  }

  /// The guards run beside the linker and not before it, as nothing is published if they object.
  Programs link() {
    Programs programs;
    std::vector<Chain> chains;
    if (request_.product != Product::schema) chains.push_back(player_chain(programs));
    if (!gameplay_.empty()) chains.push_back(guard_chain());
    const bool can_export = engine_.emulator.empty() && recipe_.flags.contains("game_schema");
    // The definitions that a script's author is shown come from the schema.
    const bool wants_schema = request_.product == Product::package ||
                              (request_.product == Product::player && !code_.scripts().empty());
    if (request_.product == Product::schema || (wants_schema && can_export)) {
      chains.push_back(schema_chain(programs));
    }
    runner_.run(chains);
    return programs;
  }

  Job& job_;
  const BuildRequest& request_;
  const EngineBuild& engine_;
  const CodeSnapshot& code_;
  StepRunner& runner_;
  Recipe recipe_;
  bool is_clang_;
  Words gameplay_;
  Words view_;
};

}  // namespace

Step schema_step(const Job& job, const CodeSnapshot& code, const StepRunner& runner,
                 const std::string& exporter) {
  const auto read_problems = [&job](std::string_view printed) {
    return read_printed_diagnostics(printed, job.request.project);
  };
  return {.name = "schema",
          .activity = "Exporting the schema",
          .command = {runner.path_of(exporter), "--project=.", "--json"},
          .inputs = Words{exporter, "project.json"} + code.paths("src/", {".lua"}),
          .output = ".out/schema.json",
          .prints_output = true,
          .read_problems = read_problems};
}

Programs compile_game(Job& job, const EngineBuild& engine, const CodeSnapshot& code,
                      StepRunner& runner) {
  if (host::target == "windows") {
    throw Fault({.code = "build.needs_linux",
                 .message = "this game has C++, and the tools for Windows build only games in Lua",
                 .remedy = "Use the tools for Linux, in WSL for example, with --target windows."});
  }
  return Compilation(job, engine, code, runner).run();
}

}  // namespace tw::build
