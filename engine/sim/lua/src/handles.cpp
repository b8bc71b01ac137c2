#include "handles.hpp"

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/entity/erased.hpp>

#include "functions.hpp"
#include "program.hpp"
#include "references.hpp"
#include "tuples.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

// Below the mark: one bit for a process, 21 for its ID or else for a tag, and 32 for the rest.
constexpr std::uint64_t process_bit = std::uint64_t{1} << 53U;
constexpr std::uint64_t tag_limit = std::uint64_t{1} << 21U;
constexpr std::uint64_t entity_tag = 1;
constexpr std::uint64_t first_behaviour_tag = 2;

void* pack_handle(std::uint64_t flag, std::uint64_t tag, std::uint32_t rest) {
  TW_ASSERT(tag < tag_limit, "scripts can refer to ", tag_limit, " processes");
  return std::bit_cast<void*>(handle_mark | flag | (tag << 32U) | rest);
}

const Running* running_as(lua_State* state, const void* handle) {
  const Running* running = vm_of(state).running;
  while (running != nullptr && running->self.handle != handle) running = running->outer;
  return running;
}

std::string_view owner_of_methods(const Unpacked& handle) {
  if (handle.kind == Unpacked::Kind::process) return "Process";
  return handle.kind == Unpacked::Kind::entity ? "Entity" : "Behaviour";
}

Spot state_fields_of(const ProcessBase& process) {
  const detail::Node& node = process.tw_node;
  return node.state_fields != nullptr ? spot_at(node.state->fields(), node.state_fields) : Spot();
}

/// Empty once it has gone.
Spot fields_of_handle(lua_State* state, int index, const Unpacked& handle) {
  if (handle.kind == Unpacked::Kind::behaviour) return find_behaviour_of(state, index);
  ProcessBase* process = find_process_of(state, handle.process);
  return process != nullptr ? Spot{&process->type().fields(), process->fields_address()} : Spot();
}

[[noreturn]] void fail_no_member(lua_State* state, const Unpacked& handle, std::string_view name) {
  const AllowHeap allow;
  std::vector<std::string_view> names = method_names(state, owner_of_methods(handle));
  if (handle.kind == Unpacked::Kind::entity) {
    for (const auto& [key, ignored] : program_of(state).keys) names.push_back(key);
    fail("lua.unknown_key", {"an entity has no method '", name, "', and no key has that name"},
         {suggest_name(name, names)});
  }
  const Spot fields = fields_of_handle(state, 1, handle);
  if (!fields) fail_stale(state, handle, name);
  std::vector<std::string_view> own = field_names_of(*fields.type);
  if (handle.kind == Unpacked::Kind::process) {
    if (const Spot more = state_fields_of(*find_process_of(state, handle.process))) {
      for (const Field& field : more.type->fields) own.push_back(field.name);
    }
  }
  const std::string_view near = nearest_name(name, names);
  if (!near.empty()) own.push_back(near);
  fail("lua.unknown_field", {fields.type->name, " has no field or method '", name, "'"},
       {own.empty() ? "Declare it in `fields`." : suggest_name(name, own)});
}

bool push_own_method(lua_State* state, const Spot& fields) {
  const Declared* declared = program_of(state).find_declared(*fields.type);
  if (declared == nullptr) return false;
  push_numbered(state, declared->members);
  lua_pushvalue(state, 2);
  return lua_rawget(state, -2) == LUA_TFUNCTION;
}

int index_entity(lua_State* state, const Unpacked& handle, std::string_view name) {
  if (push_method(state, "Entity", 2)) return 1;
  const std::optional<AnyKey> key = program_of(state).find_key(name);
  if (!key) fail_no_member(state, handle, name);
  if (!handle.entity.alive()) fail_stale(state, handle, name);
  if (key->value_type == nullptr) {
    lua_pushboolean(state, handle.entity.has(*key) ? 1 : 0);
  } else {
    push_member(state, spot_at(key->value_type->type(), erased::get(handle.entity, *key)), 1, 2);
  }
  return 1;
}

int index_handle(lua_State* state) {
  const Unpacked handle = handle_at(state, 1);
  if (handle.kind == Unpacked::Kind::none) return index_tuple(state);
  const std::string_view name = text_argument(state, 2, "the name of a member");
  if (handle.kind == Unpacked::Kind::entity) return index_entity(state, handle, name);

  if (const Spot fields = fields_of_handle(state, 1, handle)) {
    if (const Spot member = member_of_handle(state, 1, name)) {
      push_member(state, member, 1, 2);
      return 1;
    }
    if (push_own_method(state, fields)) return 1;
  }
  if (!push_method(state, owner_of_methods(handle), 2)) fail_no_member(state, handle, name);
  return 1;
}

void set_entity_value(lua_State* state, const Unpacked& handle, std::string_view name) {
  const std::optional<AnyKey> key = program_of(state).find_key(name);
  if (!key) fail_no_member(state, handle, name);
  if (!handle.entity.alive()) fail_stale(state, handle, name);
  if (key->value_type == nullptr) {
    bool wanted = false;
    read_value(state, 3, spot_at(type_of<bool>(), &wanted), {name});
    wanted ? void(erased::get_or_add(handle.entity, *key)) : void(handle.entity.remove(*key));
    return;
  }
  const Value value = read_new_value(state, 3, key->value_type->type(), {name});
  value.type().assign(erased::get_or_add(handle.entity, *key), value.get());
}

int set_in_handle(lua_State* state) {
  const Unpacked handle = handle_at(state, 1);
  if (handle.kind == Unpacked::Kind::none) return refuse_to_change_tuple(state);
  const std::string_view name = text_argument(state, 2, "the name of a member");
  static_cast<void>(world());
  if (handle.kind == Unpacked::Kind::entity) {
    set_entity_value(state, handle, name);
  } else {
    const Spot member = member_of_handle(state, 1, name);
    if (!member) fail_no_member(state, handle, name);
    assign_value(state, 3, member, {name});
  }
  return 0;
}

int show_handle(lua_State* state) {
  const Unpacked handle = handle_at(state, 1);
  if (handle.kind == Unpacked::Kind::none) return show_tuple(state);
  const AllowHeap allow;
  std::string text = to_string(handle.entity);
  if (handle.kind == Unpacked::Kind::process) {
    const ProcessBase* process = find_process_of(state, handle.process);
    text = concat({process != nullptr ? process->type().name : "process", '#', handle.process.id});
  } else if (handle.kind == Unpacked::Kind::behaviour) {
    text = concat({program_of(state).behaviours.at(handle.behaviour)->name, " of ", text});
  }
  binding::push_text(state, text);
  return 1;
}

}  // namespace

void* pack_process(ProcessHandle process) {
  return pack_handle(process_bit, process.id, process.generation);
}

void* pack_entity(Entity entity) { return pack_handle(0, entity_tag, entity.raw()); }

void* pack_behaviour(Entity entity, std::size_t behaviour) {
  return pack_handle(0, first_behaviour_tag + behaviour, entity.raw());
}

Unpacked handle_at(lua_State* state, int index) {
  if (!lua_islightuserdata(state, index) || !is_handle(lua_touserdata(state, index))) return {};
  const auto bits = std::bit_cast<std::uint64_t>(lua_touserdata(state, index));
  const auto tag = static_cast<std::uint32_t>((bits >> 32U) & (tag_limit - 1));
  const auto rest = static_cast<std::uint32_t>(bits);
  if ((bits & process_bit) != 0) {
    return {.kind = Unpacked::Kind::process, .process = {.id = tag, .generation = rest}};
  }
  if (tag == entity_tag) return {.kind = Unpacked::Kind::entity, .entity = Entity::from_raw(rest)};
  return {.kind = Unpacked::Kind::behaviour,
          .entity = Entity::from_raw(rest),
          .behaviour = tag - first_behaviour_tag};
}

void push_process(lua_State* state, ProcessHandle process) {
  process.id == 0 ? lua_pushnil(state) : lua_pushlightuserdata(state, pack_process(process));
}

void push_entity(lua_State* state, Entity entity) {
  entity == Entity() ? lua_pushnil(state) : lua_pushlightuserdata(state, pack_entity(entity));
}

ProcessBase* find_process_of(lua_State* state, ProcessHandle process) {
  if (const Running* running = running_as(state, pack_process(process))) {
    return reinterpret_cast<ProcessHead*>(running->self.object);
  }
  return const_cast<ProcessBase*>(process.read());
}

Spot find_behaviour_of(lua_State* state, int index) {
  if (const Running* running = running_as(state, lua_touserdata(state, index))) {
    return {running->fields, running->self.object};
  }
  const Unpacked handle = handle_at(state, index);
  const detail::BehaviourType& type = *program_of(state).behaviours.at(handle.behaviour);
  void* behaviour = erased::behaviour(handle.entity, type);
  return behaviour != nullptr ? Spot{&type.type(), behaviour} : Spot();
}

void fail_stale(lua_State* state, const Unpacked& handle, std::string_view member) {
  const AllowHeap allow;
  std::string fate = concat({"the process #", handle.process.id, " has ended"});
  if (handle.kind == Unpacked::Kind::entity) {
    fate = concat({"the entity #", handle.entity.raw(), " has been killed"});
  } else if (handle.kind == Unpacked::Kind::behaviour) {
    fate = concat({"the entity #", handle.entity.raw(), " no longer has its ",
                   program_of(state).behaviours.at(handle.behaviour)->name});
  }
  fail("lua.stale_handle", {fate, member.empty() ? "" : concat({", so it has no '", member, "'"})},
       {"A handle may die during any wait: ask handle:alive() first."});
}

Spot member_of_handle(lua_State* state, int index, std::string_view name) {
  const Unpacked handle = handle_at(state, index);
  if (handle.kind == Unpacked::Kind::entity) {
    if (!handle.entity.alive()) fail_stale(state, handle, name);
    const std::optional<AnyKey> key = program_of(state).find_key(name);
    if (!key || key->value_type == nullptr) return {};
    return spot_at(key->value_type->type(), erased::get(handle.entity, *key));
  }
  const Spot fields = fields_of_handle(state, index, handle);
  if (!fields) fail_stale(state, handle, name);
  const Spot field = find_field(fields, name);
  if (field || handle.kind == Unpacked::Kind::behaviour) return field;
  const Spot more = state_fields_of(*find_process_of(state, handle.process));
  return more ? find_field(more, name) : Spot();
}

void open_handles(lua_State* state) {
  constexpr luaL_Reg events[] = {{"__index", &index_handle},
                                 {"__newindex", &set_in_handle},
                                 {"__tostring", &show_handle},
                                 {nullptr, nullptr}};
  lua_pushlightuserdata(state, nullptr);
  lua_newtable(state);
  add_tuple_operators(state);
  set_events(state, events, "handle or vec2");
  lua_setmetatable(state, -2);
  lua_pop(state, 1);
}

}  // namespace tw::lua
