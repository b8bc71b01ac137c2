#include <algorithm>
#include <memory>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/json/json.hpp>
#include <tickwork/lua/scripts.hpp>
#include <tickwork/script_asset/script_file.hpp>
#include <tickwork/state/world.hpp>

#include "program.hpp"
#include "sandbox.hpp"
#include "script_part.hpp"

namespace tw::lua {
namespace {

constinit Program* loaded_program = nullptr;

void switch_to(Program* program) {
  if (loaded_program != nullptr) loaded_program->leave_catalogue();
  loaded_program = program;
  if (program != nullptr) program->enter_catalogue();
}

void drop_sources(Program* retired) {
  if (retired != nullptr && retired != loaded_program) retired->scripts = {};
}

bool is_loaded(const std::vector<Script>& scripts, const Limits& limits) {
  const auto same = [](const Script& left, const Script& right) {
    return left.path == right.path && left.source == right.source;
  };
  return loaded_program != nullptr && std::ranges::equal(scripts, loaded_program->scripts, same) &&
         limits.memory_mb == loaded_program->limits.memory_mb &&
         limits.instructions_per_tick == loaded_program->limits.instructions_per_tick;
}

/// It may leave some of the program in the catalogue.
std::optional<Diagnostic> declare_types(Program& program) {
  Vm vm(nullptr, program.limits);
  if (std::optional<Diagnostic> problem = start_program(vm, program)) return problem;
  const detail::WorldScopeBase no_world({});
  vm.instructions_left = std::max(vm.instructions_left, least_loading_instructions);
  Place place;
  auto problem = vm.protect([&](lua_State* state) { read_program(state, program, place); });
  if (problem && problem->place.line == 0) problem->place = place;
  return problem;
}

/// Keeps the earlier program's sources.
Result<> replace_program(std::vector<Script> scripts, const Limits& limits) {
  if (limits.memory_mb < 1 || limits.instructions_per_tick < 1) {
    return failure(
        {.code = "lua.bad_limits", .message = "each of Lua's limits must be at least 1"});
  }
  if (Result<> prepared = prepare_sources(scripts); !prepared) return prepared;
  if (is_loaded(scripts, limits)) return {};

  auto program = std::make_unique<Program>();
  program->scripts = std::move(scripts);
  program->limits = limits;
  Program* const earlier = loaded_program;
  switch_to(nullptr);
  if (std::optional<Diagnostic> problem = declare_types(*program)) {
    program->leave_catalogue();
    switch_to(earlier);
    return failure(std::move(*problem));
  }
  static auto* const every_program = new std::vector<std::unique_ptr<Program>>;
  switch_to(every_program->emplace_back(std::move(program)).get());
  return {};
}

/// Also runs the tops of the scripts in the world, which may have less memory for them.
Result<> carry_over(World& world, const Json& state) {
  const Snapshot before = world.snapshot();
  Result<> carried = world.load(state);
  if (!carried || world.find_part<ScriptPart>() == nullptr) return carried;
  carried = world.run([] { static_cast<void>(world_vm()); });
  if (!carried) world.restore(before);
  return carried;
}

}  // namespace

const Program& current_program() {
  if (loaded_program != nullptr) return *loaded_program;
  const AllowHeap allow;
  static const Program* const no_scripts = [] {
    auto* program = new Program;
    program->index_catalogue();
    return program;
  }();
  return *no_scripts;
}

Result<> prepare_sources(std::vector<Script>& scripts) {
  std::ranges::stable_sort(scripts, {}, &Script::path);
  for (Script& script : scripts) {
    Result<std::string> text = read_script_file(script.source, script.path);
    if (!text) return failure(std::move(text.error()));
    script.source = std::move(*text);
  }
  return {};
}

Result<> load_scripts(std::vector<Script> scripts, const Limits& limits) {
  Program* const earlier = loaded_program;
  Result<> loaded = replace_program(std::move(scripts), limits);
  drop_sources(earlier);
  return loaded;
}

Result<> reload_scripts(World& world, std::vector<Script> scripts, const Limits& limits) {
  Program* const earlier = loaded_program;
  const Json state = world.to_json();
  Result<> reloaded = replace_program(std::move(scripts), limits);
  if (!reloaded || loaded_program == earlier) return reloaded;
  reloaded = carry_over(world, state);
  if (reloaded) {
    drop_sources(earlier);
    return {};
  }
  Program* const refused = loaded_program;
  switch_to(earlier);
  drop_sources(refused);
  reloaded.error().message.insert(0, "the running game does not fit the new scripts: ");
  reloaded.error().remedy = "It goes on with the earlier ones. Start it again to use these.";
  return reloaded;
}

void unload_scripts() {
  Program* const earlier = loaded_program;
  switch_to(nullptr);
  drop_sources(earlier);
}

Result<> check_syntax(const Script& script) {
  std::vector<Script> scripts{script};
  if (Result<> prepared = prepare_sources(scripts); !prepared) return prepared;
  Vm vm(nullptr, {.memory_mb = 256, .instructions_per_tick = INT32_MAX});
  auto problem = vm.protect([&](lua_State* state) { compile(state, scripts.front()); });
  if (problem) return failure(std::move(*problem));
  return {};
}

}  // namespace tw::lua
