#include <tickwork/core/heap_watch.hpp>
#include <tickwork/process/mailbox.hpp>
#include <tickwork/process/passes.hpp>
#include <tickwork/process/tree.hpp>

#include "arguments.hpp"
#include "code.hpp"
#include "functions.hpp"
#include "handles.hpp"
#include "process_hooks.hpp"
#include "references.hpp"

namespace tw::lua {
namespace {

using binding::Raw;

ProcessHandle own_process(lua_State* state) {
  const Unpacked handle = handle_at(state, 1);
  if (handle.kind != Unpacked::Kind::process) {
    fail_wrong_type(state, 1, {"the value before the colon"}, "a process");
  }
  return handle.process;
}

/// A state or an action of the process.
template <class Item>
const Item& listed_argument(lua_State* state, const ProcessBase& process, Kind kind,
                            const detail::Listed<const Item*>* first) {
  const std::string_view name = declared_name(state, 2, kind);
  std::string_view owner = process.type().name;
  if (const int number = declaration_at(state, 2); number != 0) {
    owner = declaration_numbered(state, declaration_numbered(state, number).owner).name;
  }
  for (auto* each = first; each != nullptr && owner == process.type().name; each = each->next) {
    if (each->item->name == name) return *each->item;
  }
  const AllowHeap allow;
  std::vector<std::string_view> names;
  for (auto* each = first; each != nullptr; each = each->next) names.push_back(each->item->name);
  std::ranges::sort(names);
  fail("lua.unknown_type", {process.type().name, " has no ", name_of(kind), " '", name, "'"},
       {owner == process.type().name ? suggest_name(name, names)
                                     : concat({"That one belongs to ", owner, '.'})});
}

int go_later(lua_State* state) {
  lua_settop(state, 3);
  spend(state, 20);
  ProcessBase& process = binding::process_argument(state, 1, true);
  const auto& target = listed_argument(state, process, Kind::state, process.type().lists->states);
  detail::request_transition(process, target,
                             arguments_argument(state, 3, target.arguments, target.name).release());
  return 0;
}

int go_at_once(lua_State* state) {
  go_later(state);
  const bool is_own_code = lua_touserdata(state, 1) == vm_of(state).self.handle && can_wait(state);
  return is_own_code ? wait_for(state, {.kind = Request::Kind::leave}) : 0;
}

int schedule_for_process(lua_State* state) {
  lua_settop(state, 3);
  ProcessBase& process = binding::process_argument(state, 1, true);
  const auto& action = listed_argument(state, process, Kind::action, process.type().lists->actions);
  detail::schedule_action(process, action,
                          arguments_argument(state, 3, action.value, action.name).release());
  return 0;
}

void kill_process(ProcessHandle process) {
  if (process.id != 0 && process.id <= bucket::display.id) {
    fail("process.built_in", {"a built-in bucket cannot be killed"}, {"Use kill_children."});
  }
  set_off_hooks([&] { process.kill(); });
}

int spawn_child(lua_State* state) {
  const ProcessHandle parent = own_process(state);
  return start_process(state, 2, [&](const ProcessType& type, SpawnOptions options) {
    if (options.parent == ProcessHandle()) options.parent = parent;
    return activate(type, options);
  });
}

int spawn_process(lua_State* state) {
  return start_process(state, 1, [](const ProcessType& type, SpawnOptions options) {
    return activate(type, options);
  });
}

int send_to_process(lua_State* state) {
  lua_settop(state, 3);
  const ProcessHandle receiver = own_process(state);
  const Message message = message_argument(state, 2);
  return give(state, set_off_hooks([&] { return receiver.send(message); }));
}

int post_to_process(lua_State* state) {
  lua_settop(state, 3);
  const ProcessHandle receiver = own_process(state);
  return give(state, receiver.post(message_argument(state, 2)));
}

int mail_to_process(lua_State* state) {
  lua_settop(state, 4);
  const ProcessHandle receiver = own_process(state);
  const int priority = argument<std::optional<int>>(state, 4).value_or(0);
  return give(state, receiver.mail(message_argument(state, 2), priority));
}

int broadcast_from_process(lua_State* state) {
  lua_settop(state, 4);
  const ProcessHandle top = own_process(state);
  const Reach reach = argument<std::optional<Reach>>(state, 4).value_or(Reach::subtree);
  const Message message = message_argument(state, 2);
  return give(state, set_off_hooks([&] { return top.broadcast(message, reach); }));
}

int take_from_mailbox(lua_State* state) {
  const std::optional<Message> message = binding::Passed<Mailbox&>::read(state, 1).take();
  return message ? push_message(state, *message) : 0;
}

Vector<ProcessHandle> children_of(const ProcessBase& process) {
  Vector<ProcessHandle> children;
  for (const detail::Node* child = process.tw_node.first_child; child != nullptr;
       child = child->next_sibling) {
    children.push_back(child->handle);
  }
  return children;
}

struct ProcessFilterTable {
  std::optional<ProcessHandle> under;
  Name name;
  Mask any_of;
  TW_FIELDS(under, name, any_of)
};

ProcessFilter filter_argument(lua_State* state) {
  lua_settop(state, 1);
  spend(state, instructions_per_birth);
  ProcessFilter filter;
  if (lua_istable(state, 1)) {
    // A type may be a table, which no field can hold, so the rest is read from a copy.
    lua_newtable(state);
    for (lua_pushnil(state); lua_next(state, 1) != 0; lua_settop(state, 3)) {
      if (text_argument(state, 3, "the name of a field") == "type") {
        filter.type = &named_argument<ProcessType>(state, 4, Kind::process);
      } else {
        lua_setfield(state, 2, lua_tostring(state, 3));
      }
    }
    lua_replace(state, 1);
  }
  const auto table = argument<ProcessFilterTable>(state, 1);
  filter.under = table.under.value_or(bucket::root);
  filter.name = table.name;
  filter.any_of = table.any_of;
  return filter;
}

struct TraversalTable : Traversal {
  TW_FIELDS(top, order, with_top, blocking)
};

int traverse_processes(lua_State* state) {
  lua_settop(state, 2);
  const auto options = argument<TraversalTable>(state, 1);
  luaL_checktype(state, 2, LUA_TFUNCTION);
  Callback visitor(state, 2);
  const bool is_whole = traverse(options, [&](ProcessBase& process) {
    if (!visitor.call(pack_process(process.handle()))) return Visit::stop;
    const std::string_view answer = lua_type(state, -1) == LUA_TSTRING ? text_at(state, -1) : "";
    if (answer == "stop") return Visit::stop;
    return answer == "skip_branch" ? Visit::skip_branch : Visit::go_on;
  });
  visitor.raise_any_error();
  return give(state, is_whole);
}

const Function process_functions[] = {
    {"Process:alive()", "False once it has ended.",
     [](ProcessHandle process) { return process.alive(); }},
    {"Process:kill()", "Ends it and its branch, without `exit`. Does nothing to the dead.",
     &kill_process, Side::game},
    {"Process:kill_children()", "Ends all that is under it.",
     [](ProcessBase& process) { set_off_hooks([&] { process.kill_children(); }); }, Side::game},
    {"Process:go(state: table|string, arguments?: table)",
     "From its own `code`, leaves the state at once. From anywhere else, it is `go_later`.",
     Raw{&go_at_once}, Side::game},
    {"Process:go_later(state: table|string, arguments?: table)",
     "Changes state once the running hook has ended.", Raw{&go_later}, Side::game},
    {"Process:schedule(action: table|string, fields?: table)",
     "Runs the action early in the next tick.", Raw{&schedule_for_process}, Side::game},
    {"Process:spawn(type: table|string, arguments?: table, options?: { parent?: tw.Process, name?: "
     "string, mask?: tw.Mask }) -> tw.Process",
     "Starts a child, which ends when this does.", Raw{&spawn_child}, Side::game},
    {R"(Process:send(type: table|string, fields?: table) -> "handled"|"unhandled"|"busy"|"gone")",
     "Calls its handler now.", Raw{&send_to_process}, Side::game},
    {"Process:post(type: table|string, fields?: table) -> boolean",
     "Queues a message for the end of the tick.", Raw{&post_to_process}, Side::game},
    {"Process:mail(type: table|string, fields?: table, priority?: integer) -> boolean",
     "Puts a message in its mailbox.", Raw{&mail_to_process}, Side::game},
    {R"(Process:broadcast(type: table|string, fields?: table, reach?: "subtree"|"descendants"|"children") -> boolean)",
     "Sends down the tree. True if any handled it.", Raw{&broadcast_from_process}, Side::game},
    {"Process:entity()", "Its own, or else its nearest ancestor's.",
     [](const ProcessBase& process) { return process.entity(); }},
    {"Process:name()", "Empty if it has none.",
     [](const ProcessBase& process) { return process.name(); }},
    {"Process:set_name(name)", "For `find_process`, and for traces.",
     [](ProcessBase& process, Name name) { process.set_name(name); }, Side::game},
    {"Process:type_name()", "As it was declared.",
     [](const ProcessBase& process) { return process.type().name; }},
    {"Process:state_name()", "Empty until its first state is entered.",
     [](const ProcessBase& process) { return process.state_name(); }},
    {"Process:status()", "Where it is in its life.",
     [](ProcessHandle process) { return process ? process.read()->status() : Status::dead; }},
    {"Process:parent()", "A process or a bucket.",
     [](const ProcessBase& process) { return process.parent(); }},
    {"Process:children()", "In the order in which they run.", &children_of},
    {"Process:set_parent(parent)", "Makes it the parent's last child.",
     [](ProcessBase& process, ProcessHandle parent) { process.set_parent(parent); }, Side::game},
    {"Process:has_mask(mask)", "Whether it has any of the flags.",
     [](const ProcessBase& process, Mask mask) { return process.mask().has(mask); }},
    {"Process:add_mask(mask)", "Sets the flags.",
     [](ProcessBase& process, Mask mask) { process.add_mask(mask); }, Side::game},
    {"Process:remove_mask(mask)", "Clears the flags.",
     [](ProcessBase& process, Mask mask) { process.remove_mask(mask); }, Side::game},
    {"Mailbox:take() -> table?, tw.Process?, string?",
     "The next message, its sender and its type's name; or nil.", Raw{&take_from_mailbox},
     Side::game},

    {"spawn(type: table|string, arguments?: table, options?: { parent?: tw.Process, name?: string, "
     "mask?: tw.Mask }) -> tw.Process",
     "Starts a process, whose `init` runs on the next tick.", Raw{&spawn_process}, Side::game},
    {"find_process(filter?: { type?: table|string, name?: string, under?: tw.Process, any_of?: "
     "tw.Mask }) -> tw.Process?",
     "The first that matches. It searches, so keep the result.",
     Raw{[](lua_State* state) { return give(state, find_process(filter_argument(state))); }}},
    {"find_processes(filter?: { type?: table|string, name?: string, under?: tw.Process, any_of?: "
     "tw.Mask }) -> tw.Process[]",
     "All that match, parents first.",
     Raw{[](lua_State* state) { return give(state, find_processes(filter_argument(state))); }}},
    {"traverse(options: { top?: tw.Process, order?: \"parents_first\"|\"children_first\", "
     "with_top?: boolean, blocking?: tw.Mask }, visitor: fun(process: tw.Process): string?) -> "
     "boolean",
     R"(The visitor may return "skip_branch" or "stop". False if it stopped.)",
     Raw{&traverse_processes}, Side::game},
    {"add_bucket(name, parent, mask?)", "A plain node of the tree, by default under its root.",
     [](Name name, std::optional<ProcessHandle> parent, Mask mask) {
       return add_bucket(name, parent.value_or(bucket::root), mask);
     },
     Side::game},
    {"block(mask)", "Every pass skips what has these flags, which pauses it.",
     [](Mask mask) { block(mask); }, Side::game},
    {"unblock(mask)", "Undoes `block`.", [](Mask mask) { unblock(mask); }, Side::game},
};

}  // namespace

void link_process_functions() {}

}  // namespace tw::lua
