#include "commands.hpp"

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/model/command_input.hpp>

#include "errors.hpp"
#include "references.hpp"
#include "script_part.hpp"
#include "values.hpp"
#include "view_data.hpp"

namespace tw::lua {
namespace {

using modelling::CommandType;
using modelling::ModelBase;

constexpr std::int64_t instructions_per_command = 200;

/// Names what `Model<Root>` uses of its base.
struct AnyModel : ModelBase {
  using ModelBase::execute_erased;
  using ModelBase::root_node;
};

std::optional<Diagnostic> call_command(const void* command, const modelling::Node& root, int player,
                                       std::size_t hook) {
  Vm& vm = world_vm();
  const Declared& declared =
      vm.program->declared_for(*static_cast<const RecordHead*>(command)->layout);
  return vm.protect([&](lua_State* state) {
    push_numbered(state, declared.hooks[hook]);
    binding::push_result(state, declared.layout->type, command);
    push_root(state, Root::model, root.tw_type->type().name);
    player != no_player ? lua_pushinteger(state, player) : lua_pushnil(state);
    lua_call(state, 3, 0);
  });
}

Outcome apply_command(const void* command, modelling::Node& root, int player) {
  if (detail::current_world.writable == nullptr) {
    fail("lua.no_world", {"a script's command runs only on a world's model"});
  }
  Vm& vm = world_vm();
  Outcome outcome;
  Outcome* const outer = std::exchange(vm.outcome, &outcome);
  std::optional<Diagnostic> problem = call_command(command, root, player, 0);
  vm.outcome = outer;
  if (!problem) return outcome;
  const AllowHeap allow;
  throw Fault(std::move(*problem));
}

void announce_command(const void* command, const modelling::Node& root, int player) {
  if (const std::optional<Diagnostic> problem = call_command(command, root, player, 1)) {
    report_failure(*problem, "The command stands, and the game goes on.");
  }
}

Value command_argument(lua_State* state, const CommandType& type) {
  spend(state, instructions_per_command);
  Value command(type.type());
  binding::read_argument(state, 2, type.type(), command.get());
  return command;
}

int execute_command(lua_State* state) {
  lua_settop(state, 3);
  const auto& type = named_argument<CommandType>(state, 1, Kind::command);
  const Value command = command_argument(state, type);
  const int player = argument<std::optional<int>>(state, 3).value_or(no_player);
  ModelBase& model = modelling::world_model(type.root());
  const Outcome outcome = (model.*&AnyModel::execute_erased)(type, command.get(), player);
  give(state, static_cast<bool>(outcome));
  return outcome ? 1 : 1 + give(state, outcome.reason);
}

int refuse_command(lua_State* state) {
  Outcome* outcome = vm_of(state).outcome;
  if (outcome == nullptr) fail("lua.wrong_hook", {"only a command's apply can refuse"});
  *outcome = refuse(argument<Name>(state, 1));
  return 0;
}

int submit_command(lua_State* state) {
  lua_settop(state, 2);
  const auto& type = named_argument<CommandType>(state, 1, Kind::command);
  if (!type.from_players) {
    fail("model.bad_command", {type.type().name, " is not for players to give"},
         {"If it should be, declare it with from_players = true."});
  }
  const Value command = command_argument(state, type);
  vm_of(state).view->commands.push_back(modelling::encode_erased(type.type(), command.get()));
  return 0;
}

const Function command_functions[] = {
    {"execute(command: table|string, fields?: table, player?: integer) -> boolean, string?",
     "Gives a command to its model. If it is refused or fails, gives false and the reason.",
     binding::Raw{&execute_command}, Side::game},
    {"refuse(reason: string)", "From `apply`: every write goes back when that returns.",
     binding::Raw{&refuse_command}, Side::game},
    {"submit(command: table|string, fields?: table)",
     "Puts a player's command in the next tick's input.", binding::Raw{&submit_command},
     Side::view},
};

}  // namespace

CommandType command_type_for(const Declared& declared, const modelling::RootType& root) {
  return {.type = declared.layout->ref,
          .root = root_ref_for(root),
          .apply = &apply_command,
          .committed = declared.hooks[1] != 0 ? &announce_command : nullptr};
}

Spot model_root(lua_State* state, std::string_view name) {
  const auto& type = *static_cast<const modelling::RootType*>(
      program_of(state).entry_named("model", name).details);
  ViewData* view = vm_of(state).view;
  const ModelBase* model = view != nullptr ? modelling::find_world_model(viewed_world(), type)
                                           : &modelling::world_model(type);
  if (model == nullptr) model = &view->default_of(type);
  return spot_of(const_cast<modelling::Node&>((model->*&AnyModel::root_node)()));
}

}  // namespace tw::lua
