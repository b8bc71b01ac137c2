#include "entity_hooks.hpp"

#include <tickwork/core/heap_watch.hpp>
#include <tickwork/entity/erased.hpp>
#include <tickwork/state/world.hpp>

#include "errors.hpp"
#include "handles.hpp"
#include "script_part.hpp"
#include "values.hpp"

namespace tw::lua {
namespace {

const Layout& layout_at(const void* record) {
  return *static_cast<const RecordHead*>(record)->layout;
}

void relocate_record(void* to, void* from) {
  const Type& type = layout_at(from).type;
  type.construct(to);
  type.assign(to, from);
  type.destroy(from);
}

/// A row that is not in use holds a whole value until its column is packed, so the first has one.
void hash_record_rows(StateHasher& hasher, const detail::ValuePage* const* pages,
                      std::size_t count) {
  for (std::size_t row = 0; count != 0; ++row) {
    const Type& type = layout_at(pages[0]->values<std::byte>()).type;
    const detail::ValuePage& page = *pages[row / detail::page_rows];
    const std::size_t at = row % detail::page_rows;
    if (page.entities[at] == 0) continue;
    hasher.add(page.entities[at]);
    type.hash(hasher, page.values<std::byte>() + (at * type.size_bytes));
    --count;
  }
}

void call_behaviour(void* behaviour, Entity entity, std::size_t hook) {
  Vm& vm = world_vm();
  const Declared& declared = vm.program->declared_for(layout_at(behaviour));
  const Running running{.self = {.handle = pack_behaviour(entity, declared.behaviour),
                                 .object = static_cast<std::byte*>(behaviour),
                                 .members = vm.table_numbered(declared.members)},
                        .fields = &declared.layout->type};
  const auto body = [&](lua_State* state) {
    push_numbered(state, declared.hooks[hook]);
    lua_pushlightuserdata(state, running.self.handle);
    push_entity(state, entity);
    lua_call(state, 2, 0);
  };
  const std::optional<Diagnostic> problem = vm.protect(body, running);
  if (!problem) return;
  report_failure(*problem, "The behaviour was switched off, and the game goes on.");
  const detail::BehaviourType& type = *vm.program->behaviours[declared.behaviour];
  if (erased::behaviour(entity, type) == behaviour) {
    erased::set_behaviour_enabled(entity, type, false);
  }
}

template <std::size_t... Hook>
void add_behaviour_hooks(detail::BehaviourType& type, const Declared& declared,
                         std::index_sequence<Hook...> /*hooks*/) {
  type.hooks = {(declared.hooks[Hook] != 0
                     ? +[](void* self, Entity entity) { call_behaviour(self, entity, Hook); }
                     : nullptr)...};
}

}  // namespace

detail::BehaviourType behaviour_type_for(const Declared& declared) {
  detail::BehaviourType type{.name = Name::intern(declared.name),
                             .type = declared.layout->ref,
                             .size_bytes = declared.layout->type.size_bytes,
                             .relocate = &relocate_record};
  add_behaviour_hooks(type, declared, std::make_index_sequence<detail::behaviour_hook_count>());
  return type;
}

detail::ValueType value_type_for(const Layout& layout) {
  return {.type = layout.ref,
          .size_bytes = layout.type.size_bytes,
          .relocate = &relocate_record,
          .hash = &hash_record_rows,
          .refresh = nullptr};
}

void run_script_installer(const void* installer, Entity entity) {
  Vm& vm = world_vm();
  const Declared& declared = vm.program->declared_for(layout_at(installer));
  std::optional<Diagnostic> problem = vm.protect([&](lua_State* state) {
    push_numbered(state, declared.hooks[0]);
    binding::push_result(state, declared.layout->type, installer);
    push_entity(state, entity);
    lua_call(state, 2, 0);
  });
  if (!problem) return;
  // Between ticks a scene is being checked or loaded, which must hear of it.
  const AllowHeap allow;
  if (!world().stepping()) throw Fault(std::move(*problem));
  report_failure(*problem, "The installer was stopped there, and the game goes on.");
}

}  // namespace tw::lua
