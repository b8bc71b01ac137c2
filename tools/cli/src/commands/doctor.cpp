#include <array>
#include <cstdlib>

#include <tickwork/child_process/child_process.hpp>
#include <tickwork/core/text.hpp>
#include <tickwork/files/file_system.hpp>
#include <tickwork/files/path.hpp>
#include <tickwork/host/host.hpp>
#include <tickwork/render/renderer.hpp>
#include <tickwork/sdk/engine_build.hpp>

#include "arguments.hpp"
#include "common_flags.hpp"
#include "output.hpp"

namespace tw::cli {
namespace {

constexpr std::array doctor_flags = {
    Flag{"--target", "linux|windows", "Fail unless a game can be packaged for that system", true},
    flags::json};
constexpr std::array<std::string_view, 2> doctor_targets = {"linux", "windows"};

constexpr bool compiles_games = host::target == "linux";

/// What was found, or why it matters that nothing was.
using Finding = Result<std::string>;

Finding lacking(std::string code, std::string message, std::string remedy) {
  return failure({Severity::error, std::move(code), std::move(message), std::move(remedy)});
}

/// The Debian packages that bring a program.
std::string packages_with(std::string_view program) {
  const std::string name(file_name(program));
  if (name.find("mingw32") != std::string::npos) return "g++-mingw-w64-x86-64-posix";
  if (name.starts_with("clang++")) return concat({"clang", name.substr(7), " lld", name.substr(7)});
  if (name == "c++") return "g++";
  if (name.starts_with("obj")) return "binutils";
  if (name == "ninja") return "ninja-build";
  if (name == "node") return "nodejs";
  return name == "wine" ? "wine wine64" : name;
}

Finding lacking_program(const std::string& program, std::string_view purpose) {
  return lacking("doctor.missing_tool", concat({"'", program, "' does not run, and ", purpose}),
                 compiles_games ? "On Debian 12: sudo apt-get install " + packages_with(program)
                                : "Install it, and put it on PATH.");
}

/// The first line that the command prints.
Finding try_command(const ChildOptions& command, std::string_view purpose) {
  const Result<ChildExit> exit = run_child(command);
  if (exit && exit->succeeded()) return exit->output.substr(0, exit->output.find('\n'));
  return lacking_program(command.command.front(), purpose);
}

Finding version_of(const std::string& program, std::string_view purpose) {
  return try_command({.command = {program, "--version"}}, purpose);
}

/// A compiler can be there without its library or its linker.
Finding find_compiler(const EngineBuild& engine) {
  const std::string purpose = concat({"it compiles and links games for ", engine.target});
  const ChildOptions compile{
      .command = {engine.compiler, "-std=c++20", "-fsyntax-only", "-xc++", "-"},
      .input = "#include <coroutine>\n"};
  ChildOptions link{.command = {engine.compiler, "-Wl,--version"}};
  for (std::string_view rest = engine.linker_flags; !rest.empty();) {
    const std::string_view flag = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(flag.size() + 1, rest.size()));
    if (!flag.empty()) link.command.emplace_back(flag);
  }
  Finding found = try_command(compile, purpose);
  if (found) found = try_command(link, purpose);
  return found ? version_of(engine.compiler, purpose) : found;
}

Finding find_shader_compiler(const EngineBuild& engine) {
  if (const std::optional<std::string> slangc = find_program("slangc")) return *slangc;
  if (engine.slang_folder.empty() || !real_file_system().exists(engine.slang_folder)) {
    return lacking("doctor.no_slang",
                   "there is no slangc, so a game can have no shaders of its own",
                   "Put slangc on PATH.");
  }
  return version_of("node", "it runs Slang, for a game that has shaders of its own")
      .map([](const std::string& version) { return "Slang under Node " + version; });
}

Finding find_display() {
  if (host::target == "windows") return "the desktop";
  for (const char* const variable : {"WAYLAND_DISPLAY", "DISPLAY"}) {
    const char* const value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return concat({variable, "=", value});
  }
  return lacking("doctor.no_display", "there is no display, so no window can open",
                 "--headless and --screenshot need none.");
}

Finding find_vulkan() {
  return Renderer::create().map([](const Renderer& renderer) { return renderer.device_name(); });
}

class Checkup {
public:
  explicit Checkup(Output& output) : output_(output) {}

  void add(const std::string& name, const Finding& finding, Severity if_missing) {
    constexpr std::size_t column = 18;
    output_.print(
        concat({name, std::string(column - name.size(), ' '), finding.value_or("missing")}));
    found_.set(name, finding ? Json(*finding) : Json());
    if (finding) return;
    problems_.push_back(finding.error());
    problems_.back().severity = if_missing;
  }

  void add_what_cpp_needs(const EngineBuild& engine) {
    constexpr std::string_view purpose = "a game with any C++ needs it";
    add("compiler", find_compiler(engine), Severity::error);
    add("cmake", version_of(engine.cmake, purpose), Severity::error);
    add("ninja", version_of(engine.ninja, purpose), Severity::error);
    add("python", version_of(engine.python, purpose), Severity::error);
  }

  void add_target(std::string_view target, Severity if_missing) {
    std::optional<EngineBuild> any;
    for (const char* const config : {"dev", "release"}) {
      const Result<EngineBuild> engine = find_engine_build(target, config);
      // Either one makes packages, and it is the release one that is shipped.
      add(concat({target, "-", config}), engine.map([](const auto& each) { return each.folder; }),
          config == std::string_view("release") ? if_missing : Severity::note);
      if (engine) any = *engine;
    }
    if (!any || !compiles_games) return;
    add(concat({target, "-compiler"}), find_compiler(*any), if_missing);
    Finding binutils = version_of(any->objdump, "it checks what a package needs");
    if (binutils) binutils = version_of(any->objcopy, "it keeps a package's symbols apart");
    add(concat({target, "-binutils"}), binutils, if_missing);
    if (any->emulator.empty()) return;
    const std::optional<std::string> emulator = find_program(any->emulator);
    add(concat({target, "-emulator"}),
        emulator ? Finding(*emulator) : lacking_program(any->emulator, "it tries the package here"),
        Severity::note);
  }

  int finish() {
    output_.set("found", std::move(found_));
    output_.report(problems_);
    return has_errors(problems_) ? exit_failure : exit_success;
  }

private:
  Output& output_;
  Json found_ = Json::object();
  Diagnostics problems_;
};

int doctor(const Arguments& arguments, Output& output) {
  const std::optional<std::string> wanted = arguments.value("--target");
  if (wanted && *wanted != "linux" && *wanted != "windows") {
    return output.fail(wrong_call(concat({"there is no target '", *wanted, "'"}),
                                  suggest_name(*wanted, doctor_targets)));
  }
  Checkup checkup(output);
  const Result<EngineBuild> engine = find_engine_build();
  checkup.add("engine", engine.map([](const auto& own) { return "Tickwork " + own.version; }),
              Severity::error);
  if (engine && compiles_games) checkup.add_what_cpp_needs(*engine);
  if (engine) checkup.add("slang", find_shader_compiler(*engine), Severity::warning);
  checkup.add("display", find_display(), Severity::warning);
  checkup.add("vulkan", find_vulkan(), Severity::warning);
  for (const std::string_view target : doctor_targets) {
    if (!engine || (wanted ? *wanted != target : !compiles_games && target != host::target))
      continue;
    checkup.add_target(target, wanted ? Severity::error : Severity::warning);
  }
  return checkup.finish();
}

}  // namespace

const Command doctor_command{
    .name = "doctor",
    .max_operands = 0,
    .summary = "Say what this machine lacks, and how to get it",
    .details =
        "What running a game needs is an error. What only drawing, shaders or packages need "
        "is a warning.",
    .flags = doctor_flags,
    .examples = "tickwork doctor\ntickwork doctor --target windows",
    .run = doctor};

}  // namespace tw::cli
