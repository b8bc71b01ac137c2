#include <set>

#include <tickwork/lua/view.hpp>

#include "program.hpp"
#include "values.hpp"
#include "view_data.hpp"

namespace tw::lua {

struct View::State {
  /// After a failure it is as it was.
  [[nodiscard]] std::optional<Diagnostic> start(const std::vector<Script>& own) {
    auto started = std::make_unique<Vm>(nullptr, current_program().limits, &data);
    std::optional<Diagnostic> problem = start_program(*started, current_program(), own);
    if (problem) return problem;
    vm = std::move(started);
    program = &current_program();
    failed.clear();
    views.clear();
    return vm->protect([&](lua_State* state) {
      for (int number = 1; number <= declaration_count(state); ++number) {
        if (declaration_numbered(state, number).kind == Kind::view) views.push_back(number);
      }
    });
  }

  ViewData data;
  std::vector<Script> scripts;
  const Program* program = nullptr;
  std::unique_ptr<Vm> vm;
  std::vector<int> views;
  std::set<std::pair<int, std::string>> failed;
};

View::View() : state_(std::make_unique<State>()) {}

View::~View() = default;

Result<> View::load(std::vector<Script> scripts) {
  if (Result<> prepared = prepare_sources(scripts); !prepared) return prepared;
  if (std::optional<Diagnostic> problem = state_->start(scripts)) {
    return failure(std::move(*problem));
  }
  state_->scripts = std::move(scripts);
  return {};
}

Diagnostics View::call_erased(const World& world, std::string_view hook, const Type* type,
                              const void* argument) {
  State& own = *state_;
  if (std::exchange(own.program, &current_program()) != &current_program()) {
    own.views.clear();
    if (std::optional<Diagnostic> problem = own.start(own.scripts)) return {std::move(*problem)};
  }
  Diagnostics problems;
  const ReadScope scope(world);
  for (const int number : own.views) {
    const std::pair function(number, std::string(hook));
    if (own.failed.contains(function)) continue;
    own.vm->begin_tick();
    std::optional<Diagnostic> problem = own.vm->protect([&](lua_State* state) {
      push_declared_table(state, number);
      if (lua_getfield(state, -1, function.second.c_str()) == LUA_TNIL) return;
      if (type != nullptr) binding::push_result(state, *type, argument);
      lua_call(state, type != nullptr ? 1 : 0, 0);
    });
    if (!problem) continue;
    own.failed.insert(function);
    problems.push_back(std::move(*problem));
  }
  return problems;
}

std::vector<std::vector<std::byte>> View::take_commands() {
  return std::exchange(state_->data.commands, {});
}

}  // namespace tw::lua
