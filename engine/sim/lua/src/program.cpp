#include "program.hpp"

#include <algorithm>

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/entity/erased.hpp>
#include <tickwork/state/catalogue_changes.hpp>

#include "functions.hpp"
#include "sandbox.hpp"

namespace tw::lua {
namespace {

std::optional<QuickField> quick_kind_of(const Type& type) {
  if (&type == &type_of<bool>()) return QuickField::boolean;
  if (&type == &type_of<int>()) return QuickField::int32;
  if (&type == &type_of<float>()) return QuickField::real32;
  if (&type == &type_of<double>()) return QuickField::real64;
  if (&type == &type_of<Vec2>()) return QuickField::vector;
  return std::nullopt;
}

/// From the table on top of the stack, which it pops.
void copy_functions(lua_State* state, int members) {
  const int source = lua_gettop(state);
  for (lua_pushnil(state); lua_next(state, source) != 0; lua_pop(state, 1)) {
    if (!lua_isfunction(state, -1)) continue;
    lua_pushvalue(state, -2);
    lua_pushvalue(state, -2);
    lua_rawset(state, members);
  }
  lua_pop(state, 1);
}

void push_members(lua_State* state, const FunctionSource& source) {
  lua_newtable(state);
  const int members = lua_gettop(state);
  push_methods(state, source.process != nullptr ? "Process" : "Behaviour");
  copy_functions(state, members);
  const auto set_field = [&](const Field& field, std::optional<QuickField> kind, std::size_t at) {
    binding::push_text(state, field.name);
    kind ? lua_pushinteger(state, quick_field(*kind, at)) : lua_pushnil(state);
    lua_rawset(state, members);
  };
  if (source.process != nullptr) {
    for (const ScriptState& each : source.process->states) {
      if (each.fields == nullptr) continue;
      for (const Field& field : each.fields().fields) set_field(field, std::nullopt, 0);
    }
  }
  push_declared_table(state, source.declaration);
  copy_functions(state, members);
  for (std::size_t index = 0; index < source.layout->fields.size(); ++index) {
    const Field& field = source.layout->fields[index];
    set_field(field, quick_kind_of(field.type()), source.layout->offsets[index]);
  }
}

void number_functions(lua_State* state, const Program& program) {
  push_kept(state, Kept::functions);
  const int functions = lua_gettop(state);
  lua_Integer number = 0;
  for (const FunctionSource& source : program.functions) {
    if (source.from == FunctionSource::From::members) {
      push_members(state, source);
    } else {
      push_declared_table(state, source.declaration);
      if (source.from == FunctionSource::From::handler) lua_getfield(state, -1, "on");
      lua_getfield(state, -1, source.name.c_str());
    }
    lua_rawseti(state, functions, ++number);
    lua_settop(state, functions);
  }
}

void require_only_views(lua_State* state, int first) {
  for (int number = first; number <= declaration_count(state); ++number) {
    const Declaration found = declaration_numbered(state, number);
    if (found.kind == Kind::view) continue;
    throw Fault(
        {.code = "lua.wrong_side",
         .message = concat({found.file, ':', found.line, ": a view's script cannot declare ",
                            "the ", name_of(found.kind), " '", found.name, "'"}),
         .remedy = "Declare it in one of the game's scripts, and require that."});
  }
}

}  // namespace

const CatalogueEntry* Program::find(Name category, std::string_view name) const {
  const auto found = entries.find({category.id(), name_id(name)});
  return found != entries.end() ? found->second : nullptr;
}

const CatalogueEntry& Program::entry_named(Name category, std::string_view name) const {
  if (const CatalogueEntry* entry = find(category, name)) return *entry;
  fail("lua.unknown_type", {"the game has no ", category, " '", name, "'"},
       {suggest_from_catalogue(category, name)});
}

std::optional<AnyKey> Program::find_key(std::string_view name) const {
  const auto found = keys.find(name);
  return found != keys.end() ? found->second : erased::find_key(name);
}

const Declared* Program::find_declared(const Type& fields) const {
  const auto found = declared.find(&fields);
  return found != declared.end() ? &found->second : nullptr;
}

const Declared& Program::declared_for(const Layout& layout) const {
  const Declared* found = find_declared(layout.type);
  if (found == nullptr) fail_stale_world();
  return *found;
}

std::size_t Program::behaviour_number(const detail::BehaviourType& type) const {
  return static_cast<std::size_t>(std::ranges::find(behaviours, &type) - behaviours.begin());
}

detail::MessageFilter Program::filter_named(std::string_view name) const {
  if (name == "any") return {};
  if (const CatalogueEntry* entry = find("message", name)) {
    return {.type = static_cast<const MessageType*>(entry->details)};
  }
  for (const auto& [key, entry] : entries) {
    if (entry->category != Name("message")) continue;
    const auto& type = *static_cast<const MessageType*>(entry->details);
    if (type.family_id != 0 && type.family == name) {
      return {.family_id = type.family_id, .family = type.family};
    }
  }
  fail("lua.unknown_type", {"the game has no message, or family of them, called '", name, "'"},
       {suggest_from_catalogue("message", name)});
}

void Program::index_catalogue() {
  constexpr std::string_view builtin_prefix = "tw:";
  entries.clear();
  keys.clear();
  behaviours.clear();
  for (const CatalogueEntry* entry : list_catalogue()) {
    entries[{entry->category.id(), entry->id}] = entry;
    if (entry->category == Name("behaviour")) {
      if (const auto own = declared.find(&entry->type()); own != declared.end()) {
        own->second.behaviour = behaviours.size();
      }
      behaviours.push_back(static_cast<const detail::BehaviourType*>(entry->details));
    } else if (entry->category == Name("key") || entry->category == Name("tag")) {
      keys[entry->name] = *static_cast<const AnyKey*>(entry->details);
    } else if (entry->category == Name("builtin_key")) {
      keys.emplace(entry->name.substr(builtin_prefix.size()),
                   *static_cast<const AnyKey*>(entry->details));
    }
  }
}

void Program::enter_catalogue() const {
  for (const CatalogueEntry& entry : own_entries) return_to_catalogue(entry);
  for (const detail::RegisteredBehaviour& each : own_behaviours) return_to_catalogue(each.entry);
  for (const AnyKey& key : own_keys) erased::place_key(key);
}

void Program::leave_catalogue() const {
  for (const CatalogueEntry& entry : own_entries) remove_from_catalogue(entry);
  for (const detail::RegisteredBehaviour& each : own_behaviours) remove_from_catalogue(each.entry);
}

const Program& program_of(lua_State* state) {
  const Program* program = vm_of(state).program;
  if (program == nullptr) detail::fail_without_world();
  return *program;
}

void fail_stale_world() {
  fail("lua.stale_world", {"this world was made with other scripts than those now loaded"},
       {"Carry a world over with reload_scripts, and drop its older snapshots."});
}

std::optional<Diagnostic> start_program(Vm& vm, const Program& program,
                                        std::span<const Script> view_scripts) {
  const AllowHeap allow;
  const detail::WorldScopeBase no_world({});
  vm.instructions_left = std::max(vm.instructions_left, least_loading_instructions);
  std::optional<Diagnostic> problem = vm.protect([&](lua_State* state) {
    open_sandbox(state);
    run_scripts(state, program.scripts);
    number_functions(state, program);
    const int first_of_view = declaration_count(state) + 1;
    run_scripts(state, view_scripts);
    require_only_views(state, first_of_view);
  });
  vm.begin_tick();
  if (!problem) vm.program = &program;
  return problem;
}

}  // namespace tw::lua
