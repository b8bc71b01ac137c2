#include "process_hooks.hpp"

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/process/mailbox.hpp>

#include "code.hpp"
#include "errors.hpp"
#include "handles.hpp"
#include "script_part.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

// In the order of their names.
enum class ProcessHook : std::uint8_t { init, from_entity, on_disable, fixed, late, on_pass };
enum class StateHook : std::uint8_t { enter, trans, post, exit, finalize, code };

const ScriptProcess& script_type_of(const ProcessBase& process) {
  return static_cast<const ScriptProcess&>(process.type());
}

const ScriptState& script_state_of(const ProcessBase& process) {
  return static_cast<const ScriptState&>(*process.tw_node.state);
}

template <class Hook>
int function_of(const Declared& declared, Hook hook) {
  return declared.hooks[static_cast<std::size_t>(hook)];
}

/// `push_arguments` gives how many it pushed. False if the function returned false.
bool call_method(ProcessBase& process, int function,
                 FunctionRef<int(lua_State*)> push_arguments = {}) {
  Vm& vm = world_vm();
  bool answer = true;
  const auto body = [&](lua_State* state) {
    push_numbered(state, function);
    lua_pushlightuserdata(state, vm.self.handle);
    lua_call(state, 1 + (push_arguments ? push_arguments(state) : 0), 1);
    answer = !lua_isboolean(state, -1) || lua_toboolean(state, -1) != 0;
  };
  if (const auto problem = vm.protect(body, running_for(vm, process))) {
    stop_process(process, *problem);
  }
  return answer;
}

/// Null `value` stands for the type's defaults, and null `type` for no argument.
void call_with_value(ProcessBase& process, int function, TypeRef type, void* value) {
  call_method(process, function, [&](lua_State* state) {
    if (type == nullptr) return 0;
    const Value defaults = value == nullptr ? Value(type()) : Value();
    push_copy(state, spot_at(type(), value != nullptr ? value : defaults.get()));
    return 1;
  });
}

template <ProcessHook Hook>
void call_process_hook(ProcessBase& process) {
  call_method(process, function_of(*script_type_of(process).declared, Hook));
}

template <StateHook Hook>
void call_state_hook(ProcessBase& process, void* /*fields*/) {
  call_method(process, function_of(script_state_of(process).declared, Hook));
}

/// One with nothing to choose, or no function to choose with, takes its first state.
template <ProcessHook Hook>
void initialise_process(ProcessBase& process, void* arguments) {
  const ScriptProcess& type = script_type_of(process);
  const int function = function_of(*type.declared, Hook);
  const TypeRef taken = Hook == ProcessHook::init ? type.arguments_init.value : nullptr;
  if (function != 0) call_with_value(process, function, taken, arguments);

  const ScriptState& first = type.states.front();
  const bool is_implied = first.declared.number == 0;
  if ((function != 0 && !is_implied) || process.tw_node.next_state != nullptr) return;
  detail::request_transition(
      process, first, first.arguments != nullptr ? Value(first.arguments()).release() : nullptr);
}

constexpr detail::ActionType plain_script_init{
    .name = "init", .run = &initialise_process<ProcessHook::init>, .initialises = true};
constexpr detail::ActionType entity_script_init{
    .name = "init_from_entity",
    .run = &initialise_process<ProcessHook::from_entity>,
    .initialises = true};

/// The handler for the very type, or else its family's, or else the one for any message.
bool call_handler(ProcessBase& process, const HandlerList& handlers, const MessageType& type) {
  const HandlerList::Entry* best = nullptr;
  const auto rank = [](const HandlerList::Entry& entry) {
    return std::pair(entry.filter.type != nullptr, entry.filter.family_id != 0);
  };
  for (const HandlerList::Entry& entry : handlers.entries) {
    if (entry.filter.accepts(type) && (best == nullptr || rank(entry) > rank(*best))) best = &entry;
  }
  return call_method(process, best->function,
                     [](lua_State* state) { return push_message(state, current_message()); });
}

const detail::Handlers* list_handlers(HandlerList& handlers,
                                      bool (*call)(ProcessBase&, const Message&)) {
  for (const HandlerList::Entry& entry : handlers.entries) {
    handlers.listed.emplace_back(handlers.first, detail::Handler{entry.filter, call});
  }
  return &handlers.first;
}

void complete_state(ScriptState& state, const ScriptProcess& process) {
  const auto has = [&](StateHook hook) { return function_of(state.declared, hook) != 0; };
  state.name = state.declared.name;
  state.id = hash_combine(process.id, name_id(state.name));
  state.handlers = list_handlers(state.on, [](ProcessBase& self, const Message& message) {
    return call_handler(self, script_state_of(self).on, *message.type());
  });
  if (has(StateHook::trans)) state.trans = &call_state_hook<StateHook::trans>;
  if (has(StateHook::post)) state.post = &call_state_hook<StateHook::post>;
  if (has(StateHook::exit)) state.exit = &call_state_hook<StateHook::exit>;
  if (has(StateHook::finalize)) state.finalize = &call_state_hook<StateHook::finalize>;
  if (has(StateHook::enter)) {
    state.enter = [](ProcessBase& self, void* /*fields*/, void* arguments) {
      const ScriptState& entered = script_state_of(self);
      call_with_value(self, function_of(entered.declared, StateHook::enter), entered.arguments,
                      arguments);
    };
  }
  if (has(StateHook::code)) {
    state.code = [](ProcessBase& self, void* /*fields*/) {
      return start_code(self, function_of(script_state_of(self).declared, StateHook::code));
    };
  }
}

void add_process_hooks(ScriptProcess& process) {
  const auto has = [&](ProcessHook hook) { return function_of(*process.declared, hook) != 0; };
  if (has(ProcessHook::on_disable))
    process.on_disable = &call_process_hook<ProcessHook::on_disable>;
  if (has(ProcessHook::fixed)) process.fixed_update = &call_process_hook<ProcessHook::fixed>;
  if (has(ProcessHook::late)) process.late_update = &call_process_hook<ProcessHook::late>;
  if (has(ProcessHook::on_pass)) {
    process.on_pass = [](ProcessBase& self, Name pass) {
      const int function = function_of(*script_type_of(self).declared, ProcessHook::on_pass);
      call_with_value(self, function, &type_of<Name>, &pass);
    };
  }
  if (has(ProcessHook::from_entity)) process.init_from_entity = &entity_script_init;
  const bool only_from_entity = has(ProcessHook::from_entity) && !has(ProcessHook::init);
  process.init = only_from_entity ? &entity_script_init : &plain_script_init;
  if (process.arguments_init.value != nullptr) {
    process.arguments_init.name = "init_with_arguments";
    process.arguments_init.run = plain_script_init.run;
    process.arguments_init.initialises = true;
    process.init_with_arguments = &process.arguments_init;
  }
  process.handlers = list_handlers(process.on, [](ProcessBase& self, const Message& message) {
    return call_handler(self, script_type_of(self).on, *message.type());
  });
}

}  // namespace

void complete_process(ScriptProcess& process) {
  const Layout& layout = *process.declared->layout;
  process.name = process.declared->name;
  process.id = name_id(process.name);
  process.fields = layout.ref;
  process.size_bytes = layout.type.size_bytes;
  process.construct = layout.construct_process;
  process.object = [](ProcessBase& self) -> void* { return &static_cast<ProcessHead&>(self); };
  if (!layout.fields.empty()) {
    process.hash = [](StateHasher& hasher, const ProcessBase& self) {
      self.type().fields().hash(hasher, &static_cast<const ProcessHead&>(self));
    };
  }
  if (!layout.fields.empty() && &layout.fields.back().type() == &type_of<Mailbox>()) {
    process.mailbox = [](ProcessBase& self) {
      const Type& fields = self.type().fields();
      return static_cast<Mailbox*>(fields.field(self.fields_address(), fields.fields.size() - 1));
    };
  }
  add_process_hooks(process);

  if (process.states.empty()) process.states.emplace_back().declared.name = "Idle";
  for (ScriptState& state : process.states) {
    complete_state(state, process);
    process.listed_states.emplace_back(process.own_lists.states, &state);
  }
  for (const detail::ActionType& action : process.actions) {
    process.listed_actions.emplace_back(process.own_lists.actions, &action);
  }
  process.lists = &process.own_lists;
}

void run_script_action(ProcessBase& process, void* value) {
  const Layout& layout = *static_cast<const RecordHead*>(value)->layout;
  const Declared& action = script_type_of(process).program->declared_for(layout);
  call_with_value(process, action.hooks[0], layout.ref, value);
}

Running running_for(Vm& vm, ProcessBase& process) {
  const ScriptProcess& type = script_type_of(process);
  if (type.program != vm.program) fail_stale_world();
  return {.self = {.handle = pack_process(process.handle()),
                   .object = static_cast<std::byte*>(process.fields_address()),
                   .members = vm.table_numbered(type.declared->members)},
          .fields = &type.fields()};
}

void stop_process(ProcessBase& process, const Diagnostic& problem) {
  report_failure(problem, "The process was ended, and the game goes on.");
  process.kill();
}

int push_message(lua_State* state, const Message& message) {
  binding::push_result(state, message.type()->type(), message.payload());
  push_process(state, message.envelope.sender);
  binding::push_text(state, message.type()->name);
  return 3;
}

}  // namespace tw::lua
